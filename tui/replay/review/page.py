"""The review's own page: the chart, and under it the moments to go to."""

from collections.abc import Callable, Sequence
from functools import partial

from tui.replay.review import chart
from tui.replay.review.moments import Moment, share
from tui.replay.review.review import Review
from tui.toolkit import keys, text
from tui.toolkit.list_page import CardPane, ListPage, list_and_card
from tui.toolkit.menu import Item
from tui.toolkit.shell import Shell, Size
from tui.toolkit.text import Line, Span, line

NO_MOMENTS = "No one roll or choice turned this battle."
_LEAST_LIST, _TALLEST_GRAPH = 10, 20
_AROUND_THE_GRAPH = 4
_METER = 20


class ReviewPage(ListPage):
    """With `turn_to`, Left and Right go to the other battles of a campaign."""

    title = "Review"
    width = 35

    def __init__(
        self,
        shell: Shell,
        review: Review,
        show: Callable[[Moment], None],
        turn_to: Callable[[int], None] | None = None,
    ) -> None:
        self.review = review
        self._show = show
        self._turn_to = turn_to
        review.deepen()
        super().__init__(shell)

    def rest(self) -> float | None:
        return 0 if self.review.is_working else None

    def work(self) -> None:
        self.review.work()

    @property
    def _battle(self) -> str:
        tape = self.review.tape
        return tape.presenter.status(tape.state_at(tape.end))

    def intro(self) -> Sequence[Line]:
        return [line(self._battle), *self._verdict()]

    def _verdict(self) -> Sequence[Line]:
        review = self.review
        if review.refusal or not review.chances:
            return [line(review.refusal)]
        quiet = not (review.moments or review.is_working)
        return [chart.summary(review), *([line(NO_MOMENTS)] if quiet else [])]

    def items(self) -> Sequence[Item]:
        return [
            *(self._item(*each) for each in enumerate(self.review.moments, start=1)),
            Item("To the replay", self.close, about=self._verdict()),
        ]

    def _item(self, number: int, moment: Moment) -> Item:
        label = line(
            Span(f"{moment.name:12}", spoken=f"{moment.name}, "),
            Span(f"{round(100 * moment.swing):+3}%", moment.tone),
            Span(f"  step {moment.step}", "dim"),
        )
        about = [moment.title, *moment.details]
        return Item(label, partial(self._go, moment), about=about, key=str(number))

    def card(self, room: Size) -> Sequence[Line]:
        lines = super().card(room)
        return text.wrap_all(lines, room.width) if self._chosen else lines

    @property
    def _chosen(self) -> Moment | None:
        moments, place = self.review.moments, self.chooser.place
        return moments[place] if place < len(moments) else None

    def _go(self, moment: Moment) -> None:
        self.close()
        self._show(moment)

    def press(self, key: str) -> None:
        action = keys.action_of(key, keys.REPLAY)
        if self._turn_to and action in ("next", "previous"):
            self._turn_to(1 if action == "next" else -1)
        elif action == "review":
            self.close()
        else:
            super().press({"m": "down", "M": "up"}.get(key, key))

    def hints(self) -> Sequence[tuple[str, str]]:
        picking = [("↑↓", "pick"), ("Enter", "see it on the board")] if self.review.moments else []
        return [*picking, *([("←→", "battle")] if self._turn_to else []), ("Esc", "back")]

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        review, width = self.review, size.width
        headline = text.under("bar", text.fit(line(" ", Span(self._battle, "title")), width))
        if review.refusal:
            why = [line(" ", row) for row in text.wrap(line(review.refusal), width - 4, indent=0)]
            box = text.boxed("No review", why, width, size.height - 2)
            return [headline, *box, text.key_hints(self.hints(), width)]
        room = size.height - 2 - _AROUND_THE_GRAPH - _LEAST_LIST
        top = [headline, *self._chart(width, min(room // 2 * 2, _TALLEST_GRAPH))]
        self._top = len(top) + 1
        meter = text.meter(review.progress, _METER, "title", share(review.progress))
        foot = line("Reviewing ", meter) if review.is_working else ()
        foot = line(Span(self.notice, "warning")) or foot
        card = CardPane(self.card, foot=[foot] if foot else [])
        rest = Size(width, size.height - len(top) - 1)
        panes = list_and_card("Where it turned", self.chooser, self.width, card, rest)
        return [*top, *panes, text.key_hints(self.hints(), width)]

    def _chart(self, width: int, height: int) -> list[Line]:
        review = self.review
        here = self._chosen.step if self._chosen else 0
        rows = list(chart.chart(review, width - 3, height, here)) if review.chances else []
        title = f"Chance to win for {review.side}"
        return text.boxed(title, rows, width, height + _AROUND_THE_GRAPH)
