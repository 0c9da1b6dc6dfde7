"""A skirmish rulebook's almanac: its own chapters, and then those that every one has."""

from collections.abc import Iterator
from typing import Any

from engine.board.board import Board
from engine.board.mapgen import generate
from engine.kernel.dice import Stream
from engine.skirmish.definitions import Entry, Setting
from tui.pages import almanac
from tui.pages.almanac import Chapter
from tui.skirmish.forms import Form
from tui.toolkit.shell import Shell, Size
from tui.toolkit.text import Line, Span, line


class Almanac(almanac.Almanac):
    def __init__(self, shell: Shell, form: Form[Any], content: Any) -> None:
        self.chapters = (
            *form.chapters,
            Chapter(f"{form.noun}s", form.rulebook.force_kind, form.card),
            Chapter("Scenarios", "scenario"),
            Chapter("Settings", "setting"),
        )
        super().__init__(shell, content)

    def page_of(self, entry: Entry, room: Size) -> Iterator[Line]:
        yield from (line(Span(entry.name, "title")), line(entry.text), ())
        if isinstance(entry, Setting):
            board = Board(generate(entry.map, Stream(b"almanac", "map")), self.content.terrain)
            yield from almanac.map_sample(board, entry.background, self.shell.styles, room)
