"""Crews who grow rich, skilled and scarred from one game to the next.

state      a crew between games, its stores, and what a battle tells of it
answers    what a crew can say
events     what happens
reducer    how that changes a crew
ledger     prices, limits and fees; nothing here changes the campaign
survival   injury and death, and who takes a dead officer's place
services   the powers that are used between games, and the ship's help with them
levels     experience, and what it buys
loot       the loot tables and the market
kitting    moving gear between the crew and its stores
port       hiring, buying and selling
muster     fees, doses, and the crew that is fielded
tactician  the computer player
rules      all of that, as the kernel sees it
"""
