"""Where the parts of the battle screen go, from 80x24 up."""

from collections.abc import Sequence
from typing import NamedTuple

from tui import keys, text
from tui.battle.presenter import Panel
from tui.shell import Size
from tui.text import Line, Span

_NARROW_SIDE = 30
_ROOMY_SIDE = 44
_WIDEST_SIDE = 72
_TALL = 36
_DESK = 6
_INFO = 3
_ROOMY_INFO = 9
_LEAST_LOG = 5


class Layout(NamedTuple):
    """Given room, the plan and the log go under the panels. Otherwise they go under everything."""

    size: Size
    board: Size
    side: int
    roomy: bool

    @classmethod
    def of(cls, size: Size, board_cells: Size) -> "Layout":
        whole = 2 * board_cells.width + 2
        roomy = size.width >= whole + _ROOMY_SIDE and size.height >= _TALL
        side = max(_NARROW_SIDE, min(size.width - whole, _WIDEST_SIDE))
        height = size.height - 2
        if not roomy:
            height = min(height - _DESK - (size.height - 24) // 4, board_cells.height + 2)
        return cls(size, Size(size.width - side, height), side, roomy)

    def side_column(
        self, panels: Sequence[Panel], desk: str, info: Sequence[Line], log: Sequence[Line]
    ) -> list[Line]:
        height, inner = self.board.height, self.side - 2
        if self.roomy:
            info = text.wrap_all(info, inner)
            wanted = sum(len(panel.rows) + 1 for panel in panels)
            info_height = min(max(len(info), _ROOMY_INFO), height // 2)
            top = min(wanted, height - info_height - _LEAST_LOG - 3)
            rows = _stacked(panels, self.side, top)
            rows += _section(desk, _clipped(info, info_height), self.side, info_height)
            log_height = height - len(rows) - 2
            rows += _section("Log", _tail(log, inner, log_height), self.side, log_height)
        else:
            rows = _stacked(panels, self.side, height - 1)
        return [*rows, text.rule("", self.side, "└┘")]

    def desk(self, info: Sequence[Line], log: Sequence[Line]) -> list[Line]:
        """The rows under the board. The plan takes from the log what it needs."""
        width, height = self.size.width, self.size.height - 2 - self.board.height
        if self.roomy:
            return []
        info = text.wrap_all(info, width - 2)
        info_height = min(max(len(info), _INFO), height - 1) if info else 0
        log_height = height - info_height - 1

        def block(rows: Sequence[Line], count: int) -> list[Line]:
            return text.padded([text.line(" ", row) for row in rows], width, count)

        return [
            *block(_clipped(info, info_height), info_height),
            text.rule("Log", width) if log_height else _rule_with_last_of(log, width),
            *block(_tail(log, width - 2, log_height), log_height),
        ]


def _section(
    title: str, rows: Sequence[Line], width: int, height: int, first: bool = False
) -> list[Line]:
    return [text.rule(title, width, "┌┐" if first else "├┤"), *text.walled(rows, width, height)]


def _stacked(panels: Sequence[Panel], width: int, height: int) -> list[Line]:
    """Panels one above another. The longest give up rows first, and the last takes any spare."""
    heights = [len(panel.rows) for panel in panels]
    while sum(heights) + len(panels) > height:
        heights[max(reversed(range(len(heights))), key=heights.__getitem__)] -= 1
    heights[-1] += height - sum(heights) - len(panels)
    rows: list[Line] = []
    for panel, room in zip(panels, heights, strict=True):
        shown = text.window(len(panel.rows), room, panel.focus)
        hidden = ((shown.start, "↑"), (len(panel.rows) - shown.stop, "↓"))
        title = panel.title + "".join(f" {arrow}{count}" for count, arrow in hidden if count)
        rows += _section(title, panel.rows[shown.start : shown.stop], width, room, first=not rows)
    return rows


def _clipped(rows: Sequence[Line], height: int) -> Sequence[Line]:
    if len(rows) <= height:
        return rows
    more = text.line(
        Span(keys.key_for("examine"), "key"),
        Span(f" shows {len(rows) - height + 1} more lines", "dim"),
    )
    return [*rows[: height - 1], more]


def _tail(log: Sequence[Line], width: int, height: int) -> list[Line]:
    rows = text.wrap_all(log[-height:], width)[-height:] if height > 0 else []
    if rows and rows[0][0].text.isspace():
        rows[0] = (Span("… ", "dim"), *rows[0][1:])
    return rows


def _rule_with_last_of(log: Sequence[Line], width: int) -> Line:
    """When the plan has taken all the log's rows, the latest line still shows."""
    latest = _tail(log, width - 12, 1)
    return text.overlay([text.rule("Log", width)], [text.line(row, " ") for row in latest], 7, 0)[0]
