"""Changing the ground, and putting props on it or carrying them off."""

from itertools import count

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
    """Spread a terrain that can be stood on."""
    if area := area & open_to(table.state, terrain):
        yield ev.TerrainChanged(tuple(cells(area)), terrain)


def open_to(battle: Battle, terrain: str) -> Area:
    """The cells that a terrain would change: never a ladder, and only bare ground if it fades."""
    board, grounds = battle.board, battle.content.terrain
    laid, bare = grounds[terrain], grounds[battle.floor]
    if laid.fades:
        return board.where(lambda ground: ground is bare)
    return board.ground & board.where(lambda ground: ground is not laid and not ground.ladder)


def fade(table: Table[Battle]) -> Rule[None]:
    """Turn whatever fades back into bare ground, with any prop that it holds."""
    battle = table.state
    if area := battle.board.where(lambda ground: ground.fades):
        for prop in battle.props:
            if prop.area & area:
                yield ev.Removed(prop.id)
        yield ev.TerrainChanged(tuple(cells(area)), battle.floor)


def spread(where: Figure, radius: int) -> Area:
    """The cells within a radius of any part of a figure."""
    area = 0
    for cell in space.cells_of(where):
        area |= disc(cell, radius)
    return area


def lay(table: Table[Battle], where: Figure, terrain: str, radius: int) -> Rule[None]:
    ground = table.state.content.terrain[terrain]
    if ground.passage is not Passage.SOLID:
        yield from cover(table, spread(where, radius), terrain)
    elif cell := _free_cell(table.state, where, terrain):
        yield from replace(table, cell, terrain)


def replace(table: Table[Battle], cell: Cell, terrain: str) -> Rule[None]:
    """Give an empty cell a terrain, and the prop that goes with it."""
    yield ev.TerrainChanged((cell,), terrain)
    if table.state.content.terrain[terrain].prop:
        yield from raise_prop(table, cell)


def _free_cell(battle: Battle, near: Figure, terrain: str) -> Cell | None:
    taken = space.occupied(battle) | strides.hazardous(battle.board, 1)
    return nearest(battle, near.area, open_to(battle, terrain) & ~taken)


def raise_prop(table: Table[Battle], cell: Cell) -> Rule[None]:
    """Give a cell the prop that its terrain calls for."""
    battle = table.state
    number = next(n for n in count(1) if muster.prop_id(n) not in battle.figures)
    prop, terrain = battle.board.terrain(cell).prop or "", battle.board.terrain_id(cell)
    sheet = muster.prop_sheet(battle.content, prop, number, terrain)
    yield ev.Mustered(sheet)
    yield ev.Deployed(sheet.id, cell)


def pick_up(table: Table[Battle], bearer: Figure, wanted: FigureId) -> Rule[None]:
    """Have a figure pick up a load. It can carry one at a time."""
    battle = table.state
    portable = (prop for prop in battle.props if battle.content.prop[prop.sheet.entry].portable)
    at_hand = [prop for prop in portable if space.in_contact(battle, bearer, prop)]
    if at_hand and not bearer.carrying and bearer.side is not Side.PROP:
        prop = next((each for each in at_hand if each.id == wanted), at_hand[0])
        yield ev.PickedUp(bearer.id, prop.id)
        yield ev.TerrainChanged((prop.at,), battle.floor)


def drop(table: Table[Battle], bearer: Figure) -> Rule[None]:
    prop = table.state.figures[bearer.carrying]
    if cell := _free_cell(table.state, bearer, prop.sheet.terrain):
        yield ev.Dropped(bearer.id, prop.id, cell)
        yield ev.TerrainChanged((cell,), prop.sheet.terrain)
