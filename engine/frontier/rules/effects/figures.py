"""The effects that change a figure's state, or what it may do."""

from engine.frontier import events as ev
from engine.frontier.decisions.repertoire import ActionPoints
from engine.frontier.definitions import effects
from engine.frontier.queries.stats import D12, has_trait
from engine.frontier.rules import actions, harm
from engine.frontier.rules.abilities import EFFECTS, Scope
from engine.frontier.state import Battle, Boon, Figure, Side, posse_side
from engine.kernel.rules import Rule, Table


@EFFECTS.on_figure
def _wound(table: Table[Battle], effect: effects.Wound, scope: Scope, who: Figure) -> Rule[None]:
    by = scope.author if scope.author != who.id else ""
    yield from harm.wound(table, who.id, effect.amount, scope.cause, by)


@EFFECTS.on_figure
def _heal(table: Table[Battle], effect: effects.Heal, scope: Scope, who: Figure) -> Rule[None]:
    yield from harm.heal(table, who.id, effect.amount)


@EFFECTS.on_figure
def _stun(table: Table[Battle], effect: effects.Stun, scope: Scope, who: Figure) -> Rule[None]:
    yield from harm.stun(table, who.id)


@EFFECTS.on_figure
def _gain_moxie(
    table: Table[Battle], effect: effects.GainMoxie, scope: Scope, who: Figure
) -> Rule[None]:
    yield from harm.earn_moxie(table, who.id, effect.amount, scope.cause)


@EFFECTS.on_figure
def _lose_moxie(
    table: Table[Battle], effect: effects.LoseMoxie, scope: Scope, who: Figure
) -> Rule[None]:
    if amount := min(effect.amount, who.moxie):
        yield ev.MoxieChanged(who.id, -amount, scope.cause)


@EFFECTS.on_figure
def _recover(
    table: Table[Battle], effect: effects.Recover, scope: Scope, who: Figure
) -> Rule[None]:
    if who.stunned:
        yield ev.Recovered(who.id)


@EFFECTS.on_figure
def _change_frak(
    table: Table[Battle], effect: effects.ChangeFrak, scope: Scope, who: Figure
) -> Rule[None]:
    if who.side is Side.PIONEER and (by := max(effect.by, -table.state.frak[who.sheet.seat])):
        yield ev.FrakChanged(who.sheet.seat, by)


@EFFECTS.on_figure
def _shift_initiative(
    table: Table[Battle], effect: effects.ShiftInitiative, scope: Scope, who: Figure
) -> Rule[None]:
    battle = table.state
    side = posse_side(who.sheet.seat) if who.side is Side.PIONEER else who.sheet.entry
    if side in battle.initiative and side not in battle.had_turn:
        yield ev.InitiativeTaken(side, max(1, min(D12, battle.initiative[side] + effect.by)))


@EFFECTS.on_figure
def _gain_overwatch(
    table: Table[Battle], effect: effects.GainOverwatch, scope: Scope, who: Figure
) -> Rule[None]:
    if who.takes_orders and who.standing:
        yield ev.OverwatchSet(who.id)


@EFFECTS.on_figure
def _change_special(
    table: Table[Battle], effect: effects.ChangeSpecial, scope: Scope, who: Figure
) -> Rule[None]:
    if by := max(effect.by, -who.special):
        yield ev.SpecialChanged(who.id, by)


@EFFECTS.on_figure
def _boost(table: Table[Battle], effect: effects.Boost, scope: Scope, who: Figure) -> Rule[None]:
    yield ev.BoonGained(who.id, Boon(scope.cause, effect.stat, effect.by, effect.lasts))


@EFFECTS.on_figure
def _grant(table: Table[Battle], effect: effects.Grant, scope: Scope, who: Figure) -> Rule[None]:
    if effect.trait in ("dazed", "distracted") and has_trait(table.state, who, "single_minded"):
        return
    yield ev.BoonGained(who.id, Boon(scope.cause, effect.trait, 1, effect.lasts))


@EFFECTS.on_figure
def _take_move(
    table: Table[Battle], effect: effects.TakeMove, scope: Scope, who: Figure
) -> Rule[None]:
    if who.takes_orders:
        yield from actions.extra_activation(
            table, who.id, "granted", ActionPoints(0, free_move=True)
        )


@EFFECTS.on_figure
def _take_action(
    table: Table[Battle], effect: effects.TakeAction, scope: Scope, who: Figure
) -> Rule[None]:
    if who.takes_orders:
        yield from actions.extra_activation(table, who.id, "granted", ActionPoints(1))
