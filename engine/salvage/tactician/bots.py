"""The tactician, and what the searching bot needs of the salvage game."""

from collections.abc import Callable, Sequence

from engine.kernel.decisions import Answer, Seat
from engine.kernel.dice import Stream
from engine.kernel.game_rules import GameRules, View
from engine.kernel.strategist import try_on_forks
from engine.salvage.orders import Commanding, Pointing, Preparing
from engine.salvage.state import Battle
from engine.salvage.tactician import plans, position, replies
from engine.salvage.tactician.powers import Plan
from engine.skirmish.decisions import Choice, Done
from engine.skirmish.strategy import SkirmishStrategy

_CANDIDATES = 6
_CLOSE = 3.0
"""An order that the tactician prices further below its best than this is not searched."""


class Tactician:
    def __init__(self, rules: GameRules[Battle], stream: Stream) -> None:
        self._rules, self._stream = rules, stream

    def choose(self, view: View[Battle]) -> Answer:
        return self.ranked(view)[0][1]

    def ranked(self, view: View[Battle]) -> Sequence[Plan]:
        """The answers that it weighs, with their prices, best first."""

        def trial(answer: Answer) -> float:
            gain = try_on_forks(self._rules, SalvageStrategy(self._rules), view, answer)
            return position.in_health(gain, position.chance(view.state, view.seat))

        match decision := view.decision:
            case Commanding():
                return plans.command(decision, self._stream, trial)
            case Preparing():
                return [(0, plans.prepare(decision, trial))]
            case Pointing():
                return [(0, replies.point(decision, self._stream))]
            case Choice():
                return [(0, replies.choose(decision))]
        # A crew is set out well forward, in what cover there is, before anyone is asked.
        return [(0, Done())]


class _SteadyTactician:
    """Weighs the same places in the same position, so two forks differ only by their candidates."""

    def __init__(self, rules: GameRules[Battle], stream: Stream) -> None:
        self._rules, self._key = rules, str(stream.below(1 << 32)).encode()

    def choose(self, view: View[Battle]) -> Answer:
        return Tactician(self._rules, Stream(self._key, "fork")).choose(view)


class SalvageStrategy(SkirmishStrategy[Battle]):
    budget = 120
    caution = 1.0

    def __init__(self, rules: GameRules[Battle]) -> None:
        super().__init__(lambda stream: _SteadyTactician(rules, stream))
        self._rules = rules

    def candidates(self, view: View[Battle], stream: Stream) -> Sequence[Answer]:
        """The tactician's best order, then its best of each other kind, then the runners-up."""
        ranked = Tactician(self._rules, stream).ranked(view)
        close = [answer for price, answer in ranked if price > ranked[0][0] - _CLOSE]
        kinds: dict[type, Answer] = {}
        for answer in close:
            kinds.setdefault(type(answer), answer)
        return list(dict.fromkeys([*kinds.values(), *close]))[:_CANDIDATES]

    def horizon(self, start: Battle) -> Callable[[Battle], bool]:
        """A fork ends with the activation. Beyond that, the swing of a d20 drowns the choice."""
        return lambda battle: not any(each.active for each in battle.present)

    def value(self, state: Battle, seat: Seat) -> float:
        return position.chance(state, seat)
