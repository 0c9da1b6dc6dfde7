"""The chances of an attack. The preview, the bots and the rules all read the same ones."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Annotated, TypeVar

from attrs import frozen

from engine.kernel.events import Count, Modifier, Number
from engine.kernel.marks import Between, Id
from engine.kernel.rules import Throw

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

Spread = Mapping[T, Fraction]
"""The chance of each result."""


@frozen
class Check:
    """A roll that is to come, with every part of its number named."""

    purpose: Id
    sides: Annotated[int, Between(1, 999)]
    modifiers: tuple[Modifier, ...] = ()
    target_number: Number | None = None
    dice: Count = 1

    def throw(self, by: str) -> Throw:
        return Throw(self.dice, self.sides, self.purpose, by, self.target_number, self.modifiers)


@frozen
class Odds:
    chances: Mapping[Id, Fraction]
    """The chance of each result worth knowing, such as `hit`, in the order shown."""
    checks: tuple[Check, ...] = ()


@cache
def totals(dice: int, sides: int) -> Spread[int]:
    ways = Counter(map(sum, product(range(1, sides + 1), repeat=dice)))
    return {total: Fraction(count, sides**dice) for total, count in sorted(ways.items())}


def gathered(results: Iterable[tuple[T, Fraction]]) -> Spread[T]:
    """A spread in which the chances of equal results are added up."""
    spread: dict[T, Fraction] = {}
    for result, chance in results:
        spread[result] = spread.get(result, 0) + chance
    return spread


def then(spread: Spread[T], sequel: Callable[[T], Spread[U]]) -> Spread[U]:
    """What comes of one roll and then another that depends on it."""
    return gathered(
        (second, chance * also)
        for first, chance in spread.items()
        for second, also in sequel(first).items()
    )


def chance_that(spread: Spread[T], holds: Callable[[T], object]) -> Fraction:
    return sum((chance for result, chance in spread.items() if holds(result)), Fraction(0))
