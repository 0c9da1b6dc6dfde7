"""The computer player. It prices everything in points of Health.

assignments  who goes for which token, who hunts, and the way there
prices       what a place or an attack is worth
powers       what a power or some gear is worth, and where to aim it
plans        the best order for a figure
replies      what it says when a rule asks
"""

from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.kernel.game_rules import View
from engine.salvage.orders import Commanding, Pointing, Preparing
from engine.salvage.state import Battle
from engine.salvage.tactician import plans, replies
from engine.skirmish.decisions import Choice, Done


class Tactician:
    def __init__(self, stream: Stream) -> None:
        self._stream = stream

    def choose(self, view: View[Battle]) -> Answer:
        match decision := view.decision:
            case Commanding():
                return plans.command(decision, self._stream)
            case Preparing():
                return plans.prepare(decision)
            case Pointing():
                return replies.point(decision, self._stream)
            case Choice():
                return replies.choose(decision)
        # A crew is set out well forward, in what cover there is, before anyone is asked.
        return Done()
