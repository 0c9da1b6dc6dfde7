"""A player's bookmarks and notes, which lie apart from the saves.

A bookmark names a point in a game's story, and no file. It is found again wherever the save is
moved and however far the game goes on, and each player of a shared game has their own.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from hashlib import blake2b
from typing import Annotated

from attrs import frozen

from content.files import BadFileError, first_fault, read_as
from engine.kernel.decisions import NOBODY, RefusedError
from engine.kernel.events import Event
from engine.kernel.marks import Between, has_control_character
from saves.games import records
from saves.games.records import Record
from saves.home import Home, changing, set_aside, store_as

LONGEST_NOTE = 160
MOST_BOOKMARKS = 500


@frozen
class _Point:
    after: str
    """A hash of the story up to here as anyone may know it, which is the same for every seat."""
    secrets: Annotated[int, Between(0, 10**9)] = 0
    """How many wholly secret events came after that."""


@frozen
class _Bookmark:
    point: _Point
    note: Annotated[str, Between(0, LONGEST_NOTE)] = ""


@frozen
class _File:
    bookmark: tuple[_Bookmark, ...] = ()


class Bookmarks:
    """Those of one game, by position: a number of `events`. Each method raises `BadFileError`."""

    def __init__(self, home: Home, record: Record, events: Sequence[Event]) -> None:
        header = record.header
        game = f"{header.rules}/{header.game}/{header.key}".encode()
        self._path = home.bookmarks / f"{blake2b(game, digest_size=16).hexdigest()}.toml"
        self._home, self._record, self._events = home, record, events

    def notes(self) -> dict[int, str]:
        """A bookmark with no note has an empty one."""
        placed = ((self._position(each.point), each.note) for each in self._read())
        return {at: note for at, note in placed if at is not None}

    def keep(self, at: int, note: str) -> str:
        """Add a bookmark, or replace its note. Raises `RefusedError` too.

        Gives a notice if a damaged file had to be set aside.
        """
        if len(note) > LONGEST_NOTE:
            raise RefusedError(f"A note can have at most {LONGEST_NOTE} characters.")
        if has_control_character(note):
            raise RefusedError("A note cannot hold a control character.")
        self._home.need_room()
        return self._replace(at, _Bookmark(self._points[at], note))

    def remove(self, at: int) -> None:
        self._replace(at)

    def _replace(self, at: int, *new: _Bookmark) -> str:
        with changing(self._path):
            try:
                kept, notice = self._read(), ""
            except BadFileError as error:
                kept, fault = (), first_fault(error, self._path)
                notice = f"Damaged bookmarks were set aside in {set_aside(self._path)}. {fault}"
            others = [each for each in kept if self._position(each.point) != at]
            if new and len(others) >= MOST_BOOKMARKS:
                raise RefusedError(f"A game can have at most {MOST_BOOKMARKS} bookmarks.")
            store_as(self._path, _File((*others, *new)))
        return notice

    def _read(self) -> tuple[_Bookmark, ...]:
        return read_as(_File, self._path).bookmark if self._path.exists() else ()

    def _position(self, point: _Point) -> int | None:
        """None if the story has gone another way, as after an undo."""
        return self._positions.get(point, self._positions.get(_Point(point.after)))

    @cached_property
    def _positions(self) -> dict[_Point, int]:
        return {point: at for at, point in enumerate(self._points)}

    @cached_property
    def _points(self) -> list[_Point]:
        return list(_points(self._record, self._events))


def _points(record: Record, events: Sequence[Event]) -> Iterator[_Point]:
    """One for each position, from before the first event."""
    write, story, secrets = records.codec(record.rules).write, blake2b(digest_size=8), 0
    yield _Point(story.hexdigest())
    for event in events:
        if public := event.seen_by(NOBODY):
            story.update(json.dumps(write(public), sort_keys=True).encode())
        secrets = 0 if public else secrets + 1
        yield _Point(story.hexdigest(), secrets)
