"""Which figure acts, and how. Its whole activation is planned afresh before each action."""

from collections.abc import Iterator, Sequence
from itertools import islice

from engine.board.cells import Area, Cell, cells, distance, holds, union
from engine.kernel.decisions import Answer
from engine.kernel.derived import fast_evolve
from engine.kernel.dice import Stream
from engine.weirdos import answers as say
from engine.weirdos.offers import Limits
from engine.weirdos.orders import Commanding
from engine.weirdos.queries import attacks, ground, moves
from engine.weirdos.state import DISENGAGE_ACTIONS, Battle, Figure
from engine.weirdos.tactician import assignments, deeds
from engine.weirdos.tactician.assignments import Assignment
from engine.weirdos.tactician.deeds import Deed
from engine.weirdos.tactician.prices import danger

_HUSTLE = 1.5
"""What a Command Point must gain, spent on a Move."""
_FIDGET = 0.02
_BRANCHES = 6


def command(decision: Commanding, stream: Stream) -> Answer:
    battle = decision.battle
    figures = [battle.figures[each] for each in decision.figures()]
    figure = figures[0] if len(figures) == 1 else max(figures, key=lambda f: _urgency(battle, f))
    if not figure.ready:
        return say.Recover(figure.id) if figure.staggered else say.Stand(figure.id)
    if not decision.refusal(say.Escape(figure.id)):
        return say.Escape(figure.id)
    return max(_plans(battle, figure, stream), key=lambda plan: plan[0])[1]


def _urgency(battle: Battle, figure: Figure) -> float:
    """Whoever has most to do, or to lose, goes first. The rest wait to see what the enemy does."""
    gap = min((distance(figure.at, each.at) for each in battle.enemies(figure.seat)), default=0)
    laden = 10 * len(battle.carried_by(figure.id))
    return deeds.best(battle, figure)[0] + laden + danger(battle, figure) + gap / 100


def _plans(battle: Battle, figure: Figure, stream: Stream) -> Iterator[Deed]:
    assignment, limits = assignments.assignment(battle, figure), Limits(battle, figure)
    turn = battle.activation_of(figure)
    gain, deed = deeds.best(battle, figure)
    yield gain + assignment.worth(figure.at) - danger(battle, figure), deed
    if not limits.disengage():
        for cell in sample(battle, figure, moves.retreats(battle, figure), assignment, stream):
            there = _supposed(battle, figure, cell, DISENGAGE_ACTIONS, 1)
            yield _prospect(there, figure, assignment, 0)[0], say.Disengage(figure.id, cell)
    if ground.engaged_with(battle, figure):
        return
    unhurried = battle.speed(figure) - turn.taken.count("move")
    most = min(turn.left, unhurried + (not limits.hustle()))
    for count, stops in enumerate(
        islice(_journeys(battle, figure, assignment, stream), most), start=1
    ):
        before, deed = deeds.best(_supposed(battle, figure, figure.at, count, 0), figure)
        toll = _FIDGET * count + _HUSTLE * (count > unhurried)
        for cell, first_stop in stops.items():
            there = _supposed(battle, figure, cell, count, count)
            worth, waits = _prospect(there, figure, assignment, before)
            step = say.Move(figure.id, first_stop) if unhurried > 0 else say.Hustle(figure.id)
            yield worth - toll, deed if waits else step


def merit(battle: Battle, figure: Figure, cell: Cell) -> float:
    """What it is worth to end a Move in a cell, and go no further."""
    assignment = assignments.assignment(battle, figure)
    return _prospect(_supposed(battle, figure, cell, 1, 1), figure, assignment, 0)[0]


def _supposed(battle: Battle, figure: Figure, cell: Cell, actions: int, tokens: int) -> Battle:
    turn = battle.activation_of(figure)
    battle = battle.changed(figure.id, at=cell, moved=figure.moved + tokens)
    return fast_evolve(battle, activation=turn._replace(left=turn.left - actions))


def _prospect(
    battle: Battle, figure: Figure, assignment: Assignment, before: float
) -> tuple[float, bool]:
    """The worth of a plan, and whether its spare actions are better used `before` it moves."""
    there = battle.figures[figure.id]
    after = deeds.best(battle, there)[0]
    return max(before, after) + assignment.worth(there.at) - danger(battle, there), before > after


def _journeys(
    battle: Battle, figure: Figure, assignment: Assignment, stream: Stream
) -> Iterator[dict[Cell, Cell]]:
    """After each further Move, some cells that it could be in, each with the first stop."""
    contact = moves.contact(battle, battle.enemies(figure.seat))
    starts: dict[Cell, Cell | None] = {figure.at: None}
    while True:
        reaches = {cell: moves.reach(battle, fast_evolve(figure, at=cell)) for cell in starts}
        area = union(reaches.values())
        stops = {
            cell: next(starts[start] or cell for start in starts if holds(reaches[start], cell))
            for cell in sample(battle, figure, area, assignment, stream)
        }
        yield stops
        onward = (stop for stop in stops.items() if not holds(contact, stop[0]))
        starts = dict(islice(onward, _BRANCHES))


def sample(
    battle: Battle, figure: Figure, area: Area, assignment: Assignment, stream: Stream
) -> Sequence[Cell]:
    """A few cells of an area: nearest the assignment, in cover, with a shot, and in contact."""

    def some(part: Area, count: int) -> list[Cell]:
        found = list(cells(part))
        return [found.pop(stream.below(len(found))) for _ in range(min(count, len(found)))]

    def has_shot(cell: Cell) -> bool:
        there = fast_evolve(figure, at=cell)
        return not all(attacks.why_no_shot(battle, there, each) for each in closest)

    enemies = battle.enemies(figure.seat)
    closest = sorted(enemies, key=lambda each: distance(each.at, figure.at))[:3]
    shelter = area & assignments.sheltered(battle.board)
    contact = union(ground.touching(battle.board, each.at) for each in closest)
    found = [
        *some(assignment.field.nearest(area & ~contact), 2),
        *some(assignment.field.nearest(shelter), 1),
        *some(area & ground.obstacles(battle.board), 2),
        *some(shelter, 1),
        *some(area, 1),
        *some(area & contact, 2),
    ]
    if figure.kit.gun:
        found += islice(filter(has_shot, some(area, 8)), 2)
    return list(dict.fromkeys(found))
