"""Cuts Textual's output down to the cells that have changed.

Textual repaints a dirty row from its left edge, which is hundreds of bytes for a cursor step.
"""

import re

from tui.terminal.cells import RIGHT_HALF, UNKNOWN, Row, cells_of
from tui.terminal.frames import FrameDiff
from tui.toolkit.shell import Size

_TOKEN = re.compile(
    r"""\x1b\[([\d;]+)m ([^\x1b\r\n\a]+) \x1b\[0m  # The usual three in one, for speed.
      | \x1b\[(\d+);(\d+)H
      | \x1b\[([\d;]*)m
      | (\x1b\[[0-?]*[ -/]*[@-~] | \x1b\][^\a\x1b]*(?:\a|\x1b\\) | \x1b[^\[] | [\r\n\a])
      | ([^\x1b\r\n\a]+)""",
    re.VERBOSE,
)


class OutputFilter:
    """In Textual's output every row starts with a move, and every run with a style."""

    def __init__(self, size: Size, erases: bool) -> None:
        self._size = size
        self._diff = FrameDiff(size, erases)
        self._rows: dict[int, Row] = {}
        """Those that have been written on, and not yet sent."""
        self._x = self._y = 0
        self._style = ""

    def filter(self, data: str) -> str:
        out = ""
        for ink, inked, row, column, style, other, text in _TOKEN.findall(data):
            if inked:
                self._write(inked, ink)
                self._style = ""
            elif text:
                self._write(text, self._style)
            elif row:
                self._x, self._y = int(column) - 1, int(row) - 1
            elif not other:
                self._style = "" if style == "0" else style
            elif other not in "\r\n":
                out += self._flush() + other
        return out + self._flush()

    def _write(self, text: str, style: str) -> None:
        cells, start, y, (width, height) = cells_of(text, style), self._x, self._y, self._size
        self._x = end = start + len(cells)
        if not cells or y >= height or start >= width:
            return
        if (row := self._rows.get(y)) is None:
            row = self._rows[y] = list(self._diff.shown[y])
        # Writing over half of a wide character wipes out the other half too.
        if row[start] is RIGHT_HALF:
            row[start - 1] = UNKNOWN
        if end < width and row[end] is RIGHT_HALF:
            row[end] = UNKNOWN
        row[start:end] = cells

    def _flush(self) -> str:
        rows, self._rows = self._rows, {}
        return self._diff.show(rows) if rows else ""
