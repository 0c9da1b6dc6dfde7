"""Where a figure can go, or be sent. Every move is one straight line, a stick long at most."""

from collections.abc import Sequence
from functools import cache

from engine.board.board import Board, remembered
from engine.board.cells import (
    Area,
    Cell,
    area_of,
    bit,
    cells,
    disc,
    distance,
    holds,
    nearest,
    union,
)
from engine.board.lines import steps
from engine.board.terrain import Terrain
from engine.skirmish.ground import is_pinched, why_no_room
from engine.weirdos.definitions.words import HALF_STICK, STICK
from engine.weirdos.queries import ground
from engine.weirdos.state import Battle, Figure

_CLIMB = 2
"""The levels that take a whole Move to go up or down."""


@cache
def _walks() -> Sequence[Sequence[Cell]]:
    """From (0, 0) to each cell within a stick."""
    here, span = Cell(0, 0), range(-STICK, STICK + 1)
    ends = (Cell(x, y) for y in span for x in span)
    return [steps(here, end) for end in ends if 0 < distance(here, end) <= STICK]


@remembered
def _lines(board: Board[Terrain], start: Cell) -> Sequence[tuple[Area, Area]]:
    """The end of each line that the terrain allows, and the cells trodden on the way to it."""
    x, y = start
    found = []
    for walk in _walks():
        if 0 <= x + walk[-1].x < board.width and 0 <= y + walk[-1].y < board.height:
            path = [Cell(x + dx, y + dy) for dx, dy in walk]
            if trodden := _trodden(board, start, path):
                found.append((end := bit(path[-1]), trodden ^ end))
    return found


def _trodden(board: Board[Terrain], start: Cell, path: Sequence[Cell]) -> Area:
    """The cells of a path but for the gaps that it jumps, or none if it cannot be taken."""
    walls, rough, firm = ground.blocking(board), ground.difficult(board), board.ground
    steepest = _CLIMB if len(path) == 1 else 1
    level, wading, last = board.elevation(start), rough & bit(start), start
    trodden = gap = 0
    halted = False
    for cell in path:
        mark, rise = bit(cell), board.elevation(cell) - level
        if halted or mark & walls or rise > steepest or is_pinched(walls, last, cell):
            return 0
        if mark & firm and rise >= -steepest:
            halted = bool(mark & rough and not wading)
            level, wading, gap, trodden = level + rise, mark & rough, 0, trodden | mark
        elif (gap := gap + 1) > HALF_STICK:
            return 0
        last = cell
    return 0 if gap else trodden


def contact(battle: Battle, enemies: Sequence[Figure]) -> Area:
    """Where a figure would be touching any of these who is ready."""
    return union(ground.touching(battle.board, each.at) for each in enemies if each.ready)


def free(battle: Battle) -> Area:
    return battle.board.ground & ~battle.occupied


def ends(board: Board[Terrain], start: Cell, barred: Area) -> Area:
    """Where the lines from a cell end, of those that cross nothing that is barred."""
    area = 0
    for end, trodden in _lines(board, start):
        if not trodden & barred:
            area |= end
    return area


def reach(battle: Battle, figure: Figure) -> Area:
    """Where a Move action can end. The figure may be anywhere that it is supposed."""
    if "leaps" in figure.kit.grants:
        return disc(figure.at, STICK) & free(battle)
    stops = battle.occupied | contact(battle, battle.enemies(figure.seat))
    return ends(battle.board, figure.at, stops) & ~battle.occupied


def retreats(battle: Battle, figure: Figure) -> Area:
    """Where a move can end that may not bring it into contact, such as a Dodge."""
    enemies = battle.enemies(figure.seat)
    others = [each for each in enemies if not ground.touches(battle, figure, each)]
    area = ends(battle.board, figure.at, battle.occupied | contact(battle, others))
    return area & ~battle.occupied & ~contact(battle, enemies)


def farthest(battle: Battle, figure: Figure, origin: Cell) -> Cell:
    """Where it ends up when it is driven from a cell, which is where it is if there is no room."""

    def remoteness(cell: Cell) -> int:
        return (cell.x - origin.x) ** 2 + (cell.y - origin.y) ** 2

    return max([figure.at, *cells(retreats(battle, figure))], key=remoteness)


def flights(battle: Battle, start: Cell) -> Area:
    """Where something can be carried through the air: past all but blocking terrain and figures."""
    barred = ground.blocking(battle.board) | battle.occupied
    near = cells(disc(start, STICK) & free(battle) & ~bit(start))
    return area_of(
        end
        for end in near
        if not area_of(steps(start, end)) & barred and ground.is_clear(battle.board, start, end)
    )


def way_out(battle: Battle, figure: Figure) -> Cell | None:
    """The cell from which it would step off the board, if one Move can take it over the edge."""
    board = battle.board
    if holds(board.edge, figure.at):
        return figure.at
    exits = reach(battle, figure) & board.edge & disc(figure.at, STICK - 1)
    if "leaps" not in figure.kit.grants:
        exits &= ~contact(battle, battle.enemies(figure.seat))
        exits &= ~area_of(each for each in cells(exits) if _halts(board, figure.at, each))
    return nearest(exits, figure.at)


def _halts(board: Board[Terrain], start: Cell, end: Cell) -> bool:
    """Whether the terrain would let a Move go no further than this."""
    last, rough = (start, *steps(start, end))[-2], ground.difficult(board)
    wades_in = holds(rough, end) and not holds(rough, last)
    return wades_in or abs(board.elevation(end) - board.elevation(last)) >= _CLIMB


def why_not(battle: Battle, figure: Figure, cell: Cell) -> str:
    """Why a move cannot end in a cell."""
    board = battle.board
    if no_room := why_no_room(battle, cell):
        return no_room
    if (length := distance(figure.at, cell)) > STICK:
        return f"That is {length} cells off, and a move is a stick: {STICK}."
    path = steps(figure.at, cell)
    if area_of(path) & battle.occupied:
        return "A move is a straight line, and someone is in the way."
    if _trodden(board, figure.at, path):
        return "An enemy would be in contact, on the way or at the end."
    if area_of(path[:-1]) & ground.difficult(board):
        return "A move stops on entering difficult ground."
    if any(abs(board.elevation(each) - board.elevation(figure.at)) >= _CLIMB for each in path):
        return "Two levels take a whole Move to the next cell, and three are too many."
    return "A move is a straight line, and terrain is in the way."
