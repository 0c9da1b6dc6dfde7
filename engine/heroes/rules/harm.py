"""The Wound roll and what comes of it, and Recovery (Wounding, Recovery, Falling)."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from engine.board.cells import Cell, area_of, cells
from engine.heroes import events as ev
from engine.heroes.events import Result
from engine.heroes.queries import checks, ground, jobs, moves
from engine.heroes.rules import asking, doors_and_props, moving, triggers
from engine.heroes.state import Battle, Mark
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table, throw
from engine.skirmish.events import Moved, Removed
from engine.skirmish.odds import Check
from engine.skirmish.state import FigureId

GRAVITY: Mapping[Result, Fraction] = {
    "nothing": Fraction(0),
    "shock": Fraction(1, 5),
    "wound": Fraction(3, 5),
    "out": Fraction(1),
}
_CRAWL = 2
_MOST_SHOCK = 20


def mark(table: Table[Battle], figure: FigureId, name: Mark, on: bool = True) -> Rule[None]:
    if (name in table.state.figures[figure].marks) != on:
        yield ev.Marked(figure, name, on)


def end_watch(table: Table[Battle], figure: FigureId) -> Rule[None]:
    if figure in table.state.watchers:
        yield ev.WatchSet(figure, on=False)


def wound_roll(
    table: Table[Battle], victim: FigureId, check: Check, by: FigureId = "", card: bool = True
) -> Rule[Result]:
    """The result from the table. Whoever caused it may reroll it, against an enemy."""
    battle, added = table.state, checks.bonus(check)
    who = battle.figures[victim]

    def worth(face: int) -> Fraction:
        return GRAVITY[checks.outcome(who, checks.result_of(face + added))]

    if by and battle.opposed(battle.figures[by], who):
        face = yield from asking.roll(table, by, check, "wound", worth, victim, card)
    else:
        (face,) = yield from throw(check.throw(by or victim))
    return checks.result_of(face + added)


def hazard(table: Table[Battle], victim: FigureId, cause: str, *parts: Modifier) -> Rule[Result]:
    """A Wound roll that nobody deals, and what comes of it."""
    result = yield from wound_roll(table, victim, checks.wound(table.state.figures[victim], parts))
    return (yield from suffer(table, victim, result, cause))


def fall(table: Table[Battle], figure: FigureId, drop: int) -> Rule[None]:
    yield from hazard(table, figure, "fall", Modifier("fall", drop // ground.STOREY))


def suffer(
    table: Table[Battle],
    victim: FigureId,
    result: Result,
    cause: str,
    by: FigureId = "",
    shot_from: Cell | None = None,
    mild: bool = False,
) -> Rule[Result]:
    """Land a result from the table. Gives what this victim took in the end."""
    who = table.state.figures[victim]
    landing = checks.outcome(who, result, mild)
    yield ev.Harmed(victim, landing, cause)
    if landing == "shock":
        if (yield from triggers.fire(table, victim, "shocked", by)).avoided:
            return "nothing"
        yield from shake(table, victim)
        if shot_from:
            cells_ = moves.RIDE if "mounted" in who.marks else moves.WALK
            yield from moving.take_cover(table, victim, shot_from, cells_)
    if landing in ("nothing", "shock"):
        return landing
    softenable = who.wounds + 1 < who.most_wounds
    if (
        landing == "out"
        and softenable
        and cause == "fight"
        and (yield from triggers.fire(table, by, "felling", victim)).softened
    ):
        landing = "wound"
    moment = yield from triggers.fire(
        table, victim, "harmed", by, free=cause == "stand_in", gravity=GRAVITY[landing] / 2
    )
    if moment.stand_in:
        yield from suffer(table, moment.stand_in, result, "stand_in", by, mild=mild)
    if moment.avoided or moment.stand_in:
        return "nothing"
    if (
        landing == "out"
        and softenable
        and (yield from triggers.fire(table, victim, "felled", by)).softened
    ):
        landing = "wound"
    if landing == "out":
        yield from remove(table, victim, "out_of_action", by)
    else:
        yield from wound(table, victim, by)
    return landing


def shake(table: Table[Battle], figure: FigureId, count: int = 1) -> Rule[None]:
    who = table.state.figures[figure]
    if count > 0 and who.on_board and not who.has("soulless"):
        yield ev.ShockSet(figure, min(who.shock + count, _MOST_SHOCK))
        yield from end_watch(table, figure)


def calm(table: Table[Battle], figure: FigureId) -> Rule[None]:
    if table.state.figures[figure].shock:
        yield ev.ShockSet(figure, 0)


def disable(table: Table[Battle], figure: FigureId, how: Mark = "helpless") -> Rule[None]:
    if not table.state.figures[figure].kit.role.machine:
        yield from mark(table, figure, how)
        yield from end_watch(table, figure)


def wound(table: Table[Battle], figure: FigureId, by: FigureId = "") -> Rule[None]:
    if not (who := table.state.figures[figure]).on_board:
        return
    if who.wounds + 1 >= who.most_wounds:
        yield from remove(table, figure, "out_of_action", by)
        return
    yield ev.Wounded(figure, by)
    yield from end_watch(table, figure)
    if not who.kit.role.machine:
        yield from mark(table, figure, "prone")
        if "mounted" in who.marks:
            yield from doors_and_props.dismount(
                table, figure, "loose_mounts" in table.state.setup.optional
            )
        board = table.state.board
        below = [cell for cell in ground.drops(board, who.at) if not table.state.figure_at(cell)]
        if below and not who.prone and (yield from asking.d10("roof_edge", figure)) % 2:
            yield Moved(figure, (below[0],), "fall")
            yield from fall(table, figure, board.elevation(who.at) - board.elevation(below[0]))
    yield from triggers.fire(table, figure, "wounded", by)


def remove(table: Table[Battle], figure: FigureId, fate: str, by: FigureId = "") -> Rule[None]:
    if not table.state.figures[figure].on_board:
        return
    yield from doors_and_props.drop(table, figure)
    yield from end_watch(table, figure)
    yield Removed(figure, fate, by)
    for other in table.state.present:
        if other.serves == figure:
            yield ev.Teamed(other.id, "")
        if other.master == figure:
            yield ev.Turned(other.id, "")


def recover(table: Table[Battle], figure: FigureId, extra: Iterable[Modifier] = ()) -> Rule[bool]:
    """One roll gets a figure free, or else on its feet, or else rid of all its Shock."""
    who = table.state.figures[figure]
    if "stuck" in who.marks:
        check = checks.against_goo(who, checks.is_pressed(table.state, who))
        free = checks.passes(check, (yield from asking.attempt(table, figure, check, "task")))
        yield from mark(table, figure, "stuck", not free)
        return free
    check, down = checks.recovery(table.state, who, extra), who.prone and not who.helpless
    stays = not down and jobs.is_loyal(table.state, who)

    def worth(face: int) -> Fraction:
        gone = checks.collapses(check, face) and not stays
        return Fraction(1 if checks.passes(check, face) else 0 if gone else Fraction(1, 2))

    face = yield from asking.roll(table, figure, check, "recovery", worth)
    yield ev.Tested(figure, "recovery", passed := checks.passes(check, face))
    if passed and (who.helpless or down):
        yield from mark(table, figure, "prone" if down else "helpless", on=False)
    elif passed:
        yield from calm(table, figure)
    elif checks.collapses(check, face) and not stays:
        yield from remove(table, figure, "out_of_action" if down else "routed")
    elif not who.helpless:
        yield from _give_ground(table, figure)
    return passed


def _give_ground(table: Table[Battle], figure: FigureId) -> Rule[None]:
    battle = table.state
    who = battle.figures[figure]
    if moves.why_rooted(battle, who):
        return
    ways = moves.Ways(battle, who, _CRAWL if who.prone else moves.pace(battle, who))
    area, purpose = ways.area, "crawl" if who.prone else "fall_back"
    if not who.prone:
        room = moves.gap(battle, who, who.at)
        area = area_of(cell for cell in cells(area) if moves.gap(battle, who, cell) > room)
    if goal := (yield from asking.point(table, figure, purpose, area)):
        yield from moving.travel(table, figure, ways.route(goal))
