"""The shapes that area attacks cover, before sight is taken into account."""

from itertools import takewhile
from typing import Any

from engine.board.board import Board, remembered
from engine.board.cells import Area, Cell, area_of, cells, disc, distance
from engine.board.lines import ray, steps


def line_to_edge(board: Board[Any], origin: Cell, through: Cell) -> list[Cell]:
    return list(takewhile(board.__contains__, ray(origin, through)))


@remembered
def cone(board: Board[Any], origin: Cell, through: Cell, near: int, far: int) -> Area:
    """The cells of a cone that is one cell wide at range `near` and three at range `far`."""
    dx, dy = through.x - origin.x, through.y - origin.y
    depth = max(far - near, 1)

    def covers(cell: Cell) -> bool:
        x, y = cell.x - origin.x, cell.y - origin.y
        beyond = distance(origin, cell) - near
        if beyond < 0 or x * dx + y * dy <= 0:
            return False
        # Both sides of "off the line <= 1/2 + beyond/depth", squared to stay whole.
        off_line = (x * dy - y * dx) * 2 * depth
        return off_line**2 <= (dx * dx + dy * dy) * (depth + 2 * beyond) ** 2

    return area_of(filter(covers, cells(disc(origin, far) & board.all)))


@remembered
def wedge(board: Board[Any], origin: Cell, through: Cell, length: int) -> Area:
    """The cells within `length` that lie no more than 30 degrees off the line of aim."""
    dx, dy = through.x - origin.x, through.y - origin.y

    def covers(cell: Cell) -> bool:
        x, y = cell.x - origin.x, cell.y - origin.y
        along = x * dx + y * dy
        # The square of the cosine of 30 degrees is 3/4.
        return along > 0 and 4 * along**2 >= 3 * (x * x + y * y) * (dx * dx + dy * dy)

    return area_of(filter(covers, cells(disc(origin, length) & board.all)))


def clock_line(origin: Cell, hour: int, length: int) -> list[Cell]:
    """The walk of `length` toward an hour on a clock whose 12 is north."""
    quarter, lean = divmod(hour + 1, 3)
    forward_x, forward_y = ((0, -1), (1, 0), (0, 1), (-1, 0))[quarter % 4]
    sideways = length // 2 * (lean - 1)
    forward = length - abs(sideways) // 2
    end = origin.offset(
        forward_x * forward - forward_y * sideways, forward_y * forward + forward_x * sideways
    )
    return steps(origin, end)
