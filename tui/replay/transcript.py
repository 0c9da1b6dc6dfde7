"""A saved game as text or as data. A campaign's battles come where they were fought."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from content.files import BadFileError
from saves.games import campaigns, records
from saves.games.records import Record
from tui.presenting.game import GamePresenter
from tui.toolkit.text import Line, line

Read = Callable[[Path], Record]
Warn = Callable[[str], None]
PresenterOf = Callable[[Record], GamePresenter[Any]]


def _battles(
    path: Path, record: Record, read: Read, warn: Warn
) -> Iterator[tuple[int, Path, Record]]:
    """Each battle of a campaign, with how many of the campaign's events came before it."""
    for count, file in campaigns.battles_due(path, record) if record.is_campaign else ():
        try:
            if (battle := read(file)).is_campaign:
                raise BadFileError(f"{file}: this is not a battle")
            yield count, file, battle
        except BadFileError as error:
            warn(f"{error}; that battle is left out")


def data(path: Path, read: Read, warn: Warn) -> Iterator[dict[str, Any]]:
    """In a campaign, the events of a battle name its file under `battle_file`."""
    record = read(path)
    write, events, done = records.codec(record.rules).write, record.public_events(), 0
    for count, file, battle in _battles(path, record, read, warn):
        yield from map(write, events[done:count])
        of_battle = map(records.codec(battle.rules).write, battle.public_events())
        yield from (each | {"battle_file": file.name} for each in of_battle)
        done = count
    yield from map(write, events[done:])


def words(path: Path, presenter_of: PresenterOf, read: Read, warn: Warn) -> Iterator[Line]:
    record = read(path)
    battles = {count: rest for count, *rest in _battles(path, record, read, warn)}
    yield from _told(path, record, presenter_of, battles)


def _told(
    path: Path, record: Record, presenter_of: PresenterOf, battles: dict[int, Any]
) -> Iterator[Line]:
    log, done = presenter_of(record).log(), 0
    with records.blaming(path):
        for count, (before, event) in enumerate(record.story(record.public_events()), start=1):
            log.tell(before, event)
            if count in battles:
                file, battle = battles[count]
                yield from log.lines[done:]
                yield from (line("    ", each) for each in _told(file, battle, presenter_of, {}))
                done = len(log.lines)
    yield from log.lines[done:]
