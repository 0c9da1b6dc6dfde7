"""The steps, climbs, jumps and leaps that a board allows (Terrain)."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from engine.board.board import Board, remembered
from engine.board.cells import (
    DIRECTIONS,
    Area,
    Cell,
    corners_touching,
    corners_within,
    holds,
    shift,
)
from engine.board.paths import DIAGONAL, STRAIGHT, Stride
from engine.board.terrain import Passage
from engine.frontier.queries.space import barriers

HIGHEST_CLIMB = 4
"""Without a ladder."""
SAFE_DROP = 4
_WIDEST_LEAP = 6
"""Half the highest Speed, since the other half is the run-up."""


class Gait(NamedTuple):
    """What a mover can and will do."""

    size: int = 1
    climb: int = 9
    """The greatest rise that it will climb."""
    leaps: bool = False
    reckless: bool = False
    """Whether it will take a jump that wounds."""
    flying: bool = False


def jump_wounds(drop: int) -> int:
    return fall_wounds(max(0, drop - SAFE_DROP))


def fall_wounds(drop: int) -> int:
    return -(-drop // SAFE_DROP)


def footing(board: Board[Any], at: Cell, size: int) -> int:
    """A figure's elevation, which for a large one is that of its highest cell."""
    if size == 1:
        return board.elevation(at)
    return max(board.elevation(at.offset(x, y)) for y in range(size) for x in range(size))


def is_pinched(board: Board[Any], size: int, a: Cell, b: Cell) -> bool:
    """Whether a diagonal step would squeeze between two obstacles."""
    walls = corners_touching(barriers(board), size)
    return holds(walls, Cell(a.x, b.y)) and holds(walls, Cell(b.x, a.y))


@remembered
def passable(board: Board[Any], size: int) -> Area:
    """Where a figure can be in the course of a move. A large one steps over barriers."""
    if size == 1:
        return board.ground
    return corners_within(board.ground | board.passages[Passage.LINEAR], size)


@remembered
def standable(board: Board[Any], size: int) -> Area:
    """Where a figure can end a move: on ground whose cells are within 1 of each other."""
    area = 0
    for level, here in board.levels.items():
        area |= corners_within((here | board.levels.get(level + 1, 0)) & board.ground, size)
    return area


@remembered
def rough(board: Board[Any], size: int) -> Area:
    return corners_touching(board.passages[Passage.ROUGH], size)


@remembered
def hazardous(board: Board[Any], size: int) -> Area:
    return corners_touching(board.where(lambda ground: ground.hazard), size)


@remembered
def _levels(board: Board[Any], size: int) -> Mapping[int, Area]:
    """The passable places by elevation, which for a large figure is that of its highest cell."""
    levels, higher = {}, 0
    for level, here in reversed(list(board.levels.items())):
        touching = corners_touching(here, size)
        levels[level] = touching & ~higher & passable(board, size)
        higher |= touching
    return levels


@remembered
def strides(board: Board[Any], gait: Gait) -> tuple[Stride, ...]:
    if gait.flying:
        room = corners_within(board.all, gait.size)
        return tuple(
            Stride(dx, dy, DIAGONAL if dx and dy else STRAIGHT, room, name="fly")
            for dx, dy in DIRECTIONS
        )
    # Steps that cost the same are merged, because a flood pays for each stride that it tries.
    merged: dict[tuple[int, int, int, int, str], Area] = defaultdict(int)
    for dx, dy in DIRECTIONS:
        for stride in (_diagonal if dx and dy else _straight)(board, gait, dx, dy):
            merged[stride.dx, stride.dy, stride.cost, stride.run_up, stride.name] |= stride.origins
    return tuple(
        Stride(dx, dy, cost, origins, run_up, name)
        for (dx, dy, cost, run_up, name), origins in merged.items()
        if origins
    )


@remembered
def _rises(board: Board[Any], size: int, dx: int, dy: int) -> Mapping[int, Area]:
    """For each rise, the places from which the place at (dx, dy) is that much higher."""
    rises: dict[int, Area] = defaultdict(int)
    levels = _levels(board, size)
    for high, there in levels.items():
        ahead = shift(there, -dx, -dy)
        for low, here in levels.items():
            if origins := here & ahead:
                rises[high - low] |= origins
    return rises


def _about_level(rises: Mapping[int, Area]) -> Area:
    return rises.get(-1, 0) | rises.get(0, 0) | rises.get(1, 0)


def _diagonal(board: Board[Any], gait: Gait, dx: int, dy: int) -> Iterator[Stride]:
    walls = corners_touching(barriers(board), gait.size)
    pinched = shift(walls, -dx, 0) & shift(walls, 0, -dy)
    yield Stride(dx, dy, DIAGONAL, _about_level(_rises(board, gait.size, dx, dy)) & ~pinched)


def _straight(board: Board[Any], gait: Gait, dx: int, dy: int) -> Iterator[Stride]:
    ladders = _ladders(board)
    laddered = ladders | shift(ladders, -dx, -dy)
    for rise, origins in _rises(board, gait.size, dx, dy).items():
        if -SAFE_DROP <= rise <= 1:
            yield Stride(dx, dy, STRAIGHT, origins)
            continue
        if abs(rise) <= gait.climb:
            climbable = origins if abs(rise) <= HIGHEST_CLIMB else origins & laddered
            yield Stride(dx, dy, STRAIGHT * abs(rise), climbable, name="climb")
        if rise < 0 and gait.reckless:
            yield Stride(dx, dy, STRAIGHT, origins, name="jump")
    if gait.size == 1:
        fences = shift(board.passages[Passage.LINEAR], -dx, -dy)
        beyond = _about_level(_rises(board, 1, 2 * dx, 2 * dy))
        yield Stride(2 * dx, 2 * dy, 2 * STRAIGHT, fences & beyond, name="vault")
        if gait.leaps:
            yield from _leaps(board, gait, dx, dy)


@remembered
def _ladders(board: Board[Any]) -> Area:
    return board.where(lambda ground: ground.ladder)


def _leaps(board: Board[Any], gait: Gait, dx: int, dy: int) -> Iterator[Stride]:
    levels = _levels(board, 1)
    gaps = {
        level: board.passages[Passage.VOID]
        | sum(area for other, area in levels.items() if other <= level - 2)
        for level in levels
    }
    # A leap lands on the far brink of a gap, so a plain jump off a roof gains no ground by it.
    brinks = {level: area & shift(gaps[level], dx, dy) for level, area in levels.items()}
    for level, origins in levels.items():
        lowest = 0 if gait.reckless else level - SAFE_DROP
        landings = sum(area for other, area in brinks.items() if lowest <= other <= level)
        for width in range(1, _WIDEST_LEAP + 1):
            origins &= shift(gaps[level], -dx * width, -dy * width)
            if not origins:
                break
            x, y, cost = dx * (width + 1), dy * (width + 1), STRAIGHT * width
            yield Stride(x, y, cost, origins & shift(landings, -x, -y), run_up=cost, name="leap")
