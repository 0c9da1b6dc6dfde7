"""The page that lists what a search has found."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import dropwhile

from tui.replay.finding.places import Hit, Place
from tui.toolkit import text
from tui.toolkit.menu import Item, Menu
from tui.toolkit.shell import Shell, Size
from tui.toolkit.text import Line, Span, line

_WIDEST = 120


class HitList(Menu):
    """It opens on the first hit from `here` on."""

    about_rows = 3

    def __init__(
        self,
        shell: Shell,
        title: str,
        hits: Sequence[Hit],
        here: Place,
        go: Callable[[Place], None],
    ) -> None:
        self.title = title
        self._go = go
        self.show(hits)
        super().__init__(shell, sum(hit.place < here for hit in hits))

    def show(self, hits: Sequence[Hit]) -> None:
        self.hits = hits
        column = max((len(hit.where) for hit in hits), default=0) + 2
        self._items = [self._item(hit, column) for hit in hits]

    def _item(self, hit: Hit, column: int) -> Item:
        where = Span(hit.where.ljust(column), "dim", f"{hit.where}, ")
        words = tuple(dropwhile(lambda span: span.text.isspace(), hit.words))
        return Item(line(where, words), partial(self._choose, hit), about=[words])

    def _choose(self, hit: Hit) -> None:
        self.close()
        self._go(hit.place)

    def items(self) -> Sequence[Item]:
        return self._items

    def hints(self) -> Sequence[tuple[str, str]]:
        own = (each.hint for each in self.shortcuts())
        return [("↑↓", "pick"), ("Enter", "go there"), *own, ("Esc", "back")]

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        self.width = min(size.width, _WIDEST)
        return super().draw(size, below)


def counted(label: Line, hits: Sequence[Hit]) -> str:
    return f"{text.plain(label)}: {text.counted(len(hits), 'step')}"
