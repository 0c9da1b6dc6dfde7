"""Turning screens into what a terminal is sent, where there is no Textual app to do it."""

from collections.abc import Sequence
from itertools import chain
from operator import itemgetter

from rich.color import ColorSystem
from rich.style import Style

from tui.terminal.cells import Row, cells_of
from tui.terminal.frames import FrameDiff
from tui.toolkit.shell import Size, Terminal
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line

_words, _role = itemgetter(0), itemgetter(1)


class Painter:
    """Turns screens into terminal output, with only the cells that have changed."""

    def __init__(self, size: Size, terminal: Terminal) -> None:
        self.size = size
        self._system = ColorSystem.EIGHT_BIT if terminal.colours >= 256 else ColorSystem.STANDARD
        self._diff = FrameDiff(size, terminal.erases)
        self._styles: Styles | None = None
        self._shown: Sequence[Line] = ()
        self._inks: dict[str, str] = {}

    def paint(self, screen: Sequence[Line], styles: Styles) -> str:
        if styles is not self._styles:
            self._styles, self._shown, self._inks = styles, [()] * len(screen), {}
        pairs = enumerate(zip(screen, self._shown, strict=True))
        rows = {y: self._cells(row, styles) for y, (row, old) in pairs if row != old}
        self._shown = screen
        return self._diff.show(rows)

    def _cells(self, row: Line, styles: Styles) -> Row:
        words, roles = list(map(_words, row)), list(map(_role, row))
        if styles.printable(whole := "".join(words)) != whole:
            words = list(map(styles.printable, words))
        for role in set(roles).difference(self._inks):
            self._inks[role] = self._ink(styles.style(role))
        return list(chain.from_iterable(map(cells_of, words, map(self._inks.__getitem__, roles))))

    def _ink(self, style: Style) -> str:
        """The numbers that set a style. One remembers its first rendering, so a copy is asked."""
        sample = style.update_link(None).render("x", color_system=self._system)
        return sample.removeprefix("\x1b[").partition("m")[0] if sample != "x" else ""
