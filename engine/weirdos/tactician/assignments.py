"""Where the scenario wants each figure, and what it is worth to be nearer."""

from math import tanh
from typing import NamedTuple

from engine.board.board import Board, remembered
from engine.board.cells import Area, Cell, area_of, bit, disc, grow, holds
from engine.board.grids import SQUARES
from engine.board.paths import DIAGONAL, STRAIGHT, Field, Stride
from engine.board.terrain import Terrain
from engine.kernel.decisions import Seat
from engine.skirmish.ground import is_pinched
from engine.skirmish.state import Token
from engine.weirdos.definitions.words import HALF_STICK, STICK
from engine.weirdos.queries import ground, scoring
from engine.weirdos.state import LOOT, OBJECTIVE, Battle, Figure, rival
from engine.weirdos.tactician import prices
from engine.weirdos.tactician.styles import QUICK, Style

_WADING = 3
_CLIMBING = 8
_AN_OBJECTIVE = 20
_DECISIVE = 1.2
_CLOSING = 2.0
_WAITING = 0.3
"""What the pull toward the enemy is multiplied by."""


class Assignment(NamedTuple):
    goal: Area
    field: Field
    pull: float
    """What each cell nearer is worth."""
    prize: float = 0
    """What it is worth to be there."""
    near_enough: int = 0
    front: float = 0
    """The length from the goal within which it would be out ahead of its friends."""

    def length(self, cell: Cell) -> float:
        cost = self.field.cost(bit(cell))
        return 99 if cost is None else cost / STRAIGHT

    def worth(self, cell: Cell) -> float:
        length = self.length(cell)
        left = max(0.0, max(length, self.front) - self.near_enough)
        return self.prize * holds(self.goal, cell) - self.pull * left


def assignment(battle: Battle, figure: Figure, style: Style = QUICK) -> Assignment:
    board = battle.board
    if battle.carried_by(figure.id):
        return way_off(board)
    is_late = battle.round >= battle.scenario.rounds - 1
    if style.looks_ahead and is_late and (needed := _where_needed(battle, figure)):
        return needed
    if token := _assigned(battle, figure, style.hands):
        if token.sort == LOOT:
            return _to(board, _around(board, token), 0.6, 2)
        urgency = battle.round / battle.scenario.rounds
        slow = 0.3 * (figure.weirdo.speed == 1)
        return _to(board, _around(board, token), 0.15 + slow + 0.6 * urgency**2, 7 * urgency**3)
    enemies = battle.enemies(figure.seat)
    quarry = [each for each in enemies if battle.carried_by(each.id)] or enemies
    goal = area_of(each.at for each in quarry) or bit(figure.at)
    gun = figure.kit.gun
    eagerness = _eagerness(battle, figure.seat)
    if gun and gun.area != "cone" and prices.prefers_gun(figure):
        pull = 0.2 * style.haste * eagerness
        way = _to(board, goal, pull)._replace(near_enough=STICK + gun.min_range)
    else:
        way = _to(board, goal, 0.3 * eagerness)._replace(near_enough=1)
    return way._replace(front=_front(battle, figure, way))


def _where_needed(battle: Battle, figure: Figure) -> Assignment | None:
    """The objective whose count it would tip the most, of those that it can get to in time."""
    found = []
    for token in battle.lying(OBJECTIVE):
        way = way_to(battle.board, token)
        others = (each for each in battle.present if each.id != figure.id)
        majority = sum(
            _presence(battle, each, way) * (1 if each.owner == figure.owner else -1)
            for each in others
        )
        if _presence(battle, figure, way):
            tipped = tanh(_DECISIVE * (majority + 1)) - tanh(_DECISIVE * majority)
            found.append((tipped, way))
    if not found:
        return None
    tipped, way = max(found, key=lambda each: each[0] - 0.015 * each[1].length(figure.at))
    stake = _AN_OBJECTIVE * tipped * (1 if battle.round >= battle.scenario.rounds else 0.3)
    return way._replace(pull=0.3 + stake / 20, prize=stake)


def _presence(battle: Battle, figure: Figure, way: Assignment) -> float:
    """How far a figure can be counted at an objective when the game ends."""
    if holds(way.goal, figure.at):
        return 0.7 if figure.staggered else 1
    rounds = battle.scenario.rounds - battle.round
    # Half a round stands for the extra one, which a die may allow.
    goes = (not figure.activated) + (max(0.5, rounds) if rounds >= 0 else 0)
    return 0.35 * (way.length(figure.at) <= goes * STICK * figure.weirdo.speed)


def _eagerness(battle: Battle, seat: Seat) -> float:
    """A side that is outgunned, or is not winning as time runs out, must close. A winner waits."""
    if battle.scenario.goal == "kills":
        if scoring.leaders(battle) == (seat,):
            return _WAITING
        if battle.round >= battle.scenario.rounds - 1:
            return _CLOSING
    own, other = (
        sum(each.cost for each in battle.friends(side) if each.kit.gun)
        for side in (seat, rival(seat))
    )
    return _CLOSING if other > 2 * own else 1


def _front(battle: Battle, figure: Figure, way: Assignment) -> float:
    """Nothing pulls it more than a stick beyond where its foremost friend can be this round."""
    lengths = [
        way.length(each.at) - (0 if each.activated else STICK * each.weirdo.speed)
        for each in battle.friends(figure.seat)
        if each.id != figure.id and each.ready
    ]
    is_last = battle.round >= battle.scenario.rounds
    return 0 if is_last else min(min(lengths, default=0) - STICK, way.length(figure.at))


def way_off(board: Board[Terrain]) -> Assignment:
    return _to(board, board.edge, 1.2)


def way_to(board: Board[Terrain], token: Token) -> Assignment:
    return _to(board, _around(board, token), 0)


def _to(board: Board[Terrain], goal: Area, pull: float, prize: float = 0) -> Assignment:
    return Assignment(goal, _field(board, goal), pull, prize)


def _around(board: Board[Terrain], token: Token) -> Area:
    if token.sort == LOOT:
        return bit(token.at) | ground.touching(board, token.at)
    return disc(token.at, HALF_STICK) & board.all


def _assigned(battle: Battle, figure: Figure, hands: int) -> Token | None:
    """The nearest pairs are made first: `hands` to a box, and equal shares to objectives."""
    if not (tokens := battle.lying()):
        return None
    free = [each for each in battle.friends(figure.seat) if not battle.carried_by(each.id)]
    room = [hands if token.sort == LOOT else -(-len(free) // len(tokens)) for token in tokens]
    ways = [way_to(battle.board, token) for token in tokens]
    pairs = sorted(
        ((way.length(each.at) + STICK * (not each.ready)) / each.weirdo.speed, each.id, place)
        for each in free
        for place, way in enumerate(ways)
    )
    busy = set()
    for _, name, place in pairs:
        if name not in busy and room[place]:
            if name == figure.id:
                return tokens[place]
            busy.add(name)
            room[place] -= 1
    return None


@remembered
def _field(board: Board[Terrain], goal: Area) -> Field:
    return Field(_strides(board), goal & board.ground, board.ground)


@remembered
def _strides(board: Board[Terrain]) -> list[Stride]:
    rough = ground.difficult(board)

    def cost(a: Cell, b: Cell) -> int | None:
        rise = abs(board.elevation(a) - board.elevation(b))
        if rise > 2 or is_pinched(ground.blocking(board), a, b):
            return None
        wades = _WADING * (holds(rough, b) and not holds(rough, a))
        return (
            (DIAGONAL if a.x != b.x and a.y != b.y else STRAIGHT) + wades + _CLIMBING * (rise > 1)
        )

    return SQUARES.strides(board, cost)


@remembered
def sheltered(board: Board[Terrain]) -> Area:
    return ground.obstacles(board) | grow(ground.blocking(board)) & board.ground
