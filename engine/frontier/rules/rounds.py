"""The four phases of a Round (Turn sequence)."""

from fractions import Fraction
from typing import Literal

from engine.frontier import answers as an
from engine.frontier import events as ev
from engine.frontier.decisions.offers import Offer
from engine.frontier.decisions.turns import Daring
from engine.frontier.queries import endings, goals, strides
from engine.frontier.rules import (
    attacking,
    checks,
    deploying,
    hostiles,
    moving,
    pioneers,
    scenery,
    stages,
)
from engine.frontier.rules.abilities import trigger_each, trigger_everyone, trigger_world
from engine.frontier.rules.effects import statuses
from engine.frontier.state import Battle, Phase, Side, posse_side, seat_of
from engine.kernel.decisions import Answer
from engine.kernel.rules import Rule, Table, ask

_UNROLLED = 1
"""The initiative of a Posse that goes first without a die."""


def start_round(table: Table[Battle]) -> Rule[None]:
    yield ev.RoundBegun(table.state.round + 1)
    yield from deploying.arrive(table)
    yield from _effects(table, "round_start")
    yield ev.PhaseBegun(Phase.AUDACIOUS)


def _effects(table: Table[Battle], when: Literal["round_start", "round_end"]) -> Rule[None]:
    yield from trigger_world(table, when)
    battle = table.state
    hazards = strides.hazardous(battle.board, 1)
    for listed in (*battle.hostiles, *battle.pioneers):
        if (figure := table.state.figures[listed.id]).area & hazards:
            yield from moving.suffer_hazards(table, figure.id, figure.at, timing=when)
    yield from trigger_everyone(table, when)


def audacious(table: Table[Battle]) -> Rule[None]:
    battle = table.state
    if not battle.stage.orders_first and (decision := Daring.next_in(battle)):
        answer = yield from ask(decision)
        if isinstance(answer, an.Dare):
            yield from pioneers.dare(table, answer.figure, answer.moxie)
        else:
            yield ev.Passed(decision.seat)
        return
    yield ev.PhaseBegun(Phase.STANDARD)
    if goals.survivors(battle):
        # A common Group may be reinforced at any time, but a lone one is here or it is not.
        rolling = {*battle.common_groups, *(hostile.sheet.entry for hostile in battle.hostiles)}
        groups = (group for group in battle.groups if group in rolling)
        for side in (*map(posse_side, battle.seats), *groups):
            if battle.stage.orders_first and seat_of(side) is not None:
                yield ev.InitiativeTaken(side, _UNROLLED)
            else:
                yield ev.InitiativeTaken(side, (yield from checks.roll_d12("initiative", side)))
        yield from trigger_world(table, "initiative")
        yield from trigger_everyone(table, "initiative")


def standard(table: Table[Battle]) -> Rule[None]:
    battle = table.state
    if not battle.activation and (not goals.survivors(battle) or endings.ends_early(battle)):
        yield ev.PhaseBegun(Phase.END)
    elif battle.turn is None:
        yield from _next_turn(table)
    elif (seat := seat_of(battle.turn)) is not None:
        yield from pioneers.take_turn(table, seat)
    elif waiting := [
        h for h in battle.hostiles if h.sheet.entry == battle.turn and h.id not in battle.acted
    ]:
        yield from hostiles.activate_next(table, waiting)
    else:
        yield ev.TurnEnded()


def _next_turn(table: Table[Battle]) -> Rule[None]:
    """The lowest die goes next. Tied Groups keep their order, and the players settle the rest."""
    battle = table.state
    pending = {
        side: face for side, face in battle.initiative.items() if side not in battle.had_turn
    }
    if not pending:
        yield ev.PhaseBegun(Phase.END)
        return
    if battle.stage.orders_first and (ours := [s for s in pending if seat_of(s) is not None]):
        yield ev.TurnBegun(ours[0])
        return
    tied = [side for side, face in pending.items() if face == min(pending.values())]
    fielded = {posse_side(pioneer.sheet.seat) for pioneer in battle.pioneers if not pioneer.is_ward}
    posses = [side for side in tied if side in fielded]
    present = {hostile.sheet.entry for hostile in battle.hostiles}
    choices = posses + [side for side in tied if side in present][:1]
    side = (posses or tied)[0]
    if len(choices) > 1 and (seat := seat_of(side)) is not None:
        # The gain is what a standing order reads: "automatic" lets the Hostiles go first.
        chances: dict[Answer, Fraction] = {
            an.GoFirst(choice): Fraction(choice not in posses) for choice in choices
        }
        answer = yield from ask(Offer(seat, "tie", chances, faces=(pending[side],)))
        assert isinstance(answer, an.GoFirst)
        side = answer.side
    yield ev.TurnBegun(side)


def end_round(table: Table[Battle]) -> Rule[None]:
    battle = table.state
    yield from scenery.fade(table)
    # Wounds carry from a small fight, so once it is won only what may earn a bonus still happens.
    is_over = battle.stage.orders_first and endings.ends_early(battle)
    # Kaboom: the Pioneers' grenades come last, and each side's in the order thrown.
    ours = {figure.id for figure in battle.figures.values() if figure.side is Side.PIONEER}
    for grenade in sorted(battle.grenades, key=lambda each: each.thrower in ours):
        if grenade.due <= battle.round and (grenade.thrower in ours or not is_over):
            yield from attacking.explode(table, grenade)
    if is_over:
        yield from trigger_world(table, "round_end")
        yield from trigger_each(table, "round_end", [p.id for p in battle.pioneers if p.is_ward])
    else:
        yield from _effects(table, "round_end")
    yield from statuses.fade(table)
    yield ev.RoundEnded()
    yield from stages.judge(table)
