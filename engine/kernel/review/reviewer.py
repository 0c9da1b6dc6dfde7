"""One battle's review, run a little at a time. What it has found can be shown at any point."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any

from attrs import evolve

from engine.kernel.decisions import RefusedError
from engine.kernel.events import Event
from engine.kernel.game import Dice
from engine.kernel.review.estimates import Estimates
from engine.kernel.review.findings import Findings
from engine.kernel.review.fortune import Fortunes
from engine.kernel.review.graph import Graph
from engine.kernel.review.mistakes import Mistakes
from engine.kernel.review.rerun import Rerun
from engine.kernel.review.work import Pauses, Work
from engine.kernel.rulebook import Rulebook

_MOST_FORTUNES, _MOST_MISTAKES = 4, 3
_COARSE = 40
"""About how many points the very first graph has."""
_STRIDE, _LEVEL = 4, 0.02
"""A long sketch estimates one point in so many, and more wherever those differ by so much."""
_PLAYING_OUT = 0.2
"""The share of the work that goes on the graph."""


class Reviewer:
    """`positions` are where the graph has its points, in order. The last is the battle's end."""

    def __init__(
        self,
        rules: Rulebook[Any],
        start: Any,
        dice: Dice,
        events: Sequence[Event],
        positions: Sequence[int],
    ) -> None:
        if (strategy := rules.strategy()) is None:
            raise RefusedError(f'The "{rules.id}" rules have no way to judge a position.')
        self.findings = Findings()
        self._rules, self._strategy, self._start = rules, strategy, start
        self._positions = positions
        self.rerun = Rerun(rules, start, dice, events)
        self.graph = Graph(rules, strategy, len(events))
        self._estimates = Estimates((), self.graph.estimate)
        self._work = Work(strategy.review_budget)

    @property
    def progress(self) -> float:
        return min(1, self._work.share)

    def deepen(self) -> Pauses:
        """All that follows the `sketch`."""
        yield from self.sharpen()
        fortunes = yield from Fortunes(self._rules, self.rerun, self.graph).find(_MOST_FORTUNES)
        self.findings = evolve(self.findings, fortunes=tuple(fortunes))
        search = Mistakes(self._rules, self._strategy, self.rerun, self.graph, self._work)
        mistakes = yield from search.find(_MOST_MISTAKES)
        self.findings = evolve(self.findings, mistakes=tuple(mistakes))

    def sketch(self) -> Pauses:
        """The first graph. Raises `RefusedError` instead, if today's rules go another way."""
        yield from self.rerun.run()
        states = []
        for state in self._states():
            states.append(state)
            yield
        self._estimates = Estimates(states, self.graph.estimate)
        stride = min(_STRIDE, ceil(len(states) / _COARSE))
        yield from self._estimates.take_every(stride * ceil(len(states) / _COARSE / stride))
        self._draw()
        yield
        yield from self._estimates.take_every(stride)
        yield from self._estimates.take_where_moved(_LEVEL)
        self._draw()
        begun = [each.before for each in self.rerun.actions] or [self._start]
        self._work.budget = self._strategy.review_budget_in(begun[len(begun) // 2])

    def sharpen(self) -> Pauses:
        yield from self._estimates.take_every(1)
        drawn = 0.0
        for _ in self.graph.sharpen(self.rerun.actions, self._work, _PLAYING_OUT):
            if self._work.share > drawn + _PLAYING_OUT / 5:
                drawn = self._work.share
                self._draw()
            yield
        self._draw()

    def _states(self) -> Iterator[Any]:
        state, events = self._start, self.rerun.events
        for begin, end in zip((0, *self._positions), self._positions, strict=False):
            yield (state := self._rules.fold(state, events[begin:end]))

    def _draw(self) -> None:
        chances = map(self.graph.corrected, self._estimates, self._positions)
        self.findings = evolve(self.findings, chances=tuple(round(each, 4) for each in chances))
