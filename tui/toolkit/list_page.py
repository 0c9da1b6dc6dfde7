"""A list on the left, and on the right a card about the chosen row."""

from collections.abc import Callable, Iterable, Sequence

from attrs import frozen

from tui.toolkit import text
from tui.toolkit.menu import Chooser, Menu
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

READING_ROOM = Size(76, 40)
"""The room that a card has when x opens it on a page of its own."""

_WIDE_SCREEN, _WIDE_LIST = 110, 54


@frozen
class CardPane:
    """The box beside a list. `lines` is given the room that is left above `foot`."""

    lines: Callable[[Size], Iterable[Line]]
    title: str = ""
    foot: Sequence[Line] = ()
    widest: int = 92

    def draw(self, size: Size) -> list[Line]:
        inner = min(size.width - 4, self.widest)
        foot = text.wrap_all(self.foot, inner)[: size.height // 2]
        room = size.height - 2 - (len(foot) + 1 if foot else 0)
        rows = [row for each in self.lines(Size(inner, room)) for row in text.hanging(each, inner)]
        if len(rows) > room:
            rows[room - 1 :] = [line(Span("x", "key"), Span(" shows the rest", "dim"))]
        if foot:
            rows = [*text.padded(rows, inner, room), (), *foot]
        return text.boxed(self.title, [line(" ", row) for row in rows], *size)


def list_and_card(
    title: str, chooser: Chooser, list_width: int, card: CardPane, size: Size
) -> list[Line]:
    """Draw a boxed list with its card beside it."""
    right = card.draw(Size(size.width - list_width, size.height))
    left = text.boxed(title, chooser.rows(list_width - 2, size.height - 2), list_width, size.height)
    return [a + b for a, b in zip(left, right, strict=True)]


class ListPage(Menu):
    """A menu that fills the screen, with a card about the chosen row."""

    floats = False
    width = 40
    widens = False
    """Whether the list is wider on a wide screen."""
    card_title = ""

    def card(self, room: Size) -> Sequence[Line]:
        return self.chooser.current.details(room.width)

    def status(self) -> Sequence[Line]:
        """What stays at the foot of the card, whichever row is chosen."""
        return ()

    def press(self, key: str) -> None:
        if key == "x":
            title = text.plain(line(self.chooser.current.label)).strip()
            self.shell.open(Reader(self.shell, title, self.card(READING_ROOM)))
        else:
            super().press(key)

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        if self.widens:
            self.width = _WIDE_LIST if size.width >= _WIDE_SCREEN else type(self).width
        self._top = 1
        notice = [line(Span(self.notice, "warning"))] if self.notice else []
        card = CardPane(self.card, self.card_title, [*notice, *self.status()])
        room = Size(size.width, size.height - 1)
        panes = list_and_card(self.title, self.chooser, self.width, card, room)
        return [*panes, text.key_hints(self.hints(), size.width)]
