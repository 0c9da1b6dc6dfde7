"""The effects that choose which other effects happen, and to whom."""

from attrs import evolve

from engine.frontier import events as ev
from engine.frontier.definitions import effects
from engine.frontier.queries.conditions import gather, hold
from engine.frontier.queries.stats import check
from engine.frontier.rules import checks, tracing
from engine.frontier.rules.abilities import EFFECTS, Scope, as_tested, perform, subject, target_of
from engine.frontier.state import Battle, Figure
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table, pick


@EFFECTS.once
def _reroll_misses(table: Table[Battle], effect: effects.RerollMisses, scope: Scope) -> Rule[None]:
    """The strike holds the dice, so it does the rerolling when it sees this effect."""
    yield from ()


@EFFECTS.once
def _if(table: Table[Battle], effect: effects.If, scope: Scope) -> Rule[None]:
    battle = as_tested(table)
    me, target = battle.figures.get(scope.me), target_of(battle, scope)
    if not (holds := hold(battle, effect.if_, me, target)) and table.trace:
        failed = tracing.failure(battle, effect.if_, me, target, inner=True)
        tracing.note(table, scope.cause, scope.me, scope.target, failed or "unready")
    yield from perform(table, scope, effect.then if holds else effect.else_)


@EFFECTS.once
def _chance(table: Table[Battle], effect: effects.Chance, scope: Scope) -> Rule[None]:
    if (yield from checks.roll_d12("chance", scope.me)) <= effect.at_most:
        yield from perform(table, scope, effect.effects)


@EFFECTS.on_figure
def _check(table: Table[Battle], effect: effects.Check, scope: Scope, who: Figure) -> Rule[None]:
    moxie, scope.moxie = (scope.moxie if who.id == scope.me else None), None
    test = check(table.state, who, effect.skill, Modifier(scope.cause, effect.modifier))
    passed = yield from checks.passes(table, who.id, test, effect.skill, moxie)
    yield from perform(table, scope, effect.passed if passed else effect.failed)


@EFFECTS.once
def _for_each(table: Table[Battle], effect: effects.ForEach, scope: Scope) -> Rule[None]:
    centre = subject(table.state, scope, effect)
    # A rule of the Adventure is nobody's, and looks everywhere. A missing target does not.
    if centre is None and effect.who == "target":
        return
    found = gather(table.state, centre, effect.side, effect.within, effect.that, effect.in_sight)
    if 0 < effect.pick < len(found):
        left, found = list(found), []
        for _ in range(effect.pick):
            found.append((yield from pick(left, "target", scope.me)))
            left.remove(found[-1])
    for figure in found:
        yield from perform(table, evolve(scope, target=figure.id), effect.effects)


@EFFECTS.once
def _fail(table: Table[Battle], effect: effects.Fail, scope: Scope) -> Rule[None]:
    if table.state.failure is None:
        yield ev.AdventureFailed(effect.reason)
