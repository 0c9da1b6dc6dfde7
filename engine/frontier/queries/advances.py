"""The routes that Hostiles choose (Approach, Blitz, Retreat)."""

from typing import Any

from engine.board.board import Board, remembered
from engine.board.cells import (
    Area,
    Cell,
    area_of,
    cells,
    corners_touching,
    disc,
    distance,
    first,
    holds,
)
from engine.board.paths import STRAIGHT, Field, Flood, Route
from engine.frontier.queries import space, strides
from engine.frontier.queries.conditions import is_within
from engine.frontier.queries.reach import Reach
from engine.frontier.queries.sight import can_see
from engine.frontier.state import Battle, Figure

_SHORT_CUT = 2 * STRAIGHT
"""An Approach enters a hazard only to save more than this."""
_OVERRUN = 3 * STRAIGHT
"""How far past its Speed a Retreat may go: enough to get by a Pioneer."""
_FARTHEST_CONTACT = 2
"""The gap between two figures in contact over a barrier."""


@remembered
def field(board: Board[Any], goals: Area, gait: strides.Gait, avoiding: Area) -> Field:
    return Field(strides.strides(board, gait), goals, board.all & ~avoiding)


def _beside(battle: Battle, mover: Figure, target: Figure | Area) -> Area:
    """Where the mover would be in contact with a target, or in an area."""
    area = space.around(battle, target) if isinstance(target, Figure) else target
    return corners_touching(area, mover.sheet.size)


def _toward(
    battle: Battle, goals: Area, flood: Flood, ends: Area, gait: strides.Gait, avoid: Area
) -> Route | None:
    """The route to the end nearest the goals, or None if no end leads to them."""
    if (cell := flood.cheapest(goals & ends)) is not None:
        return flood.route(cell)
    choices = flood.area & ends | flood.within(0)
    best = field(battle.board, goals, gait, avoid).nearest(choices)
    cell = flood.cheapest(best)
    return None if cell is None else flood.route(cell)


def _as_the_crow_flies(mover: Figure, goals: Area, flood: Flood, ends: Area) -> Route:
    """With no way through, get as near as the ground allows."""
    if not goals:
        return ()
    goal = min(cells(goals), key=lambda cell: distance(cell, mover.at))
    choices = cells(flood.area & ends | flood.within(0))
    return flood.route(min(choices, key=lambda cell: (distance(cell, goal), flood.cost(cell))))


def blitz(battle: Battle, mover: Figure, target: Figure | Area, budget: int) -> Route:
    reach = Reach(battle, mover, budget, escaping=True)
    goals = _beside(battle, mover, target)
    if holds(goals, mover.at):
        return ()
    route = _toward(battle, goals, reach.widest, reach.free, reach.gait, 0)
    return _as_the_crow_flies(mover, goals, reach.widest, reach.free) if route is None else route


def _has_in_sight(battle: Battle, mover: Figure, at: Cell, foes: list[Figure], within: int) -> bool:
    moved = mover.moved_to(at)
    return any(
        is_within(battle, moved, foe, within) and (not within or can_see(battle, moved, foe))
        for foe in foes
    )


def approach(
    battle: Battle, mover: Figure, target: Figure | Area, within: int, budget: int
) -> Route:
    """Round rough ground and climbs, unless crossing them brings the target into range.

    It crosses a hazard only to end beyond it.
    """
    foes = battle.enemies_of(mover)
    goals = _beside(battle, mover, target)
    vicinity = _vicinity(mover, foes, within)
    arrived = holds(vicinity, mover.at) and _has_in_sight(battle, mover, mover.at, foes, within)
    if arrived or holds(goals, mover.at):
        return ()
    reach = Reach(battle, mover, budget)
    ends = reach.free & ~strides.hazardous(battle.board, mover.sheet.size)
    route = _approach_route(battle, mover, target, within, reach, ends)
    stops = ends & vicinity
    for place, leg in enumerate(route):
        if holds(stops, leg.cell) and _has_in_sight(battle, mover, leg.cell, foes, within):
            return route[: place + 1]
    return route


def _vicinity(mover: Figure, foes: list[Figure], within: int) -> Area:
    """A generous bound on where the mover could have a foe in range, to spare the exact test."""
    area = 0
    for foe in foes:
        area |= disc(foe.at, (within or _FARTHEST_CONTACT) + mover.sheet.size + foe.sheet.size)
    return area


def _approach_route(
    battle: Battle, mover: Figure, target: Figure | Area, within: int, reach: Reach, ends: Area
) -> Route:
    goals = _beside(battle, mover, target)
    if isinstance(target, Figure) and within and target.side is not mover.side:
        near = reach.widest.cheapest_first(ends & _vicinity(mover, [target], within))
        cell = next((at for at in near if _has_in_sight(battle, mover, at, [target], within)), None)
    else:
        cell = reach.widest.cheapest(goals & ends)
    if cell is not None:
        return reach.route(cell)
    if reach.hazards:
        # To clip a corner is not to cross, so a place just out of safe reach is passed over.
        safe = Reach(battle, mover, reach.budget + _SHORT_CUT).flood(avoiding=reach.hazards)
        ends &= safe.within(reach.budget) | ~safe.area
    wary = reach.gait if reach.gait.flying else reach.gait._replace(climb=1)
    flood = reach.flood(wary, avoiding=reach.rough)
    # Distance is measured round hazards, or one too wide to cross would hold it at the brink.
    route = (
        _toward(battle, goals, flood, ends, wary, reach.rough | reach.hazards)
        or _toward(battle, goals, flood, ends, wary, reach.rough)
        or _toward(battle, goals, reach.widest, ends, reach.gait, reach.hazards)
        or _toward(battle, goals, reach.widest, ends, reach.gait, 0)
    )
    if route is None:
        route = _as_the_crow_flies(mover, goals, reach.widest, ends)
    return reach.route(route[-1].cell) if route else ()


def retreat(battle: Battle, mover: Figure, target: Figure, budget: int) -> Route:
    """To the cell farthest from the target that touches no enemy; ties go nearest an edge."""
    reach = Reach(battle, mover, budget, escaping=True)
    board = battle.board

    def worth(cell: Cell) -> tuple[int, int]:
        to_edge = min(cell.x, cell.y, board.width - 1 - cell.x, board.height - 1 - cell.y)
        return -space.gap(mover, target, cell), to_edge

    def farther(area: Area) -> Area:
        now = space.gap(mover, target)
        return area_of(cell for cell in cells(area) if space.gap(mover, target, cell) > now)

    touching = space.beside_any(battle, battle.enemies_of(mover))
    touching = corners_touching(touching, mover.sheet.size)
    ends = farther(reach.ends)
    if clear := ends & ~touching:
        return reach.route(min(cells(clear), key=worth))
    if not ends:
        return ()
    # Every way out ends beside a Pioneer, so it runs on until it is clear.
    flood = reach.past_enemies(_OVERRUN)
    end = flood.cheapest(farther(flood.area & reach.free & ~touching))
    return () if end is None else flood.route(end)


def nearest_free(battle: Battle, wanted: Area, legal: Area) -> Cell | None:
    """The legal cell closest to an area, and of those the farthest from any Pioneer."""
    while not wanted & legal:
        if not (wider := battle.board.around(wanted)):
            return None
        wanted |= wider
    if not battle.pioneers:
        return first(wanted & legal)
    return max(
        cells(wanted & legal), key=lambda cell: min(distance(cell, p.at) for p in battle.pioneers)
    )
