"""The cells that an ability can be aimed at."""

from functools import cache
from typing import Any

from engine.board.board import Board, remembered
from engine.board.cells import Area, Cell, area_of, cells, disc, union
from engine.board.sight import is_blocked
from engine.frontier.definitions.kit import CellAim
from engine.frontier.definitions.sheets import Profile
from engine.frontier.queries import space
from engine.frontier.queries.reach import room_for
from engine.frontier.queries.sight import eye
from engine.frontier.state import Battle, Figure, Sheet, Side

_SPOT = Sheet(id="", name="the cell", side=Side.PROP, profile=Profile())


@cache
def spot(at: Cell) -> Figure:
    """A cell in the shape of a figure, so that effects and tests can measure from it.

    It has no id and is not on the board, so nothing can be done to it.
    """
    return Figure(id="", side=Side.PROP, sheet=_SPOT, weapons={}, abilities={}, at=at)


def cells_in_aim(battle: Battle, figure: Figure, aim: CellAim) -> Area:
    area = disc(figure.at, aim.within) & battle.board.all
    if aim.free:
        area &= room_for(battle, figure) & ~figure.area
    else:
        area &= battle.board.ground | space.area_of(battle.props)
    if aim.in_sight:
        return area & union(
            _seen(battle.board, origin, disc(figure.at, aim.within), eye(figure))
            for origin in space.cells_of(figure)
        )
    return area


@remembered
def _seen(board: Board[Any], origin: Cell, among: Area, height: int) -> Area:
    return area_of(c for c in cells(among & board.all) if not is_blocked(board, origin, c, height))
