"""A page of text to scroll through and search."""

from collections.abc import Sequence

from tui.toolkit import keys, text
from tui.toolkit.shell import Page, Shell, Size
from tui.toolkit.text import Line
from tui.toolkit.text_input import TextInput

_WIDEST = 100


class Reader(Page):
    heard_whole = False
    """Whether a listener hears all of it at once, since another page is about to speak."""

    def __init__(
        self, shell: Shell, title: str, lines: Sequence[Line], at_end: bool = False
    ) -> None:
        self._shell = shell
        self._title = title
        self.lines = lines
        self._rows: list[tuple[int, Line]] = []
        """Each row on screen, with the number of the line that it is part of."""
        self._size = Size(0, 0)
        self._top = 10**9 if at_end else 0
        self._sought = ""
        self._found: int | None = None

    def put_first(self, lines: Sequence[Line]) -> None:
        self.lines, self._size = [*lines, *self.lines], Size(0, 0)

    def press(self, key: str) -> None:
        page = max(1, self._size.height - 4)
        moves = {"pageup": -page, "b": -page, "pagedown": page, " ": page}
        moves |= {"home": -len(self._rows), "end": len(self._rows)}
        moves |= dict.fromkeys(keys.UP, -1) | dict.fromkeys(keys.DOWN, 1)
        if key in moves:
            self._scroll(self._top + moves[key])
        elif key == "/":
            self._shell.open(TextInput(self._shell, "Search for", self._search))
        elif key in ("n", "N"):
            self._next(1 if key == "n" else -1)
        elif key in (*keys.BACK, "q", "enter", "?", "v", "x"):
            self._shell.close(self)

    def _scroll(self, top: int) -> None:
        self._top = max(0, min(top, len(self._rows) - (self._size.height - 3)))

    def _matches(self) -> list[int]:
        """The lines with the words sought, headings first."""
        texts = enumerate(text.plain(each).casefold() for each in self.lines)
        found = [number for number, words in texts if self._sought and self._sought in words]
        return sorted(found, key=lambda number: self.lines[number][0].role != "title")

    def _search(self, words: str) -> str | None:
        self._sought, self._found = words.casefold(), None
        if not self._matches():
            return "That is not on this page."
        self._next(1)
        return None

    def _next(self, step: int) -> None:
        if matches := self._matches():
            place = matches.index(self._found) + step if self._found in matches else 0
            self._found = matches[place % len(matches)]
            self._scroll(
                next((n for n, row in enumerate(self._rows) if row[0] == self._found), 0) - 2
            )

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        if size != self._size:
            width = min(size.width - 4, _WIDEST)
            reading = self._rows[self._top][0] if self._rows and self._size.width else None
            self._size = size
            self._rows = [
                (number, row)
                for number, each in enumerate(self.lines)
                for row in text.hanging(each, width)
            ]
            # Lines wrap anew, so the place is kept by line and not by row.
            rows_of_it = (n for n, (number, _) in enumerate(self._rows) if number == reading)
            self._scroll(next(rows_of_it, self._top))
        shown = self._rows[self._top : self._top + size.height - 3]
        rows = [
            text.line("►", text.over("chosen", row))
            if number == self._found
            else text.line(" ", row)
            for number, row in shown
        ]
        box = text.boxed(self._title, rows, size.width, size.height - 1)
        return [*box, text.key_hints(self.hints(), size.width)]

    def hints(self) -> Sequence[tuple[str, str]]:
        more = len(self._rows) - self._top - (self._size.height - 3)
        hints = [("↑↓", "scroll")] if more > 0 or self._top else []
        hints += [("Space", text.counted(more, "more line"))] if more > 0 else []
        hints += [("/", "search"), *([("n", "next match")] if self._sought else [])]
        return [*hints, ("Esc", "back")]
