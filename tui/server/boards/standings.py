"""Who comes where on each board, and what one player's runs add up to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from saves.server.players import PlayerId
from saves.server.runs.log import Listed

Trail = tuple[str, str]
"""A rulebook, and one of the lengths of its campaign."""


class Streak(NamedTuple):
    now: int
    best: int


def _merit(run: Listed) -> tuple[object, ...]:
    """Of two that are level, the earlier is the better."""
    return run.unaided, run.won, run.level, run.score, -run.number


def of_day(runs: Iterable[Listed], rules: str, day: str) -> list[Listed]:
    """Each player's first ranked attempt at a daily, the best first."""
    first: dict[tuple[PlayerId, ...], Listed] = {}
    for run in runs:
        if run.daily == day and run.ranked and run.rulebook == rules and run.players:
            first.setdefault(run.players, run)
    return sorted(first.values(), key=lambda run: run.score, reverse=True)


def days_ridden(runs: Iterable[Listed], rules: str) -> set[str]:
    return {run.daily for run in runs if run.ranked and run.rulebook == rules and run.players}


def by_trail(runs: Iterable[Listed]) -> dict[Trail, list[Listed]]:
    """The trail that has been ridden most comes first."""
    trails: dict[Trail, list[Listed]] = {}
    for run in runs:
        trails.setdefault((run.rulebook, run.trail), []).append(run)
    return dict(sorted(trails.items(), key=lambda each: -len(each[1])))


def best(runs: Iterable[Listed]) -> list[Listed]:
    """The best run of each player, or of each pair, the best first."""
    kept: dict[tuple[PlayerId, ...], Listed] = {}
    for run in runs:
        if run.players not in kept or _merit(run) > _merit(kept[run.players]):
            kept[run.players] = run
    return sorted(kept.values(), key=_merit, reverse=True)


def unaided_wins(runs: Iterable[Listed]) -> Counter[PlayerId]:
    return Counter(player for run in runs if run.unaided for player in run.winners)


def winning_streak(runs: Sequence[Listed], player: PlayerId) -> Streak:
    """Wins in a row. A run with help neither adds to a streak nor, if it is won, breaks it."""
    counted = (run for run in runs if run.unaided or player not in run.winners)
    results = groupby(counted, key=lambda run: player in run.winners)
    lengths = [len(list(row)) if won else 0 for won, row in results] or [0]
    return Streak(lengths[-1], max(lengths))


def daily_streak(runs: Iterable[Listed], today: str) -> Streak:
    """Days in a row with a ranked ride. One that has reached yesterday is not yet broken."""
    lengths: dict[date, int] = {}
    a_day, now = timedelta(days=1), date.fromisoformat(today)
    for day in sorted({date.fromisoformat(run.daily) for run in runs if run.ranked}):
        lengths[day] = lengths.get(day - a_day, 0) + 1
    return Streak(lengths.get(now) or lengths.get(now - a_day, 0), max(lengths.values(), default=0))
