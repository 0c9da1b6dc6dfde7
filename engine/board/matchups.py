"""One unit's attack on another, alone on a bare board, to be priced by a rulebook's queries."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import count
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from attrs import evolve, frozen

from engine.board.board import Layout
from engine.board.cells import LARGEST_SIDE, Cell
from engine.kernel.decisions import RefusedError
from engine.kernel.derived import lazy
from engine.kernel.spelling import either, unknown

LONGEST_RANGE = LARGEST_SIDE - 6
"""It leaves room for the largest figure at each end."""
USUAL_RANGE = 6
OPEN = "none"
_ROWS = 9


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)
U = TypeVar("U", bound=Named)
R = TypeVar("R")


@frozen(kw_only=True)
class Matchup:
    """What is asked, in ids. `Matchups.settle` fills in whatever is None, but for `health`."""

    attacker: str
    target: str
    weapon: str | None = None
    lend: bool = False
    """Whether the attacker is given the weapon, if it has none such."""
    range: int | None = None
    cover: str = OPEN
    """A grade of cover, or the id of the terrain in front of the target."""
    melee: bool = False
    health: int | None = None
    """What the target has left, if it is hurt."""


class Arm(NamedTuple):
    """A weapon, and the ways in which it can attack."""

    name: str
    shoots: bool
    fights: bool
    usual_range: int = USUAL_RANGE


class Ground(NamedTuple):
    layout: Layout
    attacker: Cell
    target: Cell


class NotCarriedError(RefusedError):
    """The weapon exists, and the attacker does not have it."""


class Matchups(ABC, Generic[U, R]):
    """Sets up a rulebook's matchups. `U` is its sheet for a unit, and `R` what it finds."""

    floor: ClassVar[str]
    """The id of bare ground."""
    covers: ClassVar[Mapping[str, str]]
    """The id of the terrain that stands for each grade of cover."""

    def __init__(self, content: Any) -> None:
        self.content = content

    @abstractmethod
    def roster(self) -> Iterable[tuple[str, U]]:
        """Every unit by its whole id, which is `KIND.ID`, or `KIND.ID.NAME` in a ready force."""

    def armoury(self) -> Iterable[str]:
        """The ids of the weapons that can be lent."""
        return ()

    @abstractmethod
    def arms(self, unit: U) -> Mapping[str, Arm]:
        """A unit's weapons by id, those that it would sooner use first."""

    def lent(self, unit: U, weapon: str) -> U:
        """A unit with a weapon from the armoury."""
        raise RefusedError(f"{unit.name} has only the weapon that is on its sheet.")

    @abstractmethod
    def attack(self, attacker: U, target: U, matchup: Matchup) -> R:
        """Price a settled matchup. An illegal one raises `RefusedError`, with the rules' reason."""

    def is_blank(self, unit: U) -> bool:
        """Whether it has no kit of its own, and so takes any weapon unasked."""
        return False

    @lazy
    def units(self) -> Mapping[str, U]:
        return dict(self.roster())

    def find(self, name: str) -> str:
        """A unit's whole id, from as much of its end as tells it from the others."""
        fitting = [each for each in self.units if f".{each}".endswith(f".{name}")]
        fewest = min((each.count(".") for each in fitting), default=0)
        fitting = [each for each in fitting if each.count(".") == fewest]
        if len(fitting) == 1:
            return fitting[0]
        if fitting := fitting or [each for each in self.units if f".{name}." in f".{each}"]:
            raise RefusedError(f'"{name}" is more than one unit. Say {either(fitting)}.')
        depth = min(name.count("."), 2) + 1
        raise RefusedError(
            unknown("unit", name, {".".join(each.split(".")[-depth:]) for each in self.units})
        )

    def settle(self, asked: Matchup) -> tuple[Matchup, R]:
        """The matchup as it is played, and what comes of it.

        With no range given, it is the nearest to the weapon's usual one that the rules allow.
        """
        asked = evolve(asked, attacker=self.find(asked.attacker), target=self.find(asked.target))
        attacker, arm, asked = self._armed(self.units[asked.attacker], asked)
        asked, target = evolve(asked, cover=self._terrain(asked.cover)), self.units[asked.target]
        usual, *others = (evolve(asked, range=each) for each in _ranges(asked, arm))
        try:
            return usual, self.attack(attacker, target, usual)
        except RefusedError:
            for matchup in others:
                with suppress(RefusedError):
                    return matchup, self.attack(attacker, target, matchup)
            raise

    def _armed(self, unit: U, asked: Matchup) -> tuple[U, Arm, Matchup]:
        """The attacker, its weapon, and a matchup that says how that is used."""
        arms, weapon = self.arms(unit), asked.weapon
        lend = weapon is not None and weapon not in arms
        if weapon is None:
            weapon = _usual_weapon(unit, arms, asked)
        elif lend:
            if (armoury := {*self.armoury()}) and weapon not in armoury:
                raise RefusedError(unknown("weapon", weapon, {*arms, *armoury}))
            armed = self.lent(unit, weapon)
            if not (asked.lend or self.is_blank(unit)):
                own = ", ".join(arms) or "none"
                raise NotCarriedError(f"{unit.name} has no such weapon. It has: {own}.")
            unit = armed
        arm = self.arms(unit)[weapon]
        melee = asked.melee or not arm.shoots or (asked.range == 1 and arm.fights)
        if melee and not arm.fights:
            raise RefusedError(f"The {arm.name} is no use at arm's length.")
        return unit, arm, evolve(asked, weapon=weapon, lend=lend, melee=melee)

    def _terrain(self, cover: str) -> str:
        known = [OPEN, *self.covers, *self.content.terrain]
        if cover not in known:
            raise RefusedError(unknown("cover", cover, known))
        return self.covers.get(cover, cover)

    def ground(self, matchup: Matchup, attacker_size: int = 1) -> Ground:
        """The two in one row, with any cover in a line across the board in front of the target."""
        assert matchup.range is not None
        far, row = attacker_size - 1 + matchup.range, "." * LARGEST_SIDE
        legend = {".": self.floor}
        if matchup.cover != OPEN:
            if matchup.range == 1:
                raise RefusedError("Cover needs a cell between them, and they are in contact.")
            row, legend["#"] = f"{row[: far - 1]}#{row[far:]}", matchup.cover
        layout = Layout(legend, (row,) * _ROWS, ("0" * LARGEST_SIDE,) * _ROWS)
        return Ground(layout, Cell(0, _ROWS // 2), Cell(far, _ROWS // 2))


def _usual_weapon(unit: Named, arms: Mapping[str, Arm], asked: Matchup) -> str:
    guns = [name for name, arm in arms.items() if arm.shoots]
    blades = [name for name, arm in arms.items() if arm.fights]
    if asked.melee or asked.range == 1:
        fitting, lack = blades, "nothing to fight with"
    else:
        fitting, lack = (guns, "no gun") if asked.range else (guns + blades, "no weapon")
    if not fitting:
        raise RefusedError(f"{unit.name} has {lack}.")
    return fitting[0]


def _ranges(asked: Matchup, arm: Arm) -> list[int]:
    if asked.range or asked.melee:
        return [asked.range or 1]
    return sorted(range(2, LONGEST_RANGE + 1), key=lambda each: abs(each - arm.usual_range))


def harm_taken(target: Named, health: int, matchup: Matchup) -> int:
    """What a target with so much Health has lost already."""
    if matchup.health is not None and matchup.health > health:
        raise RefusedError(f"{target.name} has only {health} Health.")
    return health - (matchup.health or health)


def by_name(force: str, members: Iterable[N]) -> Iterator[tuple[str, N]]:
    """A ready force's members have no ids, so each is given one from its name."""
    taken = set()
    for member in members:
        stem = "_".join(re.findall(r"\w+", member.name.lower().replace("'", ""))) or "figure"
        names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
        taken.add(name := next(each for each in names if each not in taken))
        yield f"{force}.{name}", member
