"""What units, wounds and attacks are worth to the bots, in tokens."""

from collections.abc import Iterator

from engine.board.board import Board, remembered
from engine.board.cells import Cell
from engine.board.grids import HEXES
from engine.board.terrain import Terrain
from engine.hexwar import attacks, missions
from engine.hexwar.attacks import D10, EVEN_CHANCE, INDIRECT_FIRE, Attack
from engine.hexwar.definitions import Unit
from engine.hexwar.sight import sightlines
from engine.hexwar.state import Battle, Figure

_WOUNDS_COUNT = (0.1, 0.45, 0.7)
"""By the rounds that are left after this one. With 1, every wound would cost a unit the same."""
_CARRIER = 0.4
"""How much of a load's worth rides on the unit that carries it."""
_DECISIVE_SHARE = 0.5
"""With no target, this share of all the points that there are is taken to win."""


def rounds_left(battle: Battle) -> int:
    """After this one."""
    return max(0, battle.scenario.rounds - battle.round)


def point_worth(battle: Battle) -> float:
    """Enough points to win are worth a whole Battle Group."""
    mission, sides = battle.scenario, len(battle.seats)
    tokens = sum(each.unit.tokens for each in battle.figures.values()) / sides
    most = missions.most_points(mission, sides, tokens)
    return tokens / max(1, mission.points_to_win or _DECISIVE_SHARE * most)


def worth(battle: Battle, figure: Figure) -> float:
    """A unit's tokens, and whatever points turn on its life."""
    load = battle.load(figure)
    points = battle.bounties[figure.id] + (_CARRIER * load.points if load else 0)
    return figure.unit.tokens + (points and points * point_worth(battle))


def _share(battle: Battle, unit: Unit, health: int) -> float:
    """Of its worth, with some health left. When time is up, a wounded unit scores in full."""
    share: float = (health / unit.health) ** _WOUNDS_COUNT[min(rounds_left(battle), 2)]
    return share


def standing(battle: Battle, figure: Figure, health: int) -> float:
    """What a unit with some health left is worth."""
    return worth(battle, figure) * _share(battle, figure.unit, health)


def wound_chance(attacker: Figure, victim: Figure) -> float:
    return 1 - attacks.save_number(attacker, victim) / D10


def wound_worth(battle: Battle, victim: Figure) -> float:
    unit, health = victim.unit, victim.health_left
    return worth(battle, victim) * (_share(battle, unit, health) - _share(battle, unit, health - 1))


def hit_worth(battle: Battle, attacker: Figure, victim: Figure) -> float:
    return wound_chance(attacker, victim) * wound_worth(battle, victim)


def attack_worth(battle: Battle, attacker: Figure, attack: Attack) -> float:
    hit = attack.number / D10
    gain = hit * hit_worth(battle, attacker, attack.target)
    for friend in attack.at_risk:
        strays = (1 - hit) / len(attack.at_risk) * (1 if attack.in_melee else 0.5)
        gain -= strays * hit_worth(battle, attacker, friend)
    return gain


def open_attacks(battle: Battle, unit: Figure) -> Iterator[Attack]:
    """The attacks that a unit could make from where it is."""
    if foes := attacks.engaged_with(battle, unit):
        yield from (attacks.melee(battle, unit, foe) for foe in foes)
    elif unit.unit.weapon_range:
        shots = (attacks.shot(battle, unit, enemy) for enemy in battle.enemies(unit.seat))
        yield from (each for each in shots if each and each.number)


def prefers_gun(unit: Unit) -> bool:
    return bool(unit.weapon_range) and unit.ballistic_skill >= unit.melee_skill


def blow_chance(attacker: Unit, victim: Unit) -> float:
    """The chance to hit in melee, with nobody piling on."""
    return attacks.melee_number(EVEN_CHANCE + attacker.melee_skill - victim.melee_skill) / D10


def shot_chance(
    board: Board[Terrain], unit: Unit, origin: Cell, target: Cell, nearer: int = 0
) -> float:
    """The chance to hit with nobody in the way, after coming `nearer` by some tiles.

    It is a quick estimate, for weighing tiles. One who moves may find a way round what blocks it.
    """
    distance = max(2, HEXES.distance(origin, target) - nearer)
    if distance > unit.weapon_range:
        return 0
    modifier = _cover_modifier(board, origin, target)
    if modifier is None:
        if not (unit.indirect or nearer):
            return 0
        modifier = INDIRECT_FIRE
    elif nearer:
        modifier //= 2
    _, band = attacks.range_band(distance, unit.weapon_range)
    return attacks.shot_number(unit.ballistic_skill + band + modifier) / D10


@remembered
def _cover_modifier(board: Board[Terrain], origin: Cell, target: Cell) -> int | None:
    lines = sightlines(board, origin, target)
    return max((-line.cover - line.taking_cover for line in lines), default=None)


def chance_after_moving(
    board: Board[Terrain], attacker: Figure, victim: Figure, cell: Cell
) -> float:
    """Roughly the chance that a unit which moves first hits a victim on a tile."""
    unit = attacker.unit
    shot = shot_chance(board, unit, attacker.at, cell, unit.speed) if unit.weapon_range else 0
    if HEXES.distance(attacker.at, cell) > unit.speed + 1:
        return shot
    return max(shot, blow_chance(unit, victim.unit))
