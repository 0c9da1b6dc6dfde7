"""Changing the ground, and putting props on it or carrying them off."""

from engine.board.cells import Area, Cell, cells, disc, distance
from engine.board.terrain import Passage
from engine.frontier import events as ev
from engine.frontier import muster
from engine.frontier.queries import space, strides
from engine.frontier.state import Battle, Figure, FigureId, Side
from engine.kernel.rules import Rule, Table


def nearest(battle: Battle, wanted: Area, room: Area) -> Cell | None:
    """The cell with room that is nearest the middle of an area, growing the area until one is."""
    spread = list(cells(wanted))
    middle = Cell(*(sum(axis) // len(spread) for axis in zip(*spread, strict=True)))
    while not wanted & room:
        if not (wider := battle.board.around(wanted)):
            return None
        wanted |= wider
    return min(cells(wanted & room), key=lambda cell: distance(cell, middle))


def cover(table: Table[Battle], area: Area, terrain: str) -> Rule[None]:
    """Spread a terrain that can be stood on. One that fades takes only bare ground."""
    battle = table.state
    board, grounds = battle.board, battle.content.terrain
    area &= board.ground
    if area and grounds[terrain].fades:
        area &= board.where(lambda ground: ground is grounds[battle.floor])
    if area:
        yield ev.TerrainChanged(tuple(cells(area)), terrain)


def lay(table: Table[Battle], where: Figure, terrain: str, radius: int) -> Rule[None]:
    ground = table.state.content.terrain[terrain]
    if ground.passage is not Passage.SOLID:
        yield from cover(table, disc(where.at, radius) | where.area, terrain)
    elif cell := _free_cell(table.state, where):
        yield ev.TerrainChanged((cell,), terrain)
        if ground.prop:
            yield from raise_prop(table, cell)


def _free_cell(battle: Battle, near: Figure) -> Cell | None:
    board = battle.board
    return nearest(
        battle, near.area, board.ground & ~space.occupied(battle) & ~strides.hazardous(board, 1)
    )


def raise_prop(table: Table[Battle], cell: Cell) -> Rule[None]:
    """Give a cell the prop that its terrain calls for."""
    battle = table.state
    number = 1 + sum(figure.side is Side.PROP for figure in battle.figures.values())
    prop, terrain = battle.board.terrain(cell).prop or "", battle.board.terrain_id(cell)
    sheet = muster.prop_sheet(battle.content, prop, number, terrain)
    yield ev.Mustered(sheet)
    yield ev.Deployed(sheet.id, cell)


def pick_up(table: Table[Battle], bearer: Figure, wanted: FigureId) -> Rule[None]:
    """One load at a time."""
    battle = table.state
    portable = (prop for prop in battle.props if battle.content.prop[prop.sheet.entry].portable)
    at_hand = [prop for prop in portable if space.in_contact(battle, bearer, prop)]
    if at_hand and not bearer.carrying and bearer.side is not Side.PROP:
        prop = next((each for each in at_hand if each.id == wanted), at_hand[0])
        yield ev.PickedUp(bearer.id, prop.id)
        yield ev.TerrainChanged((prop.at,), battle.floor)


def drop(table: Table[Battle], bearer: Figure) -> Rule[None]:
    if cell := _free_cell(table.state, bearer):
        prop = table.state.figures[bearer.carrying]
        yield ev.Dropped(bearer.id, prop.id, cell)
        yield ev.TerrainChanged((cell,), prop.sheet.terrain)
