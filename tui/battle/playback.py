"""Showing what has happened, an event at a time. All of it is already saved."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any

from engine.kernel.events import Event
from tui.presenting.battle import Frame, Presenter
from tui.toolkit.text import Line


class Playback:
    def __init__(self, presenter: Presenter[Any], start: Any, events: Iterable[Event]) -> None:
        self._presenter = presenter
        self._log = presenter.log()
        self._events = deque(events)
        self._frames: deque[Frame] = deque()
        self.flourish: deque[Frame] = deque()
        """Fleeting frames with nothing after them. They hold up neither the state nor a key."""
        self._state = start
        self.skip()

    @property
    def log(self) -> Sequence[Line]:
        return self._log.lines

    @property
    def frame(self) -> Frame | None:
        """The moment on screen, or None once everything has been shown."""
        return self._frames[0] if self._frames else None

    @property
    def state(self) -> Any:
        return self._frames[0].state if self._frames else self._state

    def play(self, events: Iterable[Event]) -> None:
        self._events.extend(events)
        self.flourish.clear()
        self._seek_frame()

    def advance(self) -> None:
        if frames := self._frames or self.flourish:
            frames.popleft()
        self._seek_frame()

    def skip(self) -> None:
        self._frames.clear()
        self.flourish.clear()
        while self._events:
            self._apply(self._events.popleft())

    def _seek_frame(self) -> None:
        while self._events and not self._frames:
            before, event = self._state, self._events.popleft()
            self._apply(event)
            frames = self._presenter.frames(before, event, self._state)
            self.flourish.extend(frames)
            if not all(frame.fleeting for frame in frames):
                self._frames, self.flourish = self.flourish, deque()

    def _apply(self, event: Event) -> None:
        self._log.tell(self._state, event)
        self._state = self._presenter.rulebook.apply(self._state, event)
