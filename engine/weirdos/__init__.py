"""Warbands on a crowded board, with rules adapted from Space Weirdos.

definitions  the content: weapons, equipment, powers, traits, warbands and scenarios
checking     what a pack can get wrong that its types do not catch
warbands     what a warband costs, and what makes one illegal
maps         boards that no line of sight spans
mustering    a battle's figures, made from its warbands
state        a battle, its sides and its figures
events       what happens
reducer      how that changes the battle
answers      what a side can say
queries      sight, moves, dice and odds; nothing here changes the battle
offers       every order that a figure might be given
orders       the decisions that are put to a side
forecasts    the odds of an order
matchups     one attack on a bare board, for `posse odds`
rules        the sequence of play
recruiting   how the computer builds a force
tactician    the computer player
strategy     what the strategist needs: candidates, and the value of a position
campaign     linked games
rulebook     all of that, as the kernel sees it
"""
