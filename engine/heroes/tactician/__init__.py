"""The computer player. It prices everything in figures: those it expects to put out, and to lose.

prices       what a figure, a shot and a fight are worth
assignments  where the scenario wants each figure
stands       what a cell is worth to stand on
hand         which figure gets a card, and what an Ace should be
plans        the best next order for one figure
replies      every other decision
"""

from engine.heroes.orders import Commanding, Pointing
from engine.heroes.state import Battle
from engine.heroes.tactician import plans, replies
from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.kernel.game_rules import View
from engine.skirmish.decisions import Choice, Done


class Tactician:
    def __init__(self, stream: Stream) -> None:
        self._stream = stream

    def choose(self, view: View[Battle]) -> Answer:
        match decision := view.decision:
            case Commanding():
                return plans.command(decision, self._stream)
            case Pointing():
                return replies.point(decision, self._stream)
            case Choice():
                return replies.choose(view.state, decision)
        # Each figure is set down in cover before anyone is asked.
        return Done()
