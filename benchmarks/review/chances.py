"""The weights of a rulebook's chance to win, and how true that chance is."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from math import hypot
from statistics import fmean
from typing import Any, NamedTuple

from benchmarks.review.battles import Played
from engine.kernel.logistic import logistic
from engine.kernel.review.graph import Graph
from engine.kernel.strategist import Strategy
from saves.games.records import Record

_POINTS = 20
_BANDS = 5
_SHRINKING = 4.0
"""How hard each weight is drawn toward 0. A battle's points share one result, so say little."""
_NEWTON_STEPS = 8


class Forecast(NamedTuple):
    chance: float
    won: bool


def strategy_of(record: Record) -> Strategy[Any]:
    strategy = record.rulebook.strategy()
    assert strategy is not None
    return strategy


def winners(record: Record) -> frozenset[int]:
    return record.rules.winners(record.final_state()) or frozenset()


def points(record: Record) -> Iterator[Any]:
    """The states that begin equal parts of a battle."""
    state, events = record.start(), record.events()
    for begin, end in pairwise(len(events) * part // _POINTS for part in range(_POINTS + 1)):
        yield state
        state = record.rules.fold(state, events[begin:end])


def fit(battles: Iterable[Played]) -> Mapping[str, float]:
    """A logistic regression by Newton's method, on both sides of a skirmish."""
    rows: list[tuple[Mapping[str, float], bool]] = []
    for record, *_ in battles:
        strategy, won = strategy_of(record), winners(record)
        seats = (0, 1) if record.rules.computer(record.start(), 1) else (0,)
        for state in points(record):
            if record.rules.winners(state) is None:
                rows += [(strategy.measures(state, seat), seat in won) for seat in seats]
    names = list(dict.fromkeys(name for measures, _ in rows for name in measures))
    columns = [[measures.get(name, 0) for measures, _ in rows] for name in names]
    weights = [0.0] * len(names)
    for _ in range(_NEWTON_STEPS):
        chances = [logistic(_dot(weights, row)) for row in zip(*columns, strict=True)]
        errors = [won - chance for (_, won), chance in zip(rows, chances, strict=True)]
        equations = []
        for place, column in enumerate(columns):
            scaled = [each * p * (1 - p) for each, p in zip(column, chances, strict=True)]
            curvature = [_dot(scaled, other) for other in columns]
            curvature[place] += _SHRINKING
            equations.append([*curvature, _dot(column, errors) - _SHRINKING * weights[place]])
        weights = [each + step for each, step in zip(weights, _solve(equations), strict=True)]
    return {name: round(each, 2) for name, each in zip(names, weights, strict=True)}


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return sum(a * b for a, b in zip(one, other, strict=True))


def _solve(equations: list[list[float]]) -> list[float]:
    """Gauss-Jordan elimination. The shrinking keeps every pivot above 0."""
    for place in range(len(equations)):
        pivot = [each / equations[place][place] for each in equations[place]]
        equations = [
            [each - row[place] * by for each, by in zip(row, pivot, strict=True)]
            for row in equations
        ]
        equations[place] = pivot
    return [row[-1] for row in equations]


def brier(forecasts: Sequence[Forecast]) -> float:
    return fmean((each.chance - each.won) ** 2 for each in forecasts)


def _skill(forecasts: Sequence[Forecast]) -> float:
    base = fmean(each.won for each in forecasts)
    return 1 - brier(forecasts) / (base * (1 - base))


def calibration(battles: Iterable[Played]) -> Iterator[str]:
    """Of the first graph, which has had no play-outs. Each band has its 95% margin."""
    graphs = []
    for record, *_ in battles:
        graph, won = Graph(record.rulebook, strategy_of(record), 1), 0 in winners(record)
        graphs.append([Forecast(graph.estimate(state), won) for state in points(record)])
    late = [each[_POINTS * 3 // 4] for each in graphs]
    yield f"{len(graphs)} battles, {fmean(each.won for each in late):.0%} won"
    yield f"skill at three quarters {_skill(late):.2f}"
    for band in range(_BANDS):
        parts = [[each for each in graph if _band(each) == band] for graph in graphs]
        if pooled := list(chain.from_iterable(parts)):
            said, came = fmean(each.chance for each in pooled), fmean(each.won for each in pooled)
            # A battle's points share one result, so the error is summed by battle.
            error = hypot(*(sum(each.won - came for each in part) for part in parts)) / len(pooled)
            yield f"said {said:.0%}, came {came:.0%} +/- {2 * error:.0%}, at {len(pooled)} points"


def _band(forecast: Forecast) -> int:
    return min(_BANDS - 1, int(forecast.chance * _BANDS))
