"""Every distinct line and style of a web page, numbered."""

from collections.abc import Iterable
from functools import cache
from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len
from rich.color import Color

from tui.toolkit.styles import Styles
from tui.toolkit.text import Line

_role, _words = itemgetter(1), itemgetter(0)
_NAMED_ROLES = ("text", "bar", "frame", "dim", "title", "key", "good", "bad", "strong", "chosen")
"""Those in which the page draws its own controls."""


class LineTable:
    def __init__(self, styles: Styles) -> None:
        self.styles = styles
        self._lines: dict[Line, int] = {}

    def number(self, line: Line) -> int:
        return self._lines.setdefault(line, len(self._lines))

    def numbers(self, lines: Iterable[Line]) -> list[int]:
        return [self.number(each) for each in lines]

    def data(self) -> dict[str, object]:
        """A line is a flat list: a style's number, its text, the next style's number, and so on."""
        printable, roles = cache(self.styles.printable), dict[str, int]()
        lines, characters = list[list[int | str]](), set[str]()
        for line in self._lines:
            runs: list[int | str] = []
            for role, spans in groupby(line, _role):
                words = printable("".join(map(_words, spans)))
                runs += roles.setdefault(role, len(roles)), words
                characters.update(words)
            lines.append(runs)
        return {
            "lines": lines,
            "styles": [self._css(role) for role in roles],
            "theme": {role: self._colours(role) for role in _NAMED_ROLES},
            "wide": "".join(sorted(each for each in characters if cell_len(each) > 1)),
        }

    def _colours(self, role: str) -> tuple[str, str]:
        """The ink and the paper."""
        style = self.styles.style(role)
        ink = (style.color or Color.default()).get_truecolor().hex
        paper = (style.bgcolor or Color.default()).get_truecolor(foreground=False).hex
        return (paper, ink) if style.reverse else (ink, paper)

    def _css(self, role: str) -> dict[str, str]:
        style, (ink, paper) = self.styles.style(role), self._colours(role)
        properties = {
            "color": ink,
            "backgroundColor": paper if paper != self._colours("text")[1] else "",
            "fontWeight": "bold" if style.bold else "",
            "fontStyle": "italic" if style.italic else "",
            "textDecoration": "underline" if style.underline else "",
        }
        return {name: value for name, value in properties.items() if value}
