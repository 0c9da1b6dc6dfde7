"""The review's own page: the graph, and under it the moments to go to."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from tui.replay.review import graph
from tui.replay.review.moments import Moment, share
from tui.replay.review.review import Review
from tui.toolkit import text
from tui.toolkit.menu import Item, Menu
from tui.toolkit.shell import Shell, Size
from tui.toolkit.text import Line, Span, line

NO_MOMENTS = "No one roll or choice turned this battle."
_AXIS = 5
_WIDEST = 110
_BESIDES_THE_GRAPH = 19


def summary(review: Review) -> Line:
    """The graph in a sentence."""
    *during, result = review.chances
    ending = "a win" if result else "no win"
    if not during:
        return line(text.name(review.side), f": {ending}.")
    low, high = share(min(during)), share(max(during))
    return line(
        line("Chance to win for ", text.name(review.side), ": ", share(during[0]), " at first, "),
        line("between ", low, " and ", high, f", and in the end {ending}."),
    )


def chart(review: Review, width: int, height: int) -> Iterator[Line]:
    """The graph with its scale, and under it a number for each moment."""
    inner, steps = width - _AXIS, len(review.chances)
    labels = {0: "100%", height - 1: "0%"} if height > 1 else {}
    for place, row in enumerate(graph.rows(review.chances, inner, height)):
        yield line(Span(f"{labels.get(place, ''):>{_AXIS - 1}}│", "frame", ""), row)
    rail = [Span("─", "frame", "")] * inner
    for number, moment in enumerate(review.moments, start=1):
        x = graph.column_of(moment.step, steps, inner)
        free = (n for n in (*range(x, inner), *range(x)[::-1]) if rail[n].role == "frame")
        rail[next(free)] = Span(str(number), moment.mark.role, "")
    yield line(Span(f"{'└':>{_AXIS}}", "frame", ""), tuple(rail))


def progress(review: Review) -> Line:
    return line("Reviewing ", text.meter(review.progress, 20, "title", share(review.progress)))


class ReviewPage(Menu):
    title = "Review"
    about_rows = 5

    def __init__(self, shell: Shell, review: Review, show: Callable[[Moment], None]) -> None:
        self.review = review
        self._show = show
        self._height = 4
        review.deepen()
        super().__init__(shell)

    def rest(self) -> float | None:
        return 0 if self.review.is_working else None

    def work(self) -> None:
        self.review.work()

    def intro(self) -> Sequence[Line]:
        review = self.review
        if review.refusal:
            return [line(review.refusal), ()]
        drawn = (
            [summary(review), *chart(review, self.width - 4, self._height)]
            if review.chances
            else []
        )
        if review.is_working:
            return [*drawn, progress(review)]
        return [*drawn, () if review.moments else line(NO_MOMENTS)]

    def items(self) -> Sequence[Item]:
        return [
            *map(self._item, range(1, len(self.review.moments) + 1), self.review.moments),
            Item("Back to the replay", self.close),
        ]

    def _item(self, number: int, moment: Moment) -> Item:
        label = line(Span(f"Step {moment.step}: ", "dim"), moment.title)
        return Item(label, partial(self._go, moment), about=moment.details, key=str(number))

    def _go(self, moment: Moment) -> None:
        self.close()
        self._show(moment)

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        self.width = min(size.width - 2, _WIDEST)
        self._height = min(10, size.height - _BESIDES_THE_GRAPH - 1)
        return super().draw(size, below)
