"""The tactician, which passes each kind of decision to the module that answers it."""

from collections.abc import Sequence

from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.kernel.game_rules import GameRules, View
from engine.kernel.strategist import Strategy, try_on_forks
from engine.salvage.orders import Commanding, Pointing, Preparing
from engine.salvage.state import Battle
from engine.salvage.tactician import deployment, plans, position, replies
from engine.salvage.tactician.powers import Plan
from engine.salvage.tactician.styles import QUICK, Style
from engine.skirmish.decisions import Choice, Done
from engine.skirmish.deploying import Deploying


class Tactician:
    def __init__(
        self,
        rules: GameRules[Battle],
        strategy: Strategy[Battle],
        stream: Stream,
        style: Style = QUICK,
    ) -> None:
        self._rules, self._strategy, self._stream, self._style = rules, strategy, stream, style

    def choose(self, view: View[Battle]) -> Answer:
        return self.ranked(view)[0][1]

    def ranked(self, view: View[Battle]) -> Sequence[Plan]:
        """The answers that it weighs, with their prices, best first."""

        def trial(answer: Answer) -> float:
            gain = try_on_forks(self._rules, self._strategy, view, answer)
            return position.in_health(gain, position.chance(view.state, view.seat))

        match decision := view.decision:
            case Commanding():
                return plans.command(decision, self._stream, trial, self._style)
            case Preparing():
                return [(0, plans.prepare(decision, trial))]
            case Pointing():
                return [(0, replies.point(decision, self._stream, self._style))]
            case Choice():
                return [(0, replies.choose(decision))]
            case Deploying() if self._style.in_wings:
                return [(0, deployment.in_wings(decision))]
        # A crew is set out well forward, in what cover there is, before anyone is asked.
        return [(0, Done())]
