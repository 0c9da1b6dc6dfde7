"""A scene with a list on the left, and on the right a card about the chosen row."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence

from attrs import frozen

from engine.frontier.campaign.state import Campaign
from tui.campaign.controller import CampaignController
from tui.frontier.campaign.scene import Scene
from tui.toolkit import keys, text
from tui.toolkit.menu import Chooser, Item
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Part, Span, line

_NARROWEST_LIST = 34
_WIDEST_LIST = 48
_WIDEST_CARD = 90
_READING_WIDTH = 76


@frozen
class Row:
    """With no `card`, which is given its width, it is a heading."""

    label: Part
    card: Callable[[int], Iterable[Line]] | None = None
    act: Callable[[], object] = lambda: None
    tag: Part = ""
    deed: str = ""
    """What acting on it does, for the footer."""
    refusal: str | None = None


def vacancy(label: str, about: str) -> Row:
    """What a list shows when there is nothing in it."""
    return Row(Span(label, "dim"), lambda _: [line(about)])


class Desk(Scene):
    """A subclass gives `rows`, of which at least one is not a heading."""

    def __init__(self, controller: CampaignController[Campaign]) -> None:
        super().__init__(controller)
        self.chooser = Chooser(self._items)
        self._list_width = _NARROWEST_LIST
        self._list_top = 0
        self._listed: tuple[Campaign, Sequence[Row]] | None = None

    @abstractmethod
    def rows(self) -> Sequence[Row]: ...

    @abstractmethod
    def caption(self) -> str: ...

    def banner(self, size: Size) -> Sequence[Line]:
        return ()

    def _rows(self) -> Sequence[Row]:
        """Kept until the run changes, since each one asks the engine whether it is allowed."""
        if self._listed is None or self._listed[0] is not self.run:
            self._listed = self.run, self.rows()
        return self._listed[1]

    def start_over(self) -> None:
        """For when the rows have changed and the run has not."""
        self._listed = None
        self.chooser.go_to(0)

    @property
    def row(self) -> Row:
        return self._rows()[self.chooser.place]

    def deed_hint(self, key: str = "Enter") -> list[tuple[str, str]]:
        row = self.row
        return [(key, row.deed)] if row.deed and not row.refusal else []

    def act(self) -> None:
        row = self.row
        if row.refusal:
            self.notice = row.refusal
        else:
            row.act()

    def handle(self, key: str) -> bool:
        if key != "x":
            return self.chooser.press(key)
        self.shell.open(Reader(self.shell, self.title, self._card(_READING_WIDTH)))
        return True

    def point(self, x: int, y: int) -> None:
        if x < self._list_width:
            self.chooser.click(y - self._list_top)

    def _items(self) -> list[Item]:
        def item(row: Row) -> Item:
            if row.card is None:
                return Item(row.label)
            tag = line(" ", row.tag, Span(" ×" if row.refusal else "  "))
            label = text.spread(line(row.label), tag, self._list_width - 5)
            return Item(text.over("dim", label) if row.refusal else label, self.act)

        return [item(row) for row in self._rows()]

    def _card(self, width: int) -> list[Line]:
        row = self.row
        assert row.card is not None
        refusal = [line(Span(f"× {row.refusal}", "warning"))] if row.refusal else []
        return [part for each in (*refusal, *row.card(width)) for part in text.hanging(each, width)]

    def body(self, size: Size) -> Sequence[Line]:
        banner = self.banner(size)
        self._list_top = len(banner) + 1
        self._list_width = left = max(_NARROWEST_LIST, min(size.width * 2 // 5, _WIDEST_LIST))
        right, height = size.width - left, size.height - len(banner)
        card = self._card(min(right - 4, _WIDEST_CARD))
        if len(card) > height - 2:
            card[height - 3 :] = [line(Span("x", "key"), Span(" shows the rest", "dim"))]
        menu = text.boxed(self.caption(), self.chooser.rows(left - 2, height - 2), left, height)
        box = text.boxed("", [line(" ", row) for row in card], right, height)
        return [*banner, *(a + b for a, b in zip(menu, box, strict=True))]


class SideDesk(Desk):
    """A choice that is opened from another scene, and that Esc closes."""

    def __init__(self, parent: Scene) -> None:
        super().__init__(parent.controller)
        self.parent = parent

    def hints(self) -> Sequence[tuple[str, str]]:
        return [("↑↓", "pick"), *self.deed_hint(), ("Esc", "back")]

    def close(self) -> None:
        self.shell.close(self)

    def handle(self, key: str) -> bool:
        # An undo could take away the very thing that is being handed out, so it only backs out.
        if key in (*keys.BACK, "z"):
            self.close()
            return True
        return super().handle(key)
