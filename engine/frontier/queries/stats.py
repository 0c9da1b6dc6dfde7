"""A figure's numbers, with every modifier named (Dice Checks)."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from engine.frontier.definitions.conditions import Crowd, Is
from engine.frontier.definitions.effects import Boost, Grant, Skill, Stat, Trait
from engine.frontier.definitions.kit import Trigger
from engine.frontier.queries.conditions import hold, is_within
from engine.frontier.queries.tallies import multiplied
from engine.frontier.state import Battle, Figure, Held, Use, reach_of
from engine.kernel.events import Modifier

D12 = 12


class Check(NamedTuple):
    """A d12 passes if it shows `number` or less."""

    skill: Skill
    base: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def number(self) -> int:
        """Kept from 1 to 11, so that a 1 always passes and a 12 always fails."""
        return max(1, min(D12 - 1, self.base + total(self.modifiers)))

    @property
    def chance(self) -> Fraction:
        return Fraction(self.number, D12)

    def chance_with(self, moxie: int) -> Fraction:
        """The chance that one die passes, which Moxie makes certain."""
        return Fraction(1) if moxie else self.chance


def total(modifiers: tuple[Modifier, ...]) -> int:
    return sum([modifier.by for modifier in modifiers]) if modifiers else 0


def abilities(battle: Battle, figure: Figure, trigger: Trigger) -> tuple[Held, ...]:
    """A figure's own abilities with a trigger, and the Adventure's, which apply to everyone."""
    return figure.abilities.get(trigger, ()) + battle.rules.get(trigger, ())


def uses_left(battle: Battle, figure: Figure | None, held: Held) -> int | None:
    """How many more times an ability can be used for now, or None if there is no limit."""
    left = []
    if limit := held.ability.limit:
        users = [figure.id if figure else ""]
        if figure and held.ability.shared:
            users = [f.id for f in battle.figures.values() if f.sheet.seat == figure.sheet.seat]
        used = sum(battle.uses.count(Use(user, held.id, limit.per)) for user in users)
        left.append(limit.uses - used)
    if figure and held.gear and (most := battle.content.gear[held.gear].limit):
        left.append(most - figure.used.get(held.gear, 0))
    return min(left, default=None)


def lasting(battle: Battle, figure: Figure, what: str, against: Figure | None) -> list[Modifier]:
    found = [Modifier(boon.rule, boon.by) for boon in figure.boons if what in reach_of(boon.what)]
    sources = figure.gifts.get(what, ()) + battle.gifts.get(what, ())
    for status in against.statuses if against else ():
        sources += battle.openings[status].get(what, ())
    # Two abilities of one kind do not stack, which matters most for auras.
    counted = set()
    for held, gifts in sources:
        if held.id not in counted and hold(battle, held.ability.if_, figure, against):
            counted.add(held.id)
            found += _named(battle, held, gifts, figure, against)
    for bearer, aura in battle.auras if what in battle.bearings else ():
        for held, gifts in bearer.aura_gifts.get(what, ()):
            if held is aura and held.id not in counted and _covers(battle, bearer, held, figure):
                counted.add(held.id)
                found += _named(battle, held, gifts, bearer, figure)
    return found


def _named(
    battle: Battle, held: Held, gifts: list[Boost | Grant], me: Figure, target: Figure | None
) -> Iterator[Modifier]:
    for gift in gifts:
        if isinstance(gift, Grant):
            yield Modifier(held.id, 1)
        elif by := multiplied(battle, gift.by, gift.per, me, target):
            yield Modifier(held.id, by)


def may_have(battle: Battle, figure: Figure, trait: Stat | Trait) -> bool:
    """Whether a figure could have a trait or a modifier, wherever it stood and against whomever."""
    return trait in figure.bearings or trait in battle.bearings


@cache
def _of_side(side: Crowd) -> tuple[Is]:
    return (Is(side=side, who="target"),)


def _covers(battle: Battle, bearer: Figure, held: Held, figure: Figure) -> bool:
    aim = held.ability.target
    assert aim is not None
    if figure.id == bearer.id:
        reached = aim.or_self
    else:
        near = is_within(battle, bearer, figure, aim.within)
        reached = near and hold(battle, _of_side(aim.side), bearer, figure)
    return (
        reached
        and hold(battle, held.ability.if_, bearer, figure)
        and hold(battle, aim.that, figure, bearer)
    )


def modifiers(
    battle: Battle, figure: Figure, stat: Stat | Trait, against: Figure | None = None
) -> tuple[Modifier, ...]:
    if stat in figure.bearings or stat in battle.bearings:
        return tuple(lasting(battle, figure, stat, against))
    for status in against.statuses if against else ():
        if stat in battle.openings[status]:
            return tuple(lasting(battle, figure, stat, against))
    return ()


def has_trait(battle: Battle, figure: Figure, trait: Trait, against: Figure | None = None) -> bool:
    return bool(modifiers(battle, figure, trait, against))


def check(
    battle: Battle, figure: Figure, skill: Skill, *extra: Modifier, against: Figure | None = None
) -> Check:
    named = (*(m for m in extra if m.by), *modifiers(battle, figure, skill, against))
    return Check(skill, getattr(figure.sheet.profile, skill), named)
