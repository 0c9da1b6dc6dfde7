"""Whole reviews: how long they take, what the play-outs add, and whether their moments are real."""

from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import fmean, stdev
from time import process_time
from typing import Any, NamedTuple

from benchmarks.review.battles import Played
from benchmarks.review.blunders import finished, plant
from benchmarks.review.chances import Forecast, brier, strategy_of, winners
from engine.kernel.decisions import Answer
from engine.kernel.game import keyed_dice
from engine.kernel.review.findings import Fortune, Mistake
from engine.kernel.review.fortune import Fortunes
from engine.kernel.review.lines import play_line
from engine.kernel.review.reviewer import Reviewer
from engine.kernel.review.work import Work
from saves.games.records import Record
from tui.menus.registry import presenter_of
from tui.presenting.game import Grain
from tui.replay.tape import Tape

_INDEPENDENT_DICE = 300


class Check(NamedTuple):
    """What a mistake's better answers add to the chance to win."""

    said: float
    soon: float
    """On fresh dice, by the estimate at the strategist's horizon."""
    in_the_end: Sequence[float]
    """By the result, each time that both lines were played out on those dice."""


class Trial(NamedTuple):
    """One battle's review. Times are the processor's, in seconds."""

    first_graph: float
    whole: float
    sharpened_by: float
    """How much the play-outs lowered the Brier score."""
    found_blunder: bool | None
    """None if none was planted."""
    checks: Sequence[Check]
    odds_errors: Sequence[float]


def trial(played: Played, pairs: int) -> Trial:
    record, blunder = plant(played.record)
    events = record.events()
    steps = Tape(record, presenter_of(record), events).stops[Grain.ACTION]
    started = process_time()
    reviewer = Reviewer(record.rulebook, record.start(), record.dice(), events, steps)
    drawn = [process_time() for _ in reviewer.sketch() if reviewer.findings.chances]
    sketch, first_graph = reviewer.findings, drawn[0] - started
    list(reviewer.deepen())
    found, whole = reviewer.findings, process_time() - started
    won = 0 in winners(record)
    before, after = (brier([Forecast(p, won) for p in each.chances]) for each in (sketch, found))
    return Trial(
        first_graph,
        whole,
        before - after,
        None if blunder is None else any(m.at <= blunder < m.end for m in found.mistakes),
        [_check(record, reviewer, each, pairs) for each in found.mistakes],
        [_odds_error(record, reviewer, each) for each in found.fortunes[:1]],
    )


def _check(record: Record, reviewer: Reviewer, mistake: Mistake, pairs: int) -> Check:
    [choice] = [each for each in reviewer.rerun.choices if each.at == mistake.at]
    horizon = strategy_of(record).horizon(choice.view.state)

    def chances(answers: Sequence[Answer], sample: int) -> tuple[float, float]:
        states: list[Any] = []

        def note(state: Any) -> bool:
            states.append(state)
            return False

        line = play_line(record.rulebook, choice, answers, ("check", sample), note, Work(1))
        end = finished(line)[0].state
        soon = next(filter(horizon, states), end)
        return reviewer.graph.estimate(soon), reviewer.graph.estimate(end)

    both = [(chances(mistake.better, n), chances(mistake.played, n)) for n in range(pairs)]
    soon, in_the_end = ([better[n] - played[n] for better, played in both] for n in (0, 1))
    return Check(-mistake.swing, fmean(soon), in_the_end)


def _odds_error(record: Record, reviewer: Reviewer, luck: Fortune) -> float:
    """How far the odds that are shown lie from those of many dice that are thrown as in play."""
    [action] = [each for each in reviewer.rerun.actions if each.at == luck.at]
    dice = (keyed_dice(f"check/{each}".encode()) for each in range(_INDEPENDENT_DICE))
    again = Fortunes(record.rulebook, reviewer.rerun, reviewer.graph).weigh(action, dice)
    return abs(luck.odds - finished(again).odds)


def _mean(values: Sequence[float], digits: int = 2) -> str:
    """With its 95% margin."""
    margin = f" +/- {2 * stdev(values) / sqrt(len(values)):.{digits}f}" if values[1:] else ""
    return f"{fmean(values or [0]):+.{digits}f}{margin}"


def report(trials: Sequence[Trial]) -> Iterator[str]:
    for name in ("first_graph", "whole"):
        times = [getattr(each, name) for each in trials]
        yield f"{name.replace('_', ' ')}: {fmean(times):.2f} s, at worst {max(times):.2f} s"
    yield f"play-outs lower the Brier score by {_mean([t.sharpened_by for t in trials], 3)}"
    errors = [error for each in trials for error in each.odds_errors] or [0]
    yield f"the odds of luck are out by {fmean(errors):.3f}, at worst {max(errors):.3f}"
    planted = [each.found_blunder for each in trials if each.found_blunder is not None]
    yield f"{sum(planted)} of {len(planted)} planted blunders found, in {len(trials)} battles"
    checks = [check for each in trials for check in each.checks]
    yield f"{sum(each.soon <= 0 for each in checks)} of {len(checks)} mistakes were false alarms"
    yield f"a better answer is said to add {_mean([each.said for each in checks])}"
    yield f"on fresh dice it adds {_mean([each.soon for each in checks])}"
    yield f"played out, it adds {_mean([gain for each in checks for gain in each.in_the_end])}"
