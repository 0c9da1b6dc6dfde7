"""Positions as a listener hears and types them: a distance and a point of the compass."""

import re
from collections.abc import Sequence
from math import atan2, tau

from engine.board.cells import LARGEST_SIDE, Cell
from engine.board.grids import SQUARES, Grid

COMPASS = {
    "north": (0, -1),
    "northeast": (1, -1),
    "east": (1, 0),
    "southeast": (1, 1),
    "south": (0, 1),
    "southwest": (-1, 1),
    "west": (-1, 0),
    "northwest": (-1, -1),
}
_INITIALS = dict(zip(("n", "ne", "e", "se", "s", "sw", "w", "nw"), COMPASS, strict=True))


def point_of(word: str) -> str | None:
    """The point of the compass that a word names, if it does."""
    word = word.replace("-", "")
    return word if word in COMPASS else _INITIALS.get(word)


def number_of(word: str) -> int | None:
    return int(word) if re.fullmatch(r"[0-9]{1,4}", word) else None


def point(origin: Cell, cell: Cell, grid: Grid = SQUARES) -> str:
    (x0, y0), (x, y) = grid.centre(origin), grid.centre(cell)
    turn = atan2(x - x0, y0 - y) / tau
    return list(COMPASS)[round(turn * len(COMPASS)) % len(COMPASS)]


def bearing(origin: Cell, cell: Cell, grid: Grid = SQUARES) -> str:
    """As in "7 northeast". The distance is the one that ranges are measured by."""
    return (
        "here" if cell == origin else f"{grid.distance(origin, cell)} {point(origin, cell, grid)}"
    )


def exactly(origin: Cell, cell: Cell) -> str:
    """As in "5 north 4 east", which can be typed back to name that very cell."""
    corner = Cell(origin.x, cell.y)
    legs = [bearing(a, b) for a, b in ((origin, corner), (corner, cell)) if a != b]
    return " ".join(legs) or "here"


def reckon(origin: Cell, words: Sequence[str], grid: Grid = SQUARES) -> Cell | None:
    """Where "north 3", "3 north 2 east" or just "west" leads. None if the words are not that."""
    legs: list[tuple[str, int]] = []
    rest = list(words)
    while rest:
        pair = rest[:2]
        points = [each for each in map(point_of, pair) if each]
        lengths = [each for each in map(number_of, pair) if each is not None]
        if points and lengths:
            legs.append((points[0], lengths[0]))
            del rest[:2]
        elif alone := point_of(rest.pop(0)):
            legs.append((alone, 1))
        else:
            return None
    for name, length in legs:
        dx, dy = COMPASS[name]
        way = [grid.onward(origin, dx * n, dy * n) for n in range(2 * LARGEST_SIDE)]
        origin = [cell for cell in way if grid.distance(way[0], cell) <= length][-1]
    return origin
