"""The scenes that are a list, with a card about the chosen row."""

from abc import abstractmethod
from collections.abc import Sequence

from engine.frontier.campaign.state import Campaign
from tui.campaign.controller import CampaignController
from tui.frontier.campaign.scene import Scene
from tui.toolkit import keys, text
from tui.toolkit.list_page import READING_ROOM, CardPane, list_and_card
from tui.toolkit.menu import Chooser, Item
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

_NARROWEST_LIST = 34
_WIDEST_LIST = 48
_WIDEST_CARD = 90


def placeholder(label: str, about: str) -> Item:
    """The row that a list shows when there is nothing in it."""
    return Item(Span(label, "dim"), card=lambda _: [about])


class ListScene(Scene):
    """A subclass gives `make_items`, of which at least one is not a heading."""

    value_name = ""
    """What the plain mode says before a row's value, where the value alone would not do."""

    def __init__(self, controller: CampaignController[Campaign]) -> None:
        super().__init__(controller)
        self.chooser = Chooser(lambda: [self.laid_out(each) for each in self.items()])
        self._list_width = _NARROWEST_LIST
        self._list_top = 0
        self._cached: tuple[Campaign, Sequence[Item]] | None = None

    @abstractmethod
    def make_items(self) -> Sequence[Item]: ...

    @abstractmethod
    def caption(self) -> str: ...

    def banner(self, size: Size) -> Sequence[Line]:
        return ()

    def items(self) -> Sequence[Item]:
        """The rows, cached until the run changes: each asks the engine whether it is allowed."""
        if self._cached is None or self._cached[0] is not self.run:
            self._cached = self.run, self.make_items()
        return self._cached[1]

    def start_over(self) -> None:
        """Make the rows again and go to the first, though the run has not changed."""
        self._cached = None
        self.chooser.go_to(0)

    @property
    def current(self) -> Item:
        return self.items()[self.chooser.place]

    def verb_hint(self, key: str = "Enter") -> list[tuple[str, str]]:
        item = self.current
        return [(key, item.verb)] if item.verb and not item.refusal else []

    def choose(self) -> None:
        item = self.current
        if item.refusal:
            self.notice = item.refusal
        elif item.choose:
            item.choose()

    def handle(self, key: str) -> bool:
        if key != "x":
            return self.chooser.press(key)
        card = (text.hanging(each, READING_ROOM.width) for each in self._card(READING_ROOM))
        self.shell.open(Reader(self.shell, self.title, [row for rows in card for row in rows]))
        return True

    def point(self, x: int, y: int) -> None:
        if x < self._list_width:
            self.chooser.click(y - self._list_top)

    def laid_out(self, item: Item) -> Item:
        """The row with its value at the right edge, and a cross if it is refused."""
        if item.is_heading:
            return item
        value = line(" ", item.value, Span(" ×" if item.refusal else "  "))
        label = text.spread(line(item.label), value, self._list_width - 5)
        return Item(text.over("dim", label) if item.refusal else label, self.choose)

    def _card(self, room: Size) -> list[Line]:
        item = self.current
        refusal = [line(Span(f"× {item.refusal}", "warning"))] if item.refusal else []
        return [*refusal, *item.details(room.width)]

    def body(self, size: Size) -> Sequence[Line]:
        banner = self.banner(size)
        self._list_top = len(banner) + 1
        self._list_width = width = max(_NARROWEST_LIST, min(size.width * 2 // 5, _WIDEST_LIST))
        card = CardPane(self._card, widest=_WIDEST_CARD)
        room = Size(size.width, size.height - len(banner))
        return [*banner, *list_and_card(self.caption(), self.chooser, width, card, room)]


class SubList(ListScene):
    """A list that is opened from another scene, and that Esc closes."""

    def __init__(self, parent: Scene) -> None:
        super().__init__(parent.controller)

    def hints(self) -> Sequence[tuple[str, str]]:
        return [("↑↓", "pick"), *self.verb_hint(), ("Esc", "back")]

    def close(self) -> None:
        self.shell.close(self)

    def handle(self, key: str) -> bool:
        # An undo could take away the very thing that is being handed out, so it only backs out.
        if key in (*keys.BACK, "z"):
            self.close()
            return True
        return super().handle(key)
