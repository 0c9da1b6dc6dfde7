"""Carrying out a Pioneer's actions (Basic Actions)."""

from engine.board.cells import Cell, cells, distance
from engine.board.paths import STRAIGHT, Leg
from engine.frontier import answers as an
from engine.frontier import events as ev
from engine.frontier.decisions.repertoire import ActionPoints, Repertoire, withdraw_check
from engine.frontier.decisions.turns import Acting
from engine.frontier.queries import space
from engine.frontier.queries.attacks import weapon_refusal
from engine.frontier.queries.interactions import first_check
from engine.frontier.queries.reach import Reach
from engine.frontier.rules import abilities, attacking, checks, harm
from engine.frontier.rules.moving import arrive, walk
from engine.frontier.state import ActivationKind, Battle, FigureId
from engine.kernel.rules import Rule, Table, ask

_ONE_STEP = 3


def act(table: Table[Battle], action: an.Action, repertoire: Repertoire) -> Rule[None]:
    """Pay for a legal action out of the activation under way, and do it."""
    me, cost = action.figure, repertoire.cost(action)
    moving = isinstance(action, an.Move | an.Leave)
    yield ev.ActionTaken(me, action.tag, cost, free_move=moving and not cost)
    match action:
        case an.Move():
            yield from walk(table, me, repertoire.reach.route(action.at))
            yield from arrive(table, me)
        case an.Leave():
            yield from _leave(table, me, repertoire.reach, action.at)
        case an.Attack():
            yield from attacking.attack(
                table, me, action.weapon, action.target, action.moxie, action.second
            )
        case an.Charge():
            yield from _charge(table, action, repertoire.reach)
        case an.Lob():
            yield from attacking.lob(table, me, action.weapon, action.at, action.moxie)
        case an.Interact():
            interaction = repertoire.interaction(action)
            assert interaction is not None
            # Moxie can be declared only on an opening check. Any other asks for its own.
            opening = first_check(repertoire.battle, repertoire.figure, interaction.held)
            moxie = action.moxie if opening else None
            yield from abilities.use(
                table, interaction.held, me, action.target, moxie, at=action.at
            )
        case an.Reload():
            yield ev.Reloaded(me, action.weapon)
        case an.Focus():
            yield ev.Recovered(me)
        case an.Rally():
            yield ev.MoxieChanged(me, -1, "spent")
            yield from harm.heal(table, me, 1)
        case an.Overwatch():
            yield ev.OverwatchSet(me)
            yield from abilities.trigger(table, "overwatch_set", me)
        case an.Withdraw():
            yield from withdraw(table, me, action.at, action.moxie)
    yield from abilities.trigger_deferred(table)


def _leave(table: Table[Battle], me: FigureId, reach: Reach, by: Cell) -> Rule[None]:
    progress = yield from walk(table, me, reach.route(by, spare=STRAIGHT))
    if not progress.halted:
        yield ev.Exited(me)


def _charge(table: Table[Battle], action: an.Charge, reach: Reach) -> Rule[None]:
    route = reach.charge(table.state.figures[action.target])
    assert route is not None
    progress = yield from walk(table, action.figure, route)
    yield from arrive(table, action.figure)
    battle = table.state
    figure, target = battle.figures[action.figure], battle.figures[action.target]
    able = figure.standing and not progress.halted and not weapon_refusal(figure, action.weapon)
    if able and target.on_board and space.in_contact(battle, figure, target):
        yield from attacking.attack(
            table, figure.id, action.weapon, target.id, action.moxie, charging=True
        )


def withdraw(table: Table[Battle], me: FigureId, to: Cell | None, moxie: int | None) -> Rule[None]:
    """Break from a Brawl toward a cell. Between Stages there is nowhere to go."""
    battle = table.state
    figure = battle.figures[me]
    passed = yield from checks.passes(table, me, withdraw_check(battle, figure), "withdraw", moxie)
    if to is not None and passed:
        yield from walk(table, me, Reach(battle, figure, escaping=True).route(to))
    elif to is not None:
        step = Reach(battle, figure, _ONE_STEP, escaping=True)
        if clear := list(cells(step.flood().area & step.free & ~step.contact)):
            nearest = min(clear, key=lambda cell: distance(cell, to))
            yield from walk(table, me, (Leg(nearest, STRAIGHT, "step"),))
    if not passed:
        yield from harm.wound(table, me, 1, "withdraw")
    if table.state.figures[me].at != figure.at:
        yield from arrive(table, me)


def extra_activation(
    table: Table[Battle], me: FigureId, kind: ActivationKind, action_points: ActionPoints
) -> Rule[None]:
    """Let a Pioneer spend Action Points outside its own activation. Nobody reacts to this."""
    yield ev.ActivationBegun(me, kind, *action_points)
    while True:
        battle = table.state
        activation = battle.activations[-1]
        action_points = ActionPoints(activation.actions, activation.free_move)
        decision = Acting(battle, battle.figures[me].sheet.seat, {me: action_points})
        if not any(action_points) or decision.repertoire(me).is_spent():
            break
        answer = yield from ask(decision)
        if not isinstance(answer, an.Action):
            break
        yield from act(table, answer, decision.repertoire(me))
    yield ev.ActivationEnded(me)
