"""A run of battles between the same forces, which change in between. It names no rulebook.

state      the content that sets one up, and how it stands
events     what happens in any, with the reducer
decisions  choices put as lists, and the wait for a battle
bots       the bases of its computer players
rules      the base of such a campaign: a rulebook gives the stages before and after a battle
"""
