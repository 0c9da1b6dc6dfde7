"""The effects that choose which other effects happen, and to whom."""

from attrs import evolve

from engine.frontier import events as ev
from engine.frontier.definitions import effects
from engine.frontier.queries.conditions import gather, hold
from engine.frontier.queries.stats import check
from engine.frontier.rules import checks
from engine.frontier.rules.abilities import Scope, perform, performs, performs_anyway, subject
from engine.frontier.state import Battle, Figure
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table, pick


@performs_anyway
def _reroll_misses(table: Table[Battle], scope: Scope, effect: effects.RerollMisses) -> Rule[None]:
    """The strike holds the dice, so it does the rerolling when it sees this effect."""
    yield from ()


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


@performs_anyway
def _for_each(table: Table[Battle], scope: Scope, effect: effects.ForEach) -> Rule[None]:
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


@performs_anyway
def _fail(table: Table[Battle], scope: Scope, effect: effects.Fail) -> Rule[None]:
    if table.state.failure is None:
        yield ev.AdventureFailed(effect.reason)
