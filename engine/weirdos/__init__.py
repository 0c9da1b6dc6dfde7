"""Warbands on a crowded board, with rules adapted from Space Weirdos.

vocabulary   the words that weapons, equipment, powers and traits are written in
definitions  those catalogues, warbands and scenarios
building     what a warband costs, and what makes one illegal
maps         boards that no line of sight spans
state        a battle, its sides and its figures
events       what happens
reducer      how that changes the battle
answers      what a side can say
ground       terrain, contact, sight and cover
moves        where a figure can go, or be sent
dice         pairs of dice that change type, and their chances
tables       Under Fire, Under Attack, and how conditions pile up
attacks      the dice and odds of shots, blows and blasts
uses         whom a power, an item or a trait can be used on, and at what odds
scoring      how each side stands in the scenario
orders       the decisions that are put to a side
rules        the sequence of play
tactician    the computer player
rulebook     all of that, as the kernel sees it
"""
