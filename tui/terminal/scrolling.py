"""Finding rows that have only moved up or down, which a terminal can move by itself.

Not every terminal can scroll less than its whole width, so only whole rows count.
"""

from collections.abc import Sequence
from operator import ne
from typing import NamedTuple

from tui.terminal.cells import UNKNOWN, Row

_CELLS_FOR_A_SCROLL, _CELLS_FOR_A_ROW = 16, 8
"""About what a scroll costs, and each row that it empties, in cells that could be sent instead."""


class Scroll(NamedTuple):
    """Rows that move, by their numbers afterwards, and how far down. Up is negative."""

    rows: range
    down: int

    @property
    def region(self) -> range:
        """Those rows, and the ones that they leave empty."""
        return range(self.rows.start - max(0, self.down), self.rows.stop - min(0, self.down))

    @property
    def sequence(self) -> str:
        """It sets margins, inserts or deletes lines at the top one, and clears the margins."""
        top, bottom, verb = self.region.start + 1, self.region.stop, "LM"[self.down < 0]
        return f"\x1b[{top};{bottom}r\x1b[{top}H\x1b[{abs(self.down)}{verb}\x1b[r"

    def applied(self, old: Sequence[Row]) -> list[Row]:
        """An emptied row is unknown, since terminals disagree on its colour."""
        after = list(old)
        for y in self.region:
            after[y] = old[y - self.down] if y in self.rows else [UNKNOWN] * len(old[y])
        return after

    def saving(self, old: Sequence[Row], new: Sequence[Row]) -> int:
        saved = sum(sum(map(ne, new[y], old[y])) for y in self.region) - _CELLS_FOR_A_SCROLL
        for y in self.region:
            if y not in self.rows:
                saved -= _CELLS_FOR_A_ROW + sum(style is not None for _, style, _ in new[y])
        return saved


def best_scroll(old: Sequence[Row], new: Sequence[Row], changed: Sequence[int]) -> Scroll | None:
    """The scroll that saves the most, if any saves anything."""
    sources = [old[y] for y in changed]
    savings: dict[Scroll, int] = {}
    below = 0
    for y in changed:
        if y >= below and new[y] in sources:
            down, below = y - changed[sources.index(new[y])], y + 1
            while max(below, below - down) < len(new) and new[below] == old[below - down]:
                below += 1
            scroll = Scroll(range(y, below), down)
            if (saved := scroll.saving(old, new)) > 0:
                savings[scroll] = saved
    return max(savings, key=savings.__getitem__, default=None)
