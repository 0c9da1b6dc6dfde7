"""Abilities that fire on the faces of an attack's dice."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from engine.frontier.definitions.effects import Effect, Wound
from engine.frontier.definitions.kit import DieTrigger
from engine.frontier.queries.conditions import hold
from engine.frontier.queries.stats import D12, abilities, uses_left
from engine.frontier.queries.tallies import all_scaled
from engine.frontier.state import Battle, Figure

_EVERY_DIE = 99


class OnFaces(NamedTuple):
    """Something that fires for each die that shows one of `faces`, `most` times at most."""

    faces: tuple[int, ...]
    most: int
    wounds: int
    """What it is sure to inflict on the target each time."""
    ability: str = ""
    effects: tuple[Effect, ...] = ()
    """The ability's effects, with each `per` counted before the dice are thrown."""

    def times(self, thrown: Iterable[int]) -> int:
        return min(self.most, sum(face in self.faces for face in thrown))

    def chance(self, dice: int, moxie: int = 0) -> Fraction:
        """The chance that it fires at all. A die that Moxie sets shows 1."""
        if moxie and 1 in self.faces:
            return Fraction(1)
        return 1 - Fraction(D12 - len(self.faces), D12) ** max(0, dice - moxie)


def of_weapon(trigger: DieTrigger) -> OnFaces:
    faces = tuple(range(1, trigger.at_most + 1))
    return OnFaces(faces, _EVERY_DIE if trigger.each else 1, _wounds(trigger.effects))


def of_abilities(battle: Battle, attacker: Figure, target: Figure | None) -> tuple[OnFaces, ...]:
    """Conditions are tested before the dice are thrown, so that the odds shown are true."""
    found = []
    for held in abilities(battle, attacker, "die_shows"):
        ability, left = held.ability, uses_left(battle, attacker, held)
        if (left is None or left > 0) and hold(battle, ability.if_, attacker, target):
            most = (left or _EVERY_DIE) if ability.each else 1
            effects = all_scaled(battle, ability.effects, attacker, target)
            wounds = 0 if ability.optional or ability.moxie else _wounds(effects)
            found.append(OnFaces(tuple(sorted(set(ability.faces))), most, wounds, held.id, effects))
    return tuple(found)


def is_counted(effect: Effect) -> bool:
    """Whether an effect of a die's face is in the odds of the attack."""
    return isinstance(effect, Wound) and effect.who == "target"


def _wounds(effects: Iterable[Effect]) -> int:
    return sum(e.amount * e.times for e in effects if isinstance(e, Wound) and is_counted(e))
