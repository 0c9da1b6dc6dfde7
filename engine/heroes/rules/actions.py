"""Each order that a figure can be given (Actions)."""

from engine.board.cells import distance
from engine.heroes import answers as say
from engine.heroes import events as ev
from engine.heroes.offers import cost
from engine.heroes.queries import activation, fights, moves, vaults
from engine.heroes.queries.moves import Route
from engine.heroes.rules import doors_and_props, fighting, harm, moving, shooting, triggers
from engine.heroes.state import Battle
from engine.kernel.decisions import Answer
from engine.kernel.rules import Rule, Table
from engine.skirmish.state import FigureId


def perform(table: Table[Battle], figure: FigureId, answer: Answer) -> Rule[None]:
    yield from list(activation.events(table.state, figure))
    if isinstance(answer, say.Hold):
        yield ev.Finished(figure)
    elif isinstance(answer, say.KeepTwo):
        yield ev.Acted(figure, answer.tag, 0)
        yield ev.Used(figure, f"two:{answer.roll}")
    elif isinstance(answer, say.Move | say.Creep | say.Jump | say.Climb):
        yield from _move(table, answer)
    elif isinstance(answer, say.Fight):
        yield from _fight(table, answer)
    else:
        yield from _begin(table, figure, answer)
        if (yield from _is_uninterrupted(table, figure)):
            yield from _act(table, figure, answer)


def _begin(table: Table[Battle], figure: FigureId, answer: Answer) -> Rule[None]:
    yield ev.Acted(figure, answer.tag, cost(table.state.figures[figure], answer))
    yield from harm.mark(table, figure, "hiding", on=False)
    if not isinstance(answer, say.Move | say.Creep | say.Fight):
        yield from harm.mark(table, figure, "buried", on=False)


def _is_uninterrupted(table: Table[Battle], figure: FigureId) -> Rule[bool]:
    before = table.state.figures[figure]
    yield from shooting.overwatch(table, figure)
    now = table.state.figures[figure]
    return now.at == before.at and now.wounds <= before.wounds and now.helpless <= before.helpless


def _move(table: Table[Battle], answer: say.Move | say.Creep | say.Jump | say.Climb) -> Rule[None]:
    battle, figure, goal = table.state, answer.figure, answer.at
    who, creeping = battle.figures[figure], isinstance(answer, say.Creep)
    if not (yield from moving.dares(table, figure, goal)):
        yield ev.Acted(figure, answer.tag, 0)
        return
    yield from _begin(table, figure, answer)
    if isinstance(answer, say.Jump):
        leap = vaults.jumps(battle, who)[goal]
        yield ev.Strode(figure, moves.pace(battle, who) - leap.cells)
        yield from moving.jump(table, figure, goal, leap)
    elif isinstance(answer, say.Climb):
        yield from moving.move(table, figure, Route([goal], distance(who.at, goal), "climb"), 0)
    else:
        route = moves.ways(battle, who, creeping).route(goal)
        if creeping and route.how == "move":
            route = route._replace(how="creep")
        yield ev.Strode(figure, moves.pace(battle, who, creeping) - route.cells)
        yield from moving.move(table, figure, route, moves.stride(battle, who, creeping))


def _fight(table: Table[Battle], answer: say.Fight) -> Rule[None]:
    battle, figure = table.state, answer.figure
    who, target = battle.figures[figure], battle.figures[answer.target]
    if not (
        fights.is_engaged(battle, who) or (yield from fighting.nerve(table, figure, target.id))
    ):
        yield ev.Acted(figure, answer.tag, 0)
        return
    yield from _begin(table, figure, answer)
    if fights.is_engaged(battle, who) and not who.taken:
        yield ev.Used(figure, "cornered", quiet=True)
    route = fights.charge(battle, who, target)
    if route:
        yield ev.Strode(figure, moves.pace(battle, who) - route.cells)
    goes_on = moving.travel(table, figure, route) if route else _is_uninterrupted(table, figure)
    if (yield from goes_on) and table.state.figures[target.id].at == target.at:
        spare = moves.stride(battle, who) - route.cells if route else 0
        yield from fighting.fight(table, figure, target.id, spare)


def _act(table: Table[Battle], figure: FigureId, answer: Answer) -> Rule[None]:
    battle = table.state
    who, target = battle.figures[figure], battle.figures.get(answer.target)
    if target and not target.on_board:
        return
    match answer:
        case say.Shoot():
            yield from shooting.shoot(table, figure, answer.gun, answer.target)
        case say.Burst():
            yield from shooting.burst(table, figure, answer.gun, answer.target)
        case say.Launch():
            yield from shooting.launch(table, figure, answer.gun, answer.at)
        case say.Aim():
            yield ev.Marked(figure, "aiming")
        case say.Watch():
            yield ev.WatchSet(figure)
            yield ev.Finished(figure)
        case say.Reload():
            yield ev.AmmoSet(figure, answer.gun, who.empty[answer.gun] - 1)
        case say.Draw():
            yield ev.Drew(figure, answer.gun)
        case say.Recover():
            yield ev.Used(figure, "recovered", quiet=True)
            if not (yield from harm.recover(table, figure)):
                yield ev.Finished(figure)
        case say.Rest():
            yield ev.ShockSet(figure, max(0, who.shock - 1))
        case say.Use() if answer.ability in who.kit.abilities:
            moment = triggers.Moment(figure, answer.target, answer.at)
            yield from triggers.invoke(table, moment, answer.ability)
        case say.Work():
            yield from doors_and_props.work(table, figure, answer.job, answer.at)
        case say.Attend():
            yield from doors_and_props.attend(table, figure, answer.chore)
        case say.Assist():
            yield from doors_and_props.assist(table, figure, answer.favour, answer.target)
