"""Independent crews who race each other for loot, with rules adapted from Stargrave.

definitions  the content of a pack, and a crew as its player writes it down
crews        what a crew costs, what makes it illegal, and its members' numbers
mustering    the figures that crews and creatures become
state        a battle, its figures and its loot
events       what happens
reducer      how that changes the battle
answers      what a crew can say
queries      what is so just now: stats, sight, moves, attacks and their odds
offers       all that one figure might be told to do
orders       the decisions that are made on the board
forecasts    the odds of an order
matchups     one attack on a bare board, for `posse odds`
rules        setting up, the turn, and all that is done in it
maps         a scenario's own ground, laid over a setting's
results      what a crew takes away from a finished battle
checking     what a pack can get wrong that its types do not catch
recruiting   how the computer builds a force
tactician    the computer player
strategy     what the searching bot tries
campaign     the game that links its battles
rulebook     all of that, as the kernel sees it
"""
