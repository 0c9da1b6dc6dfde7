"""A crew's part of a phase (Phases, Activation, Group Activation)."""

from typing import Any

from engine.kernel.decisions import Answer, Seat
from engine.kernel.rules import Rule, Table, ask
from engine.salvage import answers as say
from engine.salvage import events as ev
from engine.salvage.offers import Choices
from engine.salvage.orders import Commanding
from engine.salvage.queries import moves, sight, stats, turns
from engine.salvage.rules import activation, fighting, harm, loot, moving, powers, shooting
from engine.salvage.rules.asking import fails_by
from engine.salvage.rules.effects import Scope, perform
from engine.salvage.state import LOCK, Battle, Figure, Held, Phase
from engine.skirmish.decisions import Done


def command(table: Table[Battle], seat: Seat) -> Rule[None]:
    """Ask a crew for one order, and carry it out."""
    battle = table.state
    if battle.followers is None:
        yield ev.PartBegun(seat, turns.followers(battle, seat))
        return
    orders = Commanding(battle=battle, seat=seat)
    answer: Any = (yield from ask(orders)) if orders.figures() else Done()
    if isinstance(answer, Done):
        yield from _end_part(table, seat)
    elif isinstance(answer, say.Group):
        yield ev.Grouped("moving")
    else:
        yield from _order(table, orders, answer)
        for figure in turns.active(table.state, seat):
            if _is_spent(table.state, figure):
                yield from activation.finish(table, figure.id)


def _end_part(table: Table[Battle], seat: Seat) -> Rule[None]:
    """Whoever had to activate does so, and does nothing."""
    battle, leader = table.state, turns.officer(table.state, seat)
    due = [
        each
        for each in turns.may_begin(battle, seat)
        if battle.phase is Phase.SOLDIER or each is leader or each.id in battle.rallied
    ]
    for figure in (*turns.active(battle, seat), *due):
        if table.state.figures[figure.id].on_board:
            yield from activation.begin(table, figure.id)
            yield from activation.finish(table, figure.id)
    yield ev.Passed(seat)


def _is_spent(battle: Battle, figure: Figure) -> bool:
    engaged, stride = bool(sight.foes(battle, figure)), figure.turn.power_move
    if stride == "made" or (stride == "due" and not engaged):
        return False
    return not (turns.can_act(figure) if engaged else turns.left(figure))


def _order(table: Table[Battle], orders: Commanding, answer: Any) -> Rule[None]:
    battle, name = table.state, answer.figure
    choices = orders.choices(name)
    if battle.group == "moving" and not choices.joining:
        leader = turns.officer(battle, orders.seat)
        if leader and not leader.turn.begun:
            yield from activation.begin(table, leader.id)
            yield ev.Spent(leader.id, "either")
        yield ev.Grouped("acting")
    yield from activation.begin(table, name)
    if turns.is_tested(battle, battle.figures[name]):
        # The roll may have cost it the actions that the order needed.
        again = Commanding(battle=table.state, seat=orders.seat)
        if again.refusal(answer) and not (choices.joining and isinstance(answer, say.Hold)):
            return
        choices = again.choices(name)
    if isinstance(answer, say.Hold) and choices.joining:
        yield ev.Spent(name, "either")
    else:
        yield from _obey(table, answer, choices)


def _obey(table: Table[Battle], answer: Answer, choices: Choices) -> Rule[None]:
    battle, name = table.state, choices.figure.id
    figure = battle.figures[name]
    match answer:
        case say.Move(at=goal):
            yield from moving.move(table, name, moves.route(battle, figure, choices.ways, goal))
        case say.Jump(at=goal):
            yield from moving.move(table, name, choices.jumps[goal])
        case say.Leave() if way := choices.way_out:
            if way.how == "move":
                yield from moving.move(table, name, way.route, leaving=True)
            elif (yield from moving.short_move(table, name, way.route, way.how)):
                yield from moving.leave(table, name)
        case say.Run(at=goal) | say.PowerMove(at=goal):
            runs = isinstance(answer, say.Run)
            ways = (moves.running if runs else moves.power_moving)(battle, figure)
            route = moves.route(battle, figure, ways, goal)
            yield from moving.short_move(table, name, route, "run" if runs else "power_move")
        case say.Fight(target=target, rider=rider):
            yield ev.Spent(name, "action")
            yield from fighting.fight(table, name, target, rider)
        case say.Shoot() | say.ShootWall() | say.Lob() | say.Spray():
            yield from _attack(
                table, answer, Held(answer.weapon, battle.content.gear[answer.weapon])
            )
        case say.Clear(weapon=weapon):
            yield ev.Spent(name, "either")
            yield ev.Cleared(name, weapon)
        case say.Unlock(token=number):
            yield ev.Spent(name, "action")
            yield from loot.try_lock(table, name, number)
        case say.PickUp(token=number):
            yield ev.Spent(name, "action")
            yield ev.PickedUp(name, number)
        case say.Drop(at=cell):
            yield ev.Spent(name, "either")
            yield from harm.drop(table, name, cell)
        case say.UsePower():
            yield from powers.use_power(table, answer)
        case say.UseGear():
            yield from powers.use_gear(table, answer)
        case say.Work():
            yield from _work(table, answer)
        case say.Release(target=target):
            for each in battle.figures[target].conditions:
                if "controlled" in each.condition.grants and each.by == name:
                    yield from harm.lapse(table, target, each.id)
        case _:
            yield from activation.finish(table, name)


def _attack(
    table: Table[Battle], answer: say.Shoot | say.ShootWall | say.Lob | say.Spray, held: Held
) -> Rule[None]:
    name = answer.figure
    yield ev.Spent(name, "action")
    if held.gear.per_game or held.gear.charges:
        yield ev.GearUsed(name, held.id)
    match answer:
        case say.Shoot():
            if answer.mode == "sustained":
                yield ev.Spent(name, "either")
            yield from shooting.shoot(table, answer, held)
        case say.ShootWall():
            yield from shooting.shoot_wall(table, name, held, answer.at)
        case say.Lob():
            yield from shooting.lob(table, name, held, answer.at, answer.smoke)
        case say.Spray():
            yield from shooting.spray(table, name, held, answer.at)


def _work(table: Table[Battle], answer: say.Work) -> Rule[None]:
    battle, name = table.state, answer.figure
    figure, lever = battle.figures[name], battle.scenario.levers[answer.lever]
    yield ev.Spent(name, "action")
    yield ev.Worked(name, answer.lever)
    check = lever.lock and stats.unlocking(battle, figure, lever.lock, LOCK)
    if not (check and (yield from fails_by(table, name, "will", check))):
        yield from perform(table, lever.effects, Scope(figure.seat, name, name, answer.at))
