"""Powers, items and traits: the roll that each needs, and then what it does."""

from collections.abc import Sequence

from engine.board.cells import Cell, holds
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table, ask
from engine.skirmish.decisions import Choice
from engine.skirmish.definitions import named
from engine.skirmish.events import Attacked, Placed
from engine.skirmish.state import FigureId
from engine.weirdos import answers as say
from engine.weirdos import events as ev
from engine.weirdos.definitions import effects as fx
from engine.weirdos.definitions.words import CELL_AIMS
from engine.weirdos.orders import Controlling, Sending
from engine.weirdos.queries import attacks, dice, ground, moves, uses
from engine.weirdos.queries.uses import Way
from engine.weirdos.rules import combat, command, harm, moving
from engine.weirdos.state import Battle, Figure


def invoke(table: Table[Battle], answer: say.Invoke) -> Rule[None]:
    battle = table.state
    way = uses.way_of(battle, answer)
    user, subjects = way.user, uses.subjects(battle, way, answer)
    yield ev.Used(user.id, way.source, way.number, answer.target, way.use.once_per)
    if way.use.roll == "opposed":
        yield from _contest(table, way, subjects)
    elif way.use.roll == "none" or (
        yield from command.unopposed(table, user, way.will(battle), "use")
    ):
        for subject in subjects:
            yield from _affect(table, way, user.id, subject.id)
        if way.use.aim in CELL_AIMS:
            for effect in way.use.effects:
                if table.state.figures[user.id].on_board:
                    yield from _on_cell(table, way, effect, answer.at)


def _contest(table: Table[Battle], way: Way, subjects: Sequence[Figure]) -> Rule[None]:
    """One roll for the user, and one for each subject. It backfires once at most."""
    battle, user = table.state, way.user
    first = way.resistance(battle, subjects[0])
    own = yield from command.steel(table, user, way.will(battle), subjects[0], first)
    resistances = []
    for each in subjects:
        pool = yield from command.brace(table, each, way.resistance(battle, each), user, own)
        resistances.append((each, pool))
        yield Attacked(user.id, each.id, way.source, uses.opposed(way, own, each, pool))
    total = yield from command.roll(own, user.id)
    beaten, doubled = [], []
    for each, pool in resistances:
        against = yield from command.roll(pool, each.id)
        yield ev.Contested(user.id, "use", total, against, total > against, each.id)
        if total > against:
            beaten.append(each.id)
        elif dice.margin(against, total):
            doubled.append(each.id)
    for subject in beaten:
        yield from _affect(table, way, user.id, subject)
    if doubled:
        yield ev.Backfired(user.id, way.source)
        yield from _affect(table, way, doubled[0], user.id)


def _affect(table: Table[Battle], way: Way, by: FigureId, subject: FigureId) -> Rule[None]:
    user = table.state.figures[by]
    for effect in way.use.effects:
        figure = table.state.figures[subject]
        if isinstance(effect, fx.Inspire):
            yield from _inspire(table.state, user, Modifier(way.source, effect.initiative))
        elif figure.on_board:
            yield from _on_figure(table, way.source, effect, user, figure)


def _on_figure(
    table: Table[Battle], source: str, effect: fx.Effect, user: Figure, figure: Figure
) -> Rule[None]:
    match effect:
        case fx.Rally(by=by) if figure.staggered:
            yield from harm.recover(table, figure, *named(**{source: by}))
        case fx.Ready() | fx.Rally():
            yield from harm.make_ready(figure)
        case fx.Finish():
            yield from harm.take_out(table, figure.id, user.id)
        case fx.Afflict(by=by):
            bonus = named(**{source: by})
            result = yield from combat.consult(table, figure.id, "under_fire", bonus, user.id)
            yield from combat.react(table, figure.id, result, user)
        case fx.Repel():
            yield from harm.drive(table, figure, user.at, "repel")
        case fx.Control() if figure.ready:
            yield from _control(table, user, figure)
        case fx.Shove():
            area = moves.flights(table.state, figure.at)
            where = Sending(
                battle=table.state, seat=user.seat, figure=figure.id, why="shove", area=area
            )
            yield from harm.slide(figure, (yield from harm.destination(where)), "shove")
        case fx.Mark(boosts=boosts):
            yield ev.Marked(figure.id, source, boosts)


def _on_cell(table: Table[Battle], way: Way, effect: fx.Effect, at: Cell) -> Rule[None]:
    battle = table.state
    user, is_free = battle.figures[way.user.id], holds(moves.free(battle), at)
    match effect:
        case fx.Blast():
            yield from combat.resolve(table, attacks.blast(battle, user, at, way.source, effect))
        case fx.Teleport() if is_free:
            yield Placed(user.id, at)
        case fx.Revive(boosts=boosts) if is_free and (fallen := uses.fallen(battle, user)):
            listed = tuple(say.Raise(each.id) for each in fallen)
            choice = Choice(battle, user.seat, "revive", listed, figure=user.id)
            answer = listed[0] if choice.is_forced() else (yield from ask(choice))
            assert isinstance(answer, say.Raise)
            yield ev.Revived(answer.figure)
            yield Placed(answer.figure, at)
            yield ev.Marked(answer.figure, way.source, boosts, lasting=True)
        case fx.Shove() if holds(ground.obstacles(battle.board), at):
            area = uses.landings(battle, at)
            where = Sending(
                battle=battle, seat=user.seat, figure=user.id, why="shove", area=area, obstacle=at
            )
            if to := (yield from harm.destination(where)):
                yield ev.ObstacleMoved(at, to)


def _inspire(battle: Battle, user: Figure, initiative: Modifier) -> Rule[None]:
    for each in battle.friends(user.seat):
        yield from harm.make_ready(each)
    if battle.sides[user.seat].broken:
        yield ev.MoraleSet(user.seat, broken=False)
    if initiative.by:
        yield ev.InitiativeBoosted(user.seat, initiative)


def _control(table: Table[Battle], user: Figure, puppet: Figure) -> Rule[None]:
    """The action is in no activation, so it gives no token and draws no Command Point reaction."""
    yield ev.Swayed(puppet.id, user.seat)
    battle = table.state
    decision = Controlling(battle=battle, seat=user.seat, figure=puppet.id)
    match None if decision.is_forced() else (yield from ask(decision)):
        case say.Move(figure, goal):
            yield from moving.move(table, figure, goal, watched=False)
        case say.Shoot(figure, target):
            shot = attacks.aimed_shot(battle, battle.figures[figure], battle.figures[target])
            yield from combat.resolve(table, shot)
        case say.Fight(figure, target):
            blow = attacks.fight(battle, battle.figures[figure], battle.figures[target])
            yield from combat.resolve(table, blow)
    yield ev.Swayed(puppet.id, puppet.seat)
