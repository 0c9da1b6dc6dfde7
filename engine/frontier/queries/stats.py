"""A figure's numbers, with every modifier named (Dice Checks)."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from engine.frontier.definitions.conditions import Is
from engine.frontier.definitions.effects import Boost, Effect, Grant, Skill, Stat, Trait
from engine.frontier.definitions.kit import Trigger
from engine.frontier.queries.conditions import hold, is_within
from engine.frontier.state import Battle, Figure, Held, Use
from engine.kernel.events import Modifier

D12 = 12
_SKILLS = ("aim", "fight", "agility", "grit")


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
        used = battle.uses.count(Use(figure.id if figure else "", held.id, limit.per))
        left.append(limit.uses - used)
    if figure and held.gear and (most := battle.content.gear[held.gear].limit):
        left.append(most - figure.used.get(held.gear, 0))
    return min(left, default=None)


def _lasting(
    battle: Battle, figure: Figure, names: tuple[str, ...], against: Figure | None
) -> Iterator[Modifier]:
    for boon in figure.boons:
        if boon.what in names:
            yield Modifier(boon.rule, boon.by)
    own = [(figure, held, against) for held in abilities(battle, figure, "always")]
    auras = [(bearer, held, figure) for bearer, held in battle.auras]
    counted = set()
    for bearer, held, target in own + auras:
        found = [by for effect in held.ability.effects if (by := _gives(effect, names))]
        # Two auras of one kind do not stack.
        if not found or held.id in counted or not hold(battle, held.ability.if_, bearer, target):
            continue
        if held.ability.when == "always" or _covers(battle, bearer, held, figure):
            counted.add(held.id)
            yield from (Modifier(held.id, by) for by in found)


def _gives(effect: Effect, names: tuple[str, ...]) -> int:
    if isinstance(effect, Boost) and effect.stat in names:
        return effect.by
    return int(isinstance(effect, Grant) and effect.trait in names)


def _covers(battle: Battle, bearer: Figure, held: Held, figure: Figure) -> bool:
    aim = held.ability.target
    assert aim is not None
    if figure.id == bearer.id:
        return aim.or_self and hold(battle, aim.that, figure, bearer)
    tests = (Is(side=aim.side, who="target"),)
    return (
        is_within(battle, bearer, figure, aim.within)
        and hold(battle, tests, bearer, figure)
        and hold(battle, aim.that, figure, bearer)
    )


def modifiers(
    battle: Battle, figure: Figure, stat: Stat | Trait, against: Figure | None = None
) -> tuple[Modifier, ...]:
    if not (
        figure.boons or "always" in figure.abilities or "always" in battle.rules or battle.auras
    ):
        return ()
    names = (stat, "checks") if stat in _SKILLS else (stat,)
    return tuple(_lasting(battle, figure, names, against))


def has_trait(battle: Battle, figure: Figure, trait: Trait, against: Figure | None = None) -> bool:
    return bool(modifiers(battle, figure, trait, against))


def check(
    battle: Battle, figure: Figure, skill: Skill, *extra: Modifier, against: Figure | None = None
) -> Check:
    named = (*(m for m in extra if m.by), *modifiers(battle, figure, skill, against))
    return Check(skill, getattr(figure.sheet.profile, skill), named)
