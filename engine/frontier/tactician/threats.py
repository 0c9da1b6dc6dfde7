"""Reading a Hostile's sheet: the attacks that its Orders come to against a Pioneer so far off.

The ground between is taken to be open, which errs on the side of caution.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from attrs import evolve

from engine.frontier.definitions import conditions, effects
from engine.frontier.definitions.kit import Weapon
from engine.frontier.definitions.sheets import Hostile, Order
from engine.frontier.queries.stats import D12
from engine.frontier.tactician import weights

CONTACT = 1

_US = ("enemy", "pioneer", "anyone")
_BLASTS = effects.Explode | effects.Shell
_HARMS = effects.Wound | effects.Stun | effects.Push | effects.LoseMoxie | _BLASTS

Attacks = dict[str | effects.Effect, float]
"""How many attacks to expect with each weapon, and how often to suffer each other harm."""


class Menace(NamedTuple):
    reaction: Attacks
    turn: Attacks
    """On the Order that is on show, or else averaged over the faces of its initiative die."""


class ThreatProfile:
    """What has been read from one sheet so far."""

    def __init__(self, sheet: Hostile, weapons: Mapping[str, Weapon]) -> None:
        """`weapons` are those of the packs, which its Blasts name."""
        self.sheet = sheet
        self._weapons = weapons
        self._menaces: dict[tuple[int, bool, int | None], Menace] = {}

    def menace(self, gap: int, seen: bool, face: int | None = None) -> Menace:
        if (gap, seen, face) not in self._menaces:
            sheet = self.sheet
            turn: Attacks = defaultdict(float)
            for order in sheet.orders.values():
                if chance := len(order.on) / D12 if face is None else face in order.on:
                    for weapon, times in self._attacks(order, gap, seen).items():
                        turn[weapon] += times * chance
            reaction = sheet.engaged if gap <= CONTACT else sheet.provoked
            self._menaces[gap, seen, face] = Menace(self._attacks(reaction, gap, seen), turn)
        return self._menaces[gap, seen, face]

    def _attacks(self, order: Order, gap: int, seen: bool) -> Attacks:
        """Go down the instructions as the Hostile would, keeping track of the gap alone."""
        reading, matched = _Reading(self.sheet, self._weapons, gap, seen), False
        for instruction in order.instructions:
            if not reading.holds(instruction.if_) or (instruction.otherwise and matched):
                continue
            reading.follow(instruction.effects, 1)
            if instruction.if_ or instruction.otherwise:
                matched = True
                if not instruction.next:
                    break
        return reading.attacks


class _Reading:
    """One Order, part way through."""

    def __init__(self, sheet: Hostile, weapons: Mapping[str, Weapon], gap: int, seen: bool) -> None:
        self._sheet = sheet
        self._weapons = weapons
        self._gap = gap
        self._seen = seen
        self._moved = False
        self.attacks: Attacks = defaultdict(float)

    def holds(self, tests: Iterable[conditions.Condition]) -> bool:
        return all(_holds(test, self._gap, self._seen) for test in tests)

    def follow(self, listed: Iterable[effects.Effect], chance: float) -> None:
        for effect in listed:
            self._move(effect)
            self._strike(effect, chance * effect.times)
            self._branch(effect, chance * effect.times)

    def _move(self, effect: effects.Effect) -> None:
        if isinstance(effect, effects.Emerge):
            self._gap, self._seen = max(effect.at, CONTACT), True
        elif isinstance(effect, effects.Approach | effects.Blitz) and not effect.zone:
            stop = effect.within if isinstance(effect, effects.Approach) and self._seen else 0
            closer = max(self._gap - self._sheet.profile.speed * effect.times, stop, CONTACT)
            self._gap, self._moved = min(self._gap, closer), True
        elif isinstance(effect, effects.Push) and effect.who == "target" and not effect.into_peril:
            self._gap = max(self._gap + effect.distance, CONTACT)

    def _strike(self, effect: effects.Effect, times: float) -> None:
        if isinstance(effect, effects.Attack):
            weapon = self._sheet.weapons.get(effect.with_)
            if weapon and _reaches(weapon, self._gap) and (self._seen or self._moved):
                self.attacks[effect.with_] += times * (1 if self._seen else weights.BLIND_SHARE)
        elif isinstance(effect, _HARMS) and effect.who == "target":
            self.attacks[evolve(effect, times=1)] += times
        elif isinstance(effect, _BLASTS) and self._gap <= self._weapons[effect.weapon].blast:
            self.attacks[effect] += times

    def _branch(self, effect: effects.Effect, chance: float) -> None:
        match effect:
            case effects.If():
                self.follow(effect.then if self.holds(effect.if_) else effect.else_, chance)
            case effects.Chance():
                self.follow(effect.effects, chance * effect.at_most / D12)
            case effects.Check():
                self.follow(effect.passed + effect.failed, chance / 2)
            case effects.ForEach() if effect.side in _US:
                near = effect.who == "target" or self._gap <= max(effect.within, CONTACT)
                if near and (self._seen or not effect.in_sight):
                    self.follow(effect.effects, chance)


def _holds(test: conditions.Condition, gap: int, seen: bool) -> bool:
    """A test of anything but where the Pioneer stands is taken to come out false."""
    result = False
    if isinstance(test, conditions.Brawling):
        result = gap <= CONTACT
    elif isinstance(test, conditions.Near) and test.side in _US:
        result = gap <= max(test.within, CONTACT) and (seen or type(test) is conditions.Near)
    elif isinstance(test, conditions.Distance):
        result = test.at_least <= gap <= test.at_most
    return result != test.not_


def _reaches(weapon: Weapon, gap: int) -> bool:
    if gap <= CONTACT:
        return weapon.brawls
    # A Hostile takes no penalty for range, so only a hard stop limits it.
    boundless = weapon.pattern in ("single", "beam", "missile") and not weapon.indirect
    return (weapon.shoots and boundless) or gap <= weapon.max_range
