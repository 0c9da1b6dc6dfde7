"""Linked games, in which warbands grow larger and stranger. The book has no campaign.

state      a warband between games, and what a battle tells of it
answers    what a warband can say
events     what happens
reducer    how that changes a warband
recovery   the fate of the fallen, the winner's knack, and pay
port       spending points
tactician  the computer player
rules      all of that, as the kernel sees it
"""
