"""A recorded game, indexed so that any moment of it is as quick to reach as any other.

A position is a number of events applied. A step is what lies between two stops.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

from engine.kernel.events import Answered, Event, Roll, Source
from saves.games.records import Record
from tui.presenting.game import Cue, GamePresenter, Grain
from tui.presenting.log import Log
from tui.replay.numbered_log import NumberedLog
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
        self.losses: list[tuple[int, Span]] = []
        """Where each figure was lost, and by which side."""
        self.new_log: Callable[[], Log[Any]] = presenter.log
        """A listener gives it another, before anything is told."""
        self._kept: list[Any] = []
        self._apply = record.rules.apply
        self._fold()
        self._latest = 0, self._kept[0]
        """The last position that was asked for, and its state. The next is usually just after."""
        self.stops = _stops(events, presenter)

    def _fold(self) -> None:
        state, cues = self.record.start(), self.presenter.cues
        for at, event in enumerate(self.events):
            if at % _EVENTS_BETWEEN_KEPT_STATES == 0:
                self._kept.append(state)
            if type(event) in cues:
                if mark := self.presenter.landmark(state, event):
                    self.landmarks.append((at, mark))
                if side := self.presenter.loser(state, event):
                    self.losses.append((at, side))
            state = self._apply(state, event)
        self._kept.append(state)

    @property
    def end(self) -> int:
        return len(self.events)

    def state_at(self, at: int) -> Any:
        kept, beyond = divmod(at, _EVENTS_BETWEEN_KEPT_STATES)
        start, state = self._latest
        if not at - beyond <= start <= at:
            start, state = at - beyond, self._kept[kept]
        state = self.record.rules.fold(state, self.events[start:at])
        self._latest = at, state
        return state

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

    @cached_property
    def cast(self) -> Sequence[tuple[str, Line]]:
        """The id and the name of everyone in any part of the game. An id may be used again."""
        return list(dict.fromkeys(e for s in self._kept for e in self.presenter.cast(s).items()))

    @cached_property
    def told(self) -> NumberedLog:
        """The log of the whole game."""
        (log := NumberedLog(self)).tell_to(self.end)
        return log

    def log(self, at: int, whole: bool = False) -> tuple[Sequence[Line], Sequence[Line]]:
        """The last few steps in words, or all of them, and then the step in hand."""
        step, log = self.step_of(at), self.new_log()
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
        if isinstance(event, Answered) and event.source is Source.BATTLE:
            # A campaign's replay goes into the battle from here, even with nothing to show.
            last, shown = at, False
            grains[last] = Grain.ACTION
        elif begins and shown:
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
