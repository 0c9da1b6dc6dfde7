"""Wounds, Stun and Moxie (Damage and Wounds, Stunned, Moxie)."""

from engine.board.terrain import Passage
from engine.frontier import events as ev
from engine.frontier.queries.allowances import room_for_moxie
from engine.frontier.queries.stats import has_trait
from engine.frontier.rules import scenery
from engine.frontier.rules.abilities import trigger, trigger_each, trigger_onlookers
from engine.frontier.state import Battle, FigureId, Side
from engine.kernel.rules import Rule, Table


def wound(
    table: Table[Battle], victim: FigureId, amount: int, cause: str, by: FigureId = ""
) -> Rule[None]:
    battle = table.state
    figure = battle.figures[victim]
    amount = min(amount, figure.health_left)
    unbreakable = figure.side is Side.PROP and not battle.content.prop[figure.sheet.entry].structure
    if amount <= 0 or not figure.on_board or unbreakable:
        return
    yield ev.Wounded(victim, amount, cause, by)
    if figure.moxie and not has_trait(battle, figure, "keeps_moxie"):
        yield ev.MoxieChanged(victim, -min(amount, figure.moxie), "wounded")
    if amount == figure.health_left:
        yield from nix(table, victim, cause, by)
    else:
        yield from trigger(table, "wounded", victim, by)
        yield from trigger_onlookers(table, "friend_wounded", battle.friends_of(figure), victim)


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
    yield from trigger(table, "nixed", victim, by)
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
