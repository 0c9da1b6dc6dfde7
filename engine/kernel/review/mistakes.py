"""Bad choices: what a seat did, against what the strategist would weigh, on the same dice.

Among hundreds of choices, some will look bad on a few forks by chance. So the forks that single one
out count for nothing: it must then lose clearly on fresh ones.
"""

from collections.abc import Generator, Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import Any, Literal, NamedTuple

from attrs import Factory, define

from engine.kernel.decisions import Answer, RefusedError
from engine.kernel.dice import Stream
from engine.kernel.forks import SAMPLES
from engine.kernel.review.findings import Mistake
from engine.kernel.review.graph import Graph
from engine.kernel.review.lines import play_line
from engine.kernel.review.rerun import Choice, Rerun, first_plan
from engine.kernel.review.work import Pauses, Work
from engine.kernel.rulebook import Rulebook
from engine.kernel.strategist import Strategy

_LEAST_GAIN = 0.05
_CLEARLY = {8: 4.0, 16: 3.0, 24: 2.75}
"""By how many standard errors the better answer must win, after so many pairs of fresh forks.

By Student's t, an answer that is no better passes one of the three about once in a hundred times.
"""
_FIRST_LOOK, _SEARCH = 0.35, 0.5
"""The shares of the budget after which no new choice is looked at, and the proving begins."""
_OVERRUN = 1.1
"""The share of the budget at which even a proof that is under way is given up."""
_RIVALS = 2
_SOON = 12
_CONSIDERING = 3
"""What it costs to find a choice's rivals, in answers."""


@define
class _Suspect:
    choice: Choice
    better: tuple[Answer, ...]
    doubt: float
    """How much one fork's gain is likely to vary, which is more in a close battle."""
    gains: list[float] = Factory(list)

    def gain(self, optimism: float) -> float:
        """The mean gain so far, drawn toward none, with so many standard errors added."""
        forks = len(self.gains) + 1
        return sum(self.gains) / forks + optimism * self.doubt / sqrt(forks)


class _Outcome(NamedTuple):
    own: float
    """The chance of the seat that chose."""
    first: float
    """The first seat's."""
    plan: tuple[Answer, ...]


class Mistakes:
    def __init__(
        self, rules: Rulebook[Any], strategy: Strategy[Any], rerun: Rerun, graph: Graph, work: Work
    ) -> None:
        self._rules, self._strategy, self._rerun = rules, strategy, rerun
        self._graph, self._work = graph, work
        self._played: dict[tuple[int, int], _Outcome] = {}
        self._suspects: list[_Suspect] = []

    def find(self, most: int) -> Generator[None, None, list[Mistake]]:
        work, began = self._work, self._work.share

        def before(share: float) -> bool:
            return work.share < began + share * (1 - began)

        for doubt, choice in (yield from self._by_stake()):
            if not before(_FIRST_LOOK):
                break
            yield from self._look_at(choice, doubt)
        while before(_SEARCH) and (suspect := self._most_promising()):
            yield from self._try(suspect)
        found: list[Mistake] = []
        for suspect in sorted(self._suspects, key=lambda each: -each.gain(0)):
            if len(found) == most or not before(1) or suspect.gain(0) < _LEAST_GAIN / 2:
                break
            at, end = suspect.choice.at, suspect.choice.end
            is_new = all(end <= each.at or each.end <= at for each in found)
            if is_new and (mistake := (yield from self._prove(suspect))):
                found.append(mistake)
        return found

    def _by_stake(self) -> Generator[None, None, list[tuple[float, Choice]]]:
        """Choices in a close battle come first, and of those the ones that were soon regretted."""
        choices, chances = self._rerun.choices, []
        for choice in choices:
            chances.append(self._chance(choice.view.state, choice))
            yield
        ranked = []
        for place, (choice, chance) in enumerate(zip(choices, chances, strict=True)):
            soon = range(place, min(place + _SOON, len(choices)))
            later = [chances[n] for n in soon if choices[n].view.seat == choice.view.seat]
            fall, doubt = chance - min(later), sqrt(chance * (1 - chance)) / 3
            ranked.append((doubt + fall / 3, doubt, choice))
        return [each[1:] for each in sorted(ranked, key=lambda each: -each[0])]

    def _chance(self, state: Any, choice: Choice) -> float:
        seat = choice.view.seat
        return self._graph.estimate(state, seat) if seat else self._graph.chance(state, choice.at)

    def _look_at(self, choice: Choice, doubt: float) -> Pauses:
        """Make suspects of a choice's rivals. One that cannot be forked is left alone."""
        view, first = choice.view, choice.answers[0]
        if view.decision is None or view.decision.is_forced():
            return
        self._work.done += _CONSIDERING
        candidates = list(
            dict.fromkeys(self._strategy.candidates(view, Stream(b"review", "rivals")))
        )
        yield
        # Whoever did as the strategist does at a glance is seldom far wrong.
        for rival in [] if candidates[0] == first else candidates[:_RIVALS]:
            suspect = _Suspect(choice, (rival,), doubt)
            try:
                if rival != first:
                    yield from self._try(suspect)
                    self._suspects.append(suspect)
            except RefusedError:
                return

    def _most_promising(self) -> _Suspect | None:
        unsettled = (s for s in self._suspects if len(s.gains) < SAMPLES // 4)
        best = max(unsettled, key=lambda each: each.gain(1), default=None)
        return best if best and best.gain(1) >= _LEAST_GAIN else None

    def _try(self, suspect: _Suspect) -> Pauses:
        choice, sample = suspect.choice, len(suspect.gains)
        if (key := (choice.at, sample)) not in self._played:
            self._played[key] = yield from self._fork(choice, choice.answers, "search", sample)
        other = yield from self._fork(choice, suspect.better, "search", sample)
        suspect.better = suspect.better if sample else other.plan
        suspect.gains.append(other.own - self._played[key].own)

    def _prove(self, suspect: _Suspect) -> Generator[None, None, Mistake | None]:
        choice, gains, swing = suspect.choice, [], 0.0
        for sample in range(max(_CLEARLY)):
            if self._work.share > _OVERRUN:
                return None
            played = yield from self._fork(choice, choice.answers, "proof", sample)
            other = yield from self._fork(choice, suspect.better, "proof", sample)
            gains.append(other.own - played.own)
            swing += played.first - other.first
            if clearly := _CLEARLY.get(len(gains)):
                gain, error = fmean(gains), stdev(gains) / sqrt(len(gains))
                if gain < max(_LEAST_GAIN, error):
                    return None
                if gain >= clearly * error:
                    swing /= len(gains)
                    return Mistake(choice.at, choice.end, swing, choice.answers, suspect.better)
        return None

    def _fork(
        self,
        choice: Choice,
        answers: Sequence[Answer],
        salt: Literal["search", "proof"],
        sample: int,
    ) -> Generator[None, None, _Outcome]:
        """The search uses the strategist's quick bot, which may cut corners. A proof does not."""
        horizon = self._strategy.horizon(choice.view.state)
        bot = self._strategy.policy if salt == "search" else None
        game, began = yield from play_line(
            self._rules, choice, answers, (salt, sample), horizon, self._work, bot
        )
        own = self._chance(game.state, choice)
        first = self._graph.chance(game.state, choice.at) if choice.view.seat else own
        return _Outcome(own, first, first_plan(game.history.events[began:])[0])
