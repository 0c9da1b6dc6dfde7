"""Asking what to seek in a replay, and going from one hit to the next."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from tui.replay.finding import hit_list, searches
from tui.replay.finding.hit_list import HitList
from tui.replay.finding.places import Hit, Section
from tui.replay.finding.searches import Search
from tui.replay.tape import Tape
from tui.toolkit import text
from tui.toolkit.menu import Dialog, Item
from tui.toolkit.text_input import TextInput

if TYPE_CHECKING:
    from tui.replay.viewer import Viewer

_MENU_WIDTH = 50


def _kinds(tapes: Sequence[Tape]) -> list[str]:
    """The names of the kinds of event that these games have."""
    names: dict[str, None] = {}
    for tape in tapes:
        seen = set(map(type, tape.events))
        names |= {cue.name: None for kind, cue in tape.presenter.cues.items() if kind in seen}
    return [name for name in names if name]


class Finder:
    """It belongs to the outermost viewer, and a campaign shares it with its battles."""

    def __init__(self, whole: "Viewer") -> None:
        self._whole = whole
        self._shell = whole.shell
        self._search: Search | None = None
        self._found: tuple[Sequence[Section], Search, Sequence[Hit]] | None = None

    def ask(self) -> None:
        """Offer the kinds of event, the sides and the figures."""
        self._whole.with_sections(self._offer)

    def _offer(self, sections: Sequence[Section]) -> None:
        menu = Dialog(self._shell, "Jump to the next", list(self._items(sections)))
        menu.width = _MENU_WIDTH
        self._shell.open(menu)

    def _items(self, sections: Sequence[Section]) -> Iterator[Item]:
        shown, tapes = self._whole.on_top.tape, [section.tape for section in sections]
        kinds, elsewhere = _kinds([shown]), _kinds(tapes)
        sides = {side.text: side for tape in tapes for _, side in tape.losses}
        names = {text.plain(name): name for _, name in shown.cast}
        for heading, group in (
            ("What", [*map(searches.for_kind, kinds)]),
            ("Whose losses", [*map(searches.for_losses, sides.values())]),
            ("Who", [*map(searches.for_figure, names.values())]),
            (
                "In the battles" if shown.record.is_campaign else "In the rest of the campaign",
                [searches.for_kind(each) for each in elsewhere if each not in kinds],
            ),
        ):
            yield from [Item(heading)] if group else []
            yield from (Item(each.label, partial(self._begin, each)) for each in group)

    def _begin(self, search: Search) -> None:
        self._search = search
        self.go_on(True)

    def ask_for_words(self) -> None:
        def accept(typed: str) -> str | None:
            return None if typed else "Type a word or two, such as a name."

        self._shell.open(TextInput(self._shell, "Search the log for", accept, then=self.seek_words))

    def seek_words(self, typed: str) -> None:
        self._search = searches.for_words(typed)
        self.list_hits()

    def list_hits(self) -> None:
        if self._search is None:
            self.ask_for_words()
        else:
            self._whole.with_sections(partial(self._list, self._search))

    def _list(self, search: Search, sections: Sequence[Section]) -> None:
        whole = self._whole
        if hits := self._hits(search, sections):
            title = hit_list.counted(search.label, hits)
            self._shell.open(HitList(self._shell, title, hits, whole.place, whole.go))
        else:
            whole.on_top.notice = f"{text.plain(search.label)}: nothing in the whole game."

    def go_on(self, onward: bool) -> None:
        if self._search is None:
            self.ask()
        else:
            self._whole.with_sections(partial(self._go_on, self._search, onward))

    def _go_on(self, search: Search, onward: bool, sections: Sequence[Section]) -> None:
        """It goes round at the ends, so that no hit is missed for being behind."""
        whole, label = self._whole, text.plain(search.label)
        if not (places := [hit.place for hit in self._hits(search, sections)]):
            whole.on_top.notice = f"{label}: nothing in the whole game."
            return
        here = whole.place
        if onward:
            index = sum(place <= here for place in places) % len(places)
        else:
            index = (sum(place < here for place in places) - 1) % len(places)
        whole.go(places[index])
        whole.on_top.found = f"{label}: {index + 1} of {len(places)}"

    def _hits(self, search: Search, sections: Sequence[Section]) -> Sequence[Hit]:
        if self._found is None or self._found[:2] != (sections, search):
            self._found = sections, search, search.hits(sections)
        return self._found[2]
