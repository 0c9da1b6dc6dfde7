"""The line that shows where in a game a replay is."""

from tui.replay.tape import Tape
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line


class Timeline:
    """Steps are spaced evenly along it. Where two landmarks meet, a Round's number wins."""

    def __init__(self, tape: Tape, width: int) -> None:
        self.tape = tape
        self.width = width
        self._digits = len(str(tape.steps))
        self._length = width - 2 * self._digits - 9
        self._marks: dict[int, Span] = {}
        for at, mark in sorted(tape.landmarks, key=lambda each: each[1].text.isdigit()):
            self._marks[self._column(tape.step_of(at + 1))] = mark

    def _column(self, step: int) -> int:
        return (step - 1) * (self._length - 1) // max(self.tape.steps - 1, 1)

    def step_at(self, x: int) -> int:
        share = max(0, min(x - 1, self._length - 1)) / (self._length - 1)
        return 1 + round(share * (self.tape.steps - 1))

    def draw(self, at: int, speed: str) -> Line:
        step = self.tape.step_of(at)
        here = self._column(step)
        rail = [
            self._marks.get(x) or (Span("═", "key") if x < here else Span("─", "frame"))
            for x in range(self._length)
        ]
        rail[here] = Span("█", "strong")
        count = f" {step:>{self._digits}}/{self.tape.steps} "
        return text.fit(line(" ", tuple(rail), Span(count, "dim"), Span(speed, "good")), self.width)
