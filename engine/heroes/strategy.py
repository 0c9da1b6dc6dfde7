"""What the searching bot tries in a heroes battle, and how it judges the result."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil
from typing import ClassVar

from engine.heroes import win_chance
from engine.heroes.orders import Commanding
from engine.heroes.queries import moves
from engine.heroes.state import Battle
from engine.heroes.tactician import plans, position
from engine.kernel.decisions import Answer, Seat
from engine.kernel.dice import Stream
from engine.kernel.game_rules import View
from engine.skirmish.strategy import SkirmishStrategy, for_the_crowd

_ORDERS, _OTHER_FIGURES = 5, 2
_OF_A_KIND = 3
_IN_CONTACT, _IN_RANGE = 26, 12
_DAWDLING = 0.002
"""For each turn gone, what it costs a hunter to be a cell out of range."""


class HeroesStrategy(SkirmishStrategy[Battle]):
    budget = 200
    caution = 1.0
    patience = 4
    review_budget = 4_000
    weights: ClassVar[Mapping[str, float]] = {
        "even": 0,
        "lead": 0.53,
        "rivals": -0.54,
        "strength": 1.0,
        "renown": 0.35,
        "stalemate": -1.56,
        "outlasting": -1.34,
        "outlasted": 3.08,
        "demolishing": -1.51,
    }

    def budget_in(self, state: Battle) -> int:
        return for_the_crowd(self.budget, state)

    def review_budget_in(self, state: Battle) -> int:
        """A crowd counts twice, since `value` prices every figure's shot at every other."""
        return ceil(super().review_budget_in(state) ** 2 / self.review_budget)

    def candidates(self, view: View[Battle], stream: Stream) -> Sequence[Answer]:
        """The best few orders for the tactician's figure, and the best for some others."""
        first, orders = self.policy(stream).choose(view), view.decision
        if not (isinstance(orders, Commanding) and first.figure):
            return [first]
        battle = orders.battle
        gaps = {n: moves.gap(battle, f, f.at) for n in orders.figures() if (f := battle.figures[n])}
        if not battle.scenario.parts and gaps[first.figure] > _IN_CONTACT:
            return [first]
        found = [first]
        for answer in plans.ranked(orders, first.figure, stream):
            alike = sum(type(each) is type(answer) for each in found)
            if answer not in found and alike < _OF_A_KIND and len(found) < _ORDERS:
                found.append(answer)
        others = sorted((name for name in gaps if name != first.figure), key=gaps.__getitem__)
        if not battle.play or not battle.play.group:
            found += [plans.ranked(orders, name, stream)[0] for name in others[:_OTHER_FIGURES]]
        return found

    def horizon(self, start: Battle) -> Callable[[Battle], bool]:
        """A fork is played until one more figure has had its go.

        The dice of a whole turn would drown the difference between two orders, so `value` prices
        the shots that are still to come at their odds.
        """
        done = _finished(start)
        return lambda battle: (
            battle.round > start.round
            or not battle.play
            or (_finished(battle) > done and not battle.active)
        )

    def value(self, state: Battle, seat: Seat) -> float:
        if state.scenario.parts:
            return position.chance(state, seat)
        # With no goal, only the last side on the board wins: a lead must be pressed home in time.
        own = state.allies(seat)
        far = sum(max(0, moves.gap(state, each, each.at) - _IN_RANGE) for each in own)
        chance = position.chance(state, seat, _DAWDLING * state.round * far)
        turns_left = (state.scenario.turns or 99) - state.round + 1
        decisive = min(
            1, (turns_left + 1) / (1 + len(state.enemies(seat) if chance > 0.5 else own))
        )
        return decisive * chance + (1 - decisive) / len(set(state.teams))

    def measures(self, state: Battle, seat: Seat) -> Mapping[str, float]:
        found = {**super().measures(state, seat), **win_chance.measures(state, seat)}
        # Before the first turn nobody leads, and among several teams that is less than a half.
        return found if state.round else {**found, "lead": -found["rivals"]}

    def result(self, winners: frozenset[Seat], seat: Seat) -> float:
        """Allies each win in full."""
        return float(seat in winners) if winners else super().result(winners, seat)


def _finished(battle: Battle) -> int:
    return sum(each.done for each in battle.figures.values())
