"""What the rulebooks in which forces fight each other have in common. It names none of them.

definitions  the content that each has: forces, scenarios, settings, and boosts
state        a battle, its figures and its tokens, which a rulebook extends
events       moves, attacks and removals, with their reducer
decisions    orders given on the board, and questions put as lists
ground       which cells are in contact, and which have room
odds         the exact chances of an attack, with their workings
matchups     one attack on a bare board, for `posse odds`
threats      where figures can move and strike next
rolling      the roll-off
deploying    setting a side out, openly or in secret
maps         a map of any size from a setting
recruiting   building a force for the computer
teaching     a lesson as it is written
lessons      a lesson as a battle, and its faults
novice       the easiest opponent
campaign     a run of battles between the same forces
strategy     the base of what the searching bot needs of a rulebook
rulebook     the base of such a rulebook, which arranges its battles
"""
