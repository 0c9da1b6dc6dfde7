"""Bad choices: what a seat did, against what the strategist would weigh, on the same dice.

Among hundreds of choices, some will look bad on a few forks by chance. So the forks that single one
out count for nothing: it must then lose clearly on fresh ones.
"""

from collections import deque
from collections.abc import Generator, Sequence
from math import sqrt
from typing import Any, NamedTuple

from attrs import Factory, define

from engine.kernel.decisions import Answer, RefusedError
from engine.kernel.dice import Stream
from engine.kernel.forks import SAMPLES, fork, spread_dice
from engine.kernel.game_rules import View
from engine.kernel.review.findings import Mistake
from engine.kernel.review.graph import Graph
from engine.kernel.review.rerun import Choice, Rerun, first_plan
from engine.kernel.review.work import Pauses, Work
from engine.kernel.rulebook import Rulebook
from engine.kernel.strategist import Strategy

_LEAST_GAIN = 0.05
_CLEARLY = 3.0
"""By how many standard errors the better answer must win, on the fresh forks."""
_FIRST_LOOK, _SEARCH = 0.35, 0.6
"""The shares of the budget after which no new choice is looked at, and the proving begins."""
_LOOKS = 3
"""The fresh forks come in so many batches, and after each a suspect may be let go."""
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

        for doubt, choice in self._by_stake():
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

    def _by_stake(self) -> list[tuple[float, Choice]]:
        """Choices in a close battle come first, and of those the ones that were soon regretted."""
        choices = self._rerun.choices
        chances = [self._chance(each.view.state, each) for each in choices]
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
        for sample in range(_LOOKS * SAMPLES // 4):
            played = yield from self._fork(choice, choice.answers, "proof", sample)
            other = yield from self._fork(choice, suspect.better, "proof", sample)
            gains.append(other.own - played.own)
            swing += played.first - other.first
            if len(gains) % (SAMPLES // 4) == 0 and sum(gains) / len(gains) < _LEAST_GAIN:
                return None
        if not is_clear(gains):
            return None
        return Mistake(choice.at, choice.end, swing / len(gains), choice.answers, suspect.better)

    def _fork(
        self, choice: Choice, answers: Sequence[Answer], salt: str, sample: int
    ) -> Generator[None, None, _Outcome]:
        """Give the answers while they are legal, and let the tactician play on to the horizon."""
        view, opening = choice.view, deque(answers)
        stream = Stream(salt.encode(), f"fork/{sample}")
        game = fork(self._rules, view, spread_dice(f"{salt}/{choice.at}", sample), stream)
        tactician, horizon = (
            self._rules.bots()["tactician"](stream),
            self._strategy.horizon(view.state),
        )
        game.until = lambda state: not opening and horizon(state)
        began = game.length

        def choose(now: View[Any]) -> Answer:
            assert now.decision is not None
            if opening and now.seat == view.seat and not now.decision.refusal(opening[0]):
                return opening.popleft()
            opening.clear()
            return tactician.choose(now)

        yield from self._work.play(game, choose)
        plan, _ = first_plan(game.history.events[began:])
        return _Outcome(
            self._chance(game.state, choice), self._graph.chance(game.state, choice.at), plan
        )


def is_clear(gains: Sequence[float]) -> bool:
    """Whether gains on paired forks are too large, and too steady, to be chance."""
    mean = sum(gains) / len(gains)
    error = sqrt(sum((each - mean) ** 2 for each in gains) / (len(gains) - 1) / len(gains))
    return mean >= max(_LEAST_GAIN, _CLEARLY * error)
