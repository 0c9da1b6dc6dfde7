"""The lines that go with the board, and which of them give way when room is short."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tui.toolkit import keys, text
from tui.toolkit.text import DOT, Line, Span, line

Wrap = Callable[[Line, int], Sequence[Line]]


class Info(NamedTuple):
    """Lines in the order of reading. The last give way first, but for `vital` and `spare` ones."""

    lines: Sequence[Line] = ()
    vital: Sequence[Line] = ()
    """Those of them that are shown whatever else is not."""
    spare: Sequence[Line] = ()
    """Those of them that are shown only if everything fits."""
    awaited: tuple[Line, Line] | None = None
    """One of them that stands in for a line to come, and a line whose room it keeps meanwhile."""

    def rows(self, width: int, wrap: Wrap) -> list[tuple[Line, Line]]:
        """Each row, with the line that it is part of."""
        rows: list[tuple[Line, Line]] = []
        for each in self.lines:
            own = list(wrap(each, width))
            if self.awaited and each is self.awaited[0]:
                own += [()] * (len(wrap(self.awaited[1], width)) - len(own))
            rows += ((row, each) for row in own)
        return rows

    def fitted(self, width: int, height: int, wrap: Wrap = text.wrap) -> list[Line]:
        """The rows to show, with a count of any that are left out."""
        rows = self.rows(width, wrap)
        if len(rows) > height:
            rows = [(row, whole) for row, whole in rows if whole not in self.spare]
        places = sorted(range(len(rows)), key=lambda place: rows[place][1] not in self.vital)

        def first(count: int) -> list[Line]:
            return [rows[place][0] for place in sorted(places[:count])]

        if len(rows) <= height or not height:
            return first(height)
        *above, last = first(height)
        if text.width_of(last := line(last, DOT, _more(len(rows) - height))) <= width:
            return [*above, last]
        return [*first(height - 1), _more(len(rows) - height + 1)]


def _more(count: int) -> Line:
    shows = f" shows {text.counted(count, 'more line')}"
    return line(Span(keys.key_for("examine"), "key"), Span(shows, "dim"))
