"""The computer player. It prices everything in points: those it expects to slay, and to lose.

prices       what an attack, and a place to stand, are worth
assignments  where the scenario wants each figure
deeds        the best use of the actions that are not Moves
forking      the uses that have no price, tried on forks
sampling     the few cells that are worth a closer look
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
from engine.weirdos.tactician.sampling import Sampler


class Tactician:
    def __init__(self, stream: Stream, breadth: int = 1) -> None:
        self._stream, self._sampler = stream, Sampler(stream, breadth)

    def choose(self, view: View[Battle]) -> Answer:
        match decision := view.decision:
            case Commanding():
                return plans.openings(view, plans.by_urgency(decision)[0], self._sampler)[0]
            case Choice():
                return replies.choose(decision)
            case Sending():
                return replies.send(decision, self._sampler)
            case Controlling():
                return replies.control(decision)
            case PlacingToken():
                return replies.place_token(decision, self._stream)
        # A side is set out forward, in cover, before anyone is asked.
        return Done()
