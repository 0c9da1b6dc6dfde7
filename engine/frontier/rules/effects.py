"""What each effect of the vocabulary does, apart from the Hostile Actions in `manoeuvres`."""

from attrs import evolve

from engine.frontier import events as ev
from engine.frontier.decisions.repertoire import Purse
from engine.frontier.definitions import effects
from engine.frontier.queries.conditions import gather
from engine.frontier.queries.stats import check
from engine.frontier.rules import actions, attacking, checks, deploying, harm, moving
from engine.frontier.rules.abilities import Scope, perform, performs, performs_anyway, subject
from engine.frontier.state import Battle, Boon, Figure, Grenade, Side
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table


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
def _gain_overwatch(
    table: Table[Battle], scope: Scope, who: Figure, effect: effects.GainOverwatch
) -> Rule[None]:
    if who.side is Side.PIONEER and who.standing:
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
    if who.side is Side.PIONEER:
        yield from actions.extra_activation(table, who.id, "granted", Purse(0, free_move=True))


@performs
def _push(table: Table[Battle], scope: Scope, who: Figure, effect: effects.Push) -> Rule[None]:
    other = table.state.figures.get(scope.me if effect.who == "target" else scope.target)
    if other and who.side is not Side.PROP:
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
        if effect.becomes:
            yield ev.TerrainChanged((who.at,), effect.becomes)


@performs_anyway
def _for_each(table: Table[Battle], scope: Scope, effect: effects.ForEach) -> Rule[None]:
    centre = subject(table.state, scope, effect)
    found = gather(table.state, centre, effect.side, effect.within, effect.that, effect.in_sight)
    for figure in found:
        yield from perform(table, evolve(scope, target=figure.id), effect.effects)


@performs_anyway
def _reinforce(table: Table[Battle], scope: Scope, effect: effects.Reinforce) -> Rule[None]:
    yield from deploying.reinforce(table, effect.count * len(table.state.seats), effect.zones)


@performs_anyway
def _fail(table: Table[Battle], scope: Scope, effect: effects.Fail) -> Rule[None]:
    if table.state.failure is None:
        yield ev.AdventureFailed(effect.reason)
