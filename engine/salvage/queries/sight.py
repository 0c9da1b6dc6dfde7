"""Lines of sight, contact and cover (Shooting, Modifiers to Shooting)."""

from typing import NamedTuple

from engine.board.board import Board, remembered
from engine.board.cells import (
    STRIDE,
    Area,
    Cell,
    area_of,
    bit,
    cells,
    distance,
    grow,
)
from engine.board.lines import crossed, grazed
from engine.board.sight import is_blocked
from engine.kernel.events import Modifier
from engine.salvage.definitions.scenarios import Ground
from engine.salvage.state import Battle, Figure
from engine.skirmish.ground import beside, is_pinched

HIDDEN_BEYOND = 12
_LIGHT_COVER, _HEAVY_COVER = Modifier("light_cover", 2), Modifier("heavy_cover", 4)


def gap(battle: Battle, a: Cell, b: Cell) -> int:
    """How far apart two cells are, for "within"."""
    return max(distance(a, b), abs(battle.board.elevation(a) - battle.board.elevation(b)))


@remembered
def above(board: Board[Ground], level: int) -> Area:
    """The cells where the ground, or what stands on it, is higher than a level."""
    marks = bytes(ord("01"[top > level]) for top in range(256))
    return int(board.tops.translate(marks)[::-1], 2)


@remembered
def walls(board: Board[Ground]) -> Area:
    return board.all & ~board.ground & ~board.where(lambda terrain: terrain.passage == "void")


@remembered
def _soft(board: Board[Ground]) -> Area:
    return board.where(lambda terrain: terrain.cover == "light")


@remembered
def _solid(board: Board[Ground], level: int) -> Area:
    """What is solid cover to a figure on a level."""
    hard = board.where(lambda terrain: terrain.cover == "heavy")
    raised = sum(area for height, area in board.levels.items() if height > level)
    return hard & above(board, level) | raised


@remembered
def shelter(board: Board[Ground]) -> Area:
    """The ground that has some cover beside it."""
    return grow(_solid(board, 0) | _soft(board)) & board.ground


def is_clear(board: Board[Ground], a: Cell, b: Cell) -> bool:
    """Whether terrain leaves the line open."""
    line, tall = crossed(a, b), above(board, 1)
    if line & tall and not (board.elevation(a) or board.elevation(b)):
        return False
    return not (line | grazed(a, b)) & tall or not is_blocked(board, a, b)


def is_visible(battle: Battle, a: Cell, b: Cell) -> bool:
    if a == b:
        return True
    if battle.darkness and distance(a, b) > battle.darkness:
        return False
    if battle.veils and battle.fog & (crossed(a, b) | grazed(a, b) | bit(a) | bit(b)):
        return False
    return is_clear(battle.board, a, b)


def sees(battle: Battle, stand: Cell, target: Figure) -> bool:
    if "unseen_afar" in target.grants and distance(stand, target.at) > HIDDEN_BEYOND:
        return False
    return is_visible(battle, stand, target.at)


def is_walled_off(battle: Battle, a: Cell, b: Cell) -> bool:
    return bool(battle.veils and battle.barriers & (crossed(a, b) | grazed(a, b)))


@remembered
def touching(board: Board[Ground], cell: Cell) -> Area:
    """The cells in contact with one."""
    return area_of(near for near in beside(board, cell) if not is_pinched(walls(board), cell, near))


def foes(battle: Battle, figure: Figure) -> list[Figure]:
    """Whom it is in combat with."""
    if not figure.on_board or "inert" in figure.grants:
        return []
    return battle.figures_in(touching(battle.board, figure.at) & battle.hostile_to(figure.seat))


def combat(battle: Battle, figure: Figure) -> list[Figure]:
    """A figure, and all who are joined to it by a chain of combats."""
    members = {figure.id: figure}
    waiting = [figure]
    while waiting:
        for foe in foes(battle, waiting.pop()):
            if foe.id not in members:
                members[foe.id] = foe
                waiting.append(foe)
    return list(members.values())


class Shelter(NamedTuple):
    cover: Modifier | None
    pieces: int
    """Of intervening terrain."""


def shelter_from(battle: Battle, origin: Cell, target: Figure, solid_only: bool = False) -> Shelter:
    board, at = battle.board, target.at
    solid = _solid(board, board.elevation(at))
    soft, bodies = (0, 0) if solid_only else (_soft(board), battle.occupied)
    line, beside = crossed(origin, at) | grazed(origin, at), grow(bit(at))
    cover = None
    if line & beside & solid:
        cover = _HEAVY_COVER
    elif (line | bit(at)) & beside & soft or line & beside & bodies:
        cover = _LIGHT_COVER
    elif flanking := beside & solid & grow(line & beside):
        reach = (origin.x - at.x) ** 2 + (origin.y - at.y) ** 2
        if any((origin.x - x) ** 2 + (origin.y - y) ** 2 < reach for x, y in cells(flanking)):
            cover = _LIGHT_COVER
    if board.elevation(origin) > board.elevation(at):
        solid &= above(board, board.elevation(origin) - 1)
    between = crossed(origin, at) & ~beside & ~grow(bit(origin))
    run = between & (solid | soft)
    # A piece is counted at its first cell, which has no neighbour before it.
    later = run << 1 | run << STRIDE | run << STRIDE + 1 | run << STRIDE - 1
    return Shelter(cover, (run & ~later).bit_count() + (between & bodies).bit_count())
