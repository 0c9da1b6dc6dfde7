"""Reading a Hostile's sheet: the attacks that its Orders come to against a Pioneer so far off.

The ground between is taken to be open, which errs on the side of caution.
"""

from collections import defaultdict
from typing import NamedTuple

from engine.frontier.bots import weights
from engine.frontier.definitions import conditions, effects
from engine.frontier.definitions.kit import Weapon
from engine.frontier.definitions.sheets import Hostile, Order
from engine.frontier.queries.stats import D12

CONTACT = 1

Attacks = dict[str, float]
"""How many attacks to expect with each weapon."""


class Menace(NamedTuple):
    reaction: Attacks
    turn: Attacks
    """Averaged over the faces of its initiative die."""


class Dossier:
    """What has been read from one sheet so far."""

    def __init__(self, sheet: Hostile) -> None:
        self.sheet = sheet
        self._menaces: dict[tuple[int, bool], Menace] = {}

    def menace(self, gap: int, seen: bool) -> Menace:
        if (gap, seen) not in self._menaces:
            sheet = self.sheet
            turn: Attacks = defaultdict(float)
            for order in sheet.orders.values():
                for weapon, times in self._attacks(order, gap, seen).items():
                    turn[weapon] += times * len(order.on) / D12
            reaction = sheet.engaged if gap <= CONTACT else sheet.provoked
            self._menaces[gap, seen] = Menace(self._attacks(reaction, gap, seen), turn)
        return self._menaces[gap, seen]

    def _attacks(self, order: Order, gap: int, seen: bool) -> Attacks:
        """Go down the instructions as the Hostile would, keeping track of the gap alone."""
        sheet, matched, moved = self.sheet, False, False
        attacks: Attacks = defaultdict(float)
        for instruction in order.instructions:
            applies = all(_holds(test, gap, seen) for test in instruction.if_)
            if not applies or (instruction.otherwise and matched):
                continue
            for effect in instruction.effects:
                if isinstance(effect, effects.Approach | effects.Blitz):
                    stop = effect.within if isinstance(effect, effects.Approach) and seen else 0
                    closer = max(gap - sheet.profile.speed * effect.times, stop, CONTACT)
                    gap, moved = min(gap, closer), True
                elif isinstance(effect, effects.Attack):
                    weapon = sheet.weapons.get(effect.with_)
                    if weapon and _reaches(weapon, gap) and (seen or moved):
                        attacks[effect.with_] += effect.times * (1 if seen else weights.BLIND_SHARE)
            if instruction.if_ or instruction.otherwise:
                matched = True
                if not instruction.next:
                    break
        return attacks


def _holds(test: conditions.Condition, gap: int, seen: bool) -> bool:
    """A test of anything but where the Pioneer stands is taken to come out false."""
    result = False
    if isinstance(test, conditions.Brawling):
        result = gap <= CONTACT
    elif isinstance(test, conditions.Near) and test.side in ("enemy", "pioneer", "anyone"):
        result = gap <= max(test.within, CONTACT) and (seen or type(test) is conditions.Near)
    return result != test.not_


def _reaches(weapon: Weapon, gap: int) -> bool:
    if gap <= CONTACT:
        return weapon.brawls
    # A Hostile takes no penalty for range, so only a hard stop limits it.
    boundless = weapon.pattern in ("single", "beam", "missile") and not weapon.indirect
    return (weapon.shoots and boundless) or gap <= weapon.max_range
