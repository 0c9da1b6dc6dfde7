"""Sight and cover through terrain. Figures never block sight, so none appear here.

Heights are counted in halves, because a figure is one and a half cells tall.
"""

from functools import cache
from itertools import starmap
from typing import Any, NamedTuple

from engine.board.board import Board, remembered
from engine.board.cells import (
    DIRECTIONS,
    STRIDE,
    Area,
    Cell,
    area_of,
    cell_at,
    cells,
    disc,
    distance,
    index,
)
from engine.board.lines import Offset, crossing
from engine.board.terrain import COVER_GRADES, Cover

EYE = 3
"""The height, in halves, of an ordinary figure's eye above its feet."""


_Place = tuple[int, int, int]
"""A cell as seen from the start of a line: its index offset, its x and its y."""


class _Line(NamedTuple):
    """A crossing, with each of its cells as a place."""

    entered: tuple[_Place, ...]
    corners: tuple[tuple[_Place, _Place], ...]


@cache
def _place(offset: Offset) -> _Place:
    """Remembered so that all the lines through a cell share one, which saves megabytes."""
    x, y = offset
    return y * STRIDE + x, x, y


@cache
def _line(dx: int, dy: int) -> _Line:
    entered, corners = crossing(dx, dy)
    return _Line(tuple(map(_place, entered)), tuple((_place(a), _place(b)) for a, b in corners))


def is_blocked(board: Board[Any], a: Cell, b: Cell, eye_a: int = EYE, eye_b: int = EYE) -> bool:
    """Whether terrain reaches the line from one eye to the other. It is the same both ways."""
    dx, dy = b.x - a.x, b.y - a.y
    entered, corners = _line(dx, dy)
    tops, origin = board.tops, a.y * STRIDE + a.x
    start, end = 2 * board.elevation(a) + eye_a, 2 * board.elevation(b) + eye_b
    # Most cells are lower than both eyes, and need no arithmetic.
    low = ((start if start < end else end) - 1) // 2
    length, rise = dx * dx + dy * dy, end - start
    for offset, x, y in entered:
        top = tops[origin + offset]
        if top > low and (2 * top - start) * length >= rise * (x * dx + y * dy):
            return True
    for corner in corners:
        for offset, x, y in corner:
            top = tops[origin + offset]
            if top <= low or (2 * top - start) * length < rise * (x * dx + y * dy):
                break
        else:
            return True
    return False


def hides_feet(board: Board[Any], a: Cell, b: Cell, eye: int = EYE) -> bool:
    """Whether terrain hides any of a figure at b from an eye at a, which leans over low things."""
    dx, dy = b.x - a.x, b.y - a.y
    entered, corners = _line(dx, dy)
    tops, origin = board.tops, index(a)
    start = 2 * board.elevation(a) + eye
    length, rise = dx * dx + dy * dy, 2 * board.elevation(b) - start

    def hides(offset: int, x: int, y: int) -> bool:
        above = (2 * tops[origin + offset] - start) * length > rise * (x * dx + y * dy)
        return above and not leans_over(board, a, cell_at(origin + offset))

    return any(starmap(hides, entered)) or any(
        hides(*left) and hides(*right) for left, right in corners
    )


def leans_over(board: Board[Any], stand: Cell, cell: Cell) -> bool:
    """Whether a cell is so near and so low that a figure ignores it when attacking."""
    return distance(stand, cell) == 1 and board.top(cell) <= board.elevation(stand) + 1


def is_beside_drop(board: Board[Any], cell: Cell) -> bool:
    around = (cell.offset(*direction) for direction in DIRECTIONS)
    return any(near in board and board.top(near) < board.elevation(cell) for near in around)


def cover(board: Board[Any], origin: Cell, target: Cell, *, leaning: bool = True) -> Cover:
    """The best cover that a figure at `target` has against `origin`.

    A blast cannot lean over what is beside it, so it passes `leaning=False`.
    """
    best: Cover = "none"
    for offset in _shielding(target.x - origin.x, target.y - origin.y):
        cell = target.offset(*offset)
        if cell not in board or board.top(cell) <= board.elevation(target):
            continue
        if not (leaning and leans_over(board, origin, cell)):
            best = max(best, board.terrain(cell).cover, key=COVER_GRADES.__getitem__)
    return best


@cache
def _shielding(dx: int, dy: int) -> tuple[Offset, ...]:
    """Which neighbours of a target at (dx, dy) stand between it and (0, 0)."""
    entered, corners = crossing(dx, dy)
    touched = {*entered, *(side for corner in corners for side in corner)}
    target_corners = [(2 * dx + x, 2 * dy + y) for x in (-1, 1) for y in (-1, 1)]

    def shields(x: int, y: int) -> bool:
        return (x, y) in touched or sum(_enters(end, 2 * x, 2 * y) for end in target_corners) >= 2

    return tuple(
        (x, y) for x, y in DIRECTIONS if (dx + x, dy + y) != (0, 0) and shields(dx + x, dy + y)
    )


def _enters(end: Offset, x: int, y: int) -> bool:
    """Whether the segment from (0, 0) goes inside the square of side 2 around (x, y)."""
    ex, ey = end
    return (
        min(0, ex) < x + 1
        and max(0, ex) > x - 1
        and min(0, ey) < y + 1
        and max(0, ey) > y - 1
        and abs(ex * y - ey * x) < abs(ex) + abs(ey)
    )


@remembered
def field_of_view(board: Board[Any], stand: Cell, radius: int, eye: int) -> Area:
    """The cells within `radius` where an ordinary figure could be seen from `stand`."""
    near = cells(disc(stand, radius) & board.all)
    return area_of(cell for cell in near if not is_blocked(board, stand, cell, eye))


def towers_over(board: Board[Any], cell: Cell, stand: Cell) -> bool:
    """Whether a cell is tall enough to block a level look from `stand`."""
    return 2 * board.tops[index(cell)] >= 2 * board.elevation(stand) + EYE
