"""The effects that change statuses and counters, and the fading of statuses."""

from engine.frontier import events as ev
from engine.frontier.definitions.counters import Count
from engine.frontier.definitions.kit import Trigger
from engine.frontier.definitions.statuses import STATUS_TRIGGERS, Clear, Inflict
from engine.frontier.queries import tallies
from engine.frontier.queries.stats import abilities
from engine.frontier.rules.abilities import EFFECTS, Scope, fire, subject
from engine.frontier.state import Battle, Figure, FigureId, Side
from engine.kernel.rules import Rule, Table


@EFFECTS.on_figure
def _inflict(table: Table[Battle], effect: Inflict, scope: Scope, who: Figure) -> Rule[None]:
    content, status = table.state.content, effect.status
    had = tallies.stacks(who, status)
    stacks = min(had + effect.amount, content.status[status].most)
    if who.side is Side.PROP or stacks == had:
        return
    by = scope.author if scope.author != who.id else ""
    yield ev.StatusChanged(who.id, status, stacks, scope.cause, by)
    # Ruling: otherwise "when you inflict a stack, add another" would fill any status at once.
    if (cause := content.ability.get(scope.cause)) and cause.when in STATUS_TRIGGERS:
        return
    yield from _trigger(table, "gains_status", status, who.id, by)
    if by:
        yield from _trigger(table, "inflicts", status, by, who.id)


def _trigger(
    table: Table[Battle], when: Trigger, status: str, me: FigureId, target: FigureId
) -> Rule[None]:
    for held in abilities(table.state, table.state.figures[me], when):
        if held.ability.status in (None, status) and table.state.figures[me].on_board:
            yield from fire(table, held, me, target)


@EFFECTS.on_figure
def _clear(table: Table[Battle], effect: Clear, scope: Scope, who: Figure) -> Rule[None]:
    for status, (had, _) in who.statuses.items():
        if effect.status in (None, status):
            yield ev.StatusChanged(
                who.id, status, max(0, had - (effect.amount or had)), scope.cause
            )


@EFFECTS.once
def _count(table: Table[Battle], effect: Count, scope: Scope) -> Rule[None]:
    battle = table.state
    entry, owner = battle.content.counter[effect.counter], ""
    who = subject(battle, scope, effect)
    if entry.on == "figure":
        if who is None:
            return
        owner = who.id
    had = tallies.counter(battle, who, effect.counter)
    value = max(0, min(entry.most, (0 if effect.afresh else had) + effect.by))
    if value != had:
        yield ev.CounterChanged(effect.counter, value, scope.cause, owner)


def fade(table: Table[Battle]) -> Rule[None]:
    """Take from each status the stacks that it loses in a Round."""
    battle = table.state
    for figure in (*battle.hostiles, *battle.pioneers):
        for status, (had, _) in figure.statuses.items():
            if lost := battle.content.status[status].fades:
                yield ev.StatusChanged(figure.id, status, max(0, had - lost))
