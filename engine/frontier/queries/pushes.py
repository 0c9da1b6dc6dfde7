"""Where a push takes a figure, and what stops it."""

from functools import lru_cache
from typing import Any, NamedTuple

from engine.board.board import Board, remembered
from engine.board.cells import Area, Cell, distance, footprint, holds
from engine.board.lines import steps
from engine.board.terrain import Passage
from engine.frontier.queries import space, strides
from engine.frontier.queries.reach import room_for
from engine.frontier.queries.stats import has_trait, modifiers, total
from engine.frontier.state import Battle, Figure, FigureId, Side


class Slide(NamedTuple):
    """The cells of a push, from the one that it starts on."""

    path: list[Cell]
    meets: FigureId | None = None
    """What it collides with, if anything: a figure, a prop, or "" for a wall."""


def can_be_pushed(battle: Battle, figure: Figure) -> bool:
    if figure.side is Side.PROP and not battle.content.prop[figure.sheet.entry].pushable:
        return False
    return not has_trait(battle, figure, "steadfast")


def boosted(battle: Battle, pusher: Figure | None, victim: Figure, length: int) -> int:
    """The length of a push or a pull, with the pusher's `push` stat."""
    if pusher is None or not length:
        return length
    cells = max(0, abs(length) + total(modifiers(battle, pusher, "push", victim)))
    return cells if length > 0 else -cells


def pitfalls(battle: Battle, figure: Figure) -> Area:
    """The voids that a figure can be pushed into."""
    is_safe = figure.sheet.size > 1 or has_trait(battle, figure, "flying")
    return 0 if is_safe else battle.board.passages[Passage.VOID]


@lru_cache(1024)
def _line(dx: int, dy: int, length: int) -> list[Cell]:
    """The first steps of a straight walk from (0, 0) toward an offset."""
    origin = Cell(0, 0)
    return [cell for cell in steps(origin, Cell(dx, dy)) if distance(origin, cell) <= length]


@remembered
def _bare(board: Board[Any], floor: str) -> Area:
    return board.where(lambda ground: ground is board.terrains[floor])


def slide(battle: Battle, figure: Figure, origin: Cell, length: int) -> Slide:
    """A push away from a cell, or toward it if negative, up to an obstacle, a drop or a void."""
    board, size, start = battle.board, figure.sheet.size, figure.at
    dx, dy = (start.x - origin.x) * length, (start.y - origin.y) * length
    line = [start.offset(*step) for step in _line(dx, dy, abs(length))]
    room, voids = room_for(battle, figure), pitfalls(battle, figure)
    if figure.side is Side.PROP:
        # A prop is its cell's terrain, so it would wipe out any other that it stopped on.
        room &= _bare(board, battle.floor)
    path = [start]
    for cell in line:
        if cell not in board or strides.is_pinched(board, size, path[-1], cell):
            return Slide(path, "")
        if not holds(room | voids, cell):
            return Slide(path, _obstacle(battle, figure, cell))
        drop = strides.footing(board, path[-1], size) - strides.footing(board, cell, size)
        if drop < -1:
            return Slide(path, "")
        path.append(cell)
        if drop > 1 or holds(voids, cell):
            break
    return Slide(path)


def _obstacle(battle: Battle, figure: Figure, cell: Cell) -> FigureId | None:
    """What is in a cell that has no room. Ground that merely cannot be entered is no obstacle."""
    area = footprint(cell, figure.sheet.size)
    for other in (*battle.pioneers, *battle.hostiles, *battle.props):
        if other.id != figure.id and other.area & area:
            return other.id
    return "" if area & (space.barriers(battle.board) | ~battle.board.all) else None
