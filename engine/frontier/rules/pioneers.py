"""A Posse's part in a Round (Audacious Actions, Pioneer Actions)."""

from engine.frontier import answers as an
from engine.frontier import events as ev
from engine.frontier.decisions.repertoire import ActionPoints, Repertoire, fresh_points
from engine.frontier.decisions.turns import Acting
from engine.frontier.queries import endings
from engine.frontier.queries.allowances import dare_check
from engine.frontier.queries.stats import D12, modifiers
from engine.frontier.rules import checks, harm, hostiles
from engine.frontier.rules.abilities import trigger, trigger_deferred, trigger_each
from engine.frontier.rules.actions import act, extra_activation
from engine.frontier.state import Activation, Battle, FigureId
from engine.kernel.decisions import Seat
from engine.kernel.rules import Rule, Table, ask


def dare(table: Table[Battle], me: FigureId, moxie: int) -> Rule[None]:
    yield ev.Dared(me)
    grit = dare_check(table.state, table.state.figures[me])
    face = yield from checks.face_of(table, me, grit, "audacious", moxie)
    if face <= grit.number:
        yield from trigger_deferred(table)
        yield from trigger_each(table, "dare_passed", [me])
        if table.state.figures[me].on_board:
            yield from extra_activation(table, me, "audacious", ActionPoints(1))
        return
    if dauntless := modifiers(table.state, table.state.figures[me], "dauntless"):
        yield ev.StunAvoided(me, dauntless[0].rule)
    else:
        yield from harm.stun(table, me)
    if face == D12:
        yield from harm.wound(table, me, 1, "audacious")
    yield from trigger_each(table, "dare_failed", [me])


def take_turn(table: Table[Battle], seat: Seat) -> Rule[None]:
    """One action of a Posse's turn, or the end of an activation or of the turn."""
    battle = table.state
    if activation := battle.activation:
        points_by_figure = {activation.figure: _action_points(activation)}
    else:
        waiting = (p for p in battle.posse(seat) if p.on_board and p.id not in battle.acted)
        points_by_figure = {pioneer.id: fresh_points(battle, pioneer) for pioneer in waiting}
    if not points_by_figure:
        yield ev.TurnEnded()
        return

    decision = Acting(battle, seat, points_by_figure, may_pass=True)
    # After a pass, those who are left still activate, since even standing still provokes.
    passed = seat in battle.passed
    answer = (
        an.EndActivation(next(iter(points_by_figure))) if passed else (yield from ask(decision))
    )
    if isinstance(answer, an.Dare):
        yield from dare(table, answer.figure, answer.moxie)
        return
    if not isinstance(answer, an.Action | an.EndActivation):
        yield ev.Passed(seat)
        return

    me = answer.figure
    repertoire = decision.repertoire(me)
    if activation is None:
        repertoire = yield from _begin_activation(table, repertoire)
    if isinstance(answer, an.Action):
        # An ability that fired as the activation began may have ruled the action out.
        unchanged = repertoire is decision.repertoire(me)
        if unchanged or (repertoire.figure.on_board and not repertoire.refusal(answer)):
            yield from act(table, answer, repertoire)
        battle = table.state
        left = Repertoire(battle, battle.figures[me], _action_points(battle.activations[-1]))
        if not (left.is_spent() or endings.nothing_is_left(battle)):
            return
    yield from _end_activation(table)


def _begin_activation(table: Table[Battle], repertoire: Repertoire) -> Rule[Repertoire]:
    """Begin a Standard activation, and say what the Pioneer can now do."""
    me, before = repertoire.figure.id, table.state
    yield from trigger_each(table, "activation_start", [me])
    yield from trigger_deferred(table)
    if (battle := table.state) is not before:
        figure = battle.figures[me]
        repertoire = Repertoire(battle, figure, fresh_points(battle, figure))
    yield ev.ActivationBegun(me, "standard", *repertoire.action_points)
    return repertoire


def _action_points(activation: Activation) -> ActionPoints:
    return ActionPoints(activation.actions, activation.free_move)


def _end_activation(table: Table[Battle]) -> Rule[None]:
    done = table.state.activations[-1]
    yield ev.ActivationEnded(done.figure)
    yield from hostiles.react(table, done.figure, done.shot_at)
    for reason, earned in (
        ("charge", done.charged),
        ("face_off", done.faced_off),
        ("nix", done.nixed),
    ):
        if earned:
            yield from harm.earn_moxie(table, done.figure, 1, reason)
    if table.state.figures[done.figure].on_board:
        yield from trigger(table, "activation_end", done.figure)
