"""Notes that rules make of their own workings, for a pack's author. They are never saved."""

from collections.abc import Set
from typing import NamedTuple


class Note(NamedTuple):
    """A rulebook's `fact`, noted after `at` events, in an action that began after `action`."""

    fact: object
    at: int
    action: int


class Trace:
    """One game's notes about some entries, each known by its kind and id. A fork has no trace."""

    def __init__(self, entries: Set[tuple[str, str]]) -> None:
        self.entries = entries
        self.notes: list[Note] = []
        self._at = self._action = 0

    def note(self, fact: object) -> None:
        self.notes.append(Note(fact, self._at, self._action))

    def count_event(self) -> None:
        self._at += 1

    def begin_action(self) -> None:
        self._action = self._at

    def rewind(self, at: int) -> None:
        """Forget the actions that began after `at` events, which are undone or will run again."""
        self.notes = [note for note in self.notes if note.action < at]
        self._at = self._action = at
