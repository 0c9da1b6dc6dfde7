"""One battle's review, read from the store or made between keys."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from pathlib import Path
from time import monotonic
from typing import Any

from content.files import BadFileError
from engine.kernel.decisions import RefusedError
from engine.kernel.review.findings import Findings
from engine.kernel.review.reviewer import Reviewer
from saves.games import records, reviews
from saves.home import Home
from tui.presenting.battle import Presenter
from tui.presenting.game import Grain
from tui.replay.review import moments
from tui.replay.review.moments import Moment
from tui.replay.review.sides import Sides
from tui.replay.tape import Tape

_SLICE_SECONDS = 0.04
"""The screen is drawn after each, so shorter ones would slow the review."""


class Stage(Enum):
    SKETCHING = auto()
    SKETCHED = auto()
    """It has a first graph, and does no more until it is asked to."""
    SEARCHING = auto()
    DONE = auto()
    """It is whole, or it has a `refusal`."""


class Review:
    def __init__(self, home: Home, path: Path, tape: Tape, presenter: Presenter[Any]) -> None:
        self.tape = tape
        self.stage = Stage.SKETCHING
        self.refusal = ""
        self.chances: Sequence[float] = ()
        """The first side's chance to win after each step, the first step first."""
        self.moments: Sequence[Moment] = ()
        self.progress = 0.0
        self.sides = Sides(presenter, tape.state_at(tape.end))
        self._home, self._path, self._presenter = home, path, presenter
        self._is_wanted = False
        self._shown = Findings()
        self._job = self._run()

    @property
    def side(self) -> str:
        """Whose chance it shows."""
        return self.sides.first

    @property
    def is_working(self) -> bool:
        return self.stage in (Stage.SKETCHING, Stage.SEARCHING)

    def deepen(self) -> None:
        """Go on beyond the first graph, to the moments."""
        self._is_wanted = True
        if self.stage is Stage.SKETCHED:
            self.stage = Stage.SEARCHING

    def work(self) -> None:
        """Do a brief piece of it."""
        until = monotonic() + _SLICE_SECONDS
        try:
            with records.blaming(self._path):
                while self.is_working and monotonic() < until:
                    next(self._job)
        except BadFileError as error:
            self.refusal, self.stage = str(error), Stage.DONE

    def _run(self) -> Iterator[None]:
        try:
            yield from self._make()
        except RefusedError as error:
            self.refusal = str(error)
        self.stage, self.progress = Stage.DONE, 1
        yield

    def _make(self) -> Iterator[None]:
        tape, record = self.tape, self.tape.record
        is_over = record.rules.winners(tape.state_at(tape.end)) is not None
        if refusal := reviews.refusal(self._path, is_over):
            raise RefusedError(refusal)
        stored = reviews.StoredReview(self._home, self._path, record)
        if (found := stored.load()) and len(found.chances) == tape.steps:
            yield from self._show(found)
            return
        steps = list(tape.stops[Grain.ACTION])
        if len(steps) > 2:
            # The first step is the briefing, and a board with nobody on it cannot be judged.
            steps[0] = steps[1]
        reviewer = Reviewer(record.rulebook, record.start(), record.dice(), tape.events, steps)
        for _ in reviewer.sketch():
            yield from self._show(reviewer.findings)
            yield
        yield from self._show(reviewer.findings)
        self.stage = Stage.SEARCHING if self._is_wanted else Stage.SKETCHED
        yield
        for _ in reviewer.deepen():
            self.progress = reviewer.progress
            yield from self._show(reviewer.findings)
            yield
        stored.store(reviewer.findings)
        yield from self._show(reviewer.findings)

    def _show(self, found: Findings) -> Iterator[None]:
        shown, self._shown, self.chances = self._shown, found, found.chances
        if (found.fortunes, found.mistakes) != (shown.fortunes, shown.mistakes):
            worded = [
                moments.of_fortune(self.tape, self.sides, each, found.chances)
                for each in found.fortunes
            ]
            for each in found.mistakes:
                yield
                worded.append(moments.of_mistake(self.tape, self.sides, self._presenter, each))
            self.moments = sorted(worded, key=lambda each: each.at)
