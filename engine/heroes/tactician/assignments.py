"""Where the scenario wants each figure."""

from typing import NamedTuple

from engine.board.board import remembered
from engine.board.cells import (
    DIRECTIONS,
    Area,
    Cell,
    area_of,
    bit,
    disc,
    distance,
    grow,
    shift,
    union,
)
from engine.board.paths import DIAGONAL, STRAIGHT, Field, Stride
from engine.board.terrain import TALL
from engine.heroes.definitions.scenarios import Capturing, Delivering, Demolishing, Trading
from engine.heroes.queries import ground, jobs, moves
from engine.heroes.queries.ground import Gait, Ground
from engine.heroes.state import Battle, Figure

_URGENT, _PRESSING, _HUNTING, _GUARDING = 0.16, 0.07, 0.03, 0.05
_SEEKERS = 2
_LOST = 80
_A_MOVE = 8
"""What any straight move costs a field, in halves."""


class Assignment(NamedTuple):
    area: Area
    pull: float
    """What each cell nearer is worth."""
    near_enough: int = 0
    hunts: bool = False
    """Whether it has nothing to do but go after the enemy."""


def assignment(battle: Battle, figure: Figure) -> Assignment:
    """A figure's assignment. With nothing better to do, it hunts the enemy."""
    seat, sorts = figure.seat, [each.sort for each in battle.carried_by(figure.id)]
    enemies = [each for each in battle.enemies(seat) if "buried" not in each.marks]
    if figure.serves:
        return Assignment(bit(battle.figures[figure.serves].at), _URGENT, 1)
    for sale in jobs.goals(battle, seat, Trading):
        if buyers := [f.at for f in enemies if sale.prop in sorts and jobs.sale(battle, figure, f)]:
            return Assignment(area_of(buyers), _URGENT, jobs.TRADING_RANGE)
    for delivery in jobs.goals(battle, seat, Delivering):
        if delivery.prop in sorts:
            return Assignment(union(zone.area for zone in delivery.to), _URGENT)
    for blast in jobs.goals(battle, seat, Demolishing):
        if blast.prop in sorts:
            return Assignment(grow(blast.at.area), _URGENT)
    for capture in jobs.goals(battle, seat, Capturing):
        return Assignment(capture.zone.area, _PRESSING)
    if found := _fetching(battle, figure) or _post(battle, figure):
        return found
    late = 1 + battle.round / 6
    return Assignment(area_of(each.at for each in enemies), _HUNTING * late, 1, hunts=True)


def wanted(battle: Battle, seat: int) -> set[str]:
    """The props that a side has a use for."""
    part = battle.part(seat)
    spent = (Trading,) if battle.traded else ()
    goals = [each for each in part.goals if not isinstance(each, spent)] if part else []
    return {getattr(each, "prop", "") for each in goals}


def _is_among_nearest(battle: Battle, figure: Figure, cell: Cell, count: int) -> bool:
    free = (
        f for f in battle.friends(figure.seat) if f.stands_guard and not battle.carried_by(f.id)
    )
    mobile = [each for each in free if not moves.why_rooted(battle, each)]
    return sum(distance(f.at, cell) < distance(figure.at, cell) for f in mobile) < count


def _fetching(battle: Battle, figure: Figure) -> Assignment | None:
    """The nearest few go for a prop that the side wants and does not have."""
    sorts, found = wanted(battle, figure.seat), []
    for token in battle.tokens.values() if not battle.carried_by(figure.id) else ():
        holder, cell = battle.figures.get(token.carrier), jobs.where(battle, token)
        ours = holder and holder.stands_guard and not battle.opposed(figure, holder)
        if (
            token.sort in sorts
            and cell in battle.board
            and not ours
            and token.id not in battle.armed
        ):
            seekers = 1 if token.id in battle.unsearched else _SEEKERS
            if _is_among_nearest(battle, figure, cell, seekers):
                found.append(cell)
    return Assignment(area_of(found), _PRESSING, 1) if found else None


def _post(battle: Battle, figure: Figure) -> Assignment | None:
    """Defenders keep to what they defend."""
    for team in sorted(set(battle.teams) - {battle.teams[figure.seat]}):
        for capture in jobs.goals(battle, team, Capturing):
            if _is_among_nearest(battle, figure, capture.zone.centre, 3):
                return Assignment(capture.zone.area, _PRESSING)
            return Assignment(disc(capture.zone.centre, 8), _GUARDING)
        for blast in jobs.goals(battle, team, Demolishing):
            return Assignment(disc(blast.at.centre, 6), _GUARDING)
    return None


def cells_to(battle: Battle, figure: Figure, goal: Assignment, cell: Cell) -> float:
    """How much farther than near enough a cell is."""
    board, area = battle.board, goal.area & battle.board.all
    if not area:
        return 0
    flies, gait = figure.has("flies") or figure.has("tunnels"), moves.gait(figure)
    cost = _field(board, area, None if flies else gait).cost(bit(cell))
    if cost is None:
        return _LOST
    if battle.scenario.straight_moves and not goal.near_enough:
        pads = tuple(zone.centre for zone in battle.scenario.pads)
        pace = max(1, moves.pace(battle, figure))
        by_moves = _straight_field(board, area, gait, pace, pads).cost(bit(cell))
        cost = cost if by_moves is None else (4 * by_moves + cost) // 5
    return max(0, cost / STRAIGHT - goal.near_enough)


@remembered
def _field(board: Ground, goals: Area, gait: Gait | None) -> Field:
    if gait is None:
        return Field(ground.flights(board), goals, board.all)
    wet = 0 if gait.amphibious else ground.water(board, "deep")
    # Whoever is where this gait cannot go is still to be reached from beside it.
    goals |= grow(goals & ~ground.passable(board, gait) | goals & wet) & board.ground
    return Field([*ground.strides(board, gait), *_climbs(board)], goals, board.ground & ~wet)


@remembered
def _climbs(board: Ground) -> list[Stride]:
    """Up or down any storey, so that nobody on a roof is thought out of reach."""
    high = union(area for level, area in board.levels.items() if level >= TALL)
    low = board.all & ~high
    ways = ((dx, dy) for dx, dy in DIRECTIONS if not (dx and dy))
    return [
        Stride(dx, dy, 5 * STRAIGHT, high & shift(low, -dx, -dy) | low & shift(high, -dx, -dy))
        for dx, dy in ways
    ]


@remembered
def _straight_field(
    board: Ground, goals: Area, gait: Gait, pace: int, pads: tuple[Cell, ...]
) -> Field:
    strides = []
    for dx, dy in DIRECTIONS:
        steps = union(s.origins for s in ground.strides(board, gait) if s[:2] == (dx, dy))
        origins, step = board.all, DIAGONAL if dx and dy else STRAIGHT
        for length in range(1, (2 * pace + 1) // step + 1):
            origins &= shift(steps, dx * (1 - length), dy * (1 - length))
            strides.append(Stride(dx * length, dy * length, _A_MOVE, origins))
    for here, there in zip(pads, reversed(pads), strict=True):
        strides.append(Stride(there.x - here.x, there.y - here.y, 1, bit(here)))
    return Field(strides, goals, board.ground)
