"""Small crews activated by playing cards, with rules adapted from Fistful of Lead: Galactic Heroes.

definitions  the content: traits, weapons, gear, powers, crews and scenarios
checking     what a pack can get wrong that its types do not catch
cards        the deck, the order of the call, and the special cards
crews        what makes a crew legal
kit          all that one figure has, looked up
maps         the size of the board, and where each side starts
mustering    a battle's figures, made from its crews
state        a battle and its figures
events       what happens
reducer      how that changes the battle
answers      what a side can say
queries      sight, movement, target numbers and odds; nothing here changes the battle
offers       every order that a figure might be given
orders       the decisions that are made on the board
forecasts    the odds of an order
matchups     one attack on a bare board, for `posse odds`
guessing     the other sides' cards, made up for a fork
rules        a turn, and all that can be done in it
recruiting   how the computer builds a force
tactician    the computer player
strategy     what the searching bot tries, and how it judges the result
win_chance   what a review adds to that, to make it a true chance
campaign     the game that links its battles
rulebook     all of that, as the kernel sees it
"""
