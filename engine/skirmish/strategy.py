"""What the searching bot needs of a skirmish, as far as it is the same in all of them."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, TypeVar

from engine.kernel.decisions import Seat
from engine.kernel.dice import Stream
from engine.kernel.game_rules import Bot
from engine.kernel.logistic import log_odds, logistic
from engine.kernel.strategist import Strategy
from engine.skirmish.state import Battle

B = TypeVar("B", bound=Battle[Any])

_DRAW = 0.5


def chance_from_lead(lead: float, spread: float) -> float:
    """A rough chance to win: 50% when level, 73% with a lead of `spread`, and 88% with twice it."""
    return logistic(lead / spread)


def for_the_crowd(budget: int, battle: Battle[Any]) -> int:
    """A budget that is meant for ten figures. Each answer takes longer the more there are."""
    return budget * 14 // (4 + len(battle.present))


class SkirmishStrategy(Strategy[B]):
    """A rulebook adds its `budget`, `candidates` and `value`."""

    weights: ClassVar[Mapping[str, float]] = {"even": -0.2, "lead": 0.7}
    """Near what each rulebook's fit gives, and so fair for one that has had none."""

    def __init__(self, tactician: Callable[[Stream], Bot]) -> None:
        self._tactician = tactician

    def policy(self, stream: Stream) -> Bot:
        return self._tactician(stream)

    def horizon(self, start: B) -> Callable[[B], bool]:
        """A fork is played to the end of the round."""
        return lambda battle: battle.round > start.round

    def measures(self, state: B, seat: Seat) -> Mapping[str, float]:
        """While the sides deploy, a lead would show only who has placed more figures."""
        return {"even": 1, "lead": log_odds(self.value(state, seat)) if state.round else 0}

    def result(self, winners: frozenset[Seat], seat: Seat) -> float:
        """A draw is worth half a win, and those who win together share it."""
        return (seat in winners) / len(winners) if winners else _DRAW
