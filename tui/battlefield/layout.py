"""Where the parts of the battle screen go, from 80x24 up."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from tui.battlefield.boxes import Boxes
from tui.battlefield.info import Info
from tui.battlefield.overview import scaled
from tui.presenting.battle import Panel
from tui.toolkit import text
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span

_NARROW_SIDE = 30
_ROOMY_SIDE = 44
_SECOND_SIDE = 54
_WIDEST_SIDE = 90
_TALL = 36
_LEAST_SIDE = 8
_LEAST_UNDER_BOARD = 6
_TIGHT_UNDER_BOARD = 4
"""Enough, where it lets the whole board show."""
_INFO = 3
_LEAST_INFO = 4
_ROOMY_INFO = 9
_LEAST_DETAILS = 2
_LEAST_LOG = 5
_LOG_BELOW = 9
_PLAN_BELOW = 7
_PLAN_BESIDE_MAP = 5
_MOST_LOG = 24


class Layout(NamedTuple):
    """Given room, the plan and the log go under the panels. Otherwise they go under everything.

    Given still more, the log has the rows under the board, and the panels' details are shown.
    A short board has the log beneath it, and the panels beside both. A small one has the plan
    there too, which leaves the side to the panels and all their details.
    """

    size: Size
    board: Size
    side: int
    roomy: bool
    column: int
    """The height of the panels' column."""
    boxes: Boxes
    is_overview: bool = False
    """Whether the board has a small screen's full height, with the plan beside it and no log."""

    @classmethod
    def of(cls, size: Size, board_cells: Size, boxes: Boxes) -> "Layout":
        whole, tall = 2 * board_cells.width + 2, board_cells.height + 2
        roomy = size.width >= whole + _ROOMY_SIDE and size.height >= _TALL
        columns = 2 if roomy and size.width >= whole + 2 * _SECOND_SIDE else 1
        side = max(_NARROW_SIDE, min((size.width - whole) // columns, _WIDEST_SIDE))
        height = size.height - 2
        if not roomy:
            fits = whole <= size.width - side and tall <= height - _TIGHT_UNDER_BOARD
            usual = height - _LEAST_UNDER_BOARD - (size.height - 24) // 4
            height = min(height if fits else usual, max(tall, _LEAST_SIDE))
        elif height >= tall + _LOG_BELOW + 2 + _PLAN_BELOW and 2 * whole <= size.width:
            side = min(side, size.width // (columns + 1))
            return cls(size, Size(size.width - columns * side, tall), side, roomy, height, boxes)
        elif height >= max(tall, _TALL) + _LOG_BELOW:
            height = max(tall, _TALL, height - _MOST_LOG)
        board = tall if roomy and height == size.height - 2 >= tall + _LOG_BELOW else height
        return cls(size, Size(size.width - columns * side, board), side, roomy, height, boxes)

    def less_a_row(self) -> "Layout":
        """The same, with a row taken from the board and the panels."""
        size, board = (each._replace(height=each.height - 1) for each in (self.size, self.board))
        return self._replace(size=size, board=board, column=self.column - 1)

    def for_overview(self, board_cells: Size) -> "Layout":
        if self.roomy:
            return self
        width, height = self.size.width, self.size.height - 2
        needed = scaled(board_cells, Size(width - _NARROW_SIDE - 2, height - 2)).width + 2
        side = min(width - needed, width // 2)
        return Layout(self.size, Size(width - side, height), side, False, height, self.boxes, True)

    @property
    def _plan_is_beneath(self) -> bool:
        return self.column - self.board.height >= _LOG_BELOW + 2 + _PLAN_BELOW

    @property
    def _under_board(self) -> int:
        return self.size.height - 2 - self.column

    def beneath(self, info_title: str, info: Info, log: Sequence[Line]) -> list[Line]:
        """What shares the board's column."""
        width, height = self.board.width, self.column - self.board.height
        if not self._plan_is_beneath:
            return self.boxes.log_box(log, width, height) if height else []
        room = min(max(self.boxes.height(info, width - 2), _ROOMY_INFO), height - _LEAST_LOG - 3)
        plan = self.boxes.plan(info_title, info, width, room, True)
        return [*plan, *self.boxes.log_box(log, width, height - len(plan), opens=False)]

    def side_column(
        self, panels: Sequence[Panel], info_title: str, info: Info, log: Sequence[Line]
    ) -> list[Line]:
        height, inner, foot = self.column, self.side - 2, text.rule("", self.side, "└┘")
        if self.is_overview:
            room = min(max(self.boxes.height(info, inner), _PLAN_BESIDE_MAP), height // 2)
            plan = self.boxes.plan(info_title, info, self.side, room)
            return [*self.boxes.stacked(panels, self.side, height - len(plan) - 1), *plan, foot]
        if not self.roomy:
            return [*self.boxes.stacked(panels, self.side, height - 1), foot]
        second = self.size.width > self.board.width + self.side
        if self._plan_is_beneath:
            key = self.side, height, second, panels
            return self.boxes.column(key, partial(self._panels_in_full, panels, second))
        elsewhere = self._under_board or self.column > self.board.height
        last = second and elsewhere
        wanted = sum(len(panel.rows) + 1 for panel in panels)
        needed = min(max(self.boxes.height(info, inner), _LEAST_INFO), height // 2)
        top = min(wanted, height - needed - 2 - (0 if elsewhere else _LEAST_LOG + 1))
        # The plan keeps blank rows, so that what is under it stays still, only if nothing is cut.
        below = (
            self._details(panels[:1])[0].rows
            if elsewhere
            else self.boxes.tail(log, inner, _LOG_BELOW)
        )
        info_height = max(needed, min(_ROOMY_INFO, height - top - len(below) - 3))
        last = last or (elsewhere and height - top - info_height - 3 < _LEAST_DETAILS)
        info_height = height - top - 2 if last else info_height
        rows = self.boxes.stacked(panels, self.side, top)
        rows += self.boxes.plan(info_title, info, self.side, info_height)
        rest = height - len(rows) - 1
        if not elsewhere:
            latest = self.boxes.tail(log, inner, rest - 1)
            rows += self.boxes.section("Log", latest, self.side, rest - 1)
        elif not last:
            rows += self.boxes.stacked(self._details(panels[:1]), self.side, rest, opens=False)
        if not second:
            return [*rows, foot]
        beside = self.boxes.stacked(self._details(panels), self.side, height - 1)
        return [a + b for a, b in zip([*rows, foot], [*beside, foot], strict=True)]

    def _panels_in_full(self, panels: Sequence[Panel], two_columns: bool) -> list[Line]:
        """The panels and all their details. In one column, the details have the rows left over."""
        height, foot = self.column - 1, text.rule("", self.side, "└┘")
        details = self._details(panels)
        if two_columns:
            first = [*self.boxes.stacked([*panels, *details[1:]], self.side, height), foot]
            second = [*self.boxes.stacked(details[:1], self.side, height), foot]
            return [a + b for a, b in zip(first, second, strict=True)]
        top = min(sum(len(panel.rows) + 1 for panel in panels), height - 3 * len(details))
        rest = self.boxes.stacked(details, self.side, height - top, opens=False)
        return [*self.boxes.stacked(panels, self.side, top), *rest, foot]

    def _details(self, panels: Sequence[Panel]) -> list[Panel]:
        found = [panel.details() for panel in panels if panel.details] or [Panel("", ())]
        return [each._replace(rows=self.boxes.wrapped(each.rows, self.side - 2)) for each in found]

    def bottom(self, info: Info, log: Sequence[Line]) -> list[Line]:
        """The rows under the board. The plan takes from the log what it needs."""
        width, height = self.size.width, self._under_board
        if not height:
            return []
        if self.roomy:
            return self.boxes.log_box(log, width, height)
        info_height = (
            min(max(self.boxes.height(info, width - 2), _INFO), height - 1) if info.lines else 0
        )
        log_height = height - info_height - 1

        def block(rows: Sequence[Line], count: int) -> list[Line]:
            return text.padded([text.line(" ", row) for row in rows], width, count)

        return [
            *block(info.fitted(width - 2, info_height, self.boxes.wrap), info_height),
            text.rule("Log", width) if log_height else _last_of(log, width),
            *block(self.boxes.tail(log, width - 2, log_height), log_height),
        ]


def _last_of(log: Sequence[Line], width: int) -> Line:
    """When the plan has taken all the log's rows, the latest line takes the divider's."""
    label = text.line(Span(" Log: ", "title"))
    latest = _both_ends(log[-1], width - text.width_of(label) - 1) if log else ()
    return text.fit(text.line(label, latest), width)


def _both_ends(entry: Line, width: int) -> Line:
    """A log's line with its middle left out, since its outcome may be at either end."""
    whole, head = text.width_of(entry), width * 2 // 5
    if whole <= width:
        return entry
    tail = text.crop(entry, whole - (width - head - 1), whole)
    return text.line(text.crop(entry, 0, head), Span("…", "dim"), tail)
