"""Showing what has happened, a frame at a time. All of it is already saved."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any

from engine.board.cells import Area
from engine.kernel.events import Event
from engine.kernel.trace import Trace
from tui.battle.pacing import Budget, Moment, TimedFrame, arranged
from tui.battle.recap import Recap
from tui.battle.short_log import ShortLog
from tui.presenting.battle import Frame, Layer, Presenter
from tui.presenting.game import Cue, Grain
from tui.presenting.happenings import Change, Happening, Harm
from tui.toolkit.text import Line, Span, line, under


class Playback:
    def __init__(
        self,
        presenter: Presenter[Any],
        start: Any,
        events: Iterable[Event],
        trace: Trace | None = None,
    ) -> None:
        self._presenter = presenter
        self._trace = trace
        self._notes_told = 0
        self._log = ShortLog(presenter.log())
        self._budget = Budget(presenter)
        self._untold: deque[Moment] = deque()
        self._frames: deque[TimedFrame] = deque()
        self.flourish: deque[Frame] = deque()
        """Fleeting frames with nothing after them. They hold up neither the state nor a key."""
        self._state, self._count = start, 0
        self._fallen: Area = 0
        self._start_recap()
        for event in events:
            self._take(event, animate=False)
            self._tell()
        self._start_recap()

    @property
    def log(self) -> Sequence[Line]:
        return self._log.lines

    @property
    def frame(self) -> Frame | None:
        """The moment on screen, or None once everything has been shown."""
        return self._frames[0].frame if self._frames else None

    @property
    def coming(self) -> Sequence[Frame]:
        """The frames that are still to be shown, from the one on screen."""
        return [*(each.frame for each in self._frames), *self.flourish]

    @property
    def state(self) -> Any:
        return self._frames[0].frame.state if self._frames else self._state

    @property
    def remains(self) -> Layer:
        """A mark wherever a figure has fallen on this board."""
        return Layer(self._fallen, "dim", "fallen")

    def play(self, events: Iterable[Event]) -> None:
        moments = [self._take(event, animate=True) for event in events]
        frames = list(arranged(self._presenter, moments))
        self.flourish.clear()
        while frames and frames[-1].frame.fleeting:
            self.flourish.appendleft(frames.pop().frame)
        self._frames.extend(self._budget.fit(frames, self._state))
        self._needs_recap |= bool(frames)
        self._tell()

    def advance(self) -> None:
        if frames := self._frames or self.flourish:
            frames.popleft()
        self._tell()

    def skip(self) -> None:
        self._frames.clear()
        self.flourish.clear()
        self._tell()

    def _recap_lines(self) -> list[Line]:
        """What mattered since the recap was last taken, if the computer has acted since."""
        if not self._needs_recap:
            return []
        was, now = map(self._presenter.standing, (self._recap_from, self._state))
        return self._recap.lines(now if now != was else ())

    def latest(self, with_recap: bool) -> list[Line]:
        """The news for a box that hides the log."""
        last = (under("dim", line("Log: ", each)) for each in self.log[-1:])
        return [*(self._recap_lines() if with_recap else ()), *last]

    def take_recap(self) -> list[Line]:
        lines = self._recap_lines()
        self._start_recap()
        return lines

    def _start_recap(self) -> None:
        self._recap, self._recap_from, self._needs_recap = Recap(), self._state, False

    def _take(self, event: Event, animate: bool) -> Moment:
        presenter, before = self._presenter, self._state
        self._state = after = presenter.rulebook.apply(before, event)
        self._count += 1
        frames = presenter.frames(before, event, after) if animate else ()
        happening = presenter.happening(before, event, after)
        self._untold.append(Moment(self._count, before, event, happening, frames))
        return self._untold[-1]

    def _tell(self) -> None:
        """Bring the log, the recap and the marks of the fallen up to the frame on show."""
        shown = self._frames[0].events if self._frames else self._count
        while self._untold and self._untold[0].number <= shown:
            number, before, event, happening, _ = self._untold.popleft()
            if self._starts_something_else(event, happening):
                self._log.end_attack()
                self._recap.end_attack()
            self._log.tell(before, event, happening)
            self._tell_notes(number)
            self._recap.note(happening)
            match happening:
                case Harm():
                    self._fallen |= happening.fell_on
                case Change(is_new_board=True):
                    self._fallen = 0

    def _tell_notes(self, events: int) -> None:
        """Add to the log what the trace had noted by the end of so many events."""
        notes = self._trace.notes if self._trace else ()
        while self._notes_told < len(notes) and (note := notes[self._notes_told]).at <= events:
            self._log.add_aside(line(Span("Trace: ", "title"), self._presenter.traced(note.fact)))
            self._notes_told += 1

    def _starts_something_else(self, event: Event, happening: Happening) -> bool:
        """A replay's steps say so, except that being knocked back is still part of an attack."""
        begins = self._presenter.cues.get(type(event), Cue()).begins
        return bool(begins) and not (begins is Grain.ACTION and isinstance(happening, Change))
