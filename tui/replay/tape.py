"""A recorded game, indexed so that any moment of it is as quick to reach as any other.

A position is a number of events applied. A step is what lies between two stops.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from engine.kernel.events import Answered, Event, Roll
from saves.games.records import Record
from tui.presenting.game import Cue, GamePresenter, Grain
from tui.toolkit.text import Line, Span

_EVENTS_BETWEEN_KEPT_STATES = 32
_STEPS_OF_CONTEXT = 8
_PLAIN = Cue()


class Tape:
    def __init__(
        self, record: Record, presenter: GamePresenter[Any], events: Sequence[Event]
    ) -> None:
        self.record = record
        self.presenter = presenter
        self.events = events
        self.landmarks: list[tuple[int, Span]] = []
        self._kept: list[Any] = []
        self._apply = record.rules.apply
        self._fold()
        self.stops = _stops(events, presenter)

    def _fold(self) -> None:
        state, cues = self.record.start(), self.presenter.cues
        for at, event in enumerate(self.events):
            if at % _EVENTS_BETWEEN_KEPT_STATES == 0:
                self._kept.append(state)
            if type(event) in cues and (mark := self.presenter.landmark(state, event)):
                self.landmarks.append((at, mark))
            state = self._apply(state, event)
        self._kept.append(state)

    @property
    def end(self) -> int:
        return len(self.events)

    def state_at(self, at: int) -> Any:
        kept = at // _EVENTS_BETWEEN_KEPT_STATES
        since = self.events[kept * _EVENTS_BETWEEN_KEPT_STATES : at]
        return self.record.rules.fold(self._kept[kept], since)

    def story(self, start: int, end: int) -> Iterator[tuple[Any, Event]]:
        """Each event between two positions, with the state before it."""
        state = self.state_at(start)
        for event in self.events[start:end]:
            yield state, event
            state = self._apply(state, event)

    def after(self, at: int, grain: Grain = Grain.ACTION) -> int:
        stops = self.stops[grain]
        return stops[min(bisect_right(stops, at), len(stops) - 1)]

    def before(self, at: int, grain: Grain = Grain.ACTION) -> int:
        stops = self.stops[grain]
        return stops[max(bisect_left(stops, at) - 1, 0)]

    def step_of(self, at: int) -> int:
        """The number of the step that a position is in or at the end of, counted from 1."""
        return bisect_left(self.stops[Grain.ACTION], at) + 1

    @property
    def steps(self) -> int:
        return len(self.stops[Grain.ACTION])

    def end_of(self, step: int) -> int:
        return self.stops[Grain.ACTION][step - 1]

    def start_of(self, step: int) -> int:
        return self.end_of(step - 1) if step > 1 else 0

    def seek(self, at: int, wanted: Callable[[Event], bool], onward: bool) -> int | None:
        """The end of the nearest other step, in one direction, with an event that is wanted."""
        step = self.step_of(at)
        places = range(self.end_of(step), self.end) if onward else range(self.start_of(step))[::-1]
        found = next((place for place in places if wanted(self.events[place])), None)
        return None if found is None else self.end_of(self.step_of(found + 1))

    def log(self, at: int, whole: bool = False) -> tuple[Sequence[Line], Sequence[Line]]:
        """The last few steps in words, or all of them, and then the step in hand."""
        step, log = self.step_of(at), self.presenter.log()
        start = self.start_of(step)
        for before, event in self.story(
            0 if whole else self.start_of(step - _STEPS_OF_CONTEXT), start
        ):
            log.tell(before, event)
        earlier = list(log.lines)
        for before, event in self.story(start, at):
            log.tell(before, event)
        # This step may have added to the last line of the one before.
        kept = len(earlier) - (log.lines[: len(earlier)][-1:] != earlier[-1:])
        return earlier[:kept], log.lines[kept:]


def _stops(events: Sequence[Event], presenter: GamePresenter[Any]) -> dict[Grain, list[int]]:
    """Where a replay can pause, at each grain. The first and last stops are those of every one."""
    grains: dict[int, Grain] = {}
    last, shown, rolls = 0, False, []
    for at, event in enumerate(events):
        begins, quiet, _ = presenter.cues.get(type(event), _PLAIN)
        if begins and shown:
            # An answer goes with what comes of it.
            last, shown = at - isinstance(events[at - 1], Answered), False
            grains[last] = begins
        elif begins and last:
            grains[last] = max(grains[last], begins)
        shown = shown or not (quiet or isinstance(event, Answered))
        if isinstance(event, Roll):
            rolls.append(at + 1)
    if last and not shown:
        del grains[last]
    grains[len(events)] = Grain.ROUND
    first = next(iter(grains))
    grains[first] = Grain.ROUND
    stops = {grain: [at for at, each in grains.items() if each >= grain] for grain in Grain}
    stops[Grain.ROLL] = sorted({first, len(events), *(at for at in rolls if at > first)})
    return stops
