"""Battle Groups on a hex board, with rules adapted from Galactic War.

definitions  factions, units, Battle Groups and missions
goals        the words that a mission is written in
state        a battle and its units
events       what happens
reducer      how that changes the battle
orders       what a side can say in each phase
sight        lines of sight, and the cover along them
attacks      the target numbers and odds of shots and melee
matchups     one attack on a bare board, for `posse odds`
moves        where a unit can go, and who would fire on it
threats      where a unit can move and strike next
plots        the size of a board, and where its zones and sites lie
missions     who holds a site, what scores, and when a battle ends
rules        the phases of a round
recruiting   how the computer builds a force, and fits a ready one to any limit
prices       what units, wounds and attacks are worth to the bots
errands      where a mission wants each unit, and what a side may score
positions    what a tile is worth to a unit
tactician    the computer player
strategy     the candidates and the value that the strategist searches with
campaign     linked missions, with Supply and veterans
rulebook     all of that, as the kernel sees it
"""
