"""The computer player. It prices everything in figures: those it expects to put out, and to lose.

prices    what a figure, a shot and a fight are worth
aims      where the scenario wants each figure
stands    what a cell is worth to stand on
plans     the best next order for one figure
hand      which figure gets a card, and what an Ace should be
player    an answer for each kind of decision
"""

from engine.heroes.tactician.player import Tactician as Tactician
