"""What the searching bot needs of a skirmish, as far as it is the same in all of them."""

from collections.abc import Callable
from math import tanh
from typing import Any, TypeVar

from engine.kernel.decisions import Seat
from engine.kernel.dice import Stream
from engine.kernel.game_rules import Bot
from engine.kernel.strategist import Strategy
from engine.skirmish.state import Battle

B = TypeVar("B", bound=Battle[Any])

_DRAW = 0.5


def chance_from_lead(lead: float, spread: float) -> float:
    """A rough chance to win: 50% when level, 73% with a lead of `spread`, and 88% with twice it."""
    return (1 + tanh(lead / spread / 2)) / 2


def for_the_crowd(budget: int, battle: Battle[Any]) -> int:
    """A budget that is meant for ten figures. Each answer takes longer the more there are."""
    return budget * 14 // (4 + len(battle.present))


class SkirmishStrategy(Strategy[B]):
    """A rulebook adds its `budget`, `candidates` and `value`."""

    def __init__(self, tactician: Callable[[Stream], Bot]) -> None:
        self._tactician = tactician

    def policy(self, stream: Stream) -> Bot:
        return self._tactician(stream)

    def horizon(self, start: B) -> Callable[[B], bool]:
        """A fork is played to the end of the round."""
        return lambda battle: battle.round > start.round

    def result(self, winners: frozenset[Seat], seat: Seat) -> float:
        """A draw is worth half a win, and those who win together share it."""
        return (seat in winners) / len(winners) if winners else _DRAW
