"""A game, one action at a time (Turn Sequence)."""

from engine.board.cells import area_of
from engine.heroes import cards
from engine.heroes import events as ev
from engine.heroes.answers import Replan
from engine.heroes.orders import Commanding
from engine.heroes.queries import activation, moves, shots, uses
from engine.heroes.rules import (
    actions,
    arrival,
    asking,
    calls,
    doors_and_props,
    effects,  # noqa: F401  (it fills triggers.EFFECTS)
    goals,
    harm,
    moving,
    psionics,  # noqa: F401  (so does this)
    shooting,
    triggers,
)
from engine.heroes.state import Battle, Figure, Phase, Play
from engine.kernel.rules import Rule, Table, ask, pick
from engine.skirmish.events import RoundBegun
from engine.skirmish.state import FigureId

_SMOKE_CLEARS = 6


def proceed(table: Table[Battle]) -> Rule[None]:
    battle = table.state
    if battle.phase is Phase.MUSTER:
        yield from arrival.muster(table)
    elif battle.phase is Phase.DEPLOYMENT:
        yield from arrival.deploy(table)
    elif goals.is_decided(battle):
        yield from goals.last_standing(table)
    elif battle.phase is Phase.DEAL:
        yield from _begin_turn(table)
    elif battle.play:
        yield from _activate(table, battle.play)
    elif calls.is_over(battle):
        yield from _end_turn(table)
    else:
        yield from calls.call(table)


def _begin_turn(table: Table[Battle]) -> Rule[None]:
    yield RoundBegun(table.state.round + 1)
    if table.state.allies_due:
        yield from arrival.allies(table)
    machines = [each for each in table.state.present if each.kit.role.machine]
    while machines:
        machine = yield from pick(machines, "machine")
        machines.remove(machine)
        yield from _run_machine(table, machine.id)
    yield from calls.deal(table)
    yield ev.PhaseBegun(Phase.CALLS)


def _run_machine(table: Table[Battle], figure: FigureId) -> Rule[None]:
    """A machine's owner directs it: one move, and one shot."""
    who = table.state.figures[figure]
    if who.on_board and not who.kit.role.fixed:
        yield from moving.dash(table, figure, "machine_move", moves.WALK)
    battle, who = table.state, table.state.figures[figure]
    for gun in shots.ready(who)[:1] if who.on_board else ():
        targets = (f for f in battle.present if not shots.why_no_shot(battle, who, gun, f))
        cell = yield from asking.point(
            table, figure, "machine_shot", area_of(f.at for f in targets)
        )
        if cell and (target := battle.figure_at(cell)):
            yield from shooting.fire_on(table, figure, gun, target.id)


def _is_spent(battle: Battle, figure: Figure) -> bool:
    """Going down ends its go. With no action left, it may still have something that is free."""
    if not figure.on_board or (battle.play and figure.seat != battle.play.seat):
        return True
    if figure.prone and figure.taken:
        return True
    return figure.actions < 1 and not any(
        not ability.actions
        and uses.has_uses(figure, name)
        and not uses.does_nothing(battle, figure, ability, None)
        for name, ability in figure.kit.triggered("used")
    )


def _activate(table: Table[Battle], play: Play) -> Rule[None]:
    battle = table.state
    if spent := [each.id for each in activation.under_way(battle) if _is_spent(battle, each)]:
        yield from map(ev.Finished, spent)
    elif battle.active and battle.figures[battle.active].done:
        yield ev.Finished(battle.active)
    elif not activation.choices(battle):
        yield ev.CardSpent()
        if play.card == cards.JOKER:
            yield from goals.joker(table)
    else:
        orders = Commanding(battle=battle.seen_by(play.seat), seat=play.seat)
        answer = orders.only_answer() or (yield from ask(orders))
        if isinstance(answer, Replan):
            yield from calls.plan(table, play.seat)
        else:
            yield from actions.perform(table, answer.figure, answer)


def _end_turn(table: Table[Battle]) -> Rule[None]:
    yield ev.PhaseBegun(Phase.DEAL)
    for centre, radius in table.state.smoke:
        if (yield from asking.d10("smoke", needs=_SMOKE_CLEARS)) >= _SMOKE_CLEARS:
            yield ev.SmokeSet(centre, radius, on=False)
    yield from doors_and_props.burn(table)
    for figure in table.state.present:
        yield from triggers.fire(table, figure.id, "turn_end")
        now = table.state.figures[figure.id]
        if now.on_board and "poisoned" in now.marks:
            yield from harm.hazard(table, figure.id, "poisoned")
    yield from arrival.regrow_the_wiped_out(table)
    yield from goals.loose_mounts(table)
    yield from goals.strafe(table)
    if not goals.is_decided(table.state):
        yield from goals.capture(table)
        if not table.state.outcome:
            yield from goals.time(table)
