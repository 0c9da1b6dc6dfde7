"""The content of a weirdos pack.

words      the stats, circumstances, grants and aims that entries are made of
effects    what a use does
kit        weapons, equipment, powers and traits
warbands   warbands, and the figures in them
scenarios  what a battle is fought for, and where
campaigns  linked games, and the knacks and scars that they leave
content    one table for each kind
"""
