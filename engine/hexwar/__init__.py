"""Battle Groups on a hex board, with rules adapted from Galactic War.

definitions  factions, units, Battle Groups and missions
state        a battle and its units
events       what happens
reducer      how that changes the battle
orders       what a side can say in each phase
sight        lines of sight, and the cover along them
attacks      the target numbers and odds of shots and melee
matchups     one attack on a bare board, for `posse odds`
moves        where a unit can go, and who would fire on it
threats      where a unit can move and strike next
rules        the phases of a round
recruiting   how the computer builds a force
prices       what units, wounds and attacks are worth to the bots
positions    what a tile is worth to a unit
tactician    the computer player
strategy     the candidates and the value that the strategist searches with
rulebook     all of that, as the kernel sees it
"""
