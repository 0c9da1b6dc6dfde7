"""The effects that move figures, bring them on, or change the ground and its props."""

from functools import partial
from itertools import product
from math import dist

from engine.board.cells import Cell, cells, disc, distance
from engine.board.terrain import Passage
from engine.frontier import events as ev
from engine.frontier import muster
from engine.frontier.definitions import effects
from engine.frontier.queries import blasts, pushes, space, strides
from engine.frontier.queries.conditions import fallen
from engine.frontier.rules import attacking, checks, deploying, harm, moving, scenery
from engine.frontier.rules.abilities import EFFECTS, Scope, subject
from engine.frontier.state import Battle, Figure, Grenade, Side
from engine.kernel.rules import Rule, Table

_PERIL_RANGE = 6


@EFFECTS.on_figure
def _revive(table: Table[Battle], effect: effects.Revive, scope: Scope, who: Figure) -> Rule[None]:
    if patient := min(fallen(table.state, who), key=partial(space.gap, who), default=None):
        yield from harm.heal(table, patient.id, effect.amount)
        yield from deploying.deploy_near(table, patient.id, who.area)


@EFFECTS.on_figure
def _push(table: Table[Battle], effect: effects.Push, scope: Scope, who: Figure) -> Rule[None]:
    other = table.state.figures.get(scope.me if effect.who == "target" else scope.target)
    pusher = table.state.figures.get(scope.credit) or other
    by, board = pusher.id if pusher else "", table.state.board
    length = pushes.boosted(table.state, pusher, who, effect.distance)
    perils = (board.passages[Passage.VOID] | strides.hazardous(board, 1)) & ~who.area
    if effect.into_peril and (near := perils & disc(who.at, _PERIL_RANGE)):
        peril = min(cells(near), key=partial(distance, who.at))
        length = min(abs(length), distance(who.at, peril))
        yield from moving.push(table, who.id, peril, -length, by)
    elif scope.at:
        # A pull ends on the cell. Whoever stands on it is pushed away from the one who aims.
        origin = _bearing(other, who) if other and who.at == scope.at else scope.at
        length = max(length, -distance(who.at, scope.at))
        yield from moving.push(table, who.id, origin, length, by)
    elif other:
        yield from moving.push(table, who.id, _bearing(other, who), length, by)


def _bearing(other: Figure, who: Figure) -> Cell:
    """The cell that is to `who.at` as the nearest part of `other` is to the nearest of `who`."""
    pairs = product(space.cells_of(other), space.cells_of(who))
    there, here = min(pairs, key=lambda pair: dist(*pair))
    return who.at.offset(there.x - here.x, there.y - here.y)


@EFFECTS.on_figure
def _scatter(
    table: Table[Battle], effect: effects.Scatter, scope: Scope, who: Figure
) -> Rule[None]:
    if who.side is not Side.PROP:
        yield from moving.scatter(table, who, effect.distance)


@EFFECTS.once
def _explode(table: Table[Battle], effect: effects.Explode, scope: Scope) -> Rule[None]:
    if who := subject(table.state, scope, effect):
        yield from attacking.explode(table, Grenade(scope.author, effect.weapon, who.at))


@EFFECTS.once
def _shell(table: Table[Battle], effect: effects.Shell, scope: Scope) -> Rule[None]:
    if who := subject(table.state, scope, effect):
        at = who.at
        if effect.scatter:
            hour = yield from checks.roll_d12("drift", scope.me)
            at = blasts.grenade_rest(table.state, at, hour, effect.scatter)
        yield ev.GrenadeLanded(attacking.primed(table.state, scope.me, effect.weapon, at))


@EFFECTS.once
def _lay(table: Table[Battle], effect: effects.Lay, scope: Scope) -> Rule[None]:
    if who := subject(table.state, scope, effect):
        yield from scenery.lay(table, who, effect.terrain or table.state.floor, effect.radius)


@EFFECTS.on_figure
def _activate(
    table: Table[Battle], effect: effects.Activate, scope: Scope, who: Figure
) -> Rule[None]:
    if who.side is Side.PROP and not who.activated:
        yield ev.PropActivated(who.id, scope.me)
        if effect.vanishes:
            yield ev.Removed(who.id)
            yield from scenery.replace(table, who.at, effect.becomes or table.state.floor)
        elif effect.becomes:
            yield ev.TerrainChanged((who.at,), effect.becomes)


@EFFECTS.on_figure
def _pick_up(table: Table[Battle], effect: effects.PickUp, scope: Scope, who: Figure) -> Rule[None]:
    yield from scenery.pick_up(table, who, scope.target)


@EFFECTS.once
def _recruit(table: Table[Battle], effect: effects.Recruit, scope: Scope) -> Rule[None]:
    if who := subject(table.state, scope, effect):
        owner = table.state.figures.get(scope.me, who)
        yield from deploying.deploy_company(
            table, effect.familiar, max(owner.sheet.seat, 0), who.area
        )


@EFFECTS.once
def _spawn(table: Table[Battle], effect: effects.Spawn, scope: Scope) -> Rule[None]:
    who = subject(table.state, scope, effect)
    if who is None or who.side is not Side.HOSTILE:
        return
    if sheet := muster.spawn_sheet(table.state, who, effect.name, effect.health):
        yield ev.Mustered(sheet)
        yield from deploying.deploy_near(table, sheet.id, who.area)


@EFFECTS.once
def _reinforce(table: Table[Battle], effect: effects.Reinforce, scope: Scope) -> Rule[None]:
    if not effect.beside:
        count = table.state.adventure.scaled(effect.count, len(table.state.seats))
        yield from deploying.reinforce(table, count, effect.zones)
    elif who := subject(table.state, scope, effect):
        yield from deploying.reinforce_near(table, effect.count, who.area)
