"""Which figure acts, and how. Its whole activation is planned afresh before each action."""

from collections.abc import Iterator, Sequence
from itertools import islice
from operator import itemgetter

from engine.board.cells import Cell, distance, holds, union
from engine.kernel.decisions import Answer
from engine.kernel.derived import fast_evolve
from engine.kernel.dice import Stream
from engine.kernel.game_rules import View
from engine.weirdos import answers as say
from engine.weirdos.definitions.words import HALF_STICK
from engine.weirdos.offers import Limits
from engine.weirdos.orders import Commanding
from engine.weirdos.queries import ground, moves
from engine.weirdos.state import DISENGAGE_ACTIONS, Battle, Figure
from engine.weirdos.tactician import assignments, deeds, forking
from engine.weirdos.tactician.assignments import Assignment
from engine.weirdos.tactician.deeds import Deed
from engine.weirdos.tactician.prices import danger
from engine.weirdos.tactician.sampling import Sampler
from engine.weirdos.tactician.styles import QUICK, Style

_FIDGET = 0.02
_BRANCHES = 6
_OPENINGS = 4


def by_urgency(decision: Commanding, style: Style) -> list[Figure]:
    battle = decision.battle
    figures = [battle.figures[each] for each in decision.figures()]
    return sorted(figures, key=lambda f: -_urgency(battle, f, style)) if figures[1:] else figures


def openings(view: View[Battle], figure: Figure, stream: Stream, style: Style) -> Sequence[Answer]:
    """The first actions of a figure's best plans, the best first. No two are much alike."""
    battle, decision = view.state, view.decision
    assert decision is not None
    if not figure.ready:
        return [say.Recover(figure.id) if figure.staggered else say.Stand(figure.id)]
    if not decision.refusal(say.Escape(figure.id)):
        return [say.Escape(figure.id)]
    could_escape = battle.carried_by(figure.id) and moves.way_out(battle, figure)
    if could_escape and not decision.refusal(say.Hustle(figure.id)):
        return [say.Hustle(figure.id)]
    here = max([deeds.best(battle, figure, style), *forking.tried(view, figure)], key=itemgetter(0))
    found = list[Answer]()
    plans = _plans(battle, figure, here, stream, style)
    for _, answer in sorted(plans, key=itemgetter(0), reverse=True):
        if not any(_are_alike(answer, each) for each in found):
            found.append(answer)
        if len(found) == _OPENINGS:
            break
    return found


def _are_alike(one: Answer, other: Answer) -> bool:
    if isinstance(one, say.Move) and isinstance(other, say.Move):
        return distance(one.at, other.at) <= HALF_STICK
    return one == other


def _urgency(battle: Battle, figure: Figure, style: Style) -> float:
    """Whoever has most to do, or to lose, goes first. The rest wait to see what the enemy does."""
    gap = min((distance(figure.at, each.at) for each in battle.enemies(figure.seat)), default=0)
    laden = 10 * len(battle.carried_by(figure.id))
    urgency = deeds.best(battle, figure, style)[0] + laden + danger(battle, figure) + gap / 100
    if not style.looks_ahead:
        return urgency
    # The hurt get up before they are finished off, and the cheap draw out Overwatch and Dodges.
    return urgency + 4 * (not figure.ready) - 0.3 * figure.cost + gap / 10


def _plans(
    battle: Battle, figure: Figure, here: Deed, stream: Stream, style: Style
) -> Iterator[Deed]:
    """`here` is the best that it can do without moving."""
    assignment, limits = assignments.assignment(battle, figure, style), Limits(battle, figure)
    turn, sampler = battle.activation_of(figure), Sampler(stream, style.breadth)
    gain, deed = here
    staying = assignment.worth(figure.at) - danger(battle, figure, style)
    yield gain + staying, deed
    if not limits.disengage():
        for cell in sampler.sample(battle, figure, moves.retreats(battle, figure), assignment):
            there = _supposed(battle, figure, cell, DISENGAGE_ACTIONS, 1)
            yield _prospect(there, figure, assignment, 0, style)[0], say.Disengage(figure.id, cell)
    if ground.engaged_with(battle, figure):
        return
    unhurried = battle.speed(figure) - turn.taken.count("move")
    most = min(turn.left, unhurried + (not limits.hustle()))
    for count, stops in enumerate(
        islice(_journeys(battle, figure, assignment, sampler), most), start=1
    ):
        before, deed = deeds.best(_supposed(battle, figure, figure.at, count, 0), figure, style)
        toll = _FIDGET * count + style.hustle * (count > unhurried)
        for cell, first_stop in stops.items():
            there = _supposed(battle, figure, cell, count, count)
            worth, waits = _prospect(there, figure, assignment, before, style)
            if count == 1 and unhurried > 1 and turn.left > 2:
                sally = staying + _sally(battle, figure, cell, style)
                worth, waits = (sally, False) if sally > worth else (worth, waits)
            step = say.Move(figure.id, first_stop) if unhurried > 0 else say.Hustle(figure.id)
            yield worth - toll, deed if waits else step


def _sally(battle: Battle, figure: Figure, cell: Cell, style: Style) -> float:
    """What it gains by moving out to a cell, acting, and keeping a Move to come back."""
    out = _supposed(battle, figure, cell, 2, 1)
    there = out.figures[figure.id]
    return 0 if ground.engaged_with(out, there) else deeds.best(out, there, style)[0]


def merit(battle: Battle, figure: Figure, cell: Cell) -> float:
    """What it is worth to end a Move in a cell, and go no further."""
    assignment = assignments.assignment(battle, figure)
    return _prospect(_supposed(battle, figure, cell, 1, 1), figure, assignment, 0, QUICK)[0]


def _supposed(battle: Battle, figure: Figure, cell: Cell, actions: int, tokens: int) -> Battle:
    turn = battle.activation_of(figure)
    battle = battle.changed(figure.id, at=cell, moved=figure.moved + tokens)
    return fast_evolve(battle, activation=turn._replace(left=turn.left - actions))


def _prospect(
    battle: Battle, figure: Figure, assignment: Assignment, before: float, style: Style
) -> tuple[float, bool]:
    """The worth of a plan, and whether its spare actions are better used `before` it moves."""
    there = battle.figures[figure.id]
    after = deeds.best(battle, there, style)[0]
    place = assignment.worth(there.at) - danger(battle, there, style)
    return max(before, after) + place, before > after


def _journeys(
    battle: Battle, figure: Figure, assignment: Assignment, sampler: Sampler
) -> Iterator[dict[Cell, Cell]]:
    """After each further Move, some cells that it could be in, each with the first stop."""
    contact = moves.contact(battle, battle.enemies(figure.seat))
    starts: dict[Cell, Cell | None] = {figure.at: None}
    while True:
        reaches = {cell: moves.reach(battle, fast_evolve(figure, at=cell)) for cell in starts}
        area = union(reaches.values())
        stops = {
            cell: next(starts[start] or cell for start in starts if holds(reaches[start], cell))
            for cell in sampler.sample(battle, figure, area, assignment)
        }
        yield stops
        onward = (stop for stop in stops.items() if not holds(contact, stop[0]))
        starts = dict(islice(onward, _BRANCHES * sampler.breadth))
