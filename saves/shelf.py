"""Naming, deleting, recovering and salvaging saves. Each raises `BadFileError` if it cannot."""

import os
import shutil
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from attrs import evolve

from content.files import BadFileError, read_bytes, reason
from engine.kernel.decisions import RefusedError
from engine.kernel.events import Answered, Source
from engine.kernel.schema import name_fault
from saves import campaigns, journal, records
from saves.faults import DamagedError
from saves.home import CAMPAIGN_FILE, Home, naming, sync_folder, unused, write_whole
from saves.records import Record


class Shelf:
    """What one player can do to their saves. A server has its own, for games that are shared."""

    def __init__(self, home: Home) -> None:
        self.home = home

    def rename(self, path: Path, name: str) -> None:
        rename(path, name)

    def delete(self, path: Path) -> None:
        delete(self.home, path)

    def recover(self, path: Path) -> None:
        recover(self.home, path)

    def destroy(self, path: Path) -> None:
        destroy(self.home, path)


def rename(path: Path, name: str) -> None:
    """The name is a note in the file, which stays where it is. Raises `RefusedError` too."""
    if fault := name_fault(name):
        raise RefusedError(fault)
    with closing(journal.Appender(path)) as file:
        played = path.stat()
        file.append(records.naming_entry(name))
        # The file's time says when it was last played.
        with suppress(OSError):
            os.utime(path, ns=(played.st_atime_ns, played.st_mtime_ns))


def delete(home: Home, path: Path) -> Path:
    """Move a save to the trash. Gives where it now is."""
    return move(path, home.trash)


def recover(home: Home, path: Path) -> Path:
    """Bring a save back from the trash, without taking the place of another."""
    return move(path, home)


def destroy(home: Home, path: Path) -> None:
    """Delete a save in the trash for good. A campaign's folder stays, to show it was tried."""
    assert path.is_relative_to(home.trash.data)
    try:
        for file in list(path.parent.iterdir()) if path.name == CAMPAIGN_FILE else [path]:
            file.unlink()
    except OSError as error:
        raise BadFileError(f"{path}: cannot be deleted: {reason(error)}") from None


def move(path: Path, to: Home) -> Path:
    """Put a save among those of another home. Gives where it now is."""
    is_campaign = path.name == CAMPAIGN_FILE
    whole, folder = (path.parent, to.campaigns) if is_campaign else (path, to.battles)
    with ExitStack() as held:
        for file in sorted(whole.glob("*.toml")) if is_campaign else [path]:
            if not (is_campaign and file.is_symlink()):
                held.callback(journal.lock(file).release)
        held.enter_context(naming(folder))
        try:
            moved = whole.rename(unused(folder / whole.name))
        except OSError as error:
            raise BadFileError(f"{whole}: cannot be moved: {reason(error)}") from None
        with suppress(OSError):
            sync_folder(folder)
    return moved / CAMPAIGN_FILE if is_campaign else moved


def salvage(home: Home, path: Path) -> Path:
    """Copy a game as far as it is sound, and give the copy. The original is left alone.

    A campaign's battle stands for its campaign, which is copied with it.
    """
    if path.match("battle-*.toml") and path.with_name(CAMPAIGN_FILE).is_file():
        path = path.with_name(CAMPAIGN_FILE)
    record = _sound_part(path)
    if record.is_campaign:
        return _salvage_campaign(home, path, record)
    with naming(home.battles):
        copy = unused(home.battles / f"{record.rulebook.id}-{record.header.seed}-salvaged.toml")
        records.write(copy, record)
    return copy


def _sound_part(path: Path) -> Record:
    file = journal.survey(path)
    damage = file.damage
    while True:
        if damage:
            file = evolve(file, entries=[each for each in file.entries if each.line < damage.step])
        try:
            return records.interpret(file)
        except DamagedError as error:
            damage = error


def _salvage_campaign(home: Home, path: Path, record: Record) -> Path:
    answers = (event for event in record.events() if isinstance(event, Answered))
    fought = sum(answer.source is Source.BATTLE for answer in answers)
    due = record.rulebook.campaign().battle_due(record.final_state())
    with naming(home.campaigns):
        folder = unused(home.campaigns / f"{record.rulebook.id}-{record.header.seed}-salvaged")
        copy = folder / CAMPAIGN_FILE
        try:
            for number in range(1, fought + 1):
                if (old := campaigns.battle_file(path, number)).is_file():
                    write_whole(copy.with_name(old.name), read_bytes(old, journal.LARGEST_SAVE))
            if due and (battle := _sound_part_if_any(campaigns.battle_file(path, due))):
                records.write(campaigns.battle_file(copy, due), battle)
            # Last, since the folder is no save until it has this file.
            records.write(copy, record)
        except BadFileError:
            shutil.rmtree(folder, ignore_errors=True)
            raise
    return copy


def _sound_part_if_any(battle: Path) -> Record | None:
    """Without its header a battle is lost, and its campaign begins it again with the same dice."""
    try:
        return _sound_part(battle)
    except BadFileError:
        return None
