"""What powers and gear do. `scenario_effects` adds the effects that scenarios are made of."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from engine.board.cells import Area, Cell, area_of, bit, cells, disc, holds, nearest
from engine.board.lines import steps
from engine.board.paths import Leg
from engine.kernel.decisions import NOBODY, Seat
from engine.kernel.derived import fast_evolve
from engine.kernel.effects import EffectRules
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table
from engine.salvage import answers as say
from engine.salvage import events as ev
from engine.salvage.definitions import effects as fx
from engine.salvage.definitions.words import FIREARMS
from engine.salvage.queries import (
    abilities,
    activating,
    attacks,
    criteria,
    moves,
    sight,
    sites,
    stats,
)
from engine.salvage.rules import asking, harm, loot, moving, shooting, shoving
from engine.salvage.state import Battle, Figure, Held
from engine.skirmish.decisions import Decline
from engine.skirmish.events import Placed
from engine.skirmish.state import NOWHERE, FigureId

MOST_EFFECTS = 250
"""In one action. A pack's tables can lead to each other for ever, and are cut off here."""
MOST_VEILS = 60


class Scope(NamedTuple):
    """Who is doing it, and to what. `source` is the id of a power or some gear."""

    seat: Seat
    user: FigureId = ""
    target: FigureId = ""
    at: Cell = NOWHERE
    token: int | None = None
    source: str = ""
    power: bool = False
    option: str = ""
    as_move: bool = False
    """Whether it was done with a move action."""
    strength: int = 0
    aid: str = ""
    """The gear that gives the strength."""
    gifts: tuple[tuple[str, str], ...] = ()
    """The conditions for whatever is summoned, each with the gear that gives it."""
    failed_by: int = 0
    heading: tuple[int, int] = (0, 0)
    face: int = 0
    depth: int = 0


def _subjects(table: Table[Battle], effect: fx.Effect, scope: Scope) -> Iterator[Figure]:
    target = table.state.figures.get(scope.target)
    if target and target.on_board:
        yield target


EFFECTS = EffectRules(_subjects)


def perform(table: Table[Battle], effects: Sequence[fx.Effect], scope: Scope) -> Rule[None]:
    for effect in effects:
        battle = table.state
        user, target = battle.figures.get(scope.user), battle.figures.get(scope.target)
        table.depth += 1
        if table.depth > MOST_EFFECTS or scope.depth > 12:
            return
        marked = (effect.if_ or effect.unless) and not isinstance(effect, fx.Each)
        if marked and (
            not target or criteria.mismatch(battle, user, target, effect.if_, effect.unless)
        ):
            continue
        yield from EFFECTS.perform(table, effect, scope._replace(depth=scope.depth + 1))


def _user(table: Table[Battle], scope: Scope) -> Figure | None:
    user = table.state.figures.get(scope.user)
    return user if user and user.on_board else None


@EFFECTS.once
def resist(table: Table[Battle], effect: fx.Resist, scope: Scope) -> Rule[None]:
    battle, short = table.state, 1
    if target := battle.figures.get(scope.target):
        if not target.on_board:
            return
        user = _user(table, scope) if scope.power else None
        check = activating.resistance(battle, user, scope.source, target, effect)
        face = yield from asking.roll(table, target.id, effect.stat, check)
        short = stats.shortfall(check, face)
        for aid in activating.aids(battle, user, scope.source) if user and not short else ():
            harder = stats.shortfall(check, face - aid.tweak.resist) if face < stats.D20 else 0
            listed = Decline(), say.Device(aid.source, aid.number)
            if aid.limited and harder and not short:
                answer = yield from asking.choose(
                    table, scope.seat, "device", listed, [asking.SURE], scope.user
                )
                if answer != Decline():
                    yield ev.GearUsed(aid.holder, aid.source)
                    short = harder
        yield ev.Tested(target.id, check.purpose, not short)
    if short:
        yield from perform(table, effect.effects, scope._replace(failed_by=short))


@EFFECTS.on_figure
def bestow(table: Table[Battle], effect: fx.Bestow, scope: Scope, target: Figure) -> Rule[None]:
    name = scope.option if scope.option in effect.one_of else effect.one_of[0]
    condition, given = table.state.content.condition[name], [target.id]
    while len(given) <= effect.others and scope.user:
        rest = [each for each in table.state.friends(scope.seat) if each.id not in given]
        more = yield from asking.single_out(
            table, scope.seat, "another", rest, scope.user, about=name, optional=True
        )
        if more is None:
            break
        given.append(more)
    for figure in table.state.present:
        for had in figure.conditions:
            replaced = (
                had.id != name if figure.id in given else effect.sole and had.by == scope.user
            )
            if had.id in effect.one_of and replaced:
                yield from harm.lapse(table, figure.id, had.id)
    for each in given:
        yield ev.Bestowed(each, name, scope.source, scope.user, scope.strength)
        figure = table.state.figures[each]
        if "controlled" in condition.grants and figure.seat != scope.seat and not figure.rider:
            yield from harm.turn_coat(table, each, scope.seat)
        if sight.foes(table.state, table.state.figures[each]):
            yield from harm.expire(table, each, "combat")


@EFFECTS.on_figure
def heal(table: Table[Battle], effect: fx.Heal, scope: Scope, target: Figure) -> Rule[None]:
    treated = target.turn.treated
    if not (effect.once_a_turn and scope.source in treated):
        # Gear helps a figure once in a turn, whether by itself or through a power.
        amount = effect.amount + scope.strength * (scope.aid not in treated)
        yield from harm.heal(table, target.id, amount, scope.aid or scope.source)


@EFFECTS.on_figure
def cure(table: Table[Battle], effect: fx.Cure, scope: Scope, target: Figure) -> Rule[None]:
    if target.poisoned:
        yield ev.Recovered(target.id, "poison")
    if effect.fully and target.stunned:
        yield ev.Recovered(target.id, "stun")
    if effect.fully and target.wounded:
        yield ev.Recovered(target.id, "wound")


@EFFECTS.on_figure
def drain(table: Table[Battle], effect: fx.Drain, scope: Scope, target: Figure) -> Rule[None]:
    amount = effect.amount + scope.strength
    yield from harm.hurt(
        table, target.id, amount, scope.source or "hazard", scope.user, outside=False
    )
    if _user(table, scope):
        yield from harm.heal(table, scope.user, amount, scope.source)


@EFFECTS.once
def desert(table: Table[Battle], effect: fx.Desert, scope: Scope) -> Rule[None]:
    target = table.state.figures.get(scope.target)
    if target and target.rank == "soldier":
        yield from harm.turn_coat(table, target.id, NOBODY, for_good=True)


@EFFECTS.on_figure
def stun(table: Table[Battle], effect: fx.Stun, scope: Scope, target: Figure) -> Rule[None]:
    yield from harm.stun(table, target.id)


@EFFECTS.on_figure
def poison(table: Table[Battle], effect: fx.Poison, scope: Scope, target: Figure) -> Rule[None]:
    yield from harm.poison(table, target.id)


@EFFECTS.on_figure
def fell(table: Table[Battle], effect: fx.Fell, scope: Scope, target: Figure) -> Rule[None]:
    yield from harm.hurt(table, target.id, target.health, "hazard", scope.user, outside=False)


@EFFECTS.on_figure
def strike(table: Table[Battle], effect: fx.Strike, scope: Scope, target: Figure) -> Rule[None]:
    battle, user = table.state, _user(table, scope)
    held = Held(effect.weapon, battle.content.gear[effect.weapon])
    aim, mark = [Modifier("device", scope.strength)], target.id
    if effect.by_target:
        marks, user = abilities.marks_for(battle, target, held), target
        mark = (
            yield from asking.single_out(
                table, scope.seat, "target", marks, target.id, about=held.id
            )
        ) or ""
    if user and attacks.weapon_of(held).shape == "flame":
        yield from _flames(table, effect, scope, user, held)
    elif user and mark and mark != user.id:
        origin = abilities.firing_point(battle, user, battle.figures[mark], held)
        yield from shooting.fire(
            table, user.id, mark, held, partial(attacks.shot, held=held, aim=aim, origin=origin)
        )


def _flames(
    table: Table[Battle], effect: fx.Strike, scope: Scope, user: Figure, held: Held
) -> Rule[None]:
    """The templates may touch, but not overlap."""
    battle, reach, area = table.state, attacks.weapon_of(held).range, 0
    near = cells(disc(user.at, reach) & battle.board.ground & ~bit(user.at))
    templates = {cell: sites.flame(battle, user.at, cell, reach) for cell in near}
    for _ in range(effect.templates):
        aims = area_of(cell for cell, template in templates.items() if not template & area)
        at = yield from asking.point(
            table, scope.seat, "flame", aims, user.id, about=held.id, optional=bool(area)
        )
        area |= templates[at] if at else 0
    yield from shooting.burst(
        table, user.id, held, area, user.at, [Modifier("device", scope.strength)]
    )


@EFFECTS.on_figure
def lob(table: Table[Battle], effect: fx.Lob, scope: Scope, target: Figure) -> Rule[None]:
    armed = {each.id: (each, held) for each, held in abilities.throwers(table.state, target)}
    among = [each for each, _ in armed.values()]
    if name := (yield from asking.single_out(table, scope.seat, "thrower", among, target.id)):
        thrower, held = armed[name]
        area, smoke = disc(thrower.at, attacks.weapon_of(held).range), scope.option == "smoke"
        subject = "smoke" if smoke else "grenade"
        at = yield from asking.point(
            table, scope.seat, subject, area & table.state.board.ground, name, about=held.id
        )
        if at:
            yield ev.Lobbed(name, held.id, at, smoke)
            yield from shooting.go_off(table, name, held, at, smoke)


@EFFECTS.on_figure
def carry(table: Table[Battle], effect: fx.Carry, scope: Scope, target: Figure) -> Rule[None]:
    number, name = effect.unless_fumbled, target.id
    if number and (yield from asking.tested(table, name, "shoot", number, "grapple")):
        return
    # A move action that this takes has been spent already.
    mover = fast_evolve(target, turn=target.turn._replace(moves=target.turn.moves - scope.as_move))
    area = abilities.destinations(table.state, _user(table, scope), mover, effect)
    at = yield from asking.point(
        table, scope.seat, "carry", area, scope.user, about=name, optional=True
    )
    if at and name == scope.user and not scope.power and effect.way != "ground":
        # Its own gear takes it there, so the enemy can answer that like any move.
        yield from moving.walk(table, name, [Leg(at, 0, "step")], "jump", {})
    elif at:
        path = steps(target.at, at) if effect.way == "ground" else [at]
        by = "" if name == scope.user else scope.user
        yield from shoving.shove(table, name, path, "carry", by, effect.way == "ground")


@EFFECTS.on_figure
def hasten(table: Table[Battle], effect: fx.Hasten, scope: Scope, target: Figure) -> Rule[None]:
    if target.active and not target.turn.dazed and target.turn.actions < 5:
        yield ev.ActionsChanged(target.id, target.turn.actions + 1)


@EFFECTS.on_figure
def rally(table: Table[Battle], effect: fx.Rally, scope: Scope, target: Figure) -> Rule[None]:
    yield ev.Rallied(target.id)


@EFFECTS.on_figure
def exhaust(table: Table[Battle], effect: fx.Exhaust, scope: Scope, target: Figure) -> Rule[None]:
    if not target.turn.over:
        yield ev.Finished(target.id)


@EFFECTS.once
def cancel(table: Table[Battle], effect: fx.Cancel, scope: Scope) -> Rule[None]:
    if scope.at == NOWHERE or not (powers := abilities.ongoing(table.state, scope.at)):
        return
    power = yield from asking.one_of(table, scope.seat, "cancel", powers, scope.user)
    figure = table.state.figure_at(scope.at)
    for each in figure.conditions if figure else ():
        if figure and each.source == power:
            yield from harm.lapse(table, figure.id, each.id)
    for number, veil in enumerate(table.state.veils):
        if veil.power == power and holds(veil.area, scope.at):
            yield ev.VeilLifted(number, veil.name)
            break


@EFFECTS.on_figure
def disarm(table: Table[Battle], effect: fx.Disarm, scope: Scope, target: Figure) -> Rule[None]:
    if names := list(dict(abilities.breakable(target))):
        name = yield from asking.one_of(table, scope.seat, "disarm", names, scope.user, target.id)
        yield ev.GearLost(target.id, name)


@EFFECTS.on_figure
def jam(table: Table[Battle], effect: fx.Jam, scope: Scope, target: Figure) -> Rule[None]:
    for name, gear in target.kit:
        if gear.type in FIREARMS and not attacks.is_jammed(table.state.figures[target.id], name):
            yield ev.Jammed(target.id, name)


def _beside(battle: Battle, figure: Figure) -> Cell | None:
    return nearest(sites.free(battle) & ~sites.hazards(battle), figure.at)


@EFFECTS.on_figure
def summon(table: Table[Battle], effect: fx.Summon, scope: Scope, target: Figure) -> Rule[None]:
    name, at = abilities.newcomer(table.state, target.seat), _beside(table.state, target)
    if name and at:
        yield ev.Arrived(name, effect.creature, at, master=target.id)
        for condition, gear in scope.gifts:
            yield ev.Bestowed(name, condition, gear)
        yield from shoving.settle(table, name)


@EFFECTS.on_figure
def revive(table: Table[Battle], effect: fx.Revive, scope: Scope, target: Figure) -> Rule[None]:
    names, at = (
        [each.id for each in abilities.fallen(table.state, target)],
        _beside(table.state, target),
    )
    if names and at:
        name = yield from asking.one_of(table, scope.seat, "revive", names, target.id)
        yield Placed(name, at)
        yield ev.Healed(name, 1, scope.source)
        yield from shoving.settle(table, name)


@EFFECTS.once
def unlock(table: Table[Battle], effect: fx.Unlock, scope: Scope) -> Rule[None]:
    if scope.token is not None and table.state.loot[scope.token].lock and _user(table, scope):
        yield from loot.unlock(table, scope.user, scope.token)


@EFFECTS.once
def drop(table: Table[Battle], effect: fx.Drop, scope: Scope) -> Rule[None]:
    number = table.state.carried.get(scope.target, scope.token)
    if scope.target:
        yield from harm.drop(table, scope.target)
    token = None if number is None else table.state.loose.get(number)
    if number is not None and token and effect.thrown and not token.lock:
        area = disc(token.at, effect.thrown) & loot_ground(table.state)
        at = yield from asking.point(
            table, scope.seat, "throw_loot", area, scope.user, optional=True
        )
        if at:
            yield ev.LootMoved(number, at)


def loot_ground(battle: Battle) -> Area:
    """Where a token can lie, and be got at without harm."""
    return battle.board.ground & ~sites.hazards(battle) & ~moves.water(battle.board, True)


@EFFECTS.on_figure
def hand(table: Table[Battle], effect: fx.Hand, scope: Scope, target: Figure) -> Rule[None]:
    user, number = _user(table, scope), table.state.carried.get(target.id)
    if user and number is not None:
        takers = abilities.receivers(table.state, user, target, effect.distance)
        if name := (yield from asking.single_out(table, scope.seat, "receiver", takers, user.id)):
            yield ev.PickedUp(name, number)


@EFFECTS.once
def tamper(table: Table[Battle], effect: fx.Tamper, scope: Scope) -> Rule[None]:
    if scope.token is not None:
        token = table.state.loot[scope.token]
        lock = token.lock and (effect.lock or token.lock)
        yield ev.Tampered(scope.token, lock, token.weightless or effect.weightless)


@EFFECTS.once
def screen(table: Table[Battle], effect: fx.Screen, scope: Scope) -> Rule[None]:
    battle = table.state
    if scope.at == NOWHERE or len(battle.veils) >= MOST_VEILS:
        return
    if effect.radius:
        area = sites.circle(scope.at, 2 * effect.radius) & battle.board.all
    else:
        area = sites.wall(battle, scope.at, scope.option)
    if effect.solid:
        area &= ~battle.occupied & ~area_of(each.at for each in battle.loose.values())
    if area and not any(each[:2] == (effect.name, area) for each in battle.veils):
        first_roll, power = battle.round + (not effect.at_once), scope.source * scope.power
        yield ev.VeilRaised(
            effect.name, tuple(cells(area)), effect.solid, effect.clears, first_roll, power
        )
