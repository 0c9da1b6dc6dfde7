"""What an attack, and a place to stand, are worth in points."""

from engine.board.board import Board, remembered
from engine.board.cells import Cell, cells, distance
from engine.board.terrain import Terrain
from engine.weirdos.definitions.words import STICK
from engine.weirdos.queries import attacks, dice, ground, moves
from engine.weirdos.queries.attacks import Attack
from engine.weirdos.state import Battle, Figure
from engine.weirdos.tactician.styles import QUICK, Style

_LEADERSHIP = 1.3
_LOOT = 15
HURT = 0.3
"""The share of its worth that a figure loses by being down or staggered."""
_REPLY = 0.2
"""The share of its worth that an attacker risks when its target may hit back."""
_CAUTION = 0.4
_AROUND_A_CORNER = 0.3
"""The share of a shot that is feared for each of two ways in which a gun could move to see it."""
_WAYS = ((2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1))


def worth(battle: Battle, figure: Figure) -> float:
    laden = _LOOT if battle.tokens and battle.carried_by(figure.id) else 0
    return figure.cost * (_LEADERSHIP if figure.leader else 1) + laden


def attack_worth(battle: Battle, attack: Attack) -> float:
    attacker, found = attack.attacker, 0.0
    for victim in attack.victims:
        _, hurt, kill, reply = map(float, attack.chances(victim))
        harm = worth(battle, victim.figure) * (kill + HURT * (hurt - kill))
        if victim.figure.seat == attacker.seat:
            found -= 1.5 * harm
        else:
            found += harm - reply * _REPLY * attacker.cost
    return found


def prefers_gun(figure: Figure) -> bool:
    if figure.kit.gun is None:
        return False
    return dice.pool(figure, "firepower").pair.sides >= dice.pool(figure, "prowess").pair.sides


def danger(battle: Battle, figure: Figure, style: Style = QUICK) -> float:
    """What the enemy could do to it, wherever it is supposed, weighed by how much that matters."""
    threats = [0.0]
    # An enemy who has acted may go first in the next round, if there is one.
    later = 0.6 if battle.round < battle.scenario.rounds else 0.25
    for enemy in battle.enemies(figure.seat):
        if enemy.staggered:
            continue
        gun, gap, threat = enemy.kit.gun, distance(enemy.at, figure.at), 0.0
        if gun and (exposure := _exposure(battle, enemy, figure, style)):
            shot = attack_worth(battle, attacks.shot(battle, enemy, figure))
            threat = exposure * shot * min(gun.actions, 3 if exposure == 1 else 2)
        elif gap <= (enemy.kit.blade.reach if gun else STICK * min(enemy.weirdo.speed, 2) + 1):
            blow = attack_worth(battle, attacks.fight(battle, enemy, figure))
            threat = blow * min(enemy.kit.blade.actions, 2 if gap <= STICK else 1)
        threats.append(threat * (later if enemy.activated else 1))
    # Each enemy has other targets too, so all but the worst count for less.
    return _CAUTION * (0.6 * max(threats) + 0.3 * sum(threats))


def _exposure(battle: Battle, enemy: Figure, figure: Figure, style: Style) -> float:
    """1 if an enemy could shoot it from where it stands, and less if it must move first."""
    if not attacks.why_no_shot(battle, enemy, figure):
        return 1
    sprays = enemy.kit.gun and enemy.kit.gun.area == "cone"
    if not style.looks_ahead or sprays or distance(enemy.at, figure.at) <= 1:
        return 0
    return _AROUND_A_CORNER * min(2, _views(battle.board, enemy.at, figure.at))


@remembered
def _views(board: Board[Terrain], start: Cell, target: Cell) -> int:
    return sum(ground.is_clear(board, each, target) for each in _furthest_moves(board, start))


@remembered
def _furthest_moves(board: Board[Terrain], start: Cell) -> frozenset[Cell]:
    ends = [start, *cells(moves.ends(board, start, 0))]
    return frozenset(max(ends, key=lambda end: end.x * dx + end.y * dy) for dx, dy in _WAYS)
