"""How roles and symbols come out on one player's terminal."""

import unicodedata
from functools import cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from content.themes import Theme
from tui.text import CONTROL_CHARACTERS, Line


class Look:
    def __init__(self, theme: Theme, ascii_only: bool = False) -> None:
        self.theme = theme
        self.ascii_only = ascii_only
        self._symbols = str.maketrans(dict(theme.ascii))
        self.style = cache(self._style)

    def _style(self, role: str) -> Style:
        notations = []
        for name in ("text", *role.split()):
            if "#" not in name:
                notations.append(self.theme.styles[name])
            elif self.theme.colour:
                notations.append(name.replace("on#", "on #"))
        # Styles remember their first rendering, so none is shared with another terminal.
        return Style.combine(map(Style.parse, notations)).copy()

    def printable(self, text: str) -> str:
        """Text of the same width that is safe for this terminal."""
        if not text.isprintable():
            text = text.translate(CONTROL_CHARACTERS)
        if not self.ascii_only or text.isascii():
            return text
        return "".join(map(_nearest_ascii, text.translate(self._symbols)))

    def segments(self, text: Line) -> list[Segment]:
        runs: list[list[str]] = []
        for words, role in text:
            if runs and runs[-1][1] == role:
                runs[-1][0] += words
            else:
                runs.append([words, role])
        return [Segment(self.printable(words), self.style(role)) for words, role in runs]


def _nearest_ascii(character: str) -> str:
    base = unicodedata.normalize("NFKD", character)[:1]
    return (base if base.isascii() else "?") * cell_len(character)
