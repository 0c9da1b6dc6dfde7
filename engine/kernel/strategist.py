"""The bot that searches: it plays each of a few answers forward on forks, and takes the best."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from math import ceil, inf
from typing import ClassVar, Generic, NamedTuple, TypeVar

from engine.kernel.decisions import Answer, Question, RefusedError, Seat
from engine.kernel.dice import Stream
from engine.kernel.forks import SAMPLES, fork, spread_dice
from engine.kernel.game import Game, RunawayError
from engine.kernel.game_rules import Bot, GameRules, View
from engine.kernel.logistic import log_odds, logistic

S = TypeVar("S")

_TRIES = 4
"""On how many forks `try_on_forks` gives an answer."""

_LEAST_SAMPLES = 2
_CLEARLY = 1.3
"""By how many standard errors a candidate must trail the leader, to be dropped."""


def _mean(values: Sequence[float]) -> float:
    """`statistics` takes several milliseconds to import, and every battle's start would pay."""
    return sum(values) / len(values)


class Strategy(ABC, Generic[S]):
    """All that a rulebook gives the search, and the review of a battle."""

    budget: ClassVar[int]
    """The work that one decision may take, counted in answers given on forks."""
    caution: ClassVar[float] = 0.5
    """By how many standard errors another candidate must beat the first, to be chosen."""
    margin: ClassVar[float] = -inf
    """A candidate is dropped as soon as its mean gain over the first is less than this.

    Where forks are dear, a small margin settles most decisions with one fork for each candidate.
    """
    patience: ClassVar[int] = 1
    """How many forks each candidate is played on, if the budget allows, before any is dropped.

    A shot that misses on its first two forks looks like a sure waste, so long odds need several.
    """

    review_budget: ClassVar[int] = 2_500
    """The work that the review of a whole battle may take, in the same terms as `budget`."""
    weights: ClassVar[Mapping[str, float]] = {"lead": 1}
    """What one unit of each of the `measures` adds to the log of the odds of winning.

    `python -m benchmarks.review fit` finds them.
    """

    def budget_in(self, state: S) -> int:
        """The `budget` for one position. Override it where some cost more an answer than others."""
        return self.budget

    def review_budget_in(self, state: S) -> int:
        """The `review_budget` for a battle that has this position in its middle."""
        return ceil(self.review_budget * min(1, self.budget_in(state) / self.budget))

    @abstractmethod
    def candidates(self, view: View[S], stream: Stream) -> Sequence[Answer]:
        """A few legal answers, the likeliest first. If there is just one, nothing is searched."""

    @abstractmethod
    def value(self, state: S, seat: Seat) -> float:
        """Roughly a seat's chance to win a game that is not over, counting progress to its goal."""

    def measures(self, state: S, seat: Seat) -> Mapping[str, float]:
        """What bears on a seat's `chance`. A measure that is left out is 0."""
        return {"lead": log_odds(self.value(state, seat))}

    def chance(self, state: S, seat: Seat) -> float:
        """A seat's chance to be among the winners, as a review shows it.

        `value` need only rank positions. This is held to how often the seat does win.
        """
        measures = self.measures(state, seat)
        return logistic(sum(self.weights[name] * each for name, each in measures.items()))

    @abstractmethod
    def horizon(self, start: S) -> Callable[[S], bool]:
        """The test of whether a fork that began at `start` has been played far enough to value."""

    @abstractmethod
    def policy(self, stream: Stream) -> Bot:
        """The quick bot that plays every seat on a fork."""

    def result(self, winners: frozenset[Seat], seat: Seat) -> float:
        """The value of a game that is over. Sides that can draw or share a win override this."""
        return float(seat in winners)


class Rated(NamedTuple):
    """A candidate, and its mean value on the forks that it was played on, if there were any."""

    answer: Answer
    value: float | None


class Search(Generic[S]):
    """One decision's search. It can be run a fork at a time, so that a screen stays alive."""

    def __init__(
        self, rules: GameRules[S], strategy: Strategy[S], view: View[S], stream: Stream
    ) -> None:
        self._rules, self._strategy, self._view = rules, strategy, view
        self._salt = str(stream.below(1 << 32))
        self._stream = stream
        self._candidates: list[Answer] = []
        self._values: dict[Answer, list[float]] = {}
        self._alive: list[Answer] = []
        self._work, self._budget = 0, strategy.budget_in(view.state)

    def run(self) -> Iterator[float]:
        """Yields the share of the budget that is spent, after each fork.

        Every candidate meets the same dice, and one that is clearly worse than the best is dropped.
        A position whose secrets cannot be guessed is not searched.
        """
        # Finding the candidates is the longest slice, so no key may wait for it.
        found = self._strategy.candidates(self._view, self._stream)
        self._alive = self._candidates = list(dict.fromkeys(found))
        self._values = {answer: [] for answer in self._candidates}
        budget, forks = self._budget, 0
        for sample in range(SAMPLES):
            if len(self._alive) < 2 or self._work * (1 + len(self._alive) / max(1, forks)) > budget:
                return
            values = []
            for answer in self._alive:
                if (value := self._play(answer, sample)) is None:
                    return
                values.append(value)
                forks += 1
                yield self._work / budget
            for answer, value in zip(self._alive, values, strict=True):
                self._values[answer].append(value)
            if sample + 1 >= self._strategy.patience:
                self._drop_the_worse(sample + 1)

    def best(self) -> Answer:
        """The first candidate, unless the forks so far show that another is better."""
        first, caution = self._candidates[0], self._strategy.caution
        if first not in self._alive:
            return self._leader()
        better = [each for each in self._alive if self._beats(each, first, caution)]
        return max(better, key=lambda each: _mean(self._values[each]), default=first)

    def ratings(self) -> Sequence[Rated]:
        """The candidates, in the strategy's order.

        Each is rated by its gap from the leader on the same dice, as some met fewer than others.
        """
        if not self._values[self._alive[0]]:
            return [Rated(each, None) for each in self._candidates]
        leader = self._leader()
        level = _mean(self._values[leader])
        return [
            Rated(each, min(1, max(0, level + _mean(self._gains(each, leader)))))
            for each in self._candidates
        ]

    def _drop_the_worse(self, samples: int) -> None:
        first, margin = self._candidates[0], self._strategy.margin
        self._alive = [
            each
            for each in self._alive
            if each == first or _mean(self._gains(each, first)) >= margin
        ]
        # A few samples say little about their own spread, so they must show a wider gap.
        leader, errors = self._leader(), _CLEARLY * (1 + 1 / max(1, samples - 1))
        self._alive = [each for each in self._alive if not self._beats(leader, each, errors)]

    def _leader(self) -> Answer:
        return max(self._alive, key=lambda each: _mean(self._values[each]))

    def _gains(self, one: Answer, other: Answer) -> list[float]:
        return [a - b for a, b in zip(self._values[one], self._values[other], strict=False)]

    def _beats(self, one: Answer, other: Answer, errors: float) -> bool:
        if len(gains := self._gains(one, other)) < _LEAST_SAMPLES:
            return False
        gain = _mean(gains)
        variance = _mean([(each - gain) ** 2 for each in gains]) / (len(gains) - 1)
        return bool(gain > errors * variance**0.5)

    def _play(self, answer: Answer, sample: int) -> float | None:
        """An answer's value on one fork, or None if there is no fork or the budget runs out."""
        view, strategy = self._view, self._strategy
        stream = Stream(self._salt.encode(), f"fork/{sample}")
        try:
            game = fork(self._rules, view, spread_dice(self._salt, sample), stream)
        except RefusedError:
            return None
        game.until, policy = strategy.horizon(view.state), strategy.policy(stream)
        opening = [answer]
        with suppress(RunawayError):
            while decision := game.decision:
                if self._work >= self._budget:
                    return None
                self._work += 1
                seat = decision.seat
                game.answer(seat, opening.pop() if opening else policy.choose(game.view(seat)))
        return value_of(game, strategy, view.seat)


class Strategist(Generic[S]):
    def __init__(self, rules: GameRules[S], strategy: Strategy[S], stream: Stream) -> None:
        self._rules, self._strategy, self._stream = rules, strategy, stream

    def choose(self, view: View[S]) -> Answer:
        search = Search(self._rules, self._strategy, view, self._stream)
        for _ in search.run():
            pass
        return search.best()


def value_of(game: Game[S], strategy: Strategy[S], seat: Seat) -> float:
    """A seat's value of a game as it stands, whether or not it is over."""
    if (winners := game.rules.winners(game.state)) is None:
        return strategy.value(game.state, seat)
    return strategy.result(winners, seat)


def try_on_forks(
    rules: GameRules[S], strategy: Strategy[S], view: View[S], answer: Answer
) -> float:
    """What an answer adds to the value of a position at once, on average.

    It is how a tactician prices an ability that it has no price for. Questions are declined.
    In a position whose secrets cannot be guessed, it gives 0.
    """
    values = []
    for sample in range(_TRIES):
        try:
            game = fork(rules, view, spread_dice("try", sample), Stream(b"try", str(sample)))
        except RefusedError:
            return 0.0
        before = value_of(game, strategy, view.seat)
        game.until = lambda _: True
        with suppress(RunawayError):
            game.answer(view.seat, answer)
            while decision := game.decision:
                reply = (
                    decision.declined
                    if isinstance(decision, Question)
                    else next(decision.answers())
                )
                game.answer(decision.seat, reply)
        values.append(value_of(game, strategy, view.seat) - before)
    return _mean(values)
