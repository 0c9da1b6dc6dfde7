"""Target numbers and odds (Ballistic Attack, Melee Attack, Wounding the Enemy)."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from engine.board.cells import Cell, holds
from engine.board.grids import HEXES
from engine.hexwar.sight import Sightline, sightlines, touching
from engine.hexwar.state import Battle, Figure
from engine.kernel.events import Modifier
from engine.skirmish.odds import Check, Odds

D10 = 10
EVEN_CHANCE = 5
INDIRECT_FIRE = -2

Parts = Sequence[tuple[str, int]]


class Attack(NamedTuple):
    """`number` or less hits. A miss may hit one of those `at_risk`; if `in_melee`, it must."""

    purpose: str
    target: Figure
    number: int
    parts: Parts
    at_risk: Sequence[Figure] = ()
    in_melee: bool = False
    tiles: Sequence[Cell] = ()
    """The line that it takes."""

    @property
    def check(self) -> Check:
        named = tuple(Modifier(*part) for part in self.parts if part[1] or part is self.parts[0])
        return Check(self.purpose, D10, named, self.number)


def engaged_with(battle: Battle, figure: Figure) -> list[Figure]:
    """The enemies that it is locked in melee with."""
    near = battle.figures_in(touching(battle.board, figure.at))
    return [each for each in near if each.seat != figure.seat]


def _friends_on(battle: Battle, attacker: Figure, target: Figure) -> list[Figure]:
    """The attacker's friends that the target is engaged with. A third side's units do not count."""
    foes = engaged_with(battle, target)
    return [each for each in foes if each.seat == attacker.seat and each.id != attacker.id]


def shot_number(total: int) -> int:
    return max(0, min(total, D10))


def melee_number(total: int) -> int:
    return max(1, min(total, D10))


def save_against(power: int, armour: int) -> int:
    return max(1, armour - power)


def range_band(distance: int, reach: int) -> tuple[str, int]:
    if 4 * distance <= reach:
        return "close_range", 1
    return ("long_range", -1) if 4 * distance > 3 * reach else ("mid_range", 0)


def shot(battle: Battle, shooter: Figure, target: Figure, watching: bool = False) -> Attack | None:
    """A shot, or None if the target is out of range or sight. Either may be at a supposed cell."""
    unit, distance = shooter.unit, HEXES.distance(shooter.at, target.at)
    if distance > unit.weapon_range:
        return None
    lines = sightlines(battle.board, shooter.at, target.at)
    if not lines and (watching or not unit.indirect):
        return None
    brawlers = _friends_on(battle, shooter, target)
    parts = [
        ("ballistic_skill", unit.ballistic_skill),
        range_band(distance, unit.weapon_range),
        ("into_melee", -bool(brawlers)),
        ("overwatch", -watching),
    ]

    def with_(more: Parts, in_the_way: Sequence[Figure], tiles: Sequence[Cell] = ()) -> Attack:
        whole = (*parts, *more)
        number = shot_number(sum(by for _, by in whole))
        return Attack("shot", target, number, whole, brawlers or in_the_way, bool(brawlers), tiles)

    # Along an edge, the shooter has whichever side is better for it.
    ways = [with_(*_along(battle, line, shooter, target), line.tiles) for line in lines]
    best = max(ways, key=lambda way: (way.number, not way.at_risk), default=None)
    return best or with_([("indirect_fire", INDIRECT_FIRE)], ())


def _along(
    battle: Battle, line: Sightline, shooter: Figure, target: Figure
) -> tuple[Parts, Sequence[Figure]]:
    """The modifiers of a line, and the friend on it that a miss might hit."""
    crossed = map(battle.figure_at, line.tiles) if line.area & battle.occupied else ()
    shields = [each for each in crossed if each and each.id not in (shooter.id, target.id)]
    exposed = [
        each
        for each in shields
        if each.seat == shooter.seat and HEXES.distance(each.at, shooter.at) > 1
    ]
    parts = [
        (battle.board.terrain_id(line.piece), -line.cover),
        ("taking_cover", -line.taking_cover),
        ("unit_shield", -len(shields)),
    ]
    return parts, exposed[:1]


def why_no_shot(battle: Battle, shooter: Figure, target: Figure) -> str | None:
    if target.seat == shooter.seat:
        return "That is one of yours."
    distance, reach = HEXES.distance(shooter.at, target.at), shooter.unit.weapon_range
    if distance > reach:
        return f"Out of range: it is {distance} tiles off, and the weapon reaches {reach}."
    if (attack := shot(battle, shooter, target)) is None:
        return "No line of sight: 0% to hit."
    return None if attack.number else "The modifiers leave 0% to hit."


def melee(battle: Battle, attacker: Figure, target: Figure) -> Attack:
    parts = (
        ("melee", EVEN_CHANCE),
        ("melee_skill", attacker.unit.melee_skill),
        ("enemy_melee_skill", -target.unit.melee_skill),
        ("piling_on", len(_friends_on(battle, attacker, target))),
    )
    return Attack("melee", target, melee_number(sum(by for _, by in parts)), parts)


def why_no_melee(battle: Battle, attacker: Figure, target: Figure) -> str | None:
    if target.seat == attacker.seat:
        return "That is one of yours."
    adjacent = holds(touching(battle.board, attacker.at), target.at)
    return None if adjacent else "Melee needs an enemy on the next tile, with no cliff between."


def save_number(attacker: Figure, victim: Figure) -> int:
    return save_against(attacker.unit.weapon_power, victim.unit.armour)


def save(attacker: Figure, victim: Figure) -> Check:
    parts = (
        Modifier("armour", victim.unit.armour),
        Modifier("weapon_power", -attacker.unit.weapon_power),
    )
    return Check("save", D10, parts, save_number(attacker, victim))


def chances(hits_on: int, saves_on: int, health: int) -> dict[str, Fraction]:
    """The chance to wound is that of a hit doing so. The others are of the whole attack."""
    hit, wound = Fraction(hits_on, D10), 1 - Fraction(saves_on, D10)
    return {"hit": hit, "wound": wound, "kill": hit * wound * (health == 1)}


def odds(attacker: Figure, attack: Attack) -> Odds:
    target = attack.target
    found = chances(attack.number, save_number(attacker, target), target.health_left)
    if attack.at_risk:
        strays = 1 if attack.in_melee else Fraction(EVEN_CHANCE, D10)
        found["friendly_fire"] = (1 - found["hit"]) * strays
    return Odds(found, (attack.check, save(attacker, target)))
