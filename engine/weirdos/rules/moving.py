"""Move actions, with the Overwatch that they draw."""

from collections.abc import Sequence
from fractions import Fraction

from engine.board.cells import Cell, holds
from engine.board.lines import steps
from engine.kernel.derived import fast_evolve
from engine.kernel.rules import Rule, Table, ask
from engine.skirmish.decisions import Decline
from engine.skirmish.events import Moved, Removed, TokenRemoved
from engine.skirmish.state import FigureId
from engine.weirdos import events as ev
from engine.weirdos.answers import Overwatch
from engine.weirdos.orders import Weighing
from engine.weirdos.queries import attacks, dice, ground, moves
from engine.weirdos.rules import combat, command
from engine.weirdos.state import ESCAPED, Battle, Figure, rival


def move(table: Table[Battle], mover: FigureId, goal: Cell, watched: bool = True) -> Rule[bool]:
    """Whether it got there. To step off the board from its edge is to Move to one's own cell."""
    figure = table.state.figures[mover]
    path = steps(figure.at, goal)
    if not (yield from _dares(table, figure, goal)):
        while path and dreaded(table.state, figure, path[-1]):
            path = _as_far_as_it_can(table.state, figure, path[:-1])
    exposed = [goal] if goal == figure.at else path
    watch = (yield from _overwatch(table.state, figure, exposed)) if watched else None
    if watch:
        if walked := [figure.at, *path].index(watch.at):
            yield Moved(mover, tuple(path[:walked]))
        yield ev.CommandSpent(rival(figure.seat), "overwatch", watch.figure)
        battle = table.state
        shot = attacks.shot(battle, battle.figures[watch.figure], battle.figures[mover])
        yield from combat.resolve(table, shot)
        figure = table.state.figures[mover]
        # Ruling: whoever is sent running for cover has left the line, and the Move is over.
        if not figure.ready or figure.at != watch.at:
            return False
        path = _as_far_as_it_can(table.state, figure, path[walked:])
    if path:
        yield Moved(mover, tuple(path))
    return table.state.figures[mover].at == goal


def escape(table: Table[Battle], mover: FigureId) -> Rule[None]:
    edge = moves.way_out(table.state, table.state.figures[mover])
    assert edge is not None
    if (yield from move(table, mover, edge)):
        for token in table.state.carried_by(mover):
            yield TokenRemoved(token.id, mover)
        yield Removed(mover, ESCAPED)


def _as_far_as_it_can(battle: Battle, figure: Figure, path: Sequence[Cell]) -> list[Cell]:
    """Along a line that was legal, though someone may have moved onto it, or next to it, since."""
    walked: list[Cell] = []
    contact = moves.contact(battle, battle.enemies(figure.seat))
    on_foot = "leaps" not in figure.kit.grants
    for cell in path:
        if on_foot and (battle.figure_at(cell) or (walked and holds(contact, walked[-1]))):
            break
        walked.append(cell)
    while walked and not holds(moves.free(battle), walked[-1]):
        walked.pop()
    return walked


def dreaded(battle: Battle, figure: Figure, goal: Cell) -> list[Figure]:
    """Whose Will it must beat, to end a Move in a cell."""
    if figure.leader or goal == figure.at:
        return []
    there, enemies = fast_evolve(figure, at=goal), battle.enemies(figure.seat)
    return [e for e in enemies if "dread" in e.kit.grants and ground.touches(battle, there, e)]


def _dares(table: Table[Battle], figure: Figure, goal: Cell) -> Rule[bool]:
    battle = table.state
    for enemy in dreaded(battle, figure, goal):
        own, dread = dice.will(battle, figure), dice.will(battle, enemy, "resisting")
        own = yield from command.steel(table, figure, own, enemy, dread)
        dread = yield from command.brace(table, enemy, dread, figure, own)
        total = yield from command.roll(own, figure.id)
        against = yield from command.roll(dread, enemy.id)
        yield ev.Contested(figure.id, "dread", total, against, total > against, enemy.id)
        if total <= against:
            return False
    return True


def watchers(battle: Battle, figure: Figure, path: Sequence[Cell]) -> dict[Overwatch, Fraction]:
    """The shots that a path is open to, the best first. A watcher's repeats of a chance go last."""
    seat = rival(figure.seat)
    if not command.can_spend(battle, seat, "overwatch"):
        return {}
    found: dict[Overwatch, Fraction] = {}
    earliest: dict[tuple[FigureId, Fraction], Overwatch] = {}
    gunners = [each for each in battle.friends(seat) if each.ready and each.kit.gun]
    for cell in (each for each in path if each == figure.at or holds(moves.free(battle), each)):
        there = fast_evolve(figure, at=cell)
        for gunner in gunners:
            if not attacks.why_no_shot(battle, gunner, there):
                shot = Overwatch(gunner.id, cell)
                found[shot] = combat.net(attacks.shot(battle, gunner, there))
                earliest.setdefault((gunner.id, found[shot]), shot)
    ranked = sorted(found, key=lambda each: (each not in earliest.values(), -found[each]))
    return {each: found[each] for each in ranked}


def _overwatch(battle: Battle, figure: Figure, path: Sequence[Cell]) -> Rule[Overwatch | None]:
    if not (shots := watchers(battle, figure, path)):
        return None
    listed, gains = (Decline(), *shots), tuple(shots.values())
    seat, name = rival(figure.seat), figure.id
    question = Weighing(battle, seat, "overwatch", listed, gains, name, name, goal=path[-1])
    answer = yield from ask(question)
    return answer if isinstance(answer, Overwatch) else None
