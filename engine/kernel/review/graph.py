"""The first seat's chance to win at each point of a battle.

The rulebook's estimate comes first. It knows battles in general, and can be wrong about this one
for Rounds on end. So the tactician plays the battle out from here and there, and the estimate is
shifted toward what came of that nearby.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from math import exp, log
from typing import Any, NamedTuple

from engine.kernel.dice import Stream
from engine.kernel.game import Game, keyed_dice
from engine.kernel.review.rerun import Action
from engine.kernel.review.work import Pauses, Work
from engine.kernel.rulebook import Rulebook
from engine.kernel.strategist import Strategy

_SURE = 0.995
"""No estimate goes beyond this before the battle is over."""
_TRUST = 1.5
"""What the estimate weighs. A play-out from an even position weighs a quarter."""
_REACH = 0.12
"""The share of the battle over which a play-out's weight falls off."""
_GOLDEN = 0.6180339887
"""Steps of this size cover a range evenly, however few are taken."""
_MOST_PLAY_OUTS = 200


class _PlayOut(NamedTuple):
    at: int
    estimate: float
    won: bool


class Graph:
    def __init__(self, rules: Rulebook[Any], strategy: Strategy[Any], length: int) -> None:
        """`length` is the battle's, in events."""
        self._rules, self._strategy, self._length = rules, strategy, length
        self._play_outs: list[_PlayOut] = []

    def estimate(self, state: Any, seat: int = 0) -> float:
        if (winners := self._rules.winners(state)) is not None:
            return float(seat in winners)
        return min(_SURE, max(1 - _SURE, self._strategy.chance(state, seat)))

    def corrected(self, estimate: float, at: int) -> float:
        """An estimate for the first seat, in the light of the play-outs from near `at`."""
        if estimate in (0, 1):
            return estimate
        surprise, weight = 0.0, _TRUST
        for each in self._play_outs:
            near = exp(-(((each.at - at) / self._length / _REACH) ** 2) / 2)
            surprise += near * (each.won - each.estimate)
            # The floor keeps one upset from overturning an estimate that is nearly sure.
            weight += near * max(0.1, each.estimate * (1 - each.estimate))
        return 1 / (1 + exp(-log(estimate / (1 - estimate)) - surprise / weight))

    def chance(self, state: Any, at: int) -> float:
        return self.corrected(self.estimate(state), at)

    def sharpen(self, actions: Sequence[Action], work: Work, until: float) -> Pauses:
        """Play out until that share of the work is done."""
        for number, action in zip(range(_MOST_PLAY_OUTS), _spread(actions), strict=False):
            if work.share >= until:
                return
            key = f"review/{number}".encode()
            game = Game(self._rules, action.before, keyed_dice(key))
            game.begin()
            tactician = self._rules.bots()["tactician"](Stream(key, "bot"))
            yield from work.play(game, tactician.choose)
            if (winners := self._rules.winners(game.state)) is not None:
                estimate = self.estimate(action.before)
                self._play_outs.append(_PlayOut(action.at, estimate, 0 in winners))


def _spread(actions: Sequence[Action]) -> Iterator[Action]:
    """Actions without end, more of them late, where a play-out is short and says most."""
    for number in count(1) if actions else ():
        yield actions[int((number * _GOLDEN % 1) ** 0.5 * len(actions))]
