"""The cells that an ability can be aimed at."""

from engine.board.cells import Area, Cell, area_of, cells, disc
from engine.frontier.definitions.kit import CellAim
from engine.frontier.definitions.sheets import Profile
from engine.frontier.queries import space
from engine.frontier.queries.reach import room_for
from engine.frontier.queries.sight import can_see_cell
from engine.frontier.state import Battle, Figure, Sheet, Side

_SPOT = Sheet(id="", name="the cell", side=Side.PROP, profile=Profile())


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
        return area_of(cell for cell in cells(area) if can_see_cell(battle, figure, cell))
    return area
