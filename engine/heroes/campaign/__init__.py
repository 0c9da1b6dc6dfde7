"""Linked games, in which crews earn Renown and spend it, and not everyone comes back.

state      a crew between games, and what a battle tells of it
answers    what a crew can say
events     what happens
reducer    how that changes a crew
recovery   the post-game table, Luck, and backing for the beaten
port       spending Renown, starting afresh, and who is fielded
tactician  the computer player
rules      all of that, as the kernel sees it
"""
