"""The Posse's rough chance to win from a position, from its health, the Hostiles and the clock."""

from collections.abc import Iterator, Sequence
from math import exp, log1p, sqrt
from operator import mul
from typing import NamedTuple

from engine.frontier.definitions import world
from engine.frontier.queries import goals, space
from engine.frontier.state import Battle, Figure, Phase, Side, Status
from engine.frontier.tactician.assignments import Assignment, assignments_of
from engine.frontier.tactician.mission import Approach

_FAMILIAR_SHARE = 0.3
_NEAR = 6
"""The gap at which a Hostile is half the threat to a charge. Pioneers are sought from twice it."""
_LAST_CHANCE = 0.3
"""Added to the Rounds that are left, since the last one can still hold a lucky shot."""
_EASY_PACE = 1.5
"""The actions a Round that a Pioneer can give to a goal and still fight."""


class Measures(NamedTuple):
    """What bears on the result. The Posse's are for each Pioneer, so they suit any size of it."""

    even: float = 1
    rep: float = 0
    stages_to_come: float = 0
    wounds: float = 0
    fallen: float = 0
    stunned: float = 0
    moxie: float = 0
    frak: float = 0
    hostiles: float = 0
    """Their numbers and Health, counting the near ones for more."""
    exposure: float = 0
    """The Rounds for which the Posse must still last in this Stage."""
    peril: float = 0
    """How near the harm to what the goals need alive has come to failing them."""
    siege: float = 0
    """The Hostiles that are near those, for the Health that they have left."""
    undone: float = 0
    """The share of each goal that is still to do."""
    overdue: float = 0
    """The same, as the Rounds run out."""
    distance: float = 0
    """The Moves from a Pioneer to the nearest assignment."""
    haste: float = 0
    """How far the most pressing assignment is beyond an easy pace."""


LOG_ODDS = Measures(
    even=3.3,
    rep=-1.2,
    stages_to_come=-1.1,
    wounds=-0.8,
    fallen=-2.0,
    stunned=-0.6,
    moxie=0.25,
    frak=0.5,
    hostiles=-0.5,
    exposure=-0.05,
    peril=-2.0,
    siege=-0.4,
    undone=-0.4,
    overdue=-0.7,
    distance=-0.1,
    haste=-1.5,
)
"""What one unit of each measure adds to the log of the odds of winning."""


def chance_to_win(battle: Battle) -> float:
    return 0.0 if battle.failure is not None else chance_from(measure(battle))


def chance_from(measures: Measures) -> float:
    return 1 / (1 + exp(min(-sum(map(mul, LOG_ODDS, measures)), 50)))


def measure(battle: Battle) -> Measures:
    ours = [f for f in battle.figures.values() if f.side is Side.PIONEER and not f.is_ward]
    size = posse_size(battle)
    lasting = Measures(
        rep=battle.setup.rep / 100,
        stages_to_come=len(battle.adventure.stages) - battle.stage_number,
        wounds=sum(_share(f) * min(f.wounds, f.sheet.profile.health) for f in ours) / size,
        fallen=sum(_share(f) for f in ours if f.status is Status.NIXED) / size,
        moxie=sum(f.moxie for f in ours if f.status is not Status.NIXED) / size,
        frak=sum(battle.frak) / size,
    )
    if battle.phase in (Phase.SETUP, Phase.RESTORE):
        return lasting
    charges, rounds = list(_charges(battle)), _rounds_left(battle)
    undone = sum(_undone(battle, goal) for goal in battle.stage.goals)
    distance, actions = _journeys(battle, assignments_of(battle))
    return lasting._replace(
        stunned=sum(_share(f) for f in ours if f.on_board and f.stunned) / size,
        hostiles=sum(_menace(battle, hostile) for hostile in battle.hostiles) / size,
        exposure=rounds,
        peril=sum(_lost(f) * stake for f, stake in charges),
        siege=_siege(battle, [f for f, _ in charges if f.on_board]) * min(rounds, 2),
        undone=undone,
        overdue=undone / (rounds + _LAST_CHANCE),
        distance=distance,
        haste=log1p(exp(min(2 * (actions / (rounds + _LAST_CHANCE) - _EASY_PACE), 10))) / 2,
    )


def posse_size(battle: Battle) -> int:
    """The Pioneers who rode out, fallen or not."""
    return sum(f.side is Side.PIONEER and not f.is_familiar for f in battle.figures.values()) or 1


def _share(figure: Figure) -> float:
    return _FAMILIAR_SHARE if figure.is_familiar else 1


def _rounds_left(battle: Battle) -> float:
    """With the share of this one in which Pioneers have yet to act."""
    waiting = [each.id not in battle.acted for each in goals.survivors(battle)]
    is_starting = battle.phase is Phase.START and battle.is_round_open
    this = float(is_starting or battle.phase is Phase.AUDACIOUS)
    if battle.phase is Phase.STANDARD and waiting:
        this = sum(waiting) / len(waiting)
    return max(0, battle.last_round - battle.round) + this


def _nearness(gap: float) -> float:
    return 1 / (1 + (gap / _NEAR) ** 2)


def _menace(battle: Battle, hostile: Figure) -> float:
    gap = min([space.gap(hostile, each) for each in battle.pioneers], default=0)
    return (1 + hostile.health_left) / 2 * _nearness(gap / 2)


def _lost(figure: Figure) -> float:
    """The share of its Health that a figure has lost."""
    if figure.status is Status.NIXED:
        return 1
    return figure.wounds / max(1, figure.sheet.profile.health)


def _charges(battle: Battle) -> Iterator[tuple[Figure, float]]:
    """What the goals need alive, each with the share of a goal's failure that its loss would be."""
    for goal in battle.stage.goals:
        if isinstance(goal, world.Protect):
            kept = goals.props(battle, goal.prop)
        elif isinstance(goal, world.Escort | world.Gather):
            kept = goals.company(battle, goal.familiar)
        else:
            continue
        spare = max(0, len(kept) - (1 if isinstance(goal, world.Gather) else goal.count))
        yield from ((figure, 1 / (spare + 1)) for figure in kept)


def _siege(battle: Battle, charges: Sequence[Figure]) -> float:
    if not charges:
        return 0
    gaps = (min(space.gap(hostile, each) for each in charges) for hostile in battle.hostiles)
    return sum(map(_nearness, gaps)) / sqrt(max(1, sum(each.health_left for each in charges)))


def _undone(battle: Battle, goal: world.Goal) -> float:
    """Harm to what must be Nixed is progress too. Lasting out is left to the other measures."""
    have, need = goals.progress(battle, goal)
    if have >= need or isinstance(goal, world.Survive):
        return 0
    started: list[Figure] = []
    if isinstance(goal, world.Hunt):
        started = goals.quarry(battle)
    elif isinstance(goal, world.Destroy):
        started = goals.props(battle, goal.prop)
    harm = sorted(_lost(f) for f in started if f.on_board)
    carried = len(goals.bearers(battle, goal.prop)) if isinstance(goal, world.Deliver) else 0
    partly = sum(harm[have - need :]) + max(0, min(carried, need) - have) / 2
    return 1 - (have + partly) / need


def _journeys(battle: Battle, assignments: list[Assignment]) -> tuple[float, float]:
    """The mean Moves to the nearest assignment, and the most actions that any one still takes."""
    nearest: dict[str, float] = {}
    actions = 0.0
    for assignment in assignments:
        runner = assignment.runner
        able = [battle.figures[runner]] if runner else goals.survivors(battle)
        moves = {p.id: Approach(battle, p, assignment).moves_from(p.at) for p in able}
        nearest |= {each: min(far, nearest.get(each, far)) for each, far in moves.items()}
        if crew := sorted(moves.values())[: assignment.hands]:
            actions = max(actions, sum(crew) / len(crew) + assignment.work / 2)
    return sum(nearest.values()) / max(1, len(nearest)), actions
