"""Squares and hexes. Both keep a cell as a column and a row, so boards and areas serve for both."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from engine.board.board import Board
from engine.board.cells import (
    DIRECTIONS,
    LARGEST_SIDE,
    Area,
    Cell,
    bit,
    block,
    cells,
    disc,
    distance,
    shift,
)
from engine.board.lines import Offset, steps
from engine.board.paths import Stride

_NUDGE = 1e-6
"""Tips a line that runs along an edge to one side of it."""


class Grid(ABC):
    staggered: bool
    """Whether odd rows lie half a cell to the east."""

    @abstractmethod
    def distance(self, a: Cell, b: Cell) -> int: ...

    @abstractmethod
    def within(self, centre: Cell, radius: int) -> Area:
        """Every cell that is no further off than `radius`, on the largest board."""

    @abstractmethod
    def neighbours(self, cell: Cell) -> Sequence[Cell]:
        """The cells that touch a cell. Some may be off the board."""

    @abstractmethod
    def between(self, a: Cell, b: Cell) -> Sequence[Cell]:
        """The straightest walk from a to b, ends left out."""

    @abstractmethod
    def onward(self, cell: Cell, dx: int, dy: int) -> Cell:
        """Where so many steps along a row, a column or a diagonal lead."""

    @abstractmethod
    def centre(self, cell: Cell) -> tuple[float, float]: ...

    def strides(self, board: Board[Any], cost: Callable[[Cell, Cell], int | None]) -> list[Stride]:
        """Every step between neighbours that has a cost, for a `Flood` or a `Field`.

        A step along a row or a column must cost at least `STRAIGHT`, and any other `DIAGONAL`.
        """
        origins: dict[tuple[int, int, int], int] = {}
        for cell in cells(board.all):
            for near in self.neighbours(cell):
                if near in board and (price := cost(cell, near)) is not None:
                    way = near.x - cell.x, near.y - cell.y, price
                    origins[way] = origins.get(way, 0) | bit(cell)
        # Of equal routes, a flood takes the earlier strides, so the straight ones go first.
        ways = sorted(origins, key=lambda way: (abs(way[0]) + abs(way[1]), way))
        return [Stride(*way, origins[way]) for way in ways]


class Squares(Grid):
    staggered = False

    def distance(self, a: Cell, b: Cell) -> int:
        return distance(a, b)

    def within(self, centre: Cell, radius: int) -> Area:
        return disc(centre, radius)

    def neighbours(self, cell: Cell) -> Sequence[Cell]:
        return [cell.offset(*each) for each in DIRECTIONS]

    def between(self, a: Cell, b: Cell) -> Sequence[Cell]:
        return steps(a, b)[:-1]

    def onward(self, cell: Cell, dx: int, dy: int) -> Cell:
        return cell.offset(dx, dy)

    def centre(self, cell: Cell) -> tuple[float, float]:
        return cell


@cache
def _hex_disc(centre: Cell, radius: int) -> Area:
    area = 0
    for y in range(max(0, centre.y - radius), min(LARGEST_SIDE, centre.y + radius + 1)):
        # In half tiles, since odd rows are set half a tile to the east.
        middle, spread = 2 * centre.x + centre.y % 2 - y % 2, 2 * radius - abs(y - centre.y)
        west, east = max(0, (middle - spread) // 2), min(LARGEST_SIDE - 1, (middle + spread) // 2)
        area |= shift(block(east - west + 1, 1), west, y)
    return area


class Hexes(Grid):
    staggered = True

    def within(self, centre: Cell, radius: int) -> Area:
        return _hex_disc(centre, radius)

    def distance(self, a: Cell, b: Cell) -> int:
        dq, dr = b.x - b.y // 2 - a.x + a.y // 2, b.y - a.y
        return (abs(dq) + abs(dr) + abs(dq + dr)) // 2

    def neighbours(self, cell: Cell) -> Sequence[Cell]:
        return _around(cell)

    def between(self, a: Cell, b: Cell) -> Sequence[Cell]:
        return self.lines(a, b)[0]

    def lines(self, a: Cell, b: Cell) -> list[list[Cell]]:
        """What the line from a to b crosses. If it runs along an edge, there is one for each side.

        They are the same from either end.
        """
        q, r = a.x - a.y // 2, a.y
        return [
            [Cell(q + dq + (r + dr) // 2, r + dr) for dq, dr in line]
            for line in _axial_lines(b.x - b.y // 2 - q, b.y - r)
        ]

    def onward(self, cell: Cell, dx: int, dy: int) -> Cell:
        """A column zigzags, and a diagonal goes half a cell sideways for each row."""
        if not (dx and dy):
            return cell.offset(dx, dy)
        return Cell((2 * cell.x + cell.y % 2 + dx) // 2, cell.y + dy)

    def centre(self, cell: Cell) -> tuple[float, float]:
        return cell.x + cell.y % 2 / 2, cell.y * 3**0.5 / 2


@cache
def _around(cell: Cell) -> tuple[Cell, ...]:
    lean = 1 if cell.y % 2 else -1
    ways = ((-1, 0), (1, 0), (0, -1), (0, 1), (lean, -1), (lean, 1))
    return tuple(cell.offset(*way) for way in ways)


@cache
def _axial_lines(dq: int, dr: int) -> tuple[tuple[Offset, ...], ...]:
    length = (abs(dq) + abs(dr) + abs(dq + dr)) // 2
    lines = (
        tuple(
            _nearest(dq * step / length + nudge, dr * step / length + 2 * nudge)
            for step in range(1, length)
        )
        for nudge in (_NUDGE, -_NUDGE)
    )
    return tuple(dict.fromkeys(lines))


def _nearest(q: float, r: float) -> Offset:
    """The hex nearest to a point. The coordinate that rounds worst follows from the others."""
    exact = (q, r, -q - r)
    whole = [round(each) for each in exact]
    whole[max(range(3), key=lambda n: abs(whole[n] - exact[n]))] -= sum(whole)
    return whole[0], whole[1]


SQUARES = Squares()
HEXES = Hexes()
