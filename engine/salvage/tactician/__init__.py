"""The computer player. It prices everything in points of Health.

assignments  who goes for which token, who hunts, and the way there
prices       what a place or an attack is worth
powers       what a power or some gear is worth, and where to aim it
plans        the orders for a figure, best first
replies      what it says when a rule asks
position     a crew's rough chance to win
bots         the tactician, and what the strategist needs
"""
