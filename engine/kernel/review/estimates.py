"""The estimate at each point of the graph. They are dear, so some can wait for the others."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from engine.kernel.review.work import Pauses


class Estimates:
    def __init__(self, states: Sequence[Any], estimate: Callable[[Any], float]) -> None:
        self._states, self._estimate = states, estimate
        self._known: dict[int, float] = {}

    def __iter__(self) -> Iterator[float]:
        """A point that has none yet lies on the line between its neighbours that have."""
        known = sorted(self._known.items())
        for (begin, first), (end, last) in pairwise(known):
            yield from (first + (last - first) * n / (end - begin) for n in range(end - begin))
        yield from (last for _, last in known[-1:])

    def take_every(self, stride: int) -> Pauses:
        """At the first point, at every so many after it, and at the last."""
        last = len(self._states) - 1
        for place in (*range(0, last, stride), last):
            yield from self._take(place)

    def take_where_moved(self, least: float) -> Pauses:
        """Halve each gap over which the estimate moves so much, so that a turn is at its step."""
        gaps = list(pairwise(sorted(self._known)))
        while gaps:
            begin, end = gaps.pop()
            if end - begin > 1 and abs(self._known[end] - self._known[begin]) >= least:
                yield from self._take(middle := (begin + end) // 2)
                gaps += [(begin, middle), (middle, end)]

    def _take(self, place: int) -> Pauses:
        if place not in self._known:
            self._known[place] = self._estimate(self._states[place])
            yield
