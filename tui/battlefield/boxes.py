"""The boxes round the board: the panels, the plan and the log."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from tui.battlefield.info import Info
from tui.presenting.battle import Panel
from tui.toolkit import text
from tui.toolkit.text import Line, Span

_ROWS_KEPT = 160
_TITLE_FRAME = len("┌─  ┐")


class Boxes:
    """Draws one screen's boxes, and keeps the latest, since most keys change only a row or two.

    Each screen has its own, so that a server's players do not push out each other's.
    """

    def __init__(self) -> None:
        self.wrap = lru_cache(_ROWS_KEPT)(text.wrap)
        self._walled = lru_cache(_ROWS_KEPT)(_walled)
        self._column: tuple[object, list[Line]] = None, []

    def column(self, key: object, draw: Callable[[], list[Line]]) -> list[Line]:
        """A column that is drawn again only when its `key` changes."""
        if key != self._column[0]:
            self._column = key, draw()
        return self._column[1]

    def section(
        self, title: str, rows: Sequence[Line], width: int, height: int, first: bool = False
    ) -> list[Line]:
        blank: list[Line] = [()] * (height - len(rows))
        walled = [self._walled(row, width) for row in (*rows[: max(height, 0)], *blank)]
        return [text.rule(title, width, "┌┐" if first else "├┤"), *walled]

    def wrapped(self, lines: Sequence[Line], width: int) -> list[Line]:
        return [row for each in lines for row in self.wrap(each, width)]

    def height(self, info: Info, width: int) -> int:
        return len(info.rows(width, self.wrap))

    def plan(
        self, title: str, info: Info, width: int, height: int, first: bool = False
    ) -> list[Line]:
        return self.section(title, info.fitted(width - 2, height, self.wrap), width, height, first)

    def stacked(
        self, panels: Sequence[Panel], width: int, height: int, opens: bool = True
    ) -> list[Line]:
        """Panels one above another. The longest give up rows first, and the last has any spare."""
        heights, places = [len(panel.rows) for panel in panels], range(len(panels))
        for _ in range(sum(heights) + len(panels) - height):
            yielding = [n for n in places if not panels[n].keeps_rows and heights[n] > 1]
            heights[max(reversed(yielding or places), key=heights.__getitem__)] -= 1
        heights[-1] += height - sum(heights) - len(panels)
        rows: list[Line] = []
        for panel, room in zip(panels, heights, strict=True):
            shown = text.window(len(panel.rows), room, panel.focus)
            hidden = ((shown.start, "↑"), (len(panel.rows) - shown.stop, "↓"))
            more = "".join(f" {arrow}{count}" for count, arrow in hidden if count)
            room_for_title = width - _TITLE_FRAME - len(more)
            title = _abridged(panel.title, room_for_title) + more if more else panel.title
            part = panel.rows[shown.start : shown.stop]
            rows += self.section(title, part, width, room, opens and not rows)
        return rows

    def log_box(
        self, log: Sequence[Line], width: int, height: int, opens: bool = True
    ) -> list[Line]:
        shown = self.tail(log, width - 2, height - 2)
        return [*self.section("Log", shown, width, height - 2, opens), text.rule("", width, "└┘")]

    def tail(self, log: Sequence[Line], width: int, height: int) -> list[Line]:
        rows = self.wrapped(log[-height:], width)[-height:] if height > 0 else []
        if rows and rows[0][0].text.isspace():
            rows[0] = (Span("… ", "dim"), *rows[0][1:])
        return rows


def _abridged(title: str, width: int) -> str:
    """A title that ends in a score, after a dot, keeps that whole if it can."""
    name, dot, score = title.partition(text.DOT.text)
    room = width - text.columns(dot + score)
    return text.shortened(name, room) + dot + score if room > 1 else text.shortened(title, width)


def _walled(row: Line, width: int) -> Line:
    return text.walled([row], width, 1)[0]
