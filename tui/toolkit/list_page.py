"""A whole page with a menu on the left, and on the right a card about the chosen row."""

from collections.abc import Sequence

from tui.toolkit import text
from tui.toolkit.menu import Menu
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

_WIDEST_CARD = 92


class ListPage(Menu):
    floats = False
    width = 40
    card_title = ""

    def card(self, room: Size) -> Sequence[Line]:
        return [line(part) for part in self.chooser.current.about]

    def status(self) -> Sequence[Line]:
        """What stays at the foot of the card, whichever row is chosen."""
        return ()

    def press(self, key: str) -> None:
        if key == "x":
            title = text.plain(line(self.chooser.current.label)).strip()
            self.shell.open(Reader(self.shell, title, self.card(Size(76, 40))))
        else:
            super().press(key)

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        height, side = size.height - 1, size.width - self.width
        inner = min(side - 4, _WIDEST_CARD)
        notice = [line(Span(self.notice, "warning"))] if self.notice else []
        foot = text.wrap_all([*notice, *self.status()], inner)[: height // 2]
        room = height - 2 - (len(foot) + 1 if foot else 0)
        rows = [row for each in self.card(Size(inner, room)) for row in text.hanging(each, inner)]
        if len(rows) > room:
            rows[room - 1 :] = [line(Span("x", "key"), Span(" shows the rest", "dim"))]
        rows = [*text.padded(rows, inner, room), *([(), *foot] if foot else [])]
        self._top = 1
        menu = text.boxed(
            self.title, self.chooser.rows(self.width - 2, height - 2), self.width, height
        )
        card = text.boxed(self.card_title, [line(" ", row) for row in rows], side, height)
        joined = [left + right for left, right in zip(menu, card, strict=True)]
        return [*joined, text.key_hints(self.hints(), size.width)]
