"""The lie of the land (Terrain, Buildings)."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import product
from typing import Literal, NamedTuple

from engine.board.board import Board, remembered
from engine.board.cells import DIRECTIONS, Area, Cell, area_of, distance, grow, holds, shift
from engine.board.paths import DIAGONAL, STRAIGHT, Stride
from engine.board.sight import is_blocked
from engine.board.terrain import TALL, Passage
from engine.heroes.definitions.scenarios import Terrain
from engine.skirmish.ground import beside

Ground = Board[Terrain]
Feature = Literal["thicket", "indoors", "flammable", "scalable", "ladder", "opened", "strength"]

STOREY = 3


class Gait(NamedTuple):
    sure_footed: bool = False
    amphibious: bool = False
    mounted: bool = False
    phases: bool = False


@remembered
def having(board: Ground, feature: Feature) -> Area:
    return board.where(lambda terrain: getattr(terrain, feature))


@remembered
def water(board: Ground, depth: str) -> Area:
    return board.where(lambda terrain: terrain.water == depth)


@remembered
def low(board: Ground) -> Area:
    """The cells that can be seen across."""
    return board.where(lambda terrain: terrain.height < TALL)


@remembered
def sheltered(board: Ground) -> Area:
    """The cells that have cover from some side."""
    pieces = board.where(lambda terrain: terrain.cover != "none" and terrain.height)
    return (grow(pieces) | having(board, "thicket")) & board.ground


@remembered
def patches(board: Ground, feature: Feature) -> Sequence[Area]:
    """Each wood, room or structure."""
    left, found = having(board, feature), []
    while left:
        patch = left & -left
        while (wider := grow(patch) & left) != patch:
            patch = wider
        found.append(patch)
        left &= ~patch
    return found


def patch_at(board: Ground, feature: Feature, cell: Cell) -> Area:
    if not holds(having(board, feature), cell):
        return 0
    return next(each for each in patches(board, feature) if holds(each, cell))


@remembered
def touching(board: Ground, cell: Cell) -> Area:
    """The cells within arm's reach: no wall or drop lies between."""
    return area_of(near for near in beside(board, cell) if not is_blocked(board, cell, near))


def drops(board: Ground, cell: Cell) -> list[Cell]:
    """Where a figure here could fall to."""
    below = board.elevation(cell) - TALL
    around = (cell.offset(*way) for way in DIRECTIONS) if below >= 0 else ()
    return [near for near in around if holds(board.ground, near) and board.elevation(near) <= below]


def straight_walk(start: Cell, direction: tuple[int, int], length: int) -> list[Cell]:
    """The cells of a walk in one of the eight directions. It may leave the board."""
    dx, dy = direction
    walk = (start.offset(dx * step, dy * step) for step in range(1, length + 1))
    return [cell for cell in walk if distance(start, cell) <= length]


def until_blocked(board: Ground, start: Cell, walk: Iterable[Cell]) -> list[Cell]:
    """As much of a walk as comes before an edge, or anything taller than a figure at the start."""
    kept, over = [], board.elevation(start) + TALL
    for cell in walk:
        if cell not in board or board.top(cell) >= over:
            break
        kept.append(cell)
    return kept


@remembered
def passable(board: Ground, gait: Gait) -> Area:
    area = board.ground | (board.passages[Passage.SOLID] if gait.phases else 0)
    return area & ~(having(board, "thicket") | having(board, "indoors")) if gait.mounted else area


@remembered
def strides(board: Ground, gait: Gait) -> Sequence[Stride]:
    open_, stairs = passable(board, gait), having(board, "ladder")
    prices = _prices(board, gait)
    found: dict[tuple[int, int, int], Area] = {}
    for dx, dy in DIRECTIONS:
        step = DIAGONAL if dx and dy else STRAIGHT
        # Nobody squeezes between two walls that meet at a corner.
        room = shift(open_, -dx, 0) | shift(open_, 0, -dy) if dx and dy else board.all
        for (level, here), (other, there) in product(board.levels.items(), repeat=2):
            origins = here & room & shift(there & open_, -dx, -dy)
            if (rise := abs(other - level)) < TALL:
                ways = [
                    (step * rate + STRAIGHT * hurdle, origins & shift(area, -dx, -dy))
                    for (rate, hurdle), area in prices.items()
                ]
            else:
                foot = stairs if other > level else shift(stairs, -dx, -dy)
                flights = -(-rise // STOREY) * (not gait.mounted and step == STRAIGHT)
                ways = [(flights * STOREY * STRAIGHT, origins & foot)] if flights else []
            for cost, area in ways:
                found[dx, dy, cost] = found.get((dx, dy, cost), 0) | area
    return [Stride(*way, origins) for way, origins in found.items() if origins]


def _prices(board: Ground, gait: Gait) -> dict[tuple[int, int], Area]:
    """The cells with each rate and hurdle."""

    def price(terrain: Terrain) -> tuple[int, int]:
        at_home = gait.sure_footed or (gait.amphibious and terrain.water != "none")
        return (1, 0) if at_home else (1 + (terrain.passage is Passage.ROUGH), terrain.hurdle)

    def costs(wanted: tuple[int, int], terrain: Terrain) -> bool:
        return price(terrain) == wanted

    known = sorted({price(board.terrains[name]) for name in board.layout.legend.values()})
    return {each: board.where(partial(costs, each)) for each in known}


@remembered
def flights(board: Ground) -> Sequence[Stride]:
    """The steps of whoever goes over, or under, everything."""
    return [Stride(dx, dy, DIAGONAL if dx and dy else STRAIGHT, board.all) for dx, dy in DIRECTIONS]
