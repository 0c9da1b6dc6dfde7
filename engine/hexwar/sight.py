"""Lines of sight between tiles, and the cover along them (Ballistic Attack: Cover)."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.board.board import Board, remembered
from engine.board.cells import Area, Cell, area_of
from engine.board.grids import HEXES
from engine.board.terrain import COVER_GRADES, TALL, Terrain
from engine.skirmish.ground import beside


class Sightline(NamedTuple):
    tiles: Sequence[Cell]
    """From the shooter, ends left out."""
    area: Area
    cover: int
    """The strength of the best piece on it."""
    taking_cover: bool
    """Whether the target is next to that piece, or in it."""
    piece: Cell


@remembered
def sightlines(board: Board[Terrain], origin: Cell, target: Cell) -> Sequence[Sightline]:
    """The lines of sight: none if blocked, and two along an edge. Units never block sight."""
    lines = HEXES.lines(origin, target)
    return [
        _with_cover(board, tiles, target)
        for tiles in lines
        if _is_clear(board, origin, tiles, target)
    ]


def has_line(board: Board[Terrain], origin: Cell, target: Cell) -> bool:
    return any(_is_clear(board, origin, tiles, target) for tiles in HEXES.lines(origin, target))


def _is_clear(board: Board[Terrain], origin: Cell, tiles: Sequence[Cell], target: Cell) -> bool:
    """Tall terrain blocks it, from however high one looks."""
    length, eye = len(tiles) + 1, board.elevation(origin) + 1
    rise = board.elevation(target) + 1 - eye
    return all(
        tile in board
        and board.terrain(tile).height < TALL
        and board.elevation(tile) * length < eye * length + rise * step
        for step, tile in enumerate(tiles, start=1)
    )


def _with_cover(board: Board[Terrain], tiles: Sequence[Cell], target: Cell) -> Sightline:
    near = (*tiles[-1:], target)
    # A shooter leans past what is beside it, unless that is beside the target too.
    cover, adjoins, piece = max(
        (COVER_GRADES[board.terrain(tile).cover], tile in near, tile)
        for tile in (*tiles[1:], *near)
    )
    return Sightline(tiles, area_of(tiles), cover, adjoins and cover > 0, piece)


@remembered
def touching(board: Board[Terrain], cell: Cell) -> Area:
    """The tiles whose units are in melee with one here: no cliff lies between."""
    return area_of(beside(board, cell, HEXES))
