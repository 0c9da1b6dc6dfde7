"""The effects that change a figure's state, or what it may do."""

from engine.frontier import events as ev
from engine.frontier.decisions.repertoire import ActionPoints
from engine.frontier.definitions import effects
from engine.frontier.queries.stats import D12
from engine.frontier.rules import actions, harm
from engine.frontier.rules.abilities import Scope, performs
from engine.frontier.state import Battle, Boon, Figure, Side, posse_side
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
    if who.takes_orders and who.standing:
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


@performs
def _take_move(
    table: Table[Battle], scope: Scope, who: Figure, effect: effects.TakeMove
) -> Rule[None]:
    if who.takes_orders:
        yield from actions.extra_activation(
            table, who.id, "granted", ActionPoints(0, free_move=True)
        )


@performs
def _take_action(
    table: Table[Battle], scope: Scope, who: Figure, effect: effects.TakeAction
) -> Rule[None]:
    if who.takes_orders:
        yield from actions.extra_activation(table, who.id, "granted", ActionPoints(1))
