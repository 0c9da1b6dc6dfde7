"""The almanac: everything in the loaded packs, to browse."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from engine.board.board import Board
from engine.board.cells import Cell
from engine.board.mapgen import generate
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.world import Setting
from engine.kernel.dice import Stream
from tui import keys, text
from tui.battle.board_view import terrain_span
from tui.frontier import cards, examining
from tui.look import Look
from tui.pages.browser import Browser
from tui.pages.entry import Entry
from tui.pages.menu import Chooser, Item
from tui.shell import Shell, Size
from tui.text import Line, line

_SAMPLE_ROWS = 9
_SHELF_ORDER = (
    *("standard", "specialized", "legend"),
    *("borderlands", "wildlands", "grimlands", "forgottenlands", "lone"),
    "not for sale",
)


class _Chapter(NamedTuple):
    title: str
    kind: str
    card: Callable[[Content, Any], Iterable[Line]] | None
    shelf: Callable[[Any], str] = lambda entry: ""
    """The heading that an entry is listed under."""


_CHAPTERS = (
    _Chapter("Deputies", "deputy", cards.deputy, lambda deputy: str(deputy.grade)),
    _Chapter("Hostiles", "hostile", cards.hostile, lambda h: "lone" if h.lone else h.category),
    _Chapter("Adventures", "adventure", cards.adventure),
    _Chapter("Settings", "setting", None),
    _Chapter("Weapons", "weapon", cards.weapon, lambda arm: "" if arm.cost else "not for sale"),
    _Chapter("Gear", "gear", cards.gear),
    _Chapter("Perks", "perk", cards.perk),
    _Chapter("Familiars", "familiar", cards.familiar),
    _Chapter("Camp", "improvement", cards.improvement),
    _Chapter("Injuries", "injury", cards.injury),
    _Chapter("Backstories", "backstory", cards.backstory),
)


def setting_card(content: Content, setting: Setting, look: Look, room: Size) -> Iterator[Line]:
    """With a strip of a map, since that says more than the words do."""
    yield from cards.heading(setting)
    board = Board(generate(setting.map, Stream(b"almanac", "map")), content.terrain)
    for y in range(min(board.height, max(_SAMPLE_ROWS, room.height // 2))):
        row = (
            terrain_span(board, Cell(x, y), look) for x in range(min(board.width, room.width // 2))
        )
        yield text.under(f"on{setting.background}", tuple(row))
    yield ()
    yield from cards.abilities(content, setting.abilities)
    yield from examining.terrain_legend(board, look)
    yield from cards.complications(content, setting.complications)


class Almanac(Browser):
    width = 28

    def __init__(self, shell: Shell, content: Content) -> None:
        super().__init__(shell)
        self._content = content
        self._chapters = [each for each in _CHAPTERS if getattr(content, each.kind)]
        self._turn_to(0)

    def _turn_to(self, number: int) -> None:
        self._number = number % len(self._chapters)
        chapter = self._chapters[self._number]
        entries: Mapping[str, Any] = getattr(self._content, chapter.kind)
        self.title = f"◄ {chapter.title} ►"
        self.card_title = f"Almanac {self._number + 1}/{len(self._chapters)}"
        self._entries: dict[int, Any] = {}
        self._items: list[Item] = []
        for shelf in ("", *_SHELF_ORDER):
            shelved = [entry for entry in entries.values() if chapter.shelf(entry) == shelf]
            self._items += [Item(shelf.capitalize())] if shelf and shelved else []
            for entry in sorted(shelved, key=lambda each: str(each.name)):
                self._entries[len(self._items)] = entry
                self._items.append(Item(entry.name, lambda: self.press("x")))
        self.chooser = Chooser(self.items)

    def items(self) -> Sequence[Item]:
        return self._items

    def card(self, room: Size) -> Sequence[Line]:
        entry, describe = self._entries[self.chooser.place], self._chapters[self._number].card
        if describe is None:
            return list(setting_card(self._content, entry, self.shell.look, room))
        return [line(each) for each in describe(self._content, entry)]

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
            self.shell.open(Entry(self.shell, "Find by name", self._find))
        else:
            super().press(key)

    def _find(self, words: str) -> str | None:
        for number, chapter in enumerate(self._chapters):
            for entry in getattr(self._content, chapter.kind).values():
                if words.casefold() in entry.name.casefold():
                    self._turn_to(number)
                    self.chooser.go_to(next(n for n, e in self._entries.items() if e is entry))
                    return None
        return "Nothing has that name."
