"""Putting figures on the board (Hostile Deployment, Hostile Reinforcement)."""

from collections.abc import Sequence

from engine.board.cells import Area, Cell, Zone, cells, corners_touching, distance, grow, holds
from engine.frontier import events as ev
from engine.frontier import muster
from engine.frontier.queries import advances, arrivals, space, strides
from engine.frontier.queries.reach import gait, room_for
from engine.frontier.rules import scenery
from engine.frontier.rules.abilities import trigger
from engine.frontier.state import Battle, FigureId, Side, Status
from engine.kernel.decisions import Seat
from engine.kernel.rules import Rule, Table, pick


def deploy_pioneers(table: Table[Battle]) -> Rule[None]:
    """Place everyone who is fit in a loose line, which the players may then rearrange."""
    camp = table.state.stage.camp
    for figure in table.state.figures.values():
        battle = table.state
        handler = battle.figures.get(figure.sheet.handler)
        if figure.side is not Side.PIONEER or figure.status is not Status.WAITING:
            continue
        if handler and not handler.on_board:
            continue
        room = room_for(battle, figure)
        roomy = room & camp.area & ~grow(space.occupied(battle))
        if choices := roomy or room & camp.area:
            at: Cell | None = min(cells(choices), key=lambda cell: _formation(camp, cell))
        else:
            at = advances.nearest_free(battle, camp.area, room)
        if at:
            yield ev.Deployed(figure.id, at)


def _formation(camp: Zone, cell: Cell) -> int:
    """Least for the cells abreast of the camp's centre, so that nobody starts behind a friend."""
    centre = camp.centre
    depth = cell.y - centre.y if camp.width >= camp.height else cell.x - centre.x
    return distance(cell, centre) + 4 * abs(depth)


def deploy_hostile(table: Table[Battle], hostile: FigureId, zone: Zone) -> Rule[None]:
    if at := (yield from _cell_in(table.state, hostile, zone)):
        yield ev.Deployed(hostile, at)


def _cell_in(battle: Battle, hostile: FigureId, zone: Zone) -> Rule[Cell | None]:
    """A zone's random free cell, out of contact and not cut off from the camp."""
    figure, board = battle.figures[hostile], battle.board
    size = figure.sheet.size
    contact = space.beside_any(battle, battle.pioneers)
    legal = room_for(battle, figure) & ~corners_touching(
        contact | arrivals.marked_area(battle), size
    )
    legal &= ~strides.hazardous(board, size)
    joined = advances.field(board, battle.stage.camp.area, gait(battle, figure), 0).everywhere()
    legal = legal & joined or legal
    if inside := list(cells(legal & zone.area)):
        return (yield from pick(inside, "deployment", hostile))
    return advances.nearest_free(battle, zone.area, legal)


def deploy_groups(table: Table[Battle]) -> Rule[None]:
    stage, groups = table.state.stage, table.state.common_groups
    for place, group in enumerate(groups):
        battle = table.state
        members = [each for each in battle.hideout if battle.figures[each].sheet.entry == group]
        most = muster.starters(battle.adventure, stage, place, len(battle.seats))
        for hostile in members[:most]:
            yield from deploy_hostile(table, hostile, stage.lairs[place % len(stage.lairs)])
    for number, quarry in enumerate(stage.quarry):
        if sheet := muster.quarry_sheet(table.state, quarry, number):
            yield ev.Mustered(sheet)
            yield from deploy_hostile(table, sheet.id, quarry.zone)
    if table.state.is_last_stage:
        yield from _deploy_loners(table)


def _deploy_loners(table: Table[Battle]) -> Rule[None]:
    content, setup, lairs = table.state.content, table.state.setup, table.state.stage.lairs
    for place, group in enumerate(setup.groups):
        if content.hostile[group].lone and muster.has_place_for(table.state, group):
            sheet = muster.loner_sheet(content, setup, group)
            yield ev.Mustered(sheet)
            yield from deploy_hostile(table, sheet.id, lairs[place % len(lairs)])


def deploy_near(table: Table[Battle], newcomer: FigureId, wanted: Area) -> Rule[None]:
    """Put a figure on the safe cell nearest an area's middle, or else nearest the area."""
    if at := _cell_near(table.state, newcomer, wanted):
        yield ev.Deployed(newcomer, at)


def _cell_near(battle: Battle, newcomer: FigureId, wanted: Area) -> Cell | None:
    figure = battle.figures[newcomer]
    room = room_for(battle, figure) & ~strides.hazardous(battle.board, figure.sheet.size)
    room &= ~corners_touching(arrivals.marked_area(battle), figure.sheet.size)
    return scenery.nearest(battle, wanted, room)


def deploy_company(table: Table[Battle], familiar: str, seat: Seat, wanted: Area) -> Rule[None]:
    if sheet := muster.company_sheet(table.state, familiar, seat):
        yield ev.Mustered(sheet)
        yield from deploy_near(table, sheet.id, wanted)


def reinforce(table: Table[Battle], count: int, zones: Sequence[Zone] = ()) -> Rule[None]:
    """Bring on the Hostiles at the front of the queue, together in one zone."""
    stage = table.state.stage
    if waiting := arrivals.uncalled(table.state)[:count]:
        zone = yield from pick(zones or stage.entries or stage.lairs, "entry")
        for hostile in waiting:
            yield from _call(
                table.state, hostile, (yield from _cell_in(table.state, hostile, zone))
            )


def reinforce_near(table: Table[Battle], count: int, wanted: Area) -> Rule[None]:
    for hostile in arrivals.uncalled(table.state)[:count]:
        yield from _call(table.state, hostile, _cell_near(table.state, hostile, wanted))


def _call(battle: Battle, hostile: FigureId, at: Cell | None) -> Rule[None]:
    """Deploy a reinforcement, or mark it. No mark is made for a Round that will never come."""
    if at and not battle.stage.marks_arrivals:
        yield ev.Deployed(hostile, at)
    elif at and battle.round < battle.last_round:
        yield ev.ArrivalMarked(hostile, at)


def arrive(table: Table[Battle]) -> Rule[None]:
    """Bring on the Hostiles that were marked, where nothing is in their way."""
    for hostile, at in table.state.arrivals.items():
        battle = table.state
        if hostile not in battle.arrivals:
            continue
        if blockers := arrivals.blockers(battle, hostile):
            yield ev.ArrivalBlocked(hostile, blockers[0].id)
            for blocker in blockers:
                if blocker.side is not Side.PROP and table.state.figures[blocker.id].on_board:
                    yield from trigger(table, "blocks_arrival", blocker.id)
        elif holds(room_for(battle, battle.figures[hostile]), at):
            yield ev.Deployed(hostile, at)
        else:
            yield ev.ArrivalBlocked(hostile)
