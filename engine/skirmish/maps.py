"""A map of any size in a setting's style, with a way between all the places that matter."""

from collections.abc import Mapping
from heapq import heappop, heappush
from typing import Any, NamedTuple

from engine.board.board import Board, Layout, remembered
from engine.board.cells import (
    STRIDE,
    Area,
    Cell,
    area_of,
    bit,
    block,
    cells,
    disc,
    first,
    holds,
    shift,
    union,
)
from engine.board.features import WHOLE
from engine.board.mapgen import SIDE, MapStyle, generate
from engine.board.terrain import Terrain
from engine.kernel.dice import Stream
from engine.skirmish.definitions import Setting

_TRIES = 20
_ROOM = 4


class Plot(NamedTuple):
    """The size of a board, and the cells that must be bare ground and within reach."""

    width: int
    height: int
    keep_clear: Area


def lay_out(setting: Setting, terrain: Mapping[str, Terrain], plot: Plot, stream: Stream) -> Layout:
    """Make a map for a plot. If a drawing or the last try shuts a place off, a way is cut."""
    if setting.mirrored:
        plot = plot._replace(keep_clear=plot.keep_clear | _turned(plot.keep_clear, plot))
    for _ in range(1 if setting.map.drawings else _TRIES):
        layout = _draft(setting.map, plot, stream)
        if setting.mirrored:
            layout = Layout(layout.legend, _mirrored(layout.rows), _mirrored(layout.elevations))
        if not _shut_off(board := Board(layout, terrain), plot):
            return layout
    # A side that starts in solid rock needs room as well as a way out.
    low, around = _low(board), (disc(cell, _ROOM) & board.all for cell in cells(plot.keep_clear))
    cramped = union(each for each in around if 2 * (each & low).bit_count() < each.bit_count())
    board = _levelled(board, cramped & ~low)
    while apart := _shut_off(board, plot):
        cut = _obstacles(board, first(plot.keep_clear), apart)
        board = _levelled(board, cut | _turned(cut, plot) if setting.mirrored else cut)
    return board.layout


def _levelled(board: Board[Terrain], area: Area) -> Board[Terrain]:
    layout = board.layout
    for cell in cells(area):
        layout = layout.with_terrain(cell, layout.legend["."], 0)
    return Board(layout, board.terrains)


def _low(board: Board[Terrain]) -> Area:
    """The ground that can be stepped on to from a cell that has been levelled."""
    return board.ground & (board.levels.get(0, 0) | board.levels.get(1, 0))


def _turned(area: Area, plot: Plot) -> Area:
    return area_of(Cell(plot.width - 1 - x, plot.height - 1 - y) for x, y in cells(area))


def _shut_off(board: Board[Terrain], plot: Plot) -> Area:
    return plot.keep_clear & ~walkable(board, first(plot.keep_clear))


def _obstacles(board: Board[Terrain], start: Cell, goal: Area) -> Area:
    """The fewest cells that must be levelled to make a way from a cell to an area."""
    low, seen, ways = _low(board), bit(start), [(0, 0, start, 0)]
    while True:
        _, length, cell, cut = heappop(ways)
        if holds(goal, cell):
            return cut
        for step in cells(_beside(bit(cell)) & board.all & ~seen):
            seen |= bit(step)
            more = cut | bit(step) & ~low
            heappush(ways, (more.bit_count(), length + 1, step, more))


def _beside(area: Area) -> Area:
    return area << 1 | area >> 1 | area << STRIDE | area >> STRIDE


def _draft(style: MapStyle, plot: Plot, stream: Stream) -> Layout:
    rows: list[str] = []
    elevations: list[str] = []
    for y in range(0, plot.height, SIDE):
        tiles = [
            generate(style, stream, shift(plot.keep_clear & shift(WHOLE, x, y), -x, -y))
            for x in range(0, plot.width, SIDE)
        ]
        rows += map("".join, zip(*(tile.rows for tile in tiles), strict=True))
        elevations += map("".join, zip(*(tile.elevations for tile in tiles), strict=True))
    cut = (tuple(row[: plot.width] for row in each[: plot.height]) for each in (rows, elevations))
    return Layout(dict(style.legend), *cut)


def _mirrored(rows: tuple[str, ...]) -> tuple[str, ...]:
    """A symmetrical map, whose east half is its west half turned round."""
    half = len(rows[0]) // 2
    return tuple(
        row[: len(row) - half] + opposite[:half][::-1]
        for row, opposite in zip(rows, reversed(rows), strict=True)
    )


@remembered
def walkable(board: Board[Any], start: Cell) -> Area:
    """Where any figure could walk: along rows and columns, which serves for hexes too."""
    ground = [board.levels.get(level, 0) & board.ground for level in range(11)]
    reached, before = bit(start), 0
    while reached != before:
        before = reached
        for level in board.levels:
            beside = _beside(reached & ground[level])
            reached |= beside & (ground[level - 1] | ground[level] | ground[level + 1])
    return reached


def strip(width: int, height: int, edge: str, depth: int) -> Area:
    """The cells along the north, east, south or west edge of a board."""
    if edge in ("north", "south"):
        return shift(block(width, depth), 0, 0 if edge == "north" else height - depth)
    return shift(block(depth, height), 0 if edge == "west" else width - depth, 0)
