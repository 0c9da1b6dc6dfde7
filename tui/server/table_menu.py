"""A menu whose rows have columns, as the lobby's and the boards' do."""

from collections.abc import Sequence

from tui.toolkit import text
from tui.toolkit.menu import Menu
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

NAMES_WIDTH = 22
GAME_WIDTH = 20


class TableMenu(Menu):
    """It hides the page below, and its box keeps its top as the rows change."""

    floats = False
    width = 78

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        return super().draw(size, text.padded([], *size))

    def place(self, size: Size, height: int) -> int:
        return 0


def column(words: str, width: int) -> Line:
    """A listener hears all of it."""
    return text.fit(line(Span(text.shortened(words, width), "", f"{words},")), width + 1)
