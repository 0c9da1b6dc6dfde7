"""The content of a heroes pack.

words      the stats, circumstances, knacks and triggers that entries are made of
crews      roles, members, crews and crew traits
effects    what a triggered or used entry does
kit        traits, weapons, gear and powers
scenarios  terrain, and what a battle is fought for
campaigns  a campaign's length, and the post-game table
content    one table for each kind
"""
