"""The review of a finished battle: the first seat's chance to win, and the moments that moved it.

reviewer   the review's passes, in order, and what they have found so far
rerun      the battle played again by today's rules, as actions and choices
graph      the chance at each point: the rulebook's estimate, corrected by playing the battle out
estimates  the estimate at each point of the graph, taken first where it moves
fortune    actions whose dice fell far from what was to be expected
mistakes   choices that had a clearly better answer
lines      some answers to a recorded choice, played on by the tactician
work       the count of answers that a pass may give
findings   what a review finds, as plain data
"""
