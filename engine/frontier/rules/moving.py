"""Moving along a route, willingly or not (Terrain)."""

from collections.abc import Callable
from typing import NamedTuple

from engine.board.cells import Cell, cells, footprint, holds
from engine.board.paths import Route
from engine.frontier import events as ev
from engine.frontier.queries import blasts, pushes, space, strides
from engine.frontier.queries.reach import room_for, rough_for
from engine.frontier.queries.stats import check, has_trait
from engine.frontier.rules import checks, collisions, harm
from engine.frontier.rules.abilities import Scope, perform, trigger_each, trigger_onlookers
from engine.frontier.state import Battle, Figure, FigureId, Side
from engine.kernel.rules import Rule, Table


class Progress(NamedTuple):
    """How a walk ended. It can go on after a pause, which is why it carries what was met."""

    spent: int = 0
    halted: bool = False
    """Whether something ended the whole move."""
    tested: bool = False
    """Whether rough ground has had its one check."""
    suffered: frozenset[str] = frozenset()


_FRESH = Progress()


def walk(
    table: Table[Battle],
    mover: FigureId,
    route: Route,
    so_far: Progress = _FRESH,
    pause_at: Callable[[Cell], bool] | None = None,
) -> Rule[Progress]:
    """Follow a route to its end, to a mishap, or to a cell where `pause_at` wants a word."""
    battle = table.state
    figure, board = battle.figures[mover], battle.board
    size = figure.sheet.size
    rough, hazardous = rough_for(battle, figure), strides.hazardous(board, size)
    free = room_for(battle, figure)
    _, _, tested, suffered = so_far
    path: list[Cell] = []
    before = figure.at
    for cell, spent, stride in route:
        path.append(cell)
        last, flying = cell == route[-1].cell and spent == route[-1].spent, stride == "fly"
        hurt = 0
        if stride in ("jump", "leap"):
            hurt = strides.jump_wounds(board.elevation(before) - board.elevation(cell))
        mired = not (tested or flying) and holds(rough, cell) and not holds(rough, before)
        exposed = holds(hazardous, cell) and (last or not flying)
        can_stop = holds(free, cell)
        pausing = can_stop and pause_at is not None and pause_at(cell)
        before = cell
        if not (last or hurt or mired or exposed or pausing):
            continue
        # What happens while passing through a friend happens at the last cell with room.
        shown = max((n + 1 for n, each in enumerate(path) if holds(free, each)), default=0)
        if shown:
            yield ev.Moved(mover, tuple(path[:shown]))
            del path[:shown]
        stood = table.state.figures[mover].at
        yield from harm.wound(table, mover, hurt, "jump")
        if exposed:
            suffered = yield from suffer_hazards(table, mover, cell, suffered)
        figure = table.state.figures[mover]
        halted = not figure.standing or figure.at != stood
        if mired and not halted:
            tested, footing = True, check(table.state, figure, "agility")
            if halted := not (yield from checks.passes(table, mover, footing, "rough")):
                yield ev.Stumbled(mover)
        halted = halted or _is_cut_off(battle, table.state, mover)
        if halted or pausing or last:
            return Progress(so_far.spent + spent, halted, tested, suffered)
    return so_far


def arrive(table: Table[Battle], mover: FigureId) -> Rule[None]:
    """Let the mover, and then its enemies, answer a move that has just ended."""
    yield from trigger_each(table, "move_ended", [mover])
    enemies = table.state.enemies_of(table.state.figures[mover])
    yield from trigger_onlookers(table, "enemy_moved", enemies, mover)


def _is_cut_off(before: Battle, now: Battle, mover: FigureId) -> bool:
    """Whether an effect met on the way has changed the ground or moved someone else."""
    if before.board is not now.board:
        return True
    return space.occupied(before, before.figures[mover]) != space.occupied(now, now.figures[mover])


def suffer_hazards(
    table: Table[Battle],
    victim: FigureId,
    at: Cell,
    suffered: frozenset[str] = frozenset(),
    timing: str | None = None,
) -> Rule[frozenset[str]]:
    """Suffer, once each, the hazards under a figure; with `timing`, only those that tick then."""
    board = table.state.board
    for cell in cells(footprint(at, table.state.figures[victim].sheet.size)):
        name, ground = board.terrain_id(cell), board.terrain(cell)
        due = ground.hazard and name not in suffered and timing in (None, ground.hazard_at)
        if due and table.state.figures[victim].on_board:
            suffered |= {name}
            yield from perform(table, Scope(name, victim, victim), ground.hazard)
    return suffered


def push(
    table: Table[Battle], victim: FigureId, origin: Cell, length: int, by: FigureId
) -> Rule[None]:
    """Force a figure away from a cell, or toward it, until something stops it or it falls."""
    battle = table.state
    figure = battle.figures[victim]
    if not pushes.can_be_pushed(battle, figure):
        return
    path, met = pushes.slide(battle, figure, origin, length)
    # Ruling: whoever pulls a figure in is ready for it.
    if length < 0 and by and met == by:
        met = None
    if (yield from _slide(table, figure, path, by)) and met is not None:
        yield from collisions.collide(table, victim, met, by)
    if len(path) > 1 or met is not None:
        yield from collisions.after_push(table, victim, by)


def _slide(table: Table[Battle], figure: Figure, path: list[Cell], by: FigureId) -> Rule[bool]:
    """Force a figure along a path, and say whether it got to the end with nothing else changed."""
    battle, victim = table.state, figure.id
    board, voids = battle.board, pushes.pitfalls(battle, figure)
    hazardous, shown = strides.hazardous(board, figure.sheet.size), 1
    suffered: frozenset[str] = frozenset()
    # It stops at each hazard on the way, so that a trap goes off where it lies.
    for place, cell in enumerate(path[1:], 1):
        if cell != path[-1] and not holds(hazardous, cell):
            continue
        yield ev.Moved(victim, tuple(path[shown : place + 1]), forced=True)
        shown = place + 1
        if figure.side is Side.PROP:
            yield ev.TerrainChanged((figure.at,), battle.floor)
            if not holds(voids, cell):
                yield ev.TerrainChanged((cell,), board.terrain_id(figure.at))
            battle = table.state
        if holds(voids, cell):
            yield from harm.nix(table, victim, board.terrain_id(cell), by)
            return False
        yield from _fall(table, victim, path[place - 1], by)
        suffered = yield from suffer_hazards(table, victim, cell, suffered)
        now = table.state.figures[victim]
        if not now.on_board or now.at != cell or _is_cut_off(battle, table.state, victim):
            return False
    return True


def _fall(table: Table[Battle], victim: FigureId, ledge: Cell, by: FigureId = "") -> Rule[None]:
    """Hurt a figure that has been forced from one cell to where it now is, if that is a drop."""
    battle = table.state
    figure, board = battle.figures[victim], battle.board
    size = figure.sheet.size
    drop = strides.footing(board, ledge, size) - strides.footing(board, figure.at, size)
    if drop > 1 and not has_trait(battle, figure, "flying"):
        yield from harm.wound(table, victim, strides.fall_wounds(drop), "fall", by)


def scatter(table: Table[Battle], figure: Figure, length: int | None) -> Rule[None]:
    """Throw a figure toward a random hour of the clock (Scattering Objects)."""
    if has_trait(table.state, figure, "steadfast"):
        return
    if length is None:
        length = yield from checks.roll_d12("scatter_distance", figure.id)
    hour = yield from checks.roll_d12("scatter", figure.id)
    room = room_for(table.state, figure)
    end = blasts.scatter_end(figure.at, hour, length, lambda cell: holds(room, cell))
    if end != figure.at:
        yield ev.Moved(figure.id, (end,), forced=True)
        yield from _fall(table, figure.id, figure.at)
        yield from suffer_hazards(table, figure.id, end)
