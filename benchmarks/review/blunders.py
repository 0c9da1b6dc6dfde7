"""A blunder for the review to find: a random answer that is shown to be costly on forks."""

from collections.abc import Generator, Sequence
from itertools import accumulate
from statistics import fmean
from typing import TypeVar

from attrs import evolve

from benchmarks.review.chances import strategy_of
from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.kernel.playout import play_out, seated
from engine.kernel.random_bot import RandomBot
from engine.kernel.review.graph import Graph
from engine.kernel.review.lines import play_line
from engine.kernel.review.rerun import Choice, Rerun
from engine.kernel.review.work import Work
from saves.games.records import Record

T = TypeVar("T")

_COSTLY = 0.1
_FORKS = (1, 3, 12)
"""An answer must be costly on so many pairs of forks, each time on other dice."""
_BUDGET = 900


def finished(job: Generator[None, None, T]) -> T:
    while True:
        try:
            next(job)
        except StopIteration as stop:
            result: T = stop.value
            return result


def plant(record: Record) -> tuple[Record, int | None]:
    """The battle with a blunder of the first seat's, and where that is. There may be none to make.

    The choice is drawn at random from those at which the battle was still open.
    """
    rerun = Rerun(record.rulebook, record.start(), record.dice(), record.events())
    list(rerun.run())
    graph, work = Graph(record.rulebook, strategy_of(record), 1), Work(_BUDGET)
    stream = Stream(record.key, "blunder")
    own = [each for each in rerun.choices if each.view.seat == 0]
    while own and work.share < 1:
        choice = own.pop(stream.below(len(own)))
        blunder = RandomBot(stream).choose(choice.view)
        if 0.25 < graph.estimate(choice.view.state) < 0.9 and all(
            _cost(record, graph, choice, blunder, pairs, work) >= _COSTLY for pairs in _FORKS
        ):
            return _played_on(record, choice.at, blunder), choice.at
    return record, None


def _cost(
    record: Record, graph: Graph, choice: Choice, blunder: Answer, pairs: int, work: Work
) -> float:
    horizon = strategy_of(record).horizon(choice.view.state)

    def chance(answers: Sequence[Answer], sample: int) -> float:
        luck = (f"blunder/{pairs}", sample)
        game, _ = finished(play_line(record.rulebook, choice, answers, luck, horizon, work))
        return graph.estimate(game.state)

    return fmean(chance((), each) - chance((blunder,), each) for each in range(pairs))


def _played_on(record: Record, at: int, answer: Answer) -> Record:
    """The battle up to a choice, another answer to it, and the tactician's from there on."""
    ends = accumulate(len(step.events) for step in record.steps)
    steps = [step for step, end in zip(record.steps, ends, strict=True) if end <= at]
    game = evolve(record, steps=steps).game()
    game.begin()
    steps.append(game.answer(0, answer))
    steps += play_out(game, seated(record.rulebook.bots()["tactician"], record.key))
    return evolve(record, steps=steps)
