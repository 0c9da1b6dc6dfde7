"""Terrain, contact, sight and cover (Setting up the Board, Line of Sight)."""

from typing import NamedTuple

from engine.board import sight
from engine.board.board import Board, remembered
from engine.board.cells import Area, Cell, area_of, bit, disc, distance, grow, holds
from engine.board.lines import crossed, grazed
from engine.board.terrain import Passage, Terrain
from engine.skirmish.ground import beside, is_pinched
from engine.weirdos.definitions.words import STICK
from engine.weirdos.state import Battle, Figure


class Sightline(NamedTuple):
    """What terrain does to a line that it does not block."""

    cover: bool
    hides_the_down: bool
    crossed: Area


def blocking(board: Board[Terrain]) -> Area:
    return board.passages[Passage.SOLID]


def difficult(board: Board[Terrain]) -> Area:
    return board.passages[Passage.ROUGH]


@remembered
def obstacles(board: Board[Terrain]) -> Area:
    return board.ground & board.where(lambda terrain: terrain.cover != "none")


@remembered
def bare(board: Board[Terrain]) -> Area:
    return board.passages[Passage.OPEN] & ~obstacles(board)


@remembered
def _by_terrain(board: Board[Terrain]) -> Area:
    return grow(board.all & ~(bare(board) & board.levels.get(0, 0)))


@remembered
def touching(board: Board[Terrain], cell: Cell) -> Area:
    """Where another figure would be in contact with one in this cell."""
    walls = blocking(board)
    return area_of(near for near in beside(board, cell) if not is_pinched(walls, cell, near))


def touches(battle: Battle, figure: Figure, other: Figure) -> bool:
    return holds(touching(battle.board, figure.at), other.at)


def in_contact(battle: Battle, figure: Figure) -> bool:
    """Whether it touches an enemy in any condition, which is what counts for items."""
    return any(touches(battle, figure, each) for each in battle.enemies(figure.seat))


def engaged_with(battle: Battle, figure: Figure) -> list[Figure]:
    """The enemies that keep it from moving and shooting. The down and staggered hold nobody."""
    near = battle.figures_in(touching(battle.board, figure.at)) if figure.ready else ()
    return [each for each in near if each.ready and each.seat != figure.seat]


def is_clear(board: Board[Terrain], a: Cell, b: Cell) -> bool:
    """Whether terrain leaves a line of sight between two cells."""
    return not sight.is_blocked(board, a, b)


@remembered
def sightline(board: Board[Terrain], a: Cell, b: Cell) -> Sightline | None:
    if sight.is_blocked(board, a, b):
        return None
    line = crossed(a, b)
    low = obstacles(board) & (line & ~disc(a, 1) | bit(b))
    cover = bool(low or grazed(a, b) & blocking(board)) or (
        a != b and (sight.cover(board, a, b) != "none" or sight.hides_feet(board, a, b))
    )
    behind = obstacles(board) & (line | bit(b)) & disc(b, 1)
    return Sightline(cover, bool(behind) and distance(a, b) > 1, line)


def lies_hidden(board: Board[Terrain], origin: Cell, target: Figure) -> bool:
    line = sightline(board, origin, target.at) if target.down else None
    return bool(line and line.hides_the_down)


def why_unseen(battle: Battle, viewer: Figure, target: Figure) -> str | None:
    """Either figure may be anywhere that it is supposed."""
    if sightline(battle.board, viewer.at, target.at) is None:
        return "No line of sight."
    if lies_hidden(battle.board, viewer.at, target):
        return "No line of sight: it is down behind an obstacle."
    if (
        "stealth" in target.kit.grants
        and target.seat != viewer.seat
        and distance(viewer.at, target.at) > STICK
        and holds(_by_terrain(battle.board), target.at)
    ):
        return "No line of sight: by terrain, it can be seen only from within a stick."
    return None


def has_cover(battle: Battle, origin: Cell, target: Figure, mover: Figure) -> bool:
    """Neither the target nor the `mover` is in the way, wherever the battle has them."""
    line = sightline(battle.board, origin, target.at)
    if line is None or line.cover:
        return True
    return any(each.id not in (target.id, mover.id) for each in battle.figures_in(line.crossed))
