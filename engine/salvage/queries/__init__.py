"""What is so just now. The rules, the screen and the bots all ask here, and nothing here rolls.

stats       a figure's numbers, with every modifier named
sight       lines of sight, contact and cover
sites       parts of the board: zones, exits, templates and a scenario's sites
moves       where a figure can walk, jump or be moved to
forcing     who can force combat on a figure that moves past
attacks     shots, fights and hazards, and their odds
threats     where a figure can move and strike next
criteria    whether a figure fits what is asked of it
abilities   what powers and gear can be aimed at
activating  what a power takes to activate and to resist
turns       who can activate, and what actions they have left
"""
