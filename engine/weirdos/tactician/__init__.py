"""The computer player. It prices everything in points: those it expects to slay, and to lose.

styles       how much trouble the tactician and the strategist each take
prices       what an attack, and a place to stand, are worth
assignments  where the scenario wants each figure
deeds        the best use of the actions that are not Moves
forking      the uses that have no price, tried on forks
sampling     the few cells that are worth a closer look
plans        which figure acts, and how
deployment   where each figure starts
replies      every other decision
"""

from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.kernel.game_rules import View
from engine.skirmish.decisions import Choice, Done
from engine.skirmish.deploying import Deploying
from engine.weirdos.orders import Commanding, Controlling, PlacingToken, Sending
from engine.weirdos.state import Battle
from engine.weirdos.tactician import deployment, plans, replies
from engine.weirdos.tactician.styles import QUICK, Style


class Tactician:
    def __init__(self, stream: Stream, style: Style = QUICK) -> None:
        self._stream, self._style = stream, style

    def choose(self, view: View[Battle]) -> Answer:
        stream, style = self._stream, self._style
        match decision := view.decision:
            case Commanding():
                return plans.openings(view, plans.by_urgency(decision, style)[0], stream, style)[0]
            case Choice():
                return replies.choose(decision, style)
            case Sending():
                return replies.send(decision, stream, style)
            case Controlling():
                return replies.control(decision)
            case PlacingToken():
                return replies.place_token(decision, stream)
            case Deploying() if style.looks_ahead:
                return deployment.place(decision)
        # A side is set out forward, in cover, before anyone is asked.
        return Done()
