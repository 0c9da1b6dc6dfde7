"""Sends the terminal only the cells that have changed.

Textual repaints a dirty row from its left edge, which is hundreds of bytes for a cursor step.
"""

import re
from functools import lru_cache

from rich.cells import cell_len

_TOKEN = re.compile(
    r"""\x1b\[(\d+);(\d+)H
      | \x1b\[([\d;]*)m
      | (\x1b\[[0-?]*[ -/]*[@-~] | \x1b\][^\a\x1b]*(?:\a|\x1b\\) | \x1b[^\[] | [\r\n\a])
      | ([^\x1b\r\n\a]+)""",
    re.VERBOSE,
)
_COLOUR = re.compile(r"([34])8;(?:5;\d+|2;\d+;\d+;\d+)|(3|4|9|10)\d\b|\d+")
_SHORT_GAP = 3
_BOLD, _NOT_BOLD = "1", "22"
_FIRST_WIDE = "\u1100"
_JOINER = "\u200d"


class FrameDiff:
    """Filters Textual's output, in which every row starts with a move and every run a style."""

    def __init__(self, width: int, height: int) -> None:
        self._width = width
        self._cells: list[list[str | None]] = [[None] * width for _ in range(height)]
        self._styles = [[""] * width for _ in range(height)]
        self._x = self._y = 0
        self._style = ""
        self._pen_at: tuple[int, int] | None = None
        self._pen: str | None = None

    def filter(self, data: str) -> str:
        out: list[str] = []
        for row, column, style, other, text in _TOKEN.findall(data):
            if text:
                self._put(text, out)
            elif row:
                self._x, self._y = int(column) - 1, int(row) - 1
            elif not other:
                self._style = "" if style == "0" else style
            elif other not in "\r\n":
                out.append(other)
        return "".join(out)

    def write(self, x: int, y: int, style: str, text: str, out: list[str]) -> None:
        """Add to `out` what it takes to show a run of text."""
        if text:
            self._x, self._y, self._style = x, y, style
            self._put(text, out)

    def _put(self, text: str, out: list[str]) -> None:
        new = list(text) if text.isascii() else _columns(text)
        start, y, style = self._x, self._y, self._style
        self._x += len(new)
        if y >= len(self._cells):
            return
        new = new[: max(0, self._width - start)]
        cells, styles, end = self._cells[y], self._styles[y], start + len(new)
        if cells[start:end] == new and styles[start:end].count(style) == len(new):
            return
        # Writing over half of a wide character wipes out the other half too.
        if start and cells[start] == "":
            cells[start - 1] = None
        if end < self._width and cells[end] == "":
            cells[end] = None
        for x, cell in enumerate(new, start):
            if cell == cells[x] == " " and _paper(style) == _paper(styles[x]):
                continue
            if cell and (cells[x] != cell or styles[x] != style):
                if self._pen_at != (x, y):
                    out.append(self._travel(x, y))
                if style != self._pen and not (cell == " " and _paper(style) == _paper(self._pen)):
                    out.append(_restyle(self._pen, style))
                    self._pen = style
                out.append(cell)
                # Terminals disagree on the width of a cluster, so the pen may be anywhere.
                width = 1 if cell < _FIRST_WIDE else cell_len(cell)
                self._pen_at = (x + width, y) if len(cell) == 1 else None
            cells[x], styles[x] = cell, style

    def _travel(self, x: int, y: int) -> str:
        """The cheapest way for the pen to get to a cell."""
        if self._pen_at is None or self._pen_at[1] != y or self._pen_at[0] > x:
            return f"\x1b[{y + 1};{x + 1}H"
        start = self._pen_at[0]
        gap = self._cells[y][start:x]
        styles, pen = self._styles[y][start:x], self._pen
        if len(gap) <= _SHORT_GAP and all(
            cell and cell.isascii() and (_paper(ink) == _paper(pen) if cell == " " else ink == pen)
            for cell, ink in zip(gap, styles, strict=True)
        ):
            return "".join(cell or "" for cell in gap)
        return f"\x1b[{len(gap)}C"


@lru_cache(1024)
def _columns(text: str) -> list[str]:
    """What each column holds: a wide character is followed by "", and accents join their base."""
    clusters: list[str] = []
    for character in text:
        if clusters and (not cell_len(character) or clusters[-1].endswith(_JOINER)):
            clusters[-1] += character
        else:
            clusters.append(character)
    return [part for each in clusters for part in [each, "", "", ""][: cell_len(each)]]


def _parts(style: str) -> tuple[str, str, str]:
    """A style's attributes, foreground and background."""
    attributes, front, back = [], "39", "49"
    for match in _COLOUR.finditer(style):
        kind = match[1] or match[2]
        if kind in ("3", "9"):
            front = match[0]
        elif kind:
            back = match[0]
        else:
            attributes.append(match[0])
    return ";".join(attributes), front, back


@lru_cache(4096)
def _paper(style: str | None) -> object:
    """All that shows of a style on a space. Unless it is reversed or lined, ink does not."""
    if style is None:
        return None
    attributes, _, back = _parts(style)
    return (back,) if attributes in ("", _BOLD) else style


@lru_cache(4096)
def _restyle(old: str | None, new: str) -> str:
    before, after = _parts(old or ""), _parts(new)
    if old is not None and (before[0], after[0]) == (_BOLD, ""):
        after = (_NOT_BOLD, *after[1:])
    elif old is None or (before[0] and before[0] != after[0]):
        return f"\x1b[0;{new}m" if new else "\x1b[0m"
    changes = [now for was, now in zip(before, after, strict=True) if was != now]
    return f"\x1b[{';'.join(changes)}m" if changes else ""
