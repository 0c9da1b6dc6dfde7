"""Linked missions, in which losses must be made good and survivors become veterans.

state      a Battle Group between battles, and what a battle tells of it
answers    what a side can say
events     what happens
reducer    how that changes a side
recovery   honours, the fate of the fallen, and fresh Supply
port       spending Supply
tactician  the computer player
rules      all of that, as the kernel sees it
"""
