"""The content of a salvage pack.

words      the vocabulary
effects    what powers, gear and scenarios do
traits     attributes, conditions, injuries, gear and powers
crews      soldiers, creatures, backgrounds, and a crew
scenarios  scenarios, their tables and their ground
campaigns  survival, experience, loot and the ship
content    all of them together
"""
