"""The rules, as generators. `turns.proceed` runs one action.

turns       the start of a turn, an activation, and the end of a turn
calls       the deal, the call, and the Aces
arrival     mustering, placing figures, and those who join later
duties      who loads each Team gun, and who starts with each prop
asking      questions, and the reroll that any die may get
actions     each order that a figure can be given
moving      moves, swims, jumps, and being thrown about
shooting    shots, Bursts, blasts, ammunition and Overwatch
fighting    Close Combat
harm        the Wound roll, and Recovery
works       doors, fires, props and teams
triggers    setting off traits, gear and powers
effects     what they do
psionics    those of their effects that are contests of the mind
goals       Renown, Jokers, the clock, and who has won
"""
