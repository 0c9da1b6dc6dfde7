"""An almanac: everything in the loaded packs, to browse."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from engine.board.board import Board
from engine.board.cells import Cell
from tui.battlefield.terrain_look import terrain_span
from tui.toolkit import keys, text
from tui.toolkit.list_page import ListPage
from tui.toolkit.menu import Chooser, Item
from tui.toolkit.shell import Shell, Size
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line, line
from tui.toolkit.text_input import TextInput

_SAMPLE_ROWS = 9


class Chapter(NamedTuple):
    title: str
    kind: str
    card: Callable[[Any, Any], Iterable[Line]] | None = None
    """From the content and an entry. With none, the almanac's `page_of` gives it."""
    shelf: Callable[[Any], str] = lambda entry: ""
    """The heading that an entry is listed under."""


def map_sample(board: Board[Any], background: str, styles: Styles, room: Size) -> Iterator[Line]:
    """A strip of a map, which says more of a setting than words do."""
    columns = range(min(board.width, room.width // 2))
    for y in range(min(board.height, max(_SAMPLE_ROWS, room.height // 2))):
        row = (terrain_span(board, Cell(x, y), styles) for x in columns)
        yield text.under(f"on{background}", tuple(row))


class Almanac(ListPage):
    width = 28
    chapters: Sequence[Chapter]
    shelves: Sequence[str] = ()
    """Headings that come first, in this order."""

    def __init__(self, shell: Shell, content: Any) -> None:
        super().__init__(shell)
        self.content = content
        self._chapters = [each for each in self.chapters if getattr(content, each.kind)]
        self._turn_to(0)

    def _turn_to(self, number: int) -> None:
        self._number = number % len(self._chapters)
        chapter = self._chapters[self._number]
        entries: Mapping[str, Any] = getattr(self.content, chapter.kind)
        self.title = f"◄ {chapter.title} ►"
        self.card_title = f"Almanac {self._number + 1}/{len(self._chapters)}"
        self._entries: dict[int, Any] = {}
        self._items: list[Item] = []
        for shelf in dict.fromkeys(("", *self.shelves, *map(chapter.shelf, entries.values()))):
            shelved = [entry for entry in entries.values() if chapter.shelf(entry) == shelf]
            self._items += [Item(shelf.capitalize())] if shelf and shelved else []
            for entry in sorted(shelved, key=lambda each: str(each.name)):
                self._entries[len(self._items)] = entry
                self._items.append(Item(entry.name, lambda: self.press("x")))
        self.chooser = Chooser(self.items)

    def items(self) -> Sequence[Item]:
        return self._items

    def page_of(self, entry: Any, room: Size) -> Iterable[Line]:
        raise NotImplementedError

    def card(self, room: Size) -> Sequence[Line]:
        entry, describe = self._entries[self.chooser.place], self._chapters[self._number].card
        if describe is None:
            return list(self.page_of(entry, room))
        return [line(each) for each in describe(self.content, entry)]

    def hints(self) -> Sequence[tuple[str, str]]:
        return [
            ("↑↓", "entry"),
            ("←→", "chapter"),
            ("Enter", "read in full"),
            ("/", "find"),
            ("Esc", "back"),
        ]

    def press(self, key: str) -> None:
        if key in keys.LEFT + keys.RIGHT:
            self._turn_to(self._number + (1 if key in keys.RIGHT else -1))
        elif key == "/":
            self.shell.open(TextInput(self.shell, "Find by name", self._find))
        else:
            super().press(key)

    def _find(self, words: str) -> str | None:
        for number, chapter in enumerate(self._chapters):
            for entry in getattr(self.content, chapter.kind).values():
                if words.casefold() in entry.name.casefold():
                    self._turn_to(number)
                    self.chooser.go_to(next(n for n, e in self._entries.items() if e is entry))
                    return None
        return "Nothing has that name."
