"""The save browser, and its trash."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from time import monotonic

from content.files import BadFileError, as_told
from engine import rulebooks
from engine.kernel.marks import name_fault
from engine.kernel.spelling import capitalised
from saves.errors import InUseError
from saves.games.summaries import Summaries, Summary
from saves.home import CAMPAIGN_FILE, last_played
from tui.menus import launch, registry, save_search
from tui.toolkit import keys, text
from tui.toolkit.list_page import ListPage
from tui.toolkit.menu import Dialog, Item, Shortcut, show_message
from tui.toolkit.shell import Shell, Size
from tui.toolkit.text import Line, Span, counted, line
from tui.toolkit.text_input import TextInput, length_fault

_UNREAD = Summary(status="...")
_READING_SECONDS = 0.03
"""Saves are read for about so long at a time, between keys."""


class _SaveManager(ListPage):
    """Saves, the last played first. Those not seen before are read between keys."""

    heading = ""
    empty = ""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.save_manager = shell.seating.save_manager(shell.home)
        self._summaries = Summaries(shell.home, registry.status_of)
        self._played: dict[Path, datetime] = {}
        self._rows: dict[Path, Summary] = {}
        self.unread: dict[Path, None] = {}
        self.sought = ""
        self.shown: list[Path] = []
        """The saves that match what is sought. One that is unread cannot, so far."""
        self._items: list[Item] | None = None
        self._made: dict[Path, Item] = {}
        self.look_again()

    def saves(self) -> list[Path]:
        raise NotImplementedError

    def choose(self, path: Path) -> None:
        raise NotImplementedError

    def look_again(self, at: Path | None = None) -> None:
        paths = self.saves()
        self._played = {path: datetime.fromtimestamp(last_played(path)) for path in paths}
        self._rows = {path: self._summaries.known(path) or _UNREAD for path in paths}
        self.unread = dict.fromkeys(path for path in paths if self._rows[path] is _UNREAD)
        self._made = {}
        self._show(list(filter(self._matches, paths)), at)

    def _matches(self, path: Path) -> bool:
        if not self.sought or path in self.unread:
            return not self.sought
        return save_search.matches(self.sought, path, self._rows[path], self._played[path])

    def _show(self, paths: list[Path], at: Path | None) -> None:
        self.shown, self._items = paths, None
        found = f'{len(paths)} with "{self.sought}"'
        self.title = f"{self.heading}: {found}" if self.sought else self.heading
        if at in paths:
            self.chooser.go_to(paths.index(at))

    def search(self, typed: str) -> str | None:
        """Show only the saves that have these words. With none, show them all."""
        if fault := length_fault(typed):
            return fault
        at, self.sought = self.chosen, typed
        self.chooser.go_to(0)
        self._show(list(filter(self._matches, self._rows)), at)
        return None

    @property
    def chosen(self) -> Path | None:
        return self.shown[self.chooser.place] if self.shown else None

    def summary(self, path: Path) -> Summary:
        if path in self.unread:
            self._rows[path], self._items = self._summaries.of(path), None
            del self.unread[path]
            self._made.pop(path, None)
        return self._rows[path]

    def items(self) -> Sequence[Item]:
        if self._items is None:
            for path in self.shown:
                if path not in self._made:
                    self._made[path] = Item(self._row(path), partial(self.choose, path))
            self._items = [self._made[path] for path in self.shown]
        return self._items or [Item("Back", partial(self.press, "escape"))]

    def _row(self, path: Path) -> Line:
        summary = self._rows[path]
        standing = Span("over" if summary.finished else "", "dim")
        if summary.error:
            standing = Span("damaged", "warning")
        mark = Span("C " if path.name == CAMPAIGN_FILE else "B ", "dim")
        day = Span(f" {self._played[path]:%d %b}", "dim")
        right = line(" " * bool(standing.text), standing, day)
        return text.spread(line(mark, _called(path, summary)), right, self.width - 5)

    def card(self, room: Size) -> Sequence[Line]:
        if (path := self.chosen) is None:
            searched = "Still looking." if self.unread else "No save has those words."
            return [line(searched if self.sought else self.empty)]
        summary = self.summary(path)
        unusual = not summary.error and summary.rules != rulebooks.DEFAULT
        return [
            self._heading(path),
            *self._standing(path),
            *([line(f"Rulebook: {summary.rules}.")] if unusual else []),
            self._last_played(path),
            (),
            line(Span(str(path), "dim")),
        ]

    def description(self, path: Path) -> Line:
        """A save in one line, uncut. A damaged one has only its date to tell it from another."""
        date = [self._last_played(path)] if self.summary(path).error else []
        return line(self._heading(path), ": ", text.joined([*self._standing(path), *date], ". "))

    def _heading(self, path: Path) -> Line:
        return line(Span(self.summary(path).name or _kind(path), "title"))

    def _standing(self, path: Path) -> list[Line]:
        summary = self.summary(path)
        if summary.error:
            return [line(Span(summary.error.replace(as_told(path), path.name), "warning"))]
        standing = save_search.standing(summary)
        return [line(summary.status), line(f"{_kind(path)}, {standing}. Seed {summary.seed}.")]

    def _last_played(self, path: Path) -> Line:
        return line(f"Last played {self._played[path]:%d %b %Y, %H:%M}.")

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        if (width := size.width * 11 // 20) != self.width:
            self.width, self._items, self._made = width, None, {}
        if path := self.chosen:
            self.summary(path)
        return super().draw(size, below)

    def status(self) -> Sequence[Line]:
        left = counted(len(self.unread), "save")
        return [line(Span(f"{left} still to read.", "dim"))] if self.unread else []

    def rest(self) -> float | None:
        return 0 if self.unread else None

    def work(self) -> None:
        until, read = monotonic() + _READING_SECONDS, []
        for path in list(self.unread):
            self.summary(path)
            read.append(path)
            if monotonic() > until:
                break
        if self.sought and (found := set(filter(self._matches, read))):
            found.update(self.shown)
            self._show([path for path in self._rows if path in found], self.chosen)

    def press(self, key: str) -> None:
        if key == "/":
            self.shell.open(TextInput(self.shell, "Find saves", self.search, self.sought))
        elif key in keys.BACK and self.sought:
            self.search("")
        else:
            super().press(key)

    def last_hints(self) -> list[tuple[str, str]]:
        return [*[("/", "find")] * bool(self._rows), ("Esc", "show all" if self.sought else "back")]

    def uncovered(self) -> None:
        self.look_again(self.chosen)

    def closed(self) -> None:
        self._summaries.keep()

    def attempt(self, failure: str, change: Callable[[], object], success: str) -> None:
        try:
            change()
        except InUseError:
            show_message(self.shell, failure, "It is open in another copy of Posse.")
        except BadFileError as error:
            show_message(self.shell, failure, f"{error}\nThe save is as it was.")
        else:
            self.notice = success
        self.look_again()


def _kind(path: Path) -> str:
    return save_search.kind(path).capitalize()


def _called(path: Path, summary: Summary) -> str:
    return summary.name or summary.status or save_search.file_name(path)


class SavedGames(_SaveManager):
    heading = "Saved games"
    empty = "Nothing is saved yet. A game saves itself as you play."

    def saves(self) -> list[Path]:
        return self.shell.seating.saves(self.shell.home)

    def _is_for_replay(self, path: Path) -> bool:
        """A campaign that is over still has its ending to show."""
        return self.summary(path).finished and path.name != CAMPAIGN_FILE

    def choose(self, path: Path) -> None:
        (launch.open_replay if self._is_for_replay(path) else launch.open_save)(self.shell, path)

    def press(self, key: str) -> None:
        self.notice, path = "", self.chosen
        if key == "t":
            self.shell.open(Trash(self.shell))
        elif path and key == "r":
            launch.open_replay(self.shell, path)
        elif path and key == "n":
            self._ask_for_name(path)
        elif path and key in ("d", "delete"):
            done = "It is in the trash, where t finds it."
            self.attempt("It cannot be deleted", lambda: self.save_manager.delete(path), done)
        else:
            super().press(key)

    def _ask_for_name(self, path: Path) -> None:
        try:
            # A name is added to the save, so it counts toward a server's quota.
            self.shell.home.need_room()
        except BadFileError as error:
            self.notice = str(error)
            return
        name = self.summary(path).name
        self.shell.open(TextInput(self.shell, "A name for it", partial(self._rename, path), name))

    def _rename(self, path: Path, name: str) -> str | None:
        """A failure leaves the name typed, to be tried again."""
        if fault := name_fault(name):
            return fault
        try:
            self.save_manager.rename(path, name)
        except BadFileError as error:
            cause = str(error).removeprefix(as_told(path)).lstrip(":0123456789 ")
            return f"{capitalised(cause)}."
        self.look_again(path)
        return None

    def shortcuts(self) -> Sequence[Shortcut]:
        on_a_save = {"r": "replay", "n": "rename", "d": "delete"} if self.shown else {}
        return [Shortcut(key, verb, verb) for key, verb in {**on_a_save, "t": "trash"}.items()]

    def hints(self) -> Sequence[tuple[str, str]]:
        others = [*(each.hint for each in self.shortcuts()), *self.last_hints()]
        if (path := self.chosen) is None:
            return others
        return [("Enter", "replay" if self._is_for_replay(path) else "continue"), *others]


class Trash(_SaveManager):
    heading = "Trash"
    empty = "The trash is empty."

    def saves(self) -> list[Path]:
        return self.shell.seating.trashed(self.shell.home)

    def choose(self, path: Path) -> None:
        done = "It is back among the saved games."
        self.attempt("It cannot be recovered", lambda: self.save_manager.recover(path), done)

    def press(self, key: str) -> None:
        if (path := self.chosen) and key in ("d", "delete"):
            destroy = partial(self.save_manager.destroy, path)
            act = partial(self.attempt, "It cannot be deleted", destroy, "It is gone.")
            self._confirm("Keep it", Item("Delete it for good", act))
        elif path and key == "e":
            # Only those on show, and not one that another connection deletes meanwhile.
            paths = list(self.shown)
            label = f"Delete {counted(len(paths), 'game')} for good"
            self._confirm("Keep the trash", Item(label, partial(self._empty, paths)))
        else:
            super().press(key)

    def _confirm(self, keep: str, delete: Item) -> None:
        items = [Item(keep, lambda: None), delete]
        self.shell.open(Dialog(self.shell, "This cannot be undone", items))

    def _empty(self, paths: Sequence[Path]) -> None:
        """One that cannot be deleted does not save the rest."""
        faults = []
        for path in paths:
            try:
                self.save_manager.destroy(path)
            except BadFileError as error:
                faults.append(str(error))
        if faults:
            title = f"{counted(len(faults), 'game')} cannot be deleted"
            show_message(self.shell, title, "\n".join(dict.fromkeys(faults)))
        self.look_again()

    def shortcuts(self) -> Sequence[Shortcut]:
        both = [Shortcut("d", "delete for good", "delete"), Shortcut("e", "empty", "empty")]
        return both if self.shown else []

    def hints(self) -> Sequence[tuple[str, str]]:
        own = [("↑↓", "pick"), ("Enter", "recover")] if self.chosen else []
        return [*own, *(each.hint for each in self.shortcuts()), *self.last_hints()]
