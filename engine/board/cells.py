"""Cells, distances and areas on a square grid. North is y = 0."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Annotated, NamedTuple

from attrs import frozen

from engine.kernel.marks import Between

LARGEST_SIDE = 48
STRIDE = 64
"""Bits in a row of an area. The spare columns keep a shifted area from wrapping onto the board."""

Area = int
"""A set of cells as the bits of one integer, so that a whole flood fill is a few shifts."""


class Cell(NamedTuple):
    x: int
    y: int

    def offset(self, dx: int, dy: int) -> "Cell":
        # Calling `Cell` costs three times as much.
        return tuple.__new__(Cell, (self.x + dx, self.y + dy))


ORTHOGONALS = ((0, -1), (-1, 0), (1, 0), (0, 1))
DIAGONALS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
DIRECTIONS = ORTHOGONALS + DIAGONALS

_CELLS = [Cell(place % STRIDE, place // STRIDE) for place in range(STRIDE * STRIDE)]


def span(dx: int, dy: int) -> int:
    """The length of an offset, with every second diagonal step counting double."""
    dx, dy = abs(dx), abs(dy)
    return dx + dy // 2 if dx > dy else dy + dx // 2


def distance(a: Cell, b: Cell) -> int:
    return span(a.x - b.x, a.y - b.y)


def index(cell: Cell) -> int:
    return cell.y * STRIDE + cell.x


def cell_at(place: int) -> Cell:
    """The cell with an index."""
    return _CELLS[place]


def bit(cell: Cell) -> Area:
    return 1 << (cell.y * STRIDE + cell.x)


def holds(area: Area, cell: Cell) -> bool:
    x, y = cell.x, cell.y
    return 0 <= x < STRIDE and y >= 0 and area >> (y * STRIDE + x) & 1 == 1


def area_of(cells: Iterable[Cell]) -> Area:
    area = 0
    for cell in cells:
        area |= bit(cell)
    return area


def union(areas: Iterable[Area]) -> Area:
    whole = 0
    for area in areas:
        whole |= area
    return whole


def first(area: Area) -> Cell:
    """The cell with the lowest y, then the lowest x."""
    return _CELLS[(area & -area).bit_length() - 1]


def cells(area: Area) -> Iterator[Cell]:
    """The cells of an area, by y and then x."""
    while area:
        lowest = area & -area
        yield _CELLS[lowest.bit_length() - 1]
        area ^= lowest


def shift(area: Area, dx: int, dy: int) -> Area:
    by = dy * STRIDE + dx
    return area << by if by >= 0 else area >> -by


def grow(area: Area) -> Area:
    """The area and every cell that touches it."""
    area |= area << 1 | area >> 1
    return area | area << STRIDE | area >> STRIDE


@cache
def block(width: int, height: int) -> Area:
    """A rectangle in the north-west corner."""
    return sum(((1 << width) - 1) << (y * STRIDE) for y in range(height))


def footprint(corner: Cell, size: int) -> Area:
    """The cells under a square figure, which is placed by its north-west corner."""
    return block(size, size) << (corner.y * STRIDE + corner.x)


def corners_touching(area: Area, size: int) -> Area:
    """Where a figure of this size would have any cell in the area."""
    for _ in range(size - 1):
        area |= area >> 1
        area |= area >> STRIDE
    return area


def corners_within(area: Area, size: int) -> Area:
    """Where a figure of this size would have every cell in the area."""
    for _ in range(size - 1):
        area &= area >> 1
        area &= area >> STRIDE
    return area


@cache
def disc(centre: Cell, radius: int) -> Area:
    """Every cell within `radius` of the centre, on the largest board."""
    area = 0
    for y in range(max(0, centre.y - radius), min(LARGEST_SIDE, centre.y + radius + 1)):
        dy = abs(y - centre.y)
        reach = min(radius - dy // 2, 2 * (radius - dy) + 1)
        west, east = max(0, centre.x - reach), min(LARGEST_SIDE - 1, centre.x + reach)
        area |= ((1 << (east - west + 1)) - 1) << (y * STRIDE + west)
    return area


def nearest(area: Area, to: Cell) -> Cell | None:
    """The cell of an area, such as the free ground, that is nearest. Ties go north, then west."""
    rings = (disc(to, radius) & area for radius in range(2 * LARGEST_SIDE))
    return next(map(first, filter(None, rings)), None)


_Coordinate = Annotated[int, Between(0, LARGEST_SIDE - 1)]
_Length = Annotated[int, Between(1, LARGEST_SIDE)]


@frozen
class Zone:
    """A rectangle of cells, from its north-west corner."""

    x: _Coordinate
    """The column of its west edge, from 0."""
    y: _Coordinate
    """The row of its north edge, from 0."""
    width: _Length
    """Cells from west to east."""
    height: _Length
    """Cells from north to south."""

    @property
    def area(self) -> Area:
        return shift(block(self.width, self.height), self.x, self.y)

    @property
    def centre(self) -> Cell:
        return Cell(self.x + self.width // 2, self.y + self.height // 2)
