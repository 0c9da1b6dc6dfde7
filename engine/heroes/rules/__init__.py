"""The rules, as generators. `turns.proceed` runs one action.

turns            the start of a turn, an activation, and the end of a turn
calls            the deal, the call, and the Aces
actions          each order that a figure can be given
effects          what traits, gear and powers do
psionics         those of their effects that are contests of the mind
arrival          mustering, placing figures, and those who join later
duties           who loads each Team gun, and who starts with each prop
moving           moves, swims, jumps, and being thrown about
shooting         shots, Bursts, blasts, ammunition and Overwatch
fighting         Close Combat
harm             the Wound roll, and Recovery
doors_and_props  doors, fires, props and teams
goals            Renown, Jokers, the clock, and who has won
triggers         setting off traits, gear and powers
asking           questions, and the reroll that any die may get

A module imports only those listed after it, except that the six from `moving` to `goals` import
each other. They recurse as the book does: a move draws a shot, whose Wound throws a figure, which
is a move again. That is safe while they import modules, not names, and use them in functions.
"""
