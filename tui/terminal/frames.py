"""Sends the terminal only the cells that have changed."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, compress, count
from operator import is_not, itemgetter, ne

from tui.terminal.cells import UNKNOWN, Cell, Row
from tui.terminal.pen import Pen, Run
from tui.terminal.scrolling import best_scroll
from tui.toolkit.shell import Size

_SHORT_GAP = 3
"""So many unchanged letters cost no more to send again than to jump."""
_MOST_SCROLLS = 2
_glyph = itemgetter(0)


class FrameDiff:
    def __init__(self, size: Size, erases: bool) -> None:
        """Unless the terminal `erases`, every cell is typed."""
        self.shown: Sequence[Row] = [[UNKNOWN] * size.width] * size.height
        self._width = size.width
        self._scrolls = _MOST_SCROLLS if erases else 0
        self._pen = Pen(size.width, erases)

    def show(self, rows: Mapping[int, Row]) -> str:
        """What to send so that these rows, by number, look like this. They are not copied."""
        old, new, width = self.shown, list(self.shown), self._width
        for y, row in rows.items():
            new[y] = row if len(row) == width else row[:width] + old[y][len(row) :]
        self.shown, changed, scrolling = new, _changed(old, new), ""
        for _ in range(self._scrolls):
            if not (scroll := best_scroll(old, new, changed)):
                break
            # In most terminals the emptied rows take the pen's background until they are drawn.
            _, _, paper = new[scroll.rows.start][0]
            scrolling += self._pen.match(paper) + scroll.sequence
            old = scroll.applied(old)
            changed = _changed(old, new)
        runs = chain.from_iterable(_runs(y, old[y], new[y]) for y in changed)
        return scrolling + self._pen.draw(runs)


def _changed(old: Sequence[Row], new: Sequence[Row]) -> list[int]:
    return [y for y in compress(count(), map(is_not, old, new)) if old[y] != new[y]]


def _runs(y: int, old: Row, new: Row) -> Iterator[Run]:
    """The cells that differ, in stretches that one style can write."""
    start = end = 0
    pen = under = None
    for x in compress(count(), map(ne, old, new)):
        cell = _, style, paper = new[x]
        if paper == under and paper and (style == pen or style is None or pen is None):
            ink = pen if style is None else style
            if x == end or _is_worth_sending(new[end:x], cell, ink):
                pen, end = ink, x + 1
                continue
        if text := "".join(map(_glyph, new[start:end])):
            yield start, y, text, pen, under
        start, end, pen, under = x, x + 1, style, paper
    if text := "".join(map(_glyph, new[start:end])):
        yield start, y, text, pen, under


def _is_worth_sending(gap: Row, after: Cell, pen: str | None) -> bool:
    """Whether a run should go on through some unchanged cells, to take in the one after them."""
    if len(gap) > _SHORT_GAP:
        return after[1] is None and gap.count(after) == len(gap)
    for glyph, style, paper in gap:
        if paper != after[2] or style not in (None, pen) or (len(gap) > 1 and not glyph.isascii()):
            return False
    return True
