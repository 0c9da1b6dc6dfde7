"""Dice, rerolls and questions."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, TypeVar

from engine.board.cells import Area, Cell, cells
from engine.kernel.decisions import NOBODY, Answer, Seat
from engine.kernel.rules import Rule, Table, ask, pick, throw
from engine.salvage import answers as say
from engine.salvage import events as ev
from engine.salvage.definitions.words import Stat
from engine.salvage.orders import Pointing, thinned
from engine.salvage.queries import stats
from engine.salvage.state import Battle, Figure
from engine.skirmish.decisions import Accept, Choice, Decline, Done
from engine.skirmish.odds import Check
from engine.skirmish.state import FigureId

W = TypeVar("W", bound=str)

SURE = Fraction(1)


def die(check: Check, by: FigureId = "") -> Rule[int]:
    (face,) = yield from throw(check.throw(by))
    return face


def choose(
    table: Table[Battle],
    seat: Seat,
    subject: str,
    listed: Sequence[Answer],
    gains: Sequence[Fraction] = (),
    figure: FigureId = "",
    target: FigureId = "",
) -> Rule[Answer]:
    """Have a seat choose. A figure with no player takes the first choice."""
    if len(listed) == 1 or seat == NOBODY:
        return listed[0]
    choice = Choice(table.state, seat, subject, tuple(listed), tuple(gains), figure, target)
    return (yield from ask(choice))


def accepts(
    table: Table[Battle], figure: Figure, subject: str, gain: Fraction, target: FigureId = ""
) -> Rule[bool]:
    listed = Decline(), Accept()
    answer = yield from choose(table, figure.seat, subject, listed, [gain], figure.id, target)
    return isinstance(answer, Accept)


def one_of(
    table: Table[Battle],
    seat: Seat,
    subject: str,
    words: Sequence[W],
    figure: FigureId = "",
    target: FigureId = "",
) -> Rule[W]:
    listed: list[Answer] = [say.Option(word) for word in words]
    answer = yield from choose(table, seat, subject, listed, (), figure, target)
    return words[listed.index(answer)]


def _aim(
    table: Table[Battle], seat: Seat, subject: str, figure: FigureId, **wanted: Any
) -> Rule[Answer]:
    """An order names a figure, so a player's own choice borrows one, and can be left to chance."""
    battle = table.state
    own = [each.id for each in battle.friends(seat)] or [each.id for each in battle.force(seat)]
    name = figure if figure in own else next(iter(own), "")
    asked = Pointing(
        battle=battle, seat=seat, subject=subject, figure=name, by_lot=not figure, **wanted
    )
    count = asked.area.bit_count() + len(asked.targets)
    if not count:
        return Decline()
    forced = count == 1 and not asked.optional
    answer = Done() if forced or seat == NOBODY or not name else (yield from ask(asked))
    if isinstance(answer, Done):
        return (yield from pick(asked.shortlist(), "victim" if asked.targets else "place"))
    return answer


def point(
    table: Table[Battle], seat: Seat, subject: str, area: Area, figure: FigureId = "", **more: Any
) -> Rule[Cell | None]:
    """`more` are the other fields of a `Pointing`."""
    answer = yield from _aim(table, seat, subject, figure, area=area, **more)
    return answer.at if isinstance(answer, say.Point) else None


def single_out(
    table: Table[Battle],
    seat: Seat,
    subject: str,
    among: Sequence[Figure],
    figure: FigureId = "",
    **more: Any,
) -> Rule[FigureId | None]:
    names = tuple(each.id for each in among)
    answer = yield from _aim(table, seat, subject, figure, targets=names, **more)
    return answer.target if isinstance(answer, say.Pick) else None


def anywhere(area: Area) -> Rule[Cell]:
    return (yield from pick(thinned(list(cells(area))), "place"))


def reroll(
    table: Table[Battle],
    name: FigureId,
    check: Check,
    face: int,
    gain: Fraction,
    fortune: bool = True,
    balancing: bool = True,
) -> Rule[int]:
    """The face that stands. `gain` is the chance that another die would turn things round."""
    figure, rerolls = table.state.figures[name], table.state.rerolls
    if gain <= 0 or figure.seat == NOBODY:
        return face
    token = next((c.id for c in figure.conditions if "fortune" in c.condition.grants), None)
    words = ["fortune"] if fortune and token else []
    if balancing and rerolls[figure.seat]:
        words.append("balancing")
    listed = [Decline(), *map(say.Option, words)]
    answer = yield from choose(table, figure.seat, "reroll", listed, [gain] * len(words), name)
    if not isinstance(answer, say.Option):
        return face
    yield ev.Rerolled(name, answer.word == "balancing")
    if token and answer.word == "fortune":
        yield ev.Lapsed(name, token)
    return (yield from die(check, name))


def roll(table: Table[Battle], name: FigureId, stat: Stat, check: Check) -> Rule[int]:
    """The face of a Stat Roll, after any reroll, with whatever gear is then added to it."""
    face = yield from die(check, name)
    if stats.shortfall(check, face):
        face = yield from reroll(table, name, check, face, stats.chance(check))
    figure = table.state.figures[name]
    for gear, entry in stats.usable(figure):
        if (
            entry.rescues == stat
            and face > 1
            and 0 < stats.shortfall(check, face) <= entry.rescues_by
        ):
            listed = Decline(), say.Device(gear)
            if (yield from choose(table, figure.seat, "device", listed, [SURE], name)) != Decline():
                yield ev.GearUsed(name, gear)
                return face + stats.shortfall(check, face)
    return face


def fails_by(table: Table[Battle], name: FigureId, stat: Stat, check: Check) -> Rule[int]:
    """A Stat Roll. Returns 0 if it is passed."""
    short = stats.shortfall(check, (yield from roll(table, name, stat, check)))
    yield ev.Tested(name, check.purpose, not short)
    return short


def tested(
    table: Table[Battle], name: FigureId, stat: Stat, number: int, purpose: str
) -> Rule[int]:
    """A Stat Roll with no circumstances of its own."""
    check = stats.stat_roll(table.state, table.state.figures[name], stat, number, purpose)
    return (yield from fails_by(table, name, stat, check))
