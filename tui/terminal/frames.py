"""Sends the terminal only the cells that have changed.

Textual repaints a dirty row from its left edge, which is hundreds of bytes for a cursor step.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import compress
from operator import ne

from rich.cells import cell_len

from tui.terminal.pen import Pen, Run, paper
from tui.toolkit.text import is_narrow

_TOKEN = re.compile(
    r"""\x1b\[([\d;]+)m ([^\x1b\r\n\a]+) \x1b\[0m  # The usual three in one, for speed.
      | \x1b\[(\d+);(\d+)H
      | \x1b\[([\d;]*)m
      | (\x1b\[[0-?]*[ -/]*[@-~] | \x1b\][^\a\x1b]*(?:\a|\x1b\\) | \x1b[^\[] | [\r\n\a])
      | ([^\x1b\r\n\a]+)""",
    re.VERBOSE,
)
_SHORT_GAP = 3
"""So many unchanged letters cost no more to send again than to jump."""
_JOINER = "\u200d"
_run = partial(tuple.__new__, Run)
"""Quicker than calling `Run`."""


class FrameDiff:
    """Filters Textual's output, in which every row starts with a move and every run a style."""

    def __init__(self, width: int, height: int) -> None:
        self._width = width
        self._cells: list[list[str | None]] = [[None] * width for _ in range(height)]
        self._styles = [[""] * width for _ in range(height)]
        self._x = self._y = 0
        self._style = ""
        self._pen = Pen()
        self._runs: list[Run] = []
        self._reached = (0, 0)
        """The row and column that `_runs` go up to."""
        self._ready = ""

    def filter(self, data: str) -> str:
        for ink, inked, row, column, style, other, text in _TOKEN.findall(data):
            if inked:
                self._x, self._style = self.write(self._x, self._y, ink, inked), ""
            elif text:
                self._x = self.write(self._x, self._y, self._style, text)
            elif row:
                self._x, self._y = int(column) - 1, int(row) - 1
            elif not other:
                self._style = "" if style == "0" else style
            elif other not in "\r\n":
                self._ready = self.flush() + other
        return self.flush()

    def write(self, x: int, y: int, style: str, text: str) -> int:
        """Take in some text, for `flush` to send. Gives the column after it."""
        new = list(text) if text.isascii() or is_narrow(text) else _columns(text)
        end = x + len(new)
        if new and y < len(self._cells) and x < self._width:
            self._put(x, y, style, new if end <= self._width else new[: self._width - x])
        return end

    def flush(self) -> str:
        """What it takes to show all that has been written."""
        data = self._ready + self._pen.draw(self._runs)
        self._ready, self._runs = "", []
        return data

    def _put(self, start: int, y: int, style: str, new: list[str]) -> None:
        cells, styles, end = self._cells[y], self._styles[y], start + len(new)
        old, inks = cells[start:end], styles[start:end]
        if old == new and inks.count(style) == len(new):
            return
        if (y, start) < self._reached:
            self._ready = self.flush()
        self._reached = (y, end)
        # Writing over half of a wide character wipes out the other half too.
        if start and cells[start] == "":
            cells[start - 1] = None
        if end < self._width and cells[end] == "":
            cells[end] = None
        cells[start:end], styles[start:end] = new, [style] * len(new)
        for first, last in _stretches(new, style, old, inks):
            text, after = "".join(new[first:last]), start + last
            narrow = len(text) == last - first and "" not in new[first : last + 1]
            # In the last column the cursor stays put.
            place = (after, y) if narrow and after < self._width else None
            self._add(_run(((start + first, y), style, text, place)))

    def _add(self, run: Run) -> None:
        """The run before is drawn out to meet this one, if that is cheaper than a jump."""
        runs, (x, y) = self._runs, run.start
        if runs and (end := runs[-1].end) and end[1] == y and x - end[0] <= _SHORT_GAP:
            start, pen, text, _ = runs[-1]
            for at in range(end[0], x):
                cell, ink = self._cells[y][at], self._styles[y][at]
                if not (cell and cell.isascii() and _alike(cell, ink, pen)):
                    break
                text += cell
            else:
                if pen == run.style:
                    runs[-1] = _run((start, pen, text + run.text, run.end))
                    return
                runs[-1] = _run((start, pen, text, run.start))
        runs.append(run)


def _alike(cell: str, style: str, other: str) -> bool:
    return style == other or (cell == " " and paper(style) == paper(other))


def _stretches(
    new: list[str], style: str, old: list[str | None], inks: list[str]
) -> Iterator[tuple[int, int]]:
    """The slices of some cells that must be sent. A cluster of characters always ends one."""
    first = last = 0
    places: Iterable[int] = range(len(new))
    if inks.count(style) == len(inks):
        places = compress(places, map(ne, new, old))
    for at in places:
        if not (cell := new[at]) or (cell == old[at] and _alike(cell, inks[at], style)):
            continue
        if not last:
            first = at
        elif at > last or len(new[last - 1]) > 1:
            yield first, last
            first = at
        last = at + 1
    if last:
        yield first, last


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
