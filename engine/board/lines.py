"""Straight lines between the centres of cells, in whole numbers only."""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from engine.board.cells import LARGEST_SIDE, STRIDE, Area, Cell, distance

Offset = tuple[int, int]


class Crossing(NamedTuple):
    """What a line passes on its way from (0, 0), ends left out."""

    entered: tuple[Offset, ...]
    """The cells whose inside it goes through, in order."""
    corners: tuple[tuple[Offset, Offset], ...]
    """The cells on either side of each corner that it goes through exactly."""


@cache
def _offset(x: int, y: int) -> Offset:
    """Remembered so that all the lines through a cell share one, which saves megabytes."""
    return x, y


@cache
def crossing(dx: int, dy: int) -> Crossing:
    sx, sy = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    x = y = 0
    entered, corners = [], []
    while (x, y) != (dx, dy):
        # Negative when the line meets the next column's border before the next row's.
        order = (1 + 2 * abs(x)) * abs(dy) - (1 + 2 * abs(y)) * abs(dx)
        if order == 0:
            corners.append((_offset(x + sx, y), _offset(x, y + sy)))
        if order <= 0:
            x += sx
        if order >= 0:
            y += sy
        entered.append(_offset(x, y))
    return Crossing(tuple(entered[:-1]), tuple(corners))


def between(a: Cell, b: Cell) -> list[Cell]:
    """The cells that the line from a to b goes through, ends left out."""
    return [Cell(a.x + x, a.y + y) for x, y in crossing(b.x - a.x, b.y - a.y).entered]


def crossed(a: Cell, b: Cell) -> Area:
    """The cells `between` a and b, as an area."""
    return _masks(b.x - a.x, b.y - a.y)[0] << min(a.y, b.y) * STRIDE + min(a.x, b.x)


def grazed(a: Cell, b: Cell) -> Area:
    """The cells whose corners the line from a to b just touches."""
    return _masks(b.x - a.x, b.y - a.y)[1] << min(a.y, b.y) * STRIDE + min(a.x, b.x)


@cache
def _masks(dx: int, dy: int) -> tuple[Area, Area]:
    """A line's cells as areas, measured from the north-west corner of the box that it spans."""
    entered, corners = crossing(dx, dy)
    base = min(0, dy) * STRIDE + min(0, dx)
    return (
        sum(1 << y * STRIDE + x - base for x, y in entered),
        sum(1 << y * STRIDE + x - base for pair in corners for x, y in pair),
    )


def ray(a: Cell, b: Cell) -> Iterator[Cell]:
    """The cells that the line from a through b goes through, until it is off any board."""
    dx, dy = b.x - a.x, b.y - a.y
    while 0 <= a.x < LARGEST_SIDE and 0 <= a.y < LARGEST_SIDE and (dx or dy):
        end = a.offset(dx, dy)
        yield from between(a, end)
        yield end
        a = end


def steps(a: Cell, b: Cell) -> list[Cell]:
    """The straightest walk from a to b, one cell at a time, a left out."""
    dx, dy = b.x - a.x, b.y - a.y
    count = max(abs(dx), abs(dy))

    def share(total: int, step: int) -> int:
        rounded = (2 * abs(total) * step + count) // (2 * count)
        return rounded if total > 0 else -rounded

    return [a.offset(share(dx, step), share(dy, step)) for step in range(1, count + 1)]


def away(origin: Cell, start: Cell, length: int) -> list[Cell]:
    """The walk of a push from `start`, straight away from `origin`. It may leave the board."""
    far = start.offset((start.x - origin.x) * length, (start.y - origin.y) * length)
    return list(takewhile(lambda cell: distance(start, cell) <= length, steps(start, far)))
