"""What each effect of the vocabulary does, apart from the Hostile Actions in `manoeuvres`."""

from functools import partial

from attrs import evolve

from engine.board.cells import cells, disc, distance
from engine.board.terrain import Passage
from engine.frontier import events as ev
from engine.frontier import muster
from engine.frontier.decisions.repertoire import Purse
from engine.frontier.definitions import effects
from engine.frontier.queries import blasts, space, strides
from engine.frontier.queries.conditions import fallen, gather, hold
from engine.frontier.queries.stats import D12, check
from engine.frontier.rules import actions, attacking, checks, deploying, harm, moving, scenery
from engine.frontier.rules.abilities import Scope, perform, performs, performs_anyway, subject
from engine.frontier.state import Battle, Boon, Figure, Grenade, Side, posse_side
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table, pick

_PERIL_RANGE = 6


@performs
def _wound(table: Table[Battle], scope: Scope, who: Figure, effect: effects.Wound) -> Rule[None]:
    by = scope.me if scope.me != who.id else ""
    yield from harm.wound(table, who.id, effect.amount, scope.cause, by)


@performs
def _heal(table: Table[Battle], scope: Scope, who: Figure, effect: effects.Heal) -> Rule[None]:
    yield from harm.heal(table, who.id, effect.amount)


@performs
def _stun(table: Table[Battle], scope: Scope, who: Figure, effect: effects.Stun) -> Rule[None]:
    yield from harm.stun(table, who.id)


@performs
def _gain_moxie(
    table: Table[Battle], scope: Scope, who: Figure, effect: effects.GainMoxie
) -> Rule[None]:
    yield from harm.earn_moxie(table, who.id, effect.amount, scope.cause)


@performs
def _lose_moxie(
    table: Table[Battle], scope: Scope, who: Figure, effect: effects.LoseMoxie
) -> Rule[None]:
    if amount := min(effect.amount, who.moxie):
        yield ev.MoxieChanged(who.id, -amount, scope.cause)


@performs
def _recover(
    table: Table[Battle], scope: Scope, who: Figure, effect: effects.Recover
) -> Rule[None]:
    if who.stunned:
        yield ev.Recovered(who.id)


@performs
def _revive(table: Table[Battle], scope: Scope, who: Figure, effect: effects.Revive) -> Rule[None]:
    if patient := min(fallen(table.state, who), key=partial(space.gap, who), default=None):
        yield from harm.heal(table, patient.id, effect.amount)
        yield from deploying.deploy_near(table, patient.id, who.area)


@performs
def _change_frak(
    table: Table[Battle], scope: Scope, who: Figure, effect: effects.ChangeFrak
) -> Rule[None]:
    if who.side is Side.PIONEER and (by := max(effect.by, -table.state.frak[who.sheet.seat])):
        yield ev.FrakChanged(who.sheet.seat, by)


@performs
def _shift_initiative(
    table: Table[Battle], scope: Scope, who: Figure, effect: effects.ShiftInitiative
) -> Rule[None]:
    battle = table.state
    side = posse_side(who.sheet.seat) if who.side is Side.PIONEER else who.sheet.entry
    if side in battle.initiative and side not in battle.had_turn:
        yield ev.InitiativeTaken(side, max(1, min(D12, battle.initiative[side] + effect.by)))


@performs
def _gain_overwatch(
    table: Table[Battle], scope: Scope, who: Figure, effect: effects.GainOverwatch
) -> Rule[None]:
    if who.side is Side.PIONEER and who.standing and not who.is_ward:
        yield ev.OverwatchSet(who.id)


@performs
def _change_special(
    table: Table[Battle], scope: Scope, who: Figure, effect: effects.ChangeSpecial
) -> Rule[None]:
    if by := max(effect.by, -who.special):
        yield ev.SpecialChanged(who.id, by)


@performs
def _boost(table: Table[Battle], scope: Scope, who: Figure, effect: effects.Boost) -> Rule[None]:
    yield ev.BoonGained(who.id, Boon(scope.cause, effect.stat, effect.by, effect.lasts))


@performs
def _grant(table: Table[Battle], scope: Scope, who: Figure, effect: effects.Grant) -> Rule[None]:
    yield ev.BoonGained(who.id, Boon(scope.cause, effect.trait, 1, effect.lasts))


@performs_anyway
def _reroll_misses(table: Table[Battle], scope: Scope, effect: effects.RerollMisses) -> Rule[None]:
    """The strike holds the dice, so it does the rerolling when it sees this effect."""
    yield from ()


@performs
def _take_move(
    table: Table[Battle], scope: Scope, who: Figure, effect: effects.TakeMove
) -> Rule[None]:
    if who.side is Side.PIONEER and not who.is_ward:
        yield from actions.extra_activation(table, who.id, "granted", Purse(0, free_move=True))


@performs
def _take_action(
    table: Table[Battle], scope: Scope, who: Figure, effect: effects.TakeAction
) -> Rule[None]:
    if who.side is Side.PIONEER and not who.is_ward:
        yield from actions.extra_activation(table, who.id, "granted", Purse(1))


@performs
def _push(table: Table[Battle], scope: Scope, who: Figure, effect: effects.Push) -> Rule[None]:
    other = table.state.figures.get(scope.me if effect.who == "target" else scope.target)
    if who.side is Side.PROP:
        return
    board = table.state.board
    perils = (board.passages[Passage.VOID] | strides.hazardous(board, 1)) & ~who.area
    if effect.into_peril and (near := perils & disc(who.at, _PERIL_RANGE)):
        peril = min(cells(near), key=partial(distance, who.at))
        length = min(abs(effect.distance), distance(who.at, peril))
        yield from moving.push(table, who.id, peril, -length, other.id if other else "")
    elif other:
        yield from moving.push(table, who.id, other.at, effect.distance, other.id)


@performs
def _scatter(
    table: Table[Battle], scope: Scope, who: Figure, effect: effects.Scatter
) -> Rule[None]:
    if who.side is not Side.PROP:
        yield from moving.scatter(table, who, effect.distance)


@performs_anyway
def _explode(table: Table[Battle], scope: Scope, effect: effects.Explode) -> Rule[None]:
    if who := subject(table.state, scope, effect):
        yield from attacking.explode(table, Grenade(scope.me, effect.weapon, who.at))


@performs_anyway
def _shell(table: Table[Battle], scope: Scope, effect: effects.Shell) -> Rule[None]:
    if who := subject(table.state, scope, effect):
        at = who.at
        if effect.scatter:
            hour = yield from checks.roll_d12("drift", scope.me)
            at = blasts.grenade_rest(table.state, at, hour, effect.scatter)
        yield ev.GrenadeLanded(attacking.primed(table.state, scope.me, effect.weapon, at))


@performs_anyway
def _lay(table: Table[Battle], scope: Scope, effect: effects.Lay) -> Rule[None]:
    if who := subject(table.state, scope, effect):
        yield from scenery.lay(table, who, effect.terrain or table.state.floor, effect.radius)


@performs_anyway
def _if(table: Table[Battle], scope: Scope, effect: effects.If) -> Rule[None]:
    figures = table.state.figures
    holds = hold(table.state, effect.if_, figures.get(scope.me), figures.get(scope.target))
    yield from perform(table, scope, effect.then if holds else effect.else_)


@performs_anyway
def _chance(table: Table[Battle], scope: Scope, effect: effects.Chance) -> Rule[None]:
    if (yield from checks.roll_d12("chance", scope.me)) <= effect.at_most:
        yield from perform(table, scope, effect.effects)


@performs
def _check(table: Table[Battle], scope: Scope, who: Figure, effect: effects.Check) -> Rule[None]:
    moxie, scope.moxie = (scope.moxie if who.id == scope.me else None), None
    test = check(table.state, who, effect.skill, Modifier(scope.cause, effect.modifier))
    passed = yield from checks.passes(table, who.id, test, effect.skill, moxie)
    yield from perform(table, scope, effect.passed if passed else effect.failed)


@performs
def _activate(
    table: Table[Battle], scope: Scope, who: Figure, effect: effects.Activate
) -> Rule[None]:
    if who.side is Side.PROP and not who.activated:
        yield ev.PropActivated(who.id, scope.me)
        if effect.vanishes:
            yield ev.Removed(who.id)
        if effect.becomes or effect.vanishes:
            yield ev.TerrainChanged((who.at,), effect.becomes or table.state.floor)


@performs
def _take(table: Table[Battle], scope: Scope, who: Figure, effect: effects.Take) -> Rule[None]:
    yield from scenery.pick_up(table, who, scope.target)


@performs_anyway
def _recruit(table: Table[Battle], scope: Scope, effect: effects.Recruit) -> Rule[None]:
    if who := subject(table.state, scope, effect):
        owner = table.state.figures.get(scope.me, who)
        yield from deploying.deploy_company(
            table, effect.familiar, max(owner.sheet.seat, 0), who.area
        )


@performs_anyway
def _spawn(table: Table[Battle], scope: Scope, effect: effects.Spawn) -> Rule[None]:
    who = subject(table.state, scope, effect)
    if who is None or who.side is not Side.HOSTILE:
        return
    if sheet := muster.spawn_sheet(table.state, who, effect.name, effect.health):
        yield ev.Mustered(sheet)
        yield from deploying.deploy_near(table, sheet.id, who.area)


@performs_anyway
def _for_each(table: Table[Battle], scope: Scope, effect: effects.ForEach) -> Rule[None]:
    centre = subject(table.state, scope, effect)
    found = gather(table.state, centre, effect.side, effect.within, effect.that, effect.in_sight)
    if 0 < effect.pick < len(found):
        left, found = list(found), []
        for _ in range(effect.pick):
            found.append((yield from pick(left, "target", scope.me)))
            left.remove(found[-1])
    for figure in found:
        yield from perform(table, evolve(scope, target=figure.id), effect.effects)


@performs_anyway
def _reinforce(table: Table[Battle], scope: Scope, effect: effects.Reinforce) -> Rule[None]:
    if not effect.beside:
        yield from deploying.reinforce(table, effect.count * len(table.state.seats), effect.zones)
    elif who := subject(table.state, scope, effect):
        for hostile in table.state.hideout[: effect.count]:
            yield from deploying.deploy_near(table, hostile, who.area)


@performs_anyway
def _fail(table: Table[Battle], scope: Scope, effect: effects.Fail) -> Rule[None]:
    if table.state.failure is None:
        yield ev.AdventureFailed(effect.reason)
