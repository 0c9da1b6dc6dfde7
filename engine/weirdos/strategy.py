"""What the strategist needs of weirdos: a few plans to try, and the chance to win a position."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import log, tanh
from typing import ClassVar

from engine.board.cells import distance
from engine.kernel.decisions import Answer, Seat
from engine.kernel.dice import Stream
from engine.kernel.game_rules import View
from engine.skirmish.strategy import SkirmishStrategy, chance_from_lead, for_the_crowd
from engine.weirdos.definitions.words import HALF_STICK, STICK
from engine.weirdos.orders import Commanding
from engine.weirdos.queries import scoring
from engine.weirdos.state import Battle, Figure, Phase, rival
from engine.weirdos.tactician import Tactician, assignments, plans
from engine.weirdos.tactician.prices import HURT
from engine.weirdos.tactician.styles import THOROUGH

_FIGURES = 3
_ACTIVATIONS = 4
_UNSPENT = 0.15
"""The share of its cost that a figure gains by the activation that it has yet to take."""
_TOKEN = 20
"""What a box or an objective counts for, in points."""
_CARRIED = 0.85
"""The share of a box that is won by carrying it at the edge."""
_A_CLASS_APART = 0.3
"""Figures that cost about this share more than their rivals have most of what quality gives."""


class WeirdosStrategy(SkirmishStrategy[Battle]):
    budget = 280
    caution = 1.0
    patience = 6
    review_budget = 2_800
    weights: ClassVar[Mapping[str, float]] = {
        "even": -0.2,
        "lead": 0.78,
        "quality": 3.75,
        "tie": -1.61,
    }

    def budget_in(self, state: Battle) -> int:
        return for_the_crowd(self.budget, state)

    def candidates(self, view: View[Battle], stream: Stream) -> Sequence[Answer]:
        """Only the start of an activation is searched: who acts, and which way it goes."""
        decision = view.decision
        if not isinstance(decision, Commanding) or view.state.activation:
            return [Tactician(stream, THOROUGH).choose(view)]
        figures = plans.by_urgency(decision, THOROUGH)[:_FIGURES]
        first, *others = (plans.openings(view, figure, stream, THOROUGH) for figure in figures)
        return [*first[: _FIGURES + 1 - len(others)], *(each[0] for each in others)]

    def horizon(self, start: Battle) -> Callable[[Battle], bool]:
        """A fork ends with the round, or sooner if the dice of so many would drown the choice."""
        last = _finished(start) + _ACTIVATIONS
        return lambda battle: battle.round > start.round or _finished(battle) >= last

    def value(self, state: Battle, seat: Seat) -> float:
        left = _rounds_left(state)
        lead = _standing(state, seat, left) - _standing(state, rival(seat), left)
        lead += _unspent(state, seat) - _unspent(state, rival(seat))
        if state.scenario.goal == "objectives":
            lead += _TOKEN * sum(_grips(state, seat, left))
        return chance_from_lead(lead, spread=6 + 4 * left)

    def measures(self, state: Battle, seat: Seat) -> Mapping[str, float]:
        """A few costly figures beat many cheap ones, and a count of tokens is often tied."""
        shared, late = super().measures(state, seat), 1 / (1 + _rounds_left(state))
        quality = log(_mean_cost(state, seat) / _mean_cost(state, rival(seat)))
        may_tie = state.scenario.goal != "kills"
        return {
            **shared,
            "quality": tanh(quality / _A_CLASS_APART) * (1 - late),
            "tie": may_tie * late / (1 + shared["lead"] ** 2),
        }


def _mean_cost(battle: Battle, seat: Seat) -> float:
    costs = [each.cost for each in battle.figures.values() if each.owner == seat]
    return (1 + sum(costs)) / max(1, len(costs))


def _rounds_left(battle: Battle) -> float:
    """Half a round stands for the extra one, which a die may allow."""
    whole = battle.scenario.rounds - battle.round + (battle.phase is not Phase.COMMAND) / 2
    return max(0.0, whole + 0.5)


def _finished(battle: Battle) -> int:
    return sum(each.activated for each in battle.figures.values())


def _unspent(battle: Battle, seat: Seat) -> float:
    waiting = battle.waiting(seat) if battle.phase is Phase.ACTIVATION else []
    return _UNSPENT * sum(each.cost for each in waiting if each.ready)


def _fitness(figure: Figure) -> float:
    return 1 - HURT * (figure.staggered + figure.down / 2)


def _standing(battle: Battle, seat: Seat, left: float) -> float:
    """A side's score, and what its figures may yet add to it, in points."""
    band, goal = battle.friends(seat), battle.scenario.goal
    strength = sum(each.cost * _fitness(each) for each in band)
    if goal == "kills":
        at_risk = sum(each.cost for each in band) - strength
        return scoring.score(battle, seat) - at_risk * min(1, left) + 0.1 * left * strength
    if goal == "objectives":
        return 0.25 * left * strength
    return _TOKEN * (scoring.score(battle, seat) + sum(_claims(battle, band, left))) + (
        0.1 * left * strength
    )


def _claims(battle: Battle, band: Sequence[Figure], left: float) -> Iterator[float]:
    """The share that a side has won of each box that is still on the board."""
    way_off, pace = assignments.way_off(battle.board), STICK * (1 + left)
    free = [each for each in band if not battle.carried_by(each.id)]
    for each in band:
        share = _CARRIED * _fitness(each) * max(0, 1 - way_off.length(each.at) / pace / 2)
        yield share * len(battle.carried_by(each.id))
    for box in battle.lying():
        if free and left > 1:
            nearest = min(free, key=lambda each: distance(each.at, box.at))
            free.remove(nearest)
            yield _CARRIED / 2 * max(0, 1 - distance(nearest.at, box.at) / pace)


def _grips(battle: Battle, seat: Seat, left: float) -> Iterator[float]:
    """For each objective, from 1 if the side is sure of it to -1 if its rival is."""
    for token in battle.lying():
        majority = 0.0
        for each in battle.present:
            gap = max(0, distance(each.at, token.at) - HALF_STICK)
            nearness = max(0, 1 - gap / (1 + STICK * left))
            majority += nearness * _fitness(each) * (1 if each.owner == seat else -1)
        yield tanh(2 * majority / (1 + left))
