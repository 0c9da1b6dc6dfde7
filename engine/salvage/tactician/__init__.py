"""The computer player. It prices everything in points of Health.

styles       how much trouble the tactician and the strategist each take
assignments  who goes for which token, who hunts, and the way there
prices       what a place or an attack is worth
fire         the fire that a place draws, at its exact odds
powers       what a power or some gear is worth, and where to aim it
plans        the orders for a figure, best first
deployment   where each figure starts
replies      what it says when a rule asks
position     a crew's rough chance to win
bots         the tactician
"""
