"""Turning screens into what a terminal is sent, where there is no Textual app to do it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, compress, repeat
from operator import attrgetter, ne, or_

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.style import Style

from tui.terminal.frames import FrameDiff
from tui.toolkit.shell import Size
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line, Span

_words = attrgetter("text")
_width = lru_cache(8192)(cell_len)


def _changes(row: Line, old: Line) -> Iterator[tuple[int, Span]]:
    """The spans that are not just where they were, each with its column."""
    columns, before = (
        list(accumulate(map(_width, map(_words, each)), initial=0)) for each in (row, old)
    )
    moved = map(or_, map(ne, row, old), map(ne, columns, before))
    return compress(zip(columns, row, strict=False), chain(moved, repeat(True)))


def _runs(changes: Iterable[tuple[int, Span]]) -> Iterator[tuple[int, str, str]]:
    """Neighbours of one role, such as the cells of an overlay, go out as one."""
    start, end, run, ink = 0, -1, "", ""
    for x, (words, role, _) in changes:
        if x != end or role != ink:
            if run:
                yield start, run, ink
            start, run, ink = x, "", role
        run, end = run + words, x + _width(words)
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
        self._inks: dict[str, str] = {}

    def paint(self, screen: Sequence[Line], styles: Styles) -> str:
        if styles is not self._styles:
            self._styles, self._shown, self._inks = styles, [()] * len(screen), {}
        for y, (row, old) in enumerate(zip(screen, self._shown, strict=True)):
            for x, words, role in _runs(_changes(row, old)) if row != old else ():
                if role not in self._inks:
                    self._inks[role] = self._ink(styles.style(role))
                self._diff.write(x, y, self._inks[role], styles.printable(words))
        self._shown = screen
        return self._diff.flush()

    def _ink(self, style: Style) -> str:
        """The numbers that set a style. One remembers its first rendering, so a copy is asked."""
        sample = style.update_link(None).render("x", color_system=self._system)
        return sample.removeprefix("\x1b[").partition("m")[0] if sample != "x" else ""
