"""The computer player. It prices everything in points: those it expects to slay, and to lose.

prices       what an attack, and a place to stand, are worth
assignments  where the scenario wants each figure
deeds        the best use of the actions that are not Moves
plans        which figure acts, and how
replies      every other decision
"""

from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.kernel.game_rules import View
from engine.skirmish.decisions import Choice, Done
from engine.weirdos.orders import Commanding, Controlling, PlacingToken, Sending
from engine.weirdos.state import Battle
from engine.weirdos.tactician import plans, replies


class Tactician:
    def __init__(self, stream: Stream) -> None:
        self._stream = stream

    def choose(self, view: View[Battle]) -> Answer:
        match decision := view.decision:
            case Commanding():
                return plans.command(decision, self._stream)
            case Choice():
                return replies.choose(decision)
            case Sending():
                return replies.send(decision, self._stream)
            case Controlling():
                return replies.control(decision)
            case PlacingToken():
                return replies.place_token(decision, self._stream)
        # A side is set out forward, in cover, before anyone is asked.
        return Done()
