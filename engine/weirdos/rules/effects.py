"""Powers, items and traits: the roll that each needs, and then what it does."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.board.cells import Cell, holds
from engine.kernel.effects import EffectRules
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table, ask
from engine.skirmish.decisions import Choice
from engine.skirmish.definitions import named
from engine.skirmish.events import Attacked, Placed
from engine.skirmish.state import NOWHERE, FigureId
from engine.weirdos import answers as say
from engine.weirdos import events as ev
from engine.weirdos.definitions import effects as fx
from engine.weirdos.definitions.words import CELL_AIMS
from engine.weirdos.orders import Controlling, Sending
from engine.weirdos.queries import attacks, dice, ground, moves, uses
from engine.weirdos.queries.uses import Way
from engine.weirdos.rules import combat, command, harm, moving
from engine.weirdos.state import Battle, Figure


class Scope(NamedTuple):
    """Who uses what, and on which figure or cell. `source` is the ability's id."""

    source: str
    user: Figure
    subject: FigureId = ""
    at: Cell = NOWHERE


def _subjects(table: Table[Battle], effect: fx.Effect, scope: Scope) -> Iterator[Figure]:
    figure = table.state.figures.get(scope.subject)
    if figure and figure.on_board:
        yield figure


EFFECTS = EffectRules(_subjects)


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
                if (user := table.state.figures[user.id]).on_board:
                    yield from EFFECTS.perform(table, effect, Scope(way.source, user, at=answer.at))


def _contest(table: Table[Battle], way: Way, subjects: Sequence[Figure]) -> Rule[None]:
    """Roll once for the user, and once for each subject. The use backfires once at most."""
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
    scope = Scope(way.source, table.state.figures[by], subject)
    for effect in way.use.effects:
        yield from EFFECTS.perform(table, effect, scope)


@EFFECTS.on_figure
def ready(table: Table[Battle], effect: fx.Ready, scope: Scope, figure: Figure) -> Rule[None]:
    yield from harm.make_ready(figure)


@EFFECTS.on_figure
def rally(table: Table[Battle], effect: fx.Rally, scope: Scope, figure: Figure) -> Rule[None]:
    if figure.staggered:
        yield from harm.recover(table, figure, *named(**{scope.source: effect.by}))
    else:
        yield from harm.make_ready(figure)


@EFFECTS.once
def inspire(table: Table[Battle], effect: fx.Inspire, scope: Scope) -> Rule[None]:
    battle, seat = table.state, scope.user.seat
    for each in battle.friends(seat):
        yield from harm.make_ready(each)
    if battle.sides[seat].broken:
        yield ev.MoraleSet(seat, broken=False)
    if effect.initiative:
        yield ev.InitiativeBoosted(seat, Modifier(scope.source, effect.initiative))


@EFFECTS.on_figure
def finish(table: Table[Battle], effect: fx.Finish, scope: Scope, figure: Figure) -> Rule[None]:
    yield from harm.take_out(table, figure.id, scope.user.id)


@EFFECTS.on_figure
def afflict(table: Table[Battle], effect: fx.Afflict, scope: Scope, figure: Figure) -> Rule[None]:
    bonus = named(**{scope.source: effect.by})
    result = yield from combat.consult(table, figure.id, "under_fire", bonus, scope.user.id)
    yield from combat.react(table, figure.id, result, scope.user)


@EFFECTS.on_figure
def repel(table: Table[Battle], effect: fx.Repel, scope: Scope, figure: Figure) -> Rule[None]:
    yield from harm.drive(table, figure, scope.user.at, "repel")


@EFFECTS.on_figure
def mark(table: Table[Battle], effect: fx.Mark, scope: Scope, figure: Figure) -> Rule[None]:
    yield ev.Marked(figure.id, scope.source, effect.boosts)


@EFFECTS.once
def shove(table: Table[Battle], effect: fx.Shove, scope: Scope) -> Rule[None]:
    """Move the figure or the obstacle that the use is aimed at."""
    battle, user, at = table.state, scope.user, scope.at
    for figure in _subjects(table, effect, scope):
        area = moves.flights(battle, figure.at)
        where = Sending(battle=battle, seat=user.seat, figure=figure.id, why="shove", area=area)
        yield from harm.slide(figure, (yield from harm.destination(where)), "shove")
    if not scope.subject and holds(ground.obstacles(battle.board), at):
        area = uses.landings(battle, at)
        where = Sending(
            battle=battle, seat=user.seat, figure=user.id, why="shove", area=area, obstacle=at
        )
        if to := (yield from harm.destination(where)):
            yield ev.ObstacleMoved(at, to)


@EFFECTS.once
def blast(table: Table[Battle], effect: fx.Blast, scope: Scope) -> Rule[None]:
    attack = attacks.blast(table.state, scope.user, scope.at, scope.source, effect)
    yield from combat.resolve(table, attack)


@EFFECTS.once
def teleport(table: Table[Battle], effect: fx.Teleport, scope: Scope) -> Rule[None]:
    if holds(moves.free(table.state), scope.at):
        yield Placed(scope.user.id, scope.at)


@EFFECTS.once
def revive(table: Table[Battle], effect: fx.Revive, scope: Scope) -> Rule[None]:
    battle, user = table.state, scope.user
    if holds(moves.free(battle), scope.at) and (fallen := uses.fallen(battle, user)):
        listed = tuple(say.Raise(each.id) for each in fallen)
        choice = Choice(battle, user.seat, "revive", listed, figure=user.id)
        answer = listed[0] if choice.is_forced() else (yield from ask(choice))
        assert isinstance(answer, say.Raise)
        yield ev.Revived(answer.figure)
        yield Placed(answer.figure, scope.at)
        yield ev.Marked(answer.figure, scope.source, effect.boosts, lasting=True)


@EFFECTS.on_figure
def control(table: Table[Battle], effect: fx.Control, scope: Scope, puppet: Figure) -> Rule[None]:
    """The action is in no activation, so it gives no token and draws no Command Point reaction."""
    if not puppet.ready:
        return
    yield ev.Swayed(puppet.id, scope.user.seat)
    battle = table.state
    decision = Controlling(battle=battle, seat=scope.user.seat, figure=puppet.id)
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
