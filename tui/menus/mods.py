"""The Mods page: installed packs, turned on and off and put in order."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from content import packs
from content.files import BadFileError, as_told
from engine.kernel.rulebook import Rulebook
from saves.mods import installed
from tui.toolkit import text
from tui.toolkit.list_page import ListPage
from tui.toolkit.menu import Item
from tui.toolkit.shell import Shell, Size
from tui.toolkit.text import Line, Span, line

_MOVES = {"-": -1, "shift+up": -1, "K": -1, "+": 1, "=": 1, "shift+down": 1, "J": 1}
_NONE_YET = (
    "No packs are installed. From the command line:",
    "",
    Span("posse mod install FOLDER_OR_ZIP", "key"),
    Span("posse mod new FOLDER", "key"),
    "",
    "The second starts one of your own.",
)


class Mods(ListPage):
    title = "Mods"
    width = 32

    def __init__(self, shell: Shell, rulebook: Rulebook[Any]) -> None:
        super().__init__(shell)
        self._rulebook = rulebook
        self._read()

    def _read(self) -> None:
        home = self.shell.home
        self._folders, self._lineup = installed.installed(home), installed.lineup(home)
        self._packs = {name: installed.described(folder) for name, folder in self._folders.items()}
        self._damage = installed.damage(home)
        self._faults: dict[str, str] = {}
        try:
            self.shell.reload(self._rulebook)
        except BadFileError as error:
            self.notice = str(error).partition("\n")[0]
        self._library = self.shell.library(self._rulebook)

    def _change(self, edit: Callable[[installed.Lineup], installed.Lineup]) -> None:
        name = self._chosen
        try:
            installed.change(self.shell.home, edit)
        except BadFileError as error:
            self.notice = str(error)
        self._read()
        if name in self._folders:
            self.chooser.go_to(self._lineup.order.index(name))

    @property
    def _chosen(self) -> str | None:
        order, place = self._lineup.order, self.chooser.place
        return order[place] if place < len(order) else None

    def items(self) -> Sequence[Item]:
        return [*map(self._item, self._lineup.order), Item("Done", self.close)]

    def _item(self, name: str) -> Item:
        pack, state = self._packs[name], self._state(name)
        mark = {"off": Span("[ ]", "dim"), "on": Span("[x]", "good")}.get(state)
        label = line(mark or Span("[!]", "bad"), " ", pack.name if pack else name)
        on = name in self._lineup.off
        return Item(label, partial(self._change, lambda now: now.switching(name, on)))

    def _state(self, name: str) -> str:
        if name in self._lineup.off:
            return "off"
        return "on" if self._folders[name] in self._library.mods else "left out"

    def press(self, key: str) -> None:
        if key in _MOVES and (name := self._chosen):
            self.notice = ""
            self._change(lambda now: now.moving(name, _MOVES[key]))
        else:
            super().press("enter" if key == " " else key)

    def hints(self) -> Sequence[tuple[str, str]]:
        if (name := self._chosen) is None:
            return super().hints()
        switch = "turn on" if name in self._lineup.off else "turn off"
        return [("↑↓", "pick"), ("Enter", switch), ("-/+", "earlier, later"), ("Esc", "back")]

    def status(self) -> Sequence[Line]:
        if self._damage:
            return [line(Span(self._brief(self._damage).partition("\n")[0], "warning"))]
        advice = "Where two packs differ, the lower one wins."
        return [line(Span(advice, "dim"))] if len(self._folders) > 1 else ()

    def card(self, room: Size) -> Sequence[Line]:
        if name := self._chosen:
            return list(self._about(name))
        if not self._folders:
            return [line(part) for part in _NONE_YET]
        names = ", ".join(pack.name for pack in self._library.packs)
        return [line(f"New games will use: {names}."), (), line("The daily ride uses no mods.")]

    def _about(self, name: str) -> Iterator[Line]:
        pack, folder = self._packs[name], self._folders[name]
        yield line(Span(pack.name if pack else name, "title"))
        facts = (name, f"version {pack.version}") if pack else ()
        yield text.under("dim", text.joined((*facts, self._state(name))))
        if pack and pack.text:
            yield from ((), line(pack.text))
        if pack and pack.requires:
            yield from ((), line(Span("Requires", "strong")))
            for each in pack.requires:
                state = self._state(each) if each in self._folders else "not installed"
                yield line(f"{each}: ", Span(state, "good" if state == "on" else "warning"))
        if fault := self._fault(name):
            yield from ((), line(Span("Problems", "bad")))
            yield from (line(each) for each in self._brief(fault).split("\n"))
        if clashes := [each for each in self._library.warnings if f"{folder}{os.sep}" in each]:
            yield from ((), line(Span("Set by two packs", "warning")))
            yield from (line(self._brief(each)) for each in clashes)

    def _fault(self, name: str) -> str:
        """What stops it loading beside the packs that do, or would if it were on."""
        folder, pack = self._folders[name], self._packs[name]
        if folder in self._library.mods:
            return ""
        if pack and any(each.id == pack.id for each in self._library.packs):
            return "Another copy of it is loaded in its place."
        if name not in self._faults:
            loaded = self._library.mods
            needed = installed.required(self.shell.home, [folder], loaded)
            try:
                packs.load(self._rulebook, [*loaded, *needed, folder])
                self._faults[name] = ""
            except BadFileError as error:
                self._faults[name] = str(error)
        return self._faults[name]

    def _brief(self, message: str) -> str:
        """Without the long way to the player's folder, for which the card has no room."""
        for folder in (self.shell.home.mods, self.shell.home.data):
            message = message.replace(as_told(f"{folder}{os.sep}"), "")
        return message
