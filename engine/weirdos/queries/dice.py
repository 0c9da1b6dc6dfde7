"""Pairs of dice that change type, and their chances (Dice Concepts)."""

from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from engine.kernel.events import Modifier
from engine.skirmish.definitions import total
from engine.skirmish.odds import Check, Spread, chance_that, gathered
from engine.weirdos.definitions.warbands import sides_of
from engine.weirdos.state import Battle, Figure

TYPES = (4, 6, 8, 10, 12)
ADDED = "total:"
REROLLED = "reroll:"
"""In a roll's record, these start the names of the modifiers that are not steps of die type."""
POWER_UP = Modifier("power_up", 1)


class Pair(NamedTuple):
    """Two dice, of which any that shows `reroll` or less is thrown once more."""

    sides: int
    plus: int = 0
    reroll: int = 0

    def total(self, *faces: int) -> int:
        """A roll's total is at least 1, so that doubling it means something."""
        return max(1, sum(faces) + self.plus)


def shifted(sides: int, steps: int) -> int:
    return TYPES[max(0, min(TYPES.index(sides) + steps, len(TYPES) - 1))]


class Pool(NamedTuple):
    """A roll that is to come, with every part of it named."""

    purpose: str
    sides: int
    """Before any step."""
    steps: tuple[Modifier, ...] = ()
    added: tuple[Modifier, ...] = ()
    rerolls: tuple[Modifier, ...] = ()

    @property
    def pair(self) -> Pair:
        reroll = max(each.by for each in self.rerolls) if self.rerolls else 0
        return Pair(shifted(self.sides, total(self.steps)), total(self.added), reroll)

    @property
    def check(self) -> Check:
        parts = (
            *self.steps,
            *(Modifier(ADDED + each.rule, each.by) for each in self.added),
            *(Modifier(REROLLED + each.rule, each.by) for each in self.rerolls),
        )
        return Check(self.purpose, self.pair.sides, parts, dice=2)

    def stepped(self, *steps: Modifier) -> "Pool":
        return self._replace(steps=(*self.steps, *steps))


UNOPPOSED = Pool("unopposed", 6)


def pool(figure: Figure, attribute: str, *facts: str, sides: int = 0) -> Pool:
    """A figure's dice for an attribute, with what its kit does to them."""
    kit = figure.kit
    return Pool(
        attribute,
        sides or sides_of(getattr(figure.weirdo, attribute)),
        kit.parts(attribute, *facts),
        kit.parts(f"{attribute}_total", *facts),
        kit.parts(f"{attribute}_reroll", *facts),
    )


def will(battle: Battle, figure: Figure, *facts: str) -> Pool:
    leader = battle.leader(figure.owner) if "leaders_will" in figure.kit.grants else None
    sides = max(sides_of(each.weirdo.will) for each in (figure, leader) if each)
    return pool(figure, "will", *facts, sides=sides)


@lru_cache(1024)
def totals(pair: Pair) -> Spread[int]:
    sides, again = pair.sides, max(0, min(pair.reroll, pair.sides))
    ways = {face: again + sides * (face > again) for face in range(1, sides + 1)}
    return gathered(
        (pair.total(a, b), Fraction(ways[a] * ways[b], sides**4))
        for a, b in product(ways, repeat=2)
    )


def margin(attack: int, defence: int) -> int | None:
    """What an attack adds to the table roll for doubling or tripling, or None if it misses."""
    return min(attack // defence, 3) - 1 if attack > defence else None


@lru_cache(4096)
def margins(attack: Pair, defence: Pair) -> Spread[int | None]:
    both = product(totals(attack).items(), totals(defence).items())
    return gathered((margin(a, d), p * q) for (a, p), (d, q) in both)


def beats(attack: Pair, defence: Pair) -> Fraction:
    return 1 - margins(attack, defence).get(None, Fraction(0))


def passes(pair: Pair) -> Fraction:
    """The chance of an unopposed roll, which wins a tie."""
    return 1 - beats(UNOPPOSED.pair, pair)


def backfires(attack: Pair, defence: Pair) -> Fraction:
    return chance_that(margins(defence, attack), bool)
