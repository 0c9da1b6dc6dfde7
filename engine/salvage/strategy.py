"""What the searching bot needs of salvage.

One d20 swings a position by ten times the gap between two good orders, so a few forks cannot rank
them. The candidates come from a planner that prices many cells at their exact odds instead. Forks
are kept for the end of a battle, when one order can decide who has the loot.
"""

from collections.abc import Callable, Mapping, Sequence
from math import log, sqrt
from typing import ClassVar

from engine.kernel.decisions import Answer, Seat
from engine.kernel.dice import Stream
from engine.kernel.game_rules import GameRules, View
from engine.salvage.state import Battle
from engine.salvage.tactician import position
from engine.salvage.tactician.bots import Tactician
from engine.salvage.tactician.styles import THOROUGH
from engine.skirmish.strategy import SkirmishStrategy

_CANDIDATES = 5
_CLOSE = 5.0
"""An order that the planner prices further below its best than this is not searched."""
_FEW = 6
"""How many of the crews' figures are left when the search begins."""


class _SteadyTactician:
    """Weighs the same places in the same position, so two forks differ only by their candidates."""

    def __init__(self, rules: GameRules[Battle], strategy: "SalvageStrategy", key: bytes) -> None:
        self._rules, self._strategy, self._key = rules, strategy, key

    def choose(self, view: View[Battle]) -> Answer:
        stream = Stream(self._key, "fork")
        return Tactician(self._rules, self._strategy, stream, THOROUGH).choose(view)


class SalvageStrategy(SkirmishStrategy[Battle]):
    budget = 150
    caution = 2.0
    margin = 0.02
    patience = 12
    review_budget = 3_200
    weights: ClassVar[Mapping[str, float]] = {
        "even": -0.46,
        "lead": 0.39,
        "rivals": -0.48,
        "haul": 1.8,
        "health": 1.11,
        "tie": -0.21,
    }

    def __init__(self, rules: GameRules[Battle]) -> None:
        super().__init__(
            lambda stream: _SteadyTactician(rules, self, str(stream.below(1 << 32)).encode())
        )
        self._rules = rules

    def candidates(self, view: View[Battle], stream: Stream) -> Sequence[Answer]:
        """The planner's best order, then its best of each other kind, then the runners-up."""
        battle = view.state
        ranked = Tactician(self._rules, self, stream, THOROUGH).ranked(view)
        if sum(each.seat in battle.seats for each in battle.present) > _FEW:
            return [ranked[0][1]]
        close = [answer for price, answer in ranked if price > ranked[0][0] - _CLOSE]
        kinds: dict[type, Answer] = {}
        for answer in close:
            kinds.setdefault(type(answer), answer)
        return list(dict.fromkeys([*kinds.values(), *close]))[:_CANDIDATES]

    def horizon(self, start: Battle) -> Callable[[Battle], bool]:
        """A fork ends with the activation."""
        return lambda battle: not any(each.active for each in battle.present)

    def value(self, state: Battle, seat: Seat) -> float:
        return position.chance(state, seat)

    def measures(self, state: Battle, seat: Seat) -> Mapping[str, float]:
        """The less loot is left to play for, the more a haul counts, and the likelier a tie is."""
        shared = super().measures(state, seat)
        rivals = [each for each in state.seats if each != seat]
        at_stake = sqrt(len(state.loose) + len(state.carried) / 2)
        haul = len(state.secured(seat)) - max(len(state.secured(each)) for each in rivals)
        health = _health(state, seat) / max(_health(state, each) for each in rivals)
        return {
            **shared,
            "rivals": log(len(rivals)),
            "haul": haul / (1 + at_stake),
            "health": log(health) * at_stake,
            "tie": 1 / (1 + at_stake) / (1 + shared["lead"] ** 2),
        }


def _health(battle: Battle, seat: Seat) -> int:
    """It is padded, so that a crew's last figure does not swing the ratio wildly."""
    return 20 + sum(each.health for each in battle.force(seat) if not each.fate)
