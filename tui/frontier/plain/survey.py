"""Who is where on the board, and how they stand, in sentences."""

from collections.abc import Iterator, Mapping

from engine.board.cells import Cell, cells, distance
from engine.frontier.definitions import world
from engine.frontier.queries import goals, space
from engine.frontier.queries.sight import can_see, sight
from engine.frontier.state import Battle, Figure, FigureId, Side, Status
from engine.kernel.decisions import Seat
from tui.frontier import bosses, statuses, words
from tui.frontier.headline import bonus_progress, goal_progress, yet_to_act
from tui.frontier.picture import has_acted
from tui.presenting.bearings import bearing
from tui.presenting.plain import NamedPlace
from tui.toolkit import text
from tui.toolkit.text import Line, Part, line

_ABSENCES = {
    Status.NIXED: "Nixed",
    Status.EXITED: "has left",
    Status.FLED: "has fled",
    Status.WAITING: "in camp",
}


def status(battle: Battle, seat: Seat) -> Iterator[Part]:
    clock = f"Round {battle.round} of {battle.last_round}" if battle.round else "deploying"
    stage = f"Stage {battle.stage_number} of {len(battle.adventure.stages)}"
    yield text.joined([battle.adventure.name, stage, clock, f"FRAK {battle.frak[seat]}"])
    yield line("Goal: ", goal_progress(battle))
    if bonus := bonus_progress(battle):
        yield bonus
    if counters := statuses.counters(battle.content, battle.counters):
        yield counters
    if later := yet_to_act(battle):
        yield line("Yet to act: ", text.joined(words.side_name(battle, side) for side in later))


def _condition(battle: Battle, figure: Figure) -> Line:
    load = battle.figures.get(figure.carrying)
    return text.joined(
        [
            f"{figure.health_left} Health",
            f"{figure.moxie} Moxie" if figure.moxie and figure.side is Side.PIONEER else "",
            "Stunned" if figure.stunned else "",
            statuses.names(battle, figure),
            "Brawling" if space.is_brawling(battle, figure) else "",
            "on Overwatch" if figure.overwatch else "",
            f"carrying the {load.sheet.name}" if load else "",
        ]
    )


def posse(battle: Battle, seat: Seat, origin: Cell) -> Iterator[Part]:
    def row(figure: Figure) -> Line:
        who: list[Part] = [figure.sheet.name, words.calling(battle, figure)]
        if not figure.on_board:
            return text.joined([*who, _ABSENCES[figure.status]])
        done = "has acted" if has_acted(battle, figure) else ""
        return text.joined([*who, bearing(origin, figure.at), _condition(battle, figure), done])

    own = battle.posse(seat)
    yield from (line(f"{number}. ", row(each)) for number, each in enumerate(own, 1))
    if others := [each for each in battle.pioneers if each not in own]:
        yield "With you:"
        yield from map(row, others)


def hostiles(
    battle: Battle, viewer: Figure | None, origin: Cell, aims: Mapping[FigureId, Line]
) -> Iterator[Part]:
    """`aims` say whom each is going for, by the forecast."""
    if not battle.hostiles:
        yield "No Hostile is on the board."
    yield from bosses.marks(battle)
    announced: set[str] = set()
    for hostile in sorted(battle.hostiles, key=lambda each: distance(origin, each.at)):
        view = ""
        if viewer and viewer.on_board:
            cover = sight(battle, viewer, hostile).cover
            view = "in the open" if cover == "none" else f"{cover} cover"
            view = view if can_see(battle, viewer, hostile) else "out of sight"
        where: list[Part] = [words.name(battle, hostile.id), bearing(origin, hostile.at)]
        plan = _next_move(battle, hostile, announced)
        yield text.joined(
            [
                *where,
                _condition(battle, hostile),
                bosses.condition(battle, hostile),
                view,
                plan,
                aims.get(hostile.id, ()),
            ]
        )
    for name, at in battle.arrivals.items():
        yield text.joined([words.name(battle, name), "arrives next Round", bearing(origin, at)])


def _next_move(battle: Battle, hostile: Figure, announced: set[str]) -> Part:
    """A Group has one Order, so that is said only of the first of them."""
    group = hostile.sheet.entry
    if group not in battle.initiative:
        return ""
    if hostile.id in battle.acted or (group in battle.had_turn and group != battle.turn):
        return "has acted"
    sheet = battle.hostile_sheet(hostile)
    order = sheet.order(sheet.order_on(battle.initiative[group]))
    words_ = "" if group in announced else f"next: {order.text}"
    announced.add(group)
    return words_


def objectives(battle: Battle, origin: Cell) -> list[NamedPlace]:
    marked = (*goals.quarry(battle), *(each for each in battle.pioneers if each.is_ward))
    things = (
        *goals.objectives(battle, battle.stage.every_goal),
        *(each for each in marked if each.on_board),
    )
    found = [_named_place(battle, each) for each in things]
    for goal in battle.stage.every_goal:
        if isinstance(goal, world.Zoned):
            area = goal.zone.area & battle.board.ground
            area = (isinstance(goal, world.Exit) and area & battle.board.edge) or area
            nearest = min(cells(area), key=lambda cell: distance(origin, cell))
            found.append(NamedPlace("zone", f"Zone, {goal.text}", nearest))
    return sorted(found, key=lambda each: distance(origin, each.at))


def named_places(battle: Battle, origin: Cell) -> list[NamedPlace]:
    wanted = objectives(battle, origin)
    figures = (_named_place(battle, each) for each in battle.figures.values() if each.on_board)
    others = sorted((e for e in figures if e not in wanted), key=lambda e: distance(origin, e.at))
    # An objective comes before a nearer thing of the same name that is already dealt with.
    return [*wanted, *others]


def _named_place(battle: Battle, figure: Figure) -> NamedPlace:
    return NamedPlace(figure.id, words.spoken_name(battle, figure.id), figure.at)
