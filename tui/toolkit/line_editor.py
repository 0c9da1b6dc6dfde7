"""A line of text with a cursor, and the keys that edit it."""

import re

from rich.cells import split_graphemes

from tui.toolkit.text import Line, Span, crop, line, width_of

_SYNONYMS = {"ctrl+a": "home", "ctrl+e": "end"}
_LAST_WORD = re.compile(r"\S*\s*\Z")


class LineEditor:
    """The cursor moves by whole characters as they are seen, so it never parts an accent."""

    def __init__(self, longest: int, value: str = "") -> None:
        self._longest = longest
        self._before = value
        self._after = ""

    @property
    def value(self) -> str:
        return self._before + self._after

    @property
    def room(self) -> int:
        """How many more characters it takes."""
        return max(0, self._longest - len(self.value))

    def insert(self, typed: str) -> None:
        """Put in as much as there is room for, at the cursor."""
        self._before += typed[: self.room]

    def press(self, key: str) -> None:
        before, after = self._before, self._after
        behind = split_graphemes(before)[0][-1][0] if before else 0
        ahead = len(self._under_cursor())
        match _SYNONYMS.get(key, key):
            case "left":
                self._before, self._after = before[:behind], before[behind:] + after
            case "right":
                self._before, self._after = before + after[:ahead], after[ahead:]
            case "home":
                self._before, self._after = "", before + after
            case "end":
                self._before, self._after = before + after, ""
            case "backspace":
                self._before = before[:behind]
            case "delete":
                self._after = after[ahead:]
            case "ctrl+w":
                self._before = _LAST_WORD.sub("", before)
            case "ctrl+u":
                self._before = self._after = ""
            case _ if len(key) == 1:
                self.insert(key)

    def _under_cursor(self) -> str:
        return self._after[: split_graphemes(self._after)[0][0][1]] if self._after else ""

    def drawn(self, width: int | None = None) -> Line:
        """The text with its cursor. Given a width, just a part that has the cursor in it."""
        under = self._under_cursor()
        to_cursor = line(self._before, Span(under or " ", "cursor"))
        whole = line(to_cursor, self._after[len(under) :])
        if width is None:
            return whole
        start = max(0, width_of(to_cursor) - width)
        return crop(whole, start, start + width)
