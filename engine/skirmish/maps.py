"""A map of any size in a setting's style, with a way between all the places that matter."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from engine.board.board import Board, Layout, remembered
from engine.board.cells import STRIDE, Area, Cell, area_of, bit, block, cells, first, shift
from engine.board.features import WHOLE
from engine.board.mapgen import SIDE, MapStyle, generate
from engine.board.terrain import Terrain
from engine.kernel.dice import Stream
from engine.skirmish.definitions import Setting

_TRIES = 20


class Plot(NamedTuple):
    """The size of a board, and the cells that must be bare ground and within reach."""

    width: int
    height: int
    keep_clear: Area


def lay_out(setting: Setting, terrain: Mapping[str, Terrain], plot: Plot, stream: Stream) -> Layout:
    """If no map will do, the ground is left bare."""
    if setting.mirrored:
        turned = (Cell(plot.width - 1 - x, plot.height - 1 - y) for x, y in cells(plot.keep_clear))
        plot = plot._replace(keep_clear=plot.keep_clear | area_of(turned))
    for _ in range(_TRIES):
        layout = _draft(setting.map, plot, stream)
        if setting.mirrored:
            layout = Layout(layout.legend, _mirrored(layout.rows), _mirrored(layout.elevations))
        if not plot.keep_clear & ~walkable(Board(layout, terrain), first(plot.keep_clear)):
            return layout
    return _draft(MapStyle(legend=setting.map.legend), plot, stream)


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
    """The west half is kept, and turned round to make the east."""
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
            here = reached & ground[level]
            beside = here << 1 | here >> 1 | here << STRIDE | here >> STRIDE
            reached |= beside & (ground[level - 1] | ground[level] | ground[level + 1])
    return reached


def strip(width: int, height: int, edge: str, depth: int) -> Area:
    """The cells along the north, east, south or west edge of a board."""
    if edge in ("north", "south"):
        return shift(block(width, depth), 0, 0 if edge == "north" else height - depth)
    return shift(block(depth, height), 0 if edge == "west" else width - depth, 0)
