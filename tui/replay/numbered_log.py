"""A replay's log, with the step of each line."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tui.toolkit.text import Line

if TYPE_CHECKING:
    from tui.replay.tape import Tape


class NumberedLog:
    """A tape's log, told once from the start. A line belongs to the last step that added to it."""

    def __init__(self, tape: "Tape") -> None:
        self._tape, self._log, self._at = tape, tape.new_log(), 0
        self._story = tape.story(0, tape.end)
        self._steps: list[int] = []
        self._written: dict[int, int] = {}
        """The last line that each event wrote in, by the position before it."""

    def tell_to(self, at: int) -> None:
        """Go on to a later position."""
        while self._at < at:
            self._at += 1
            last = self._log.lines[-1:]
            self._log.tell(*next(self._story))
            lines, told = self._log.lines, len(self._steps)
            kept = told - (lines[told - 1 : told] != last if told else 0)
            self._steps[kept:] = [self._tape.step_of(self._at)] * (len(lines) - kept)
            if len(lines) > kept:
                self._written[self._at - 1] = len(lines) - 1

    def since(self, step: int) -> Sequence[tuple[int, Line]]:
        """The lines so far of this step and those after, each with its step."""
        first = bisect_left(self._steps, step)
        return list(zip(self._steps[first:], self._log.lines[first:], strict=True))

    def of_step(self, step: int) -> Sequence[Line]:
        return self._log.lines[bisect_left(self._steps, step) : bisect_right(self._steps, step)]

    def of_event(self, at: int) -> Line:
        """The line that tells of the event at a position or, if none does, its step's first."""
        if at in self._written:
            return self._log.lines[self._written[at]]
        return next(iter(self.of_step(self._tape.step_of(at + 1))), ())
