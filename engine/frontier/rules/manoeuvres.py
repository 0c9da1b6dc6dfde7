"""The Hostile Actions: Attack, Approach, Blitz, Retreat and Emerge. Wards use them too."""

from collections.abc import Callable, Sequence

from engine.board.cells import Area, Cell, Zone, cells, corners_touching, disc, holds
from engine.board.paths import Route, allowance
from engine.frontier import events as ev
from engine.frontier.definitions import effects
from engine.frontier.queries import advances, attacks, space, strides
from engine.frontier.queries.intent import favourites, priority_of
from engine.frontier.queries.reach import room_for, speed
from engine.frontier.rules import attacking, overwatch
from engine.frontier.rules.abilities import EFFECTS, Scope
from engine.frontier.rules.moving import Progress, arrive, walk
from engine.frontier.state import Battle, Figure, FigureId, Side
from engine.kernel.rules import Rule, Table, pick

Planner = Callable[[Battle, Figure, Figure | Area, int], Route]


def choose_target(
    table: Table[Battle], scope: Scope, me: FigureId, priority: Sequence[effects.Priority] = ()
) -> Rule[Figure | None]:
    """The scope's target while it lasts, else a new one. A temporary priority is not kept."""
    battle = table.state
    current = battle.figures.get(scope.target)
    if not priority and current and current.on_board and current.id != me:
        return current
    figure = battle.figures[me]
    seen = [battle.figures[each] for each in scope.seen if battle.figures[each].on_board]
    if not (found := favourites(battle, figure, priority or priority_of(battle, figure), seen)):
        return None
    target = yield from pick(found, "target", me)
    if not priority:
        scope.target = target.id
    return target


@EFFECTS.on_figure
def _attack(table: Table[Battle], effect: effects.Attack, scope: Scope, me: Figure) -> Rule[None]:
    battle = table.state
    if me.stunned or (weapon := me.weapons.get(effect.with_)) is None:
        return
    if attacks.weapon_refusal(me, effect.with_):
        # A Hostile has no Interact, so the attack that finds its weapon empty reloads it.
        if me.side is Side.HOSTILE and me.fired.get(effect.with_):
            yield ev.Reloaded(me.id, effect.with_)
        return

    def is_open(target: Figure) -> bool:
        return attacks.is_target(battle, me, target) and not attacks.target_refusal(
            battle, me, weapon, target
        )

    target = battle.figures.get(scope.target)
    if target is None or not is_open(target):
        seen = list(filter(is_open, (battle.figures[each] for each in scope.seen)))
        choices = seen or list(filter(is_open, battle.enemies_of(me)))
        if not seen and "nearest_objective" in priority_of(battle, me):
            choices += filter(is_open, favourites(battle, me, ["nearest_objective"]))
        if not choices:
            return
        target = yield from pick(_preferred(battle, me, choices), "target", me.id)
        scope.target = target.id
    yield from attacking.attack(table, me.id, effect.with_, target.id)


def _preferred(battle: Battle, me: Figure, choices: list[Figure]) -> list[Figure]:
    """The choices that come first in the priority, passing over entries that fit none."""
    allowed = {choice.id: choice for choice in choices}
    for entry in priority_of(battle, me):
        found = favourites(battle, me, [entry], list(allowed.values()))
        if best := [figure for figure in found if figure.id in allowed]:
            return best
    return choices


@EFFECTS.on_figure
def _approach(
    table: Table[Battle], effect: effects.Approach, scope: Scope, me: Figure
) -> Rule[None]:
    def plan(battle: Battle, mover: Figure, target: Figure | Area, budget: int) -> Route:
        if space.is_brawling(battle, mover):
            return ()
        return advances.approach(battle, mover, target, effect.within, budget)

    yield from _advance(table, scope, me, plan, effect.priority, effect.zone)


@EFFECTS.on_figure
def _blitz(table: Table[Battle], effect: effects.Blitz, scope: Scope, me: Figure) -> Rule[None]:
    yield from _advance(table, scope, me, advances.blitz, effect.priority, effect.zone)


@EFFECTS.on_figure
def _retreat(table: Table[Battle], effect: effects.Retreat, scope: Scope, me: Figure) -> Rule[None]:
    def plan(battle: Battle, mover: Figure, target: Figure | Area, budget: int) -> Route:
        return advances.retreat(battle, mover, target, budget) if isinstance(target, Figure) else ()

    yield from _advance(table, scope, me, plan, ())


@EFFECTS.on_figure
def _emerge(table: Table[Battle], effect: effects.Emerge, scope: Scope, me: Figure) -> Rule[None]:
    if me.stunned or me.side is Side.PROP:
        return
    if (target := (yield from choose_target(table, scope, me.id, effect.priority))) is None:
        return
    battle, size = table.state, me.sheet.size
    room = room_for(battle, me) & ~strides.hazardous(battle.board, size)
    spots = room & corners_touching(space.around(battle, target), size)
    if effect.at:
        clear = room & ~corners_touching(space.danger_area(battle, me), size)
        spots = clear & disc(target.at, effect.at) & ~disc(target.at, effect.at - 1)
    if spots:
        yield ev.Moved(me.id, ((yield from pick(list(cells(spots)), "deployment", me.id)),))
        yield from arrive(table, me.id)


def _rest_of(route: Route, spent: int) -> Route:
    return tuple(leg._replace(spent=leg.spent - spent) for leg in route if leg.spent > spent)


def _advance(
    table: Table[Battle],
    scope: Scope,
    me: Figure,
    plan: Planner,
    priority: Sequence[effects.Priority],
    zone: Zone | None = None,
) -> Rule[None]:
    if me.stunned or me.side is Side.PROP:
        return
    yield from _travel(table, scope, me, plan, priority, zone)
    if table.state.figures[me.id].at != me.at:
        yield from arrive(table, me.id)
    battle, mover = table.state, table.state.figures[me.id]
    leaving = mover.is_loner and not zone and _seeks_edge(battle, mover, priority)
    if leaving and mover.standing and mover.area & battle.board.edge:
        yield ev.Fled(me.id)


def _seeks_edge(battle: Battle, me: Figure, priority: Sequence[effects.Priority]) -> bool:
    """Whether the priority comes to the edge before it finds anyone."""
    priority = priority or priority_of(battle, me)
    return "nearest_edge" in priority and not favourites(battle, me, priority)


def _travel(
    table: Table[Battle],
    scope: Scope,
    me: Figure,
    plan: Planner,
    priority: Sequence[effects.Priority],
    zone: Zone | None,
) -> Rule[None]:
    """One move, planned afresh with what is left of it whenever Overwatch changes things."""
    budget = allowance(speed(table.state, me))
    locked_with = {opponent.id for opponent in space.opponents(table.state, me)}
    target = None if zone else (yield from choose_target(table, scope, me.id, priority))
    place = zone.area if zone else 0
    if not zone and "nearest_edge" in (priority or priority_of(table.state, me)):
        place = table.state.board.edge
    progress = Progress()
    route: Route = ()

    def is_watched(cell: Cell) -> bool:
        if not overwatch.watchers(table.state, me, cell):
            return False
        # To pause beside a Pioneer that it is only passing would start a Brawl.
        others = (foe for foe in table.state.enemies_of(me) if foe.id not in locked_with)
        passing = corners_touching(space.beside_any(table.state, others), me.sheet.size)
        return not holds(passing, cell)

    while target or place:
        mover, spent = table.state.figures[me.id], progress.spent
        if not (route := route or plan(table.state, mover, target or place, budget - spent)):
            return
        watched = scope.watched and any(pioneer.overwatch for pioneer in table.state.pioneers)
        progress = yield from walk(table, me.id, route, progress, is_watched if watched else None)
        paused = table.state
        if watched:
            yield from overwatch.window(table, me.id)
        mover = table.state.figures[me.id]
        if any(foe.id not in locked_with for foe in space.opponents(table.state, mover)):
            scope.cut_short = True
            return
        if progress.halted or not mover.standing or mover.at == route[-1].cell:
            return
        undisturbed = table.state.figures == paused.figures
        route = _rest_of(route, progress.spent - spent) if undisturbed else ()
        if target and not (target := table.state.figures[target.id]).on_board:
            target = yield from choose_target(table, scope, me.id, priority)
