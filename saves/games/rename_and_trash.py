"""Naming, deleting and recovering saves. Each raises `BadFileError` if it cannot."""

import os
import shutil
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from engine.kernel.decisions import RefusedError
from engine.kernel.marks import name_fault
from saves.errors import saving
from saves.format import journal
from saves.games import records
from saves.home import CAMPAIGN_FILE, Home, naming, relocate, saves_in, sync_folder, unused


class SaveManager:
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
    with saving(path, "deleted"):
        # A linked folder's files are somewhere else, and only the link was put in the trash.
        if path.name == CAMPAIGN_FILE and path.parent.is_symlink():
            path.parent.unlink()
            path.parent.mkdir()
        for file in list(path.parent.iterdir()) if path.name == CAMPAIGN_FILE else [path]:
            if file.is_dir() and not file.is_symlink():
                shutil.rmtree(file)
            else:
                file.unlink()


def move(path: Path, to: Home) -> Path:
    """Put a save among those of another home. Gives where it now is."""
    is_campaign = path.name == CAMPAIGN_FILE
    whole, folder = (path.parent, to.campaigns) if is_campaign else (path, to.battles)
    with ExitStack() as held:
        for file in saves_in(whole) if is_campaign else [path]:
            if not (is_campaign and file.is_symlink()):
                held.callback(journal.lock(file).release)
        with naming(folder), saving(whole, "moved"):
            if is_campaign and sys.platform == "win32":
                # Windows renames no folder with an open file in it, be it our lock or another's.
                held.close()
            moved = relocate(whole, unused(folder / whole.name))
        with suppress(OSError):
            sync_folder(folder)
    return moved / CAMPAIGN_FILE if is_campaign else moved
