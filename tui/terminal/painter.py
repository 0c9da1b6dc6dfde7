"""Turning screens into what a terminal is sent, where there is no Textual app to do it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.style import Style

from tui.look import Look
from tui.shell import Size
from tui.terminal.frames import FrameDiff
from tui.text import Line, Span

_NOTHING: tuple[Line, set[tuple[int, Span]]] = ((), set())


@lru_cache(8192)
def _width(span: Span) -> int:
    return cell_len(span.text)


class Painter:
    """Each call gives only the cells that have changed since the last."""

    def __init__(self, size: Size, colours: int = 256) -> None:
        self.size = size
        self._system = ColorSystem.EIGHT_BIT if colours >= 256 else ColorSystem.STANDARD
        self._diff = FrameDiff(*size)
        self._look: Look | None = None
        self._shown: dict[int, tuple[Line, set[tuple[int, Span]]]] = {}
        """Each row, and its spans with the column at which each starts."""
        self._inks: dict[str, str] = {}

    def paint(self, screen: Sequence[Line], look: Look) -> str:
        if look is not self._look:
            self._look, self._shown, self._inks = look, {}, {}
        out: list[str] = []
        for y, row in enumerate(screen):
            old, there = self._shown.get(y, _NOTHING)
            if row == old:
                continue
            placed = set(zip(accumulate(map(_width, row), initial=0), row, strict=False))
            self._shown[y] = row, placed
            for x, (words, role) in sorted(placed - there):
                ink = self._inks.get(role) or self._inks.setdefault(
                    role, self._ink(look.style(role))
                )
                self._diff.write(x, y, ink, look.printable(words), out)
        return "".join(out)

    def _ink(self, style: Style) -> str:
        """The numbers that set a style. One remembers its first rendering, so a copy is asked."""
        sample = style.update_link(None).render("x", color_system=self._system)
        return sample.removeprefix("\x1b[").partition("m")[0] if sample != "x" else ""
