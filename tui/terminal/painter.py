"""Turning screens into what a terminal is sent, where there is no Textual app to do it."""

from collections.abc import Sequence

from rich.color import ColorSystem
from rich.style import Style

from tui.look import Look
from tui.shell import Size
from tui.terminal.frames import FrameDiff
from tui.text import Line


class Painter:
    """Each call gives only the cells that have changed since the last."""

    def __init__(self, size: Size, colours: int = 256) -> None:
        self.size = size
        self._system = ColorSystem.EIGHT_BIT if colours >= 256 else ColorSystem.STANDARD
        self._diff = FrameDiff(*size)
        self._look: Look | None = None
        self._shown: Sequence[Line] = ()
        self._inks: dict[Style | None, str] = {}

    def paint(self, screen: Sequence[Line], look: Look) -> str:
        shown = self._shown if look is self._look else [()] * len(screen)
        self._look, self._shown = look, screen
        rows = (self._row(y, row, look) for y, row in enumerate(screen) if row != shown[y])
        return self._diff.filter("".join(rows))

    def _row(self, y: int, row: Line, look: Look) -> str:
        runs = (f"{self._ink(style)}{words}" for words, style, _ in look.segments(row))
        return f"\x1b[{y + 1};1H" + "".join(runs)

    def _ink(self, style: Style | None) -> str:
        if style not in self._inks:
            # A style remembers its first rendering, so a fresh one is made for this terminal.
            fresh = (style or Style.null()).update_link(None)
            sample = fresh.render("x", color_system=self._system)
            self._inks[style] = sample.partition("x")[0] or "\x1b[0m"
        return self._inks[style]
