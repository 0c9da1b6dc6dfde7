"""What a place or an attack is worth, in points of Health."""

from collections.abc import Iterable, Sequence

from engine.board.cells import Cell, bit, distance, holds, nearest
from engine.kernel.decisions import NOBODY, Seat
from engine.salvage.queries import (
    attacks,
    moves,
    sight,
    sites,
    stats,
)
from engine.salvage.queries.attacks import WAYS, Attack
from engine.salvage.state import Battle, Figure, Held
from engine.salvage.tactician.assignments import Assignment
from engine.salvage.tactician.styles import Style

UNLOCKING = 9.0
PICKING_UP = 12.0
_KILL, STUN = 5.0, 2.0
_A_SHOT = 1.5
"""What one in the open can expect from each gun that sees it."""
_LOST = 200
"""The halves to a goal that cannot be reached."""


def stake(battle: Battle, seat: Seat, figure: Figure) -> float:
    """What harm to a figure is worth to a seat, for each point."""
    weight = 2.2 if figure.id in battle.carried else 1.2 if figure.is_officer else 1.0
    if figure.seat == NOBODY:
        return 0.0 if moves.is_placid(figure) else 0.7
    if figure.seat != seat and _is_last_rival(battle, seat, figure):
        return 0.1
    return -1.4 * max(weight, 1.8 * figure.is_officer) if figure.seat == seat else weight


def _is_last_rival(battle: Battle, seat: Seat, figure: Figure) -> bool:
    """Whether a figure's fall would end the game, and lose most of the loot that is still loose."""
    rivals = battle.hostile_to(seat) & ~battle.sides.get(NOBODY, 0)
    spare = battle.sides.get(seat, 0).bit_count() > 2 and figure.id not in battle.carried
    return spare and rivals.bit_count() == 1 and bool(battle.loose)


def harm(attack: Attack) -> float:
    """What an attack is expected to cost its target."""
    ways = attacks.tally(attack)
    return (ways.damage + _KILL * ways.kill + STUN * ways.stun + attack.toxic * ways.hurt) / WAYS


def of_attack(battle: Battle, seat: Seat, attack: Attack) -> float:
    back = of_attack(battle, seat, attack.back) * 0.7 if attack.back else 0
    return harm(attack) * stake(battle, seat, attack.target) + back


def of_attacks(battle: Battle, seat: Seat, shots: Iterable[Attack]) -> float:
    return sum(of_attack(battle, seat, each) for each in shots)


def threats(battle: Battle, figure: Figure) -> list[tuple[Figure, int]]:
    """The enemies who could attack it, each with the range of its gun."""
    found = []
    for each in battle.enemies(figure.seat):
        if not (moves.is_placid(each) or sight.foes(battle, each)):
            reach = max((h.gear.weapon.range for h in each.kit if h.gear.weapon), default=0)
            found.append((each, reach))
    return found


def is_exposed(battle: Battle, figure: Figure, enemy: Figure) -> bool:
    seen = sight.sees(battle, enemy.at, figure)
    return seen and not sight.is_walled_off(battle, enemy.at, figure.at)


def danger(battle: Battle, figure: Figure, enemies: Sequence[tuple[Figure, int]]) -> float:
    """Each enemy has other targets too, so all but the worst count for less."""
    risks = [0.0]
    for enemy, reach in enemies:
        far = distance(enemy.at, figure.at)
        if far <= reach and is_exposed(battle, figure, enemy):
            cover, pieces = sight.shelter_from(battle, enemy.at, figure)
            risks.append(_A_SHOT * (1 - 0.09 * min(8, pieces + (cover.by if cover else 0))))
        elif (figure.is_officer or not reach) and far <= enemy.stats["move"] + 1:
            risks.append(0.7 * _A_SHOT)
    return 0.6 * max(risks) + 0.3 * sum(risks)


def progress(assignment: Assignment, cell: Cell) -> float:
    halves = assignment.field.cost(bit(cell))
    return -assignment.pull * (_LOST if halves is None else halves) / 2


def of_place(
    battle: Battle, figure: Figure, assignment: Assignment, fire: float, style: Style
) -> float:
    """What a place is worth to a figure that is supposed to stand there, and draw such `fire`."""
    timid = 0.8 if figure.id in battle.carried or figure.wounded else 0.5
    led = not figure.is_officer and any(
        each.is_officer and distance(each.at, figure.at) <= 3
        for each in battle.friends(figure.seat)
    )
    unsafe = 5 * holds(sites.hazards(battle, figure), figure.at) + 2 * stats.is_swimming(
        battle, figure
    )
    # Two careful crews would otherwise never finish.
    timid *= max(style.least_caution, 1 - battle.round / 20)
    if figure.is_officer:
        timid *= 2 + figure.lost_health / 2 if style.retires else 1.2 + figure.lost_health / 10
    return progress(assignment, figure.at) - timid * fire + 0.15 * led - unsafe


def to_exit(cell: Cell, exits: int) -> int:
    way = nearest(exits, cell)
    return distance(cell, way) if way else 99


def of_shot(battle: Battle, shooter: Figure, target: Figure, gun: Held, mode: str) -> float:
    victims = attacks.at_risk(battle, shooter, target, gun)
    shots = (attacks.in_mode(battle, shooter, each, gun, mode) for each in victims)
    return of_attacks(battle, shooter.seat, shots) / len(victims)


def _in_reach(battle: Battle, figure: Figure, held: Held) -> list[Cell]:
    reach = attacks.weapon_of(held).range
    near = (
        each.at for each in battle.enemies(figure.seat) if distance(each.at, figure.at) <= reach
    )
    return sorted(near, key=lambda cell: distance(cell, figure.at))[:4]


def best_blast(battle: Battle, thrower: Figure, held: Held) -> tuple[float, Cell]:
    """The best blast's worth and cell, if it lands true. Friends nearby count against it."""

    def worth(at: Cell) -> float:
        victims = attacks.caught(battle, sites.circle(at, sites.BLAST), at)
        shots = (attacks.shot(battle, thrower, each, held, origin=at) for each in victims)
        near = sum(distance(each.at, at) <= 4 for each in battle.friends(thrower.seat))
        return of_attacks(battle, thrower.seat, shots) - 0.15 * near

    return max(
        ((worth(at), at) for at in _in_reach(battle, thrower, held)), default=(0, thrower.at)
    )


def best_flame(battle: Battle, firer: Figure, held: Held, spared: int = 0) -> tuple[float, Cell]:
    def worth(at: Cell) -> float:
        area = sites.flame(battle, firer.at, at, attacks.weapon_of(held).range)
        victims = attacks.caught(battle, area, firer.at, firer.id)
        return of_attacks(
            battle, firer.seat, (attacks.shot(battle, firer, f, held) for f in victims)
        )

    aims = (at for at in _in_reach(battle, firer, held) if not holds(spared, at))
    return max(((worth(at), at) for at in aims), default=(0, firer.at))
