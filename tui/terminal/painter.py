"""Turning screens into what a terminal is sent, where there is no Textual app to do it."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, compress, repeat
from operator import itemgetter, ne, or_

from rich.color import ColorSystem
from rich.style import Style

from tui.terminal.frames import FrameDiff
from tui.toolkit.shell import Size
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line, columns, is_narrow

_words = itemgetter(0)
_Run = tuple[int, str, str]
"""A column, some text and its role."""


def _starts(row: Line) -> list[int]:
    """The column at which each span starts, and then the one at which the last ends."""
    words = list(map(_words, row))
    return list(accumulate(map(len if is_narrow("".join(words)) else columns, words), initial=0))


def _runs(row: Line, starts: list[int], old: Line, before: list[int]) -> Iterator[_Run]:
    """The spans that are not just where they were. Neighbours of one role go out as one."""
    moved = chain(map(or_, map(ne, row, old), map(ne, starts, before)), repeat(True))
    start, end, run, ink = 0, -1, "", ""
    for place in compress(range(len(row)), moved):
        words, role, _ = row[place]
        if place != end or role != ink:
            if run:
                yield start, run, ink
            start, run, ink = starts[place], "", role
        run, end = run + words, place + 1
    if run:
        yield start, run, ink


class Painter:
    """Turns screens into terminal output, with only the cells that have changed."""

    def __init__(self, size: Size, colours: int = 256) -> None:
        self.size = size
        self._system = ColorSystem.EIGHT_BIT if colours >= 256 else ColorSystem.STANDARD
        self._diff = FrameDiff(*size)
        self._styles: Styles | None = None
        self._shown: Sequence[Line] = ()
        self._starts: list[list[int]] = []
        self._inks: dict[str, str] = {}

    def paint(self, screen: Sequence[Line], styles: Styles) -> str:
        if styles is not self._styles:
            self._styles, self._shown, self._inks = styles, [()] * len(screen), {}
            self._starts = [[] for _ in screen]
        for y, (row, old) in enumerate(zip(screen, self._shown, strict=True)):
            if row == old:
                continue
            before, self._starts[y] = self._starts[y], _starts(row)
            for x, words, role in _runs(row, self._starts[y], old, before):
                if role not in self._inks:
                    self._inks[role] = self._ink(styles.style(role))
                self._diff.write(x, y, self._inks[role], styles.printable(words))
        self._shown = screen
        return self._diff.flush()

    def _ink(self, style: Style) -> str:
        """The numbers that set a style. One remembers its first rendering, so a copy is asked."""
        sample = style.update_link(None).render("x", color_system=self._system)
        return sample.removeprefix("\x1b[").partition("m")[0] if sample != "x" else ""
