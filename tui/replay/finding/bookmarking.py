"""Making, changing, listing and removing a replay's bookmarks."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from content.files import BadFileError
from engine.kernel.decisions import RefusedError
from saves.games.bookmarks import LONGEST_NOTE, Bookmarks
from tui.replay.finding.hit_list import HitList
from tui.replay.finding.places import Section
from tui.replay.finding.searches import Found, Search
from tui.replay.tape import Tape
from tui.toolkit import text
from tui.toolkit.menu import Shortcut
from tui.toolkit.text import Span, line
from tui.toolkit.text_input import TextInput

if TYPE_CHECKING:
    from tui.replay.viewer import Viewer

MARK = Span("▼", "warning", "")


class Bookmarker:
    """It belongs to the outermost viewer, and a campaign shares it with its battles."""

    def __init__(self, whole: "Viewer") -> None:
        self.whole = whole
        self.is_on = False
        """Notes are the player's own, so a viewer that draws an export shows none."""
        self._stores = WeakKeyDictionary[Tape, Bookmarks]()
        self._read = WeakKeyDictionary[Tape, dict[int, tuple[int, str]]]()
        """For each step that has a bookmark, its position and its note."""

    def _store(self, tape: Tape) -> Bookmarks:
        if tape not in self._stores:
            self._stores[tape] = Bookmarks(self.whole.shell.home, tape.record, tape.events)
        return self._stores[tape]

    def _marks(self, tape: Tape) -> Mapping[int, tuple[int, str]]:
        if tape not in self._read:
            try:
                notes = self._store(tape).notes()
            except BadFileError as error:
                notes, self.whole.on_top.notice = {}, f"Bookmarks cannot be read: {error}"
            self._read[tape] = {tape.step_of(at): (at, note) for at, note in notes.items()}
        return self._read[tape]

    def notes(self, tape: Tape) -> dict[int, str]:
        """By step."""
        marks = self._marks(tape) if self.is_on else {}
        return {step: note for step, (_, note) in marks.items()}

    def keep(self, tape: Tape, step: int, note: str) -> str | None:
        """Gives the reason, if it cannot."""
        at, _ = self._marks(tape).get(step, (tape.end_of(step), ""))
        try:
            self.whole.on_top.notice = self._store(tape).keep(at, note)
        except (BadFileError, RefusedError) as error:
            return str(error)
        self._read.clear()
        return None

    def remove(self, tape: Tape, step: int) -> str | None:
        """Gives the reason, if it cannot."""
        try:
            if mark := self._marks(tape).get(step):
                self._store(tape).remove(mark[0])
        except BadFileError as error:
            return str(error)
        self._read.clear()
        return None

    def ask_for_note(
        self, tape: Tape, step: int, then: Callable[[str], None] | None = None
    ) -> None:
        shell, note = self.whole.shell, self.notes(tape).get(step, "")
        title = f"Bookmark step {step}: any note, up to {LONGEST_NOTE} characters"
        shell.open(TextInput(shell, title, partial(self.keep, tape, step), note, then))

    def open_list(self) -> None:
        self.whole.with_sections(self._open_list)

    def _open_list(self, sections: Sequence[Section]) -> None:
        viewer = self.whole.on_top
        if (page := _BookmarkList(self, sections)).hits:
            self.whole.shell.open(page)
        else:
            viewer.notice = viewer.notice or "This game has no bookmark yet."

    def within(self, tape: Tape) -> Found:
        """One with no note is listed by what happened."""
        for step, note in self.notes(tape).items():
            told = text.over("dim", next(iter(tape.told.of_step(step)), ()))
            yield step, line(text.name(note)) or told


class _BookmarkList(HitList):
    def __init__(self, bookmarker: Bookmarker, sections: Sequence[Section]) -> None:
        self._bookmarker, whole = bookmarker, bookmarker.whole
        self._hits = partial(Search((), bookmarker.within).hits, sections)
        super().__init__(whole.shell, "Bookmarks", self._hits(), whole.place, whole.go)

    def shortcuts(self) -> Sequence[Shortcut]:
        return [Shortcut("n", "change the note", "note"), Shortcut("d", "delete it", "delete")]

    def press(self, key: str) -> None:
        hit = self.hits[self.chooser.place]
        if key == "n":
            self._bookmarker.ask_for_note(hit.section.tape, hit.step, lambda _: self._look_again())
        elif key in ("d", "delete"):
            self.notice = self._bookmarker.remove(hit.section.tape, hit.step) or "It is deleted."
            self._look_again()
        else:
            super().press(key)

    def _look_again(self) -> None:
        if hits := self._hits():
            self.show(hits)
        else:
            self.close()
            self._bookmarker.whole.on_top.notice = "This game has no bookmark now."
