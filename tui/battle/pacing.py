"""Fitting a batch of events into a short animation.

Moves that do not depend on what comes before them play together, and a round has a budget of time.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from engine.board.cells import Area, Cell, area_of
from engine.kernel.events import Event
from tui.presenting.battle import Frame, Presenter
from tui.presenting.happenings import Happening, Walk, comes_before_later_moves

BEATS_A_ROUND = 14
"""Just under four seconds, at normal speed."""
_LONGEST_WALK = 1.2
_SHORTEST_FRAME = 0.15
"""In beats. A briefer frame would cost its bytes and not be seen."""


class Moment(NamedTuple):
    """One event of a batch. `number` counts the battle's events up to and including it."""

    number: int
    before: Any
    event: Event
    happening: Happening
    frames: Sequence[Frame]


class TimedFrame(NamedTuple):
    frame: Frame
    events: int
    """How many of the battle's events the log has told while the frame is on show."""


def arranged(presenter: Presenter[Any], moments: Sequence[Moment]) -> Iterator[TimedFrame]:
    """The frames of a batch, with each walk brought forward to join others where it can be."""
    start = 0
    while start < len(moments):
        first = moments[start]
        if isinstance(first.happening, Walk) and first.frames:
            run = list(_run_of_walks(presenter, moments[start:]))
            yield from _walks_first(presenter, run)
            start += len(run)
        else:
            yield from (TimedFrame(frame, first.number) for frame in first.frames)
            start += 1


def _run_of_walks(presenter: Presenter[Any], moments: Sequence[Moment]) -> Iterator[Moment]:
    """The moments up to the first that a walk must wait for, or the first walk that must wait."""
    involved: set[str] = set()
    touched: Area = 0
    for moment in moments:
        walk = moment.happening
        if comes_before_later_moves(walk):
            return
        if isinstance(walk, Walk):
            if walk.figure in involved or area_of(walk.path) & touched:
                return
        elif moment.frames:
            involved.update(presenter.involved(moment.event))
            for frame in moment.frames:
                for layer in frame.layers:
                    touched |= layer.area
        yield moment


def _walks_first(presenter: Presenter[Any], run: Sequence[Moment]) -> Iterator[TimedFrame]:
    paths: dict[str, list[Cell]] = {}
    frames: dict[str, list[Frame]] = {}
    for moment in run:
        if isinstance(walk := moment.happening, Walk):
            paths.setdefault(walk.figure, []).extend(walk.path)
            frames.setdefault(walk.figure, []).extend(moment.frames)
    longest = max(frames.values(), key=len)

    def walked(state: Any, steps: int) -> Any:
        for figure, path in paths.items():
            state = presenter.with_figure_at(state, figure, path[:steps][-1])
        return state

    for steps, frame in enumerate(longest, start=1):
        beats = min(frame.beats, _LONGEST_WALK / len(longest))
        # A window that followed every step would be sent afresh each time.
        together = longest[-1]._replace(state=walked(run[0].before, steps), beats=beats)
        yield TimedFrame(together, run[0].number)
    for moment in run:
        if moment.frames and not isinstance(moment.happening, Walk):
            # The screen draws its panels again only for another state, so frames share theirs.
            states = {id(each.state): each.state for each in moment.frames}
            moved = {key: walked(state, len(longest)) for key, state in states.items()}
            for frame in moment.frames:
                yield TimedFrame(frame._replace(state=moved[id(frame.state)]), moment.number)


class Budget:
    """The time that is left for a round's animation, which may come in many batches."""

    def __init__(self, presenter: Presenter[Any]) -> None:
        self._round_of = presenter.round_of
        self._round: object = None
        self._left: float = BEATS_A_ROUND

    def fit(self, frames: Sequence[TimedFrame], end: Any) -> Iterator[TimedFrame]:
        """Speed up a batch that ends in a given state, as much as it needs."""
        for this_round, group in groupby(frames, lambda each: self._round_of(each.frame.state)):
            if this_round != self._round:
                self._round, self._left = this_round, BEATS_A_ROUND
            part = list(group)
            wanted = sum(each.frame.beats for each in part)
            if this_round == self._round_of(end):
                # More may follow, so this takes a share of what is left, and never all of it.
                allowed = self._left * wanted / (wanted + BEATS_A_ROUND)
            else:
                allowed = min(wanted, self._left)
            self._left -= allowed
            yield from _scaled(part, allowed / wanted)


def _scaled(frames: Sequence[TimedFrame], scale: float) -> Iterator[TimedFrame]:
    """A frame that would be too brief gives its time to the next."""
    beats = 0.0
    for each in frames:
        beats += each.frame.beats * scale
        if beats >= _SHORTEST_FRAME or each is frames[-1]:
            yield each._replace(frame=each.frame._replace(beats=beats))
            beats = 0
