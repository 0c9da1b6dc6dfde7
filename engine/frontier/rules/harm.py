"""Wounds, Stun and Moxie (Damage and Wounds, Stunned, Moxie)."""

from engine.board.terrain import Passage
from engine.frontier import events as ev
from engine.frontier.definitions.bosses import rise_among
from engine.frontier.queries import bosses
from engine.frontier.queries.allowances import room_for_moxie
from engine.frontier.queries.stats import abilities, has_trait
from engine.frontier.rules import scenery, tracing
from engine.frontier.rules.abilities import (
    Scope,
    fire,
    may_fire,
    perform,
    trigger,
    trigger_each,
    trigger_onlookers,
    use,
)
from engine.frontier.state import Battle, FigureId, Side
from engine.kernel.rules import Rule, Table


def wound(
    table: Table[Battle], victim: FigureId, amount: int, cause: str, by: FigureId = ""
) -> Rule[None]:
    battle = table.state
    figure = battle.figures[victim]
    amount = min(amount, figure.health_left - has_trait(battle, figure, "holds_on"))
    unbreakable = figure.side is Side.PROP and not battle.content.prop[figure.sheet.entry].structure
    if amount <= 0 or not figure.on_board or unbreakable:
        return
    if phase := bosses.next_phase(battle, figure):
        amount = min(amount, max(figure.health_left - phase.health, 0))
    yield ev.Wounded(victim, amount, cause, by)
    if figure.moxie and not has_trait(battle, figure, "keeps_moxie"):
        yield ev.MoxieChanged(victim, -min(amount, figure.moxie), "wounded")
    if amount == figure.health_left:
        yield from _fall(table, victim, cause, by)
    else:
        if phase and figure.health_left - amount <= phase.health:
            yield ev.BossPhaseBegun(victim)
            yield from perform(table, Scope(phase.name, victim, by), phase.effects)
        yield from trigger(table, "wounded", victim, by)
        yield from trigger_onlookers(table, "friend_wounded", battle.friends_of(figure), victim)


def _fall(table: Table[Battle], victim: FigureId, cause: str, by: FigureId) -> Rule[None]:
    """A figure that has lost its last Health rises if it can, and is otherwise Nixed."""
    figure = table.state.figures[victim]
    held = bosses.rising(table.state, figure, table.state.figures.get(by))
    if held and (rise := rise_among(held.ability.effects)):
        yield ev.Rose(victim, min(rise.health, figure.sheet.profile.health))
        yield from use(table, held, victim, by)
        if rise.flees and (figure := table.state.figures[victim]).on_board:
            yield ev.Fled(victim)
            if figure.carrying:
                yield from scenery.drop(table, figure)
    else:
        yield from nix(table, victim, cause, by)


def nix(table: Table[Battle], victim: FigureId, cause: str, by: FigureId = "") -> Rule[None]:
    yield ev.Nixed(victim, cause, by)
    battle = table.state
    figure = battle.figures[victim]
    if figure.side is Side.PROP and not figure.area & battle.board.passages[Passage.VOID]:
        remains = battle.content.prop[figure.sheet.entry].leaves
        yield from scenery.replace(table, figure.at, remains or battle.floor)
    if figure.carrying:
        yield from scenery.drop(table, figure)
    for familiar in battle.pioneers:
        if familiar.sheet.handler == victim:
            yield ev.Fled(familiar.id)
            if familiar.carrying:
                yield from scenery.drop(table, familiar)
    for held in abilities(table.state, table.state.figures[victim], "nixed"):
        if not rise_among(held.ability.effects):
            yield from fire(table, held, victim, by)
        elif table.trace and may_fire(table, held, victim, by):
            tracing.note(table, held.id, victim, by, "no_rise")
    victor = table.state.figures.get(by)
    if victor and victor.on_board and {victor.side, figure.side} == {Side.PIONEER, Side.HOSTILE}:
        yield from trigger(table, "nixes", by, victim)
    friends = [friend.id for friend in table.state.friends_of(figure) if friend.id != victim]
    yield from trigger_each(table, "friend_nixed", friends, victim)


def heal(table: Table[Battle], patient: FigureId, amount: int) -> Rule[None]:
    if amount := min(amount, table.state.figures[patient].wounds):
        yield ev.Healed(patient, amount)
        if table.state.in_a_round and table.state.figures[patient].on_board:
            yield from trigger(table, "healed", patient)


def stun(table: Table[Battle], victim: FigureId) -> Rule[None]:
    figure = table.state.figures[victim]
    if figure.side is Side.PROP or figure.is_ward or has_trait(table.state, figure, "steadfast"):
        return
    if figure.standing:
        yield ev.Stunned(victim)
        if figure.moxie:
            yield ev.MoxieChanged(victim, -figure.moxie, "stunned")


def earn_moxie(table: Table[Battle], pioneer: FigureId, amount: int, reason: str) -> Rule[None]:
    figure = table.state.figures[pioneer]
    if figure.standing and (amount := min(amount, room_for_moxie(table.state, figure))):
        yield ev.MoxieChanged(pioneer, amount, reason)
        yield from trigger(table, "moxie_gained", pioneer)
