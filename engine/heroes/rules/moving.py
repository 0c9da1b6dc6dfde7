"""Moves, swims and jumps, and being thrown about (Moving, Jumping, Swimming)."""

from collections.abc import Iterable, Sequence

from engine.board.cells import Cell, distance, holds, nearest
from engine.board.terrain import TALL
from engine.heroes import events as ev
from engine.heroes.queries import checks, fights, ground, moves, vaults, watches
from engine.heroes.queries.checks import D10, NATURAL_BEST
from engine.heroes.queries.moves import Route
from engine.heroes.rules import asking, fighting, goals, harm, shooting, triggers
from engine.heroes.state import Battle, Figure
from engine.kernel.derived import fast_evolve
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table
from engine.skirmish.events import Moved, Placed
from engine.skirmish.odds import Check
from engine.skirmish.state import FigureId

JUMP = Check("jump", D10, (Modifier("needs", 2),), 2)


def travel(table: Table[Battle], figure: FigureId, route: Route, swims: bool = True) -> Rule[bool]:
    """Whether it got there on its feet. Anything may happen at a cell where it could stop."""
    yield from harm.mark(table, figure, "shielding", on=False)
    yield from harm.mark(table, figure, "buried", route.how == "burrow")
    yield from harm.mark(table, figure, "creeping", route.how == "creep")
    start, walked = table.state.figures[figure], 0
    together = moves.is_helped(table.state, start)
    on_foot, strokes = route.how in ("move", "creep"), 0
    for count, cell in enumerate(route.path, start=1):
        battle, last = table.state, count == len(route.path)
        there, terrain = fast_evolve(battle.figures[figure], at=cell), battle.board.terrain(cell)
        if terrain.opened and not terrain.lock and (on_foot or last):
            yield ev.TerrainChanged((cell,), terrain.opened, "open")
        if battle.figure_at(cell) or not holds(battle.board.ground, cell):
            continue
        wet = swims and on_foot and holds(moves.deep_water(battle, there), cell)
        room = moves.guarded_room(battle, start.at, cell) if on_foot or last else None
        if not (last or wet or room or _is_watched(table.state, there)):
            continue
        yield Moved(figure, tuple(route.path[walked:count]), route.how)
        walked = count
        yield from spot_creepers(table)
        if wet:
            swims, strokes = False, (yield from _swim(table, figure))
        if room and table.state.figures[figure].on_board:
            yield from shooting.local_shot(table, figure, room)
        yield from shooting.overwatch(table, figure)
        if is_stopped(start, table.state.figures[figure], cell):
            break
    arrived = not is_stopped(start, table.state.figures[figure], route.path[-1])
    if together:
        yield from _follow(table, figure)
    yield from _after_moving(table, figure, route, walked)
    if arrived and strokes and not fights.is_engaged(table.state, table.state.figures[figure]):
        yield from dash(table, figure, "swim", strokes, swims=False)
        return False
    return arrived and not is_stopped(start, table.state.figures[figure], route.path[-1])


def is_stopped(before: Figure, now: Figure, at: Cell) -> bool:
    """Whether something has befallen it that ends what it was doing."""
    return now.at != at or now.wounds > before.wounds or now.helpless or now.seat != before.seat


def _is_watched(battle: Battle, mover: Figure) -> bool:
    return any(
        watches.watch_chance(battle, battle.figures[each], mover) for each in battle.watchers
    )


def _swim(table: Table[Battle], figure: FigureId) -> Rule[int]:
    """Gives the cells of a further, free move."""
    who = table.state.figures[figure]
    check = checks.task(who, "swim", checks.EASY, max(0, min(who.kit.total("armour"), 3)))
    face = yield from asking.attempt(table, figure, check, "task")
    if face == 1:
        yield from harm.remove(table, figure, "drowned")
    elif not checks.passes(check, face):
        yield from harm.wound(table, figure)
    return moves.WALK if face >= NATURAL_BEST else 0


def _after_moving(table: Table[Battle], figure: FigureId, route: Route, walked: int) -> Rule[None]:
    if not table.state.figures[figure].on_board:
        return
    yield from _tow(table, figure, route.cells * walked // len(route.path))
    yield from goals.deliver(table, figure)
    if route.how in ("fly", "phase"):
        yield from triggers.fire(table, figure, "flew" if route.how == "fly" else "phased")


def _tow(table: Table[Battle], figure: FigureId, cells: int) -> Rule[None]:
    for token in table.state.carried_by(figure):
        if (prop := table.state.prop(token)) and prop.pace:
            yield ev.Towed(token.id, cells)


def _follow(table: Table[Battle], figure: FigureId) -> Rule[None]:
    """A figure's helper keeps up with it."""
    battle = table.state
    who = battle.figures[figure]
    mate = moves.helper(battle, who)
    if not (mate and mate.stands_guard) or moves.is_beside(battle, who, mate):
        return
    free = ground.touching(battle.board, who.at) & battle.board.ground & ~battle.occupied
    free = free & ~moves.contact(battle, mate) & ~moves.deep_water(battle, mate) or free
    if not fights.is_engaged(battle, mate) and (cell := nearest(free, mate.at)):
        yield Moved(mate.id, (cell,), "follow")


def spot_creepers(table: Table[Battle]) -> Rule[None]:
    """However an enemy has come to be near."""
    battle = table.state
    for each in battle.present:
        if "creeping" in each.marks and not moves.can_creep(battle, each):
            yield ev.Marked(each.id, "creeping", on=False)


def move(
    table: Table[Battle], figure: FigureId, route: Route, cells: int, swims: bool = True
) -> Rule[None]:
    """A move of up to so many cells, and whatever it runs into."""
    if not (yield from travel(table, figure, route, swims)):
        return
    battle, left = table.state, cells - route.cells
    who, pads = battle.figures[figure], moves.pads(battle)
    if fights.is_engaged(battle, who):
        yield from engage(table, figure, left)
    elif holds(pads, who.at) and pads.bit_count() == 2:
        other = next(z.centre for z in battle.scenario.pads if z.centre != who.at)
        yield from appear(table, figure, other)
        if (mate := moves.helper(battle, who)) and moves.is_beside(battle, who, mate):
            yield from appear(table, mate.id, other)
        yield from goals.deliver(table, figure)
        if fights.is_engaged(table.state, table.state.figures[figure]):
            yield from engage(table, figure, left)
        elif left > 0:
            yield from dash(table, figure, "pad", left)


def engage(table: Table[Battle], figure: FigureId, spare: int = 0) -> Rule[None]:
    """Whoever ends a move in contact fights, free."""
    who = table.state.figures[figure]
    if (
        who.on_board
        and not who.prone
        and moves.may_engage(who)
        and fights.is_engaged(table.state, who)
    ):
        yield from fighting.fight(table, figure, fights.foes(table.state, who)[0].id, spare)


def dares(table: Table[Battle], figure: FigureId, goal: Cell) -> Rule[bool]:
    """Whether it has the nerve for the Close Combat, if any, that a move would end in."""
    battle = table.state
    there = fast_evolve(battle.figures[figure], at=goal)
    if not fights.is_engaged(battle, there):
        return True
    return (yield from fighting.nerve(table, figure, fights.foes(battle, there)[0].id))


def dash(
    table: Table[Battle], figure: FigureId, purpose: str, cells: int, swims: bool = True
) -> Rule[None]:
    """A free move, which its player may decline. It can end in a charge only in its own go."""
    battle = table.state
    who = battle.figures[figure]
    ways = moves.Ways(battle, who, cells, battle.active == figure and moves.may_engage(who))
    goal = yield from asking.point(table, figure, purpose, ways.area)
    if goal and (yield from dares(table, figure, goal)):
        yield from move(table, figure, ways.route(goal), cells, swims)


def jump(table: Table[Battle], figure: FigureId, goal: Cell, leap: vaults.Leap) -> Rule[None]:
    if leap.run_up and not (yield from travel(table, figure, Route(leap.run_up, len(leap.run_up)))):
        return
    battle = table.state
    board, edge = battle.board, battle.figures[figure].at
    if (yield from asking.attempt(table, figure, JUMP, "other")) > 1:
        if battle.figure_at(goal) is None:
            yield from move(table, figure, Route([goal], distance(edge, goal), "jump"), 0)
        return
    # It comes down short: in the gap, if there is ground there to land on.
    short = edge.offset(*((b > a) - (b < a) for a, b in zip(edge, goal, strict=True)))
    if holds(board.ground & ~battle.occupied, short):
        yield Moved(figure, (short,), "fall")
    yield from harm.fall(table, figure, max(0, board.elevation(edge) - board.elevation(short)))


def appear(table: Table[Battle], figure: FigureId, cell: Cell) -> Rule[None]:
    """Set it down on a cell, or else on the nearest that is free."""
    battle = table.state
    free = battle.board.ground & ~battle.occupied & ~ground.having(battle.board, "opened")
    if battle.figures[figure].at != cell and (spot := nearest(free, cell)):
        yield Placed(figure, spot)
        yield from spot_creepers(table)


def shove(table: Table[Battle], figure: FigureId, walk: Iterable[Cell], how: str) -> Rule[None]:
    """A forced move stops at edges, walls and figures. It starts no fight and draws no fire."""
    battle = table.state
    board, at = battle.board, battle.figures[figure].at
    path = thrown_along(battle, battle.figures[figure], walk)
    if path:
        yield from harm.mark(table, figure, "shielding", on=False)
        yield Moved(figure, tuple(path), how)
        yield from spot_creepers(table)
        drop = board.elevation([at, *path][-2]) - board.elevation(path[-1])
        if drop >= TALL:
            yield from harm.fall(table, figure, drop)


def thrown_along(battle: Battle, figure: Figure, walk: Iterable[Cell]) -> Sequence[Cell]:
    board, path = battle.board, [figure.at]
    free = board.ground & ~battle.occupied & ~ground.having(board, "opened")
    for cell in () if figure.kit.role.fixed else walk:
        if not holds(free, cell) or board.elevation(cell) - board.elevation(path[-1]) > 1:
            break
        falls = board.elevation(path[-1]) - board.elevation(cell) >= TALL
        if not (falls or holds(ground.touching(board, path[-1]), cell)):
            break
        path.append(cell)
        if falls:
            break
    return path[1:]


def take_cover(table: Table[Battle], figure: FigureId, origin: Cell, cells: int) -> Rule[None]:
    who = table.state.figures[figure]
    if not (who.on_board and (path := moves.run_for_cover(table.state, who, origin, cells))):
        return
    leads = moves.team_leader(table.state, who)
    together = moves.is_helped(table.state, leads)
    yield Moved(leads.id, tuple(path), "take_cover")
    yield from _tow(table, leads.id, max(len(path), distance(leads.at, path[-1])))
    if together:
        yield from _follow(table, leads.id)
