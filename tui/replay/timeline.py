"""The line that shows where in a game a replay is."""

from collections.abc import Iterable, Sequence

from tui.replay.finding import bookmarking
from tui.replay.review import graph
from tui.replay.review.moments import Moment, share
from tui.replay.review.review import Review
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
        return graph.column_of(step, self.tape.steps, self._length)

    def step_at(self, x: int) -> int:
        share = max(0, min(x - 1, self._length - 1)) / (self._length - 1)
        return 1 + round(share * (self.tape.steps - 1))

    def graph(self, review: Review, step: int, height: int) -> list[Line]:
        """The chance to win, to stand just above the line."""
        sides = review.sides
        rows = graph.rows(review.chances, self._length, height, step, sides.tones)
        figure, whose = share(review.chances[step - 1], "strong"), text.name(sides.first, "dim")
        labels = [line(whose), line(figure, Span(" to win", "dim"))]
        if height == 1:
            labels = [line(figure, " ", whose) if sides.are_rivals else labels[1]]
        labels = [*text.padded([], 0, (height - len(labels)) // 2), *labels]
        beside = text.padded(labels, self.width - self._length - 2, height)
        return [line(" ", row, " ", label) for row, label in zip(rows, beside, strict=True)]

    def draw(
        self, step: int, speed: str, moments: Sequence[Moment] = (), bookmarks: Iterable[int] = ()
    ) -> Line:
        here = self._column(step)
        rail = [
            self._marks.get(x) or (Span("═", "key") if x < here else Span("─", "frame"))
            for x in range(self._length)
        ]
        for each in bookmarks:
            rail[self._column(each)] = bookmarking.MARK
        for moment in moments:
            rail[self._column(moment.step)] = moment.mark
        rail[here] = Span("█", "strong")
        count = f" {step:>{self._digits}}/{self.tape.steps} "
        return text.fit(line(" ", tuple(rail), Span(count, "dim"), Span(speed, "good")), self.width)
