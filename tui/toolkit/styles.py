"""How roles and symbols come out on one player's terminal."""

import unicodedata
from collections.abc import Callable
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from content.themes import Theme
from engine.kernel.derived import lazy, memoised
from tui.toolkit import colours
from tui.toolkit.text import CONTROL_CHARACTERS, Line

# Code page 437. Python's codec has control characters where the console has the last of these.
_CONSOLE_FONT = frozenset(
    bytes(range(32, 256)).decode("cp437") + "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼⌂"
)
_SEGMENTS_KEPT = 4096
_STYLES_KEPT = 4096


class Styles:
    def __init__(
        self, theme: Theme, ascii_only: bool = False, depth: int = 256, console_font: bool = False
    ) -> None:
        self.theme = theme
        self.ascii_only = ascii_only
        self._console_font = console_font
        self._symbols = str.maketrans(dict(theme.ascii))
        self.is_basic = theme.basic or depth < 256
        """Whether there are only the 16 colours that all terminals have."""
        self._light = colours.is_light(Style.parse(theme.styles["text"]).bgcolor)

    @memoised
    def style(self, role: str) -> Style:
        notations = []
        for name in ("text", *role.split()):
            if "#" not in name:
                notations.append(self.theme.styles[name])
            elif self.theme.colour:
                where, colour = name[:-7], name[-7:]
                notations.append(f"{where} {colours.mirrored(colour) if self._light else colour}")
        # Styles remember their first rendering, so none is shared with another terminal.
        return _combined(tuple(notations), self.is_basic, self.theme.contrast).copy()

    @lazy
    def _segment_of(self) -> Callable[[str, str], Segment]:
        return lru_cache(_SEGMENTS_KEPT)(self._segment)

    def printable(self, text: str) -> str:
        """Text of the same width that is safe for this terminal."""
        if not text.isprintable():
            text = text.translate(CONTROL_CHARACTERS)
        if text.isascii():
            return text
        if self.ascii_only:
            return self._in_ascii(text)
        if self._console_font and not _CONSOLE_FONT.issuperset(text):
            return "".join(each if each in _CONSOLE_FONT else self._in_ascii(each) for each in text)
        return text

    def _in_ascii(self, text: str) -> str:
        return "".join(map(_nearest_ascii, text.translate(self._symbols)))

    def segments(self, text: Line) -> list[Segment]:
        segments, run, ink = [], "", ""
        for words, role, _ in text:
            if run and role != ink:
                segments.append(self._segment_of(run, ink))
                run = ""
            run, ink = run + words, role
        return [*segments, self._segment_of(run, ink)] if run else segments

    def _segment(self, words: str, role: str) -> Segment:
        return Segment(self.printable(words), self.style(role))


@lru_cache(_STYLES_KEPT)
def _combined(notations: tuple[str, ...], is_basic: bool, contrast: float) -> Style:
    fit = colours.in_16 if is_basic else colours.in_256
    return fit(Style.combine(map(Style.parse, notations)), contrast)


def _nearest_ascii(character: str) -> str:
    base = unicodedata.normalize("NFKD", character)[:1]
    return (base if base.isascii() else "?") * cell_len(character)
