"""Putting a backup in place. Nothing changes until it is all unpacked, and nothing is deleted."""

import os
import shutil
import stat
import zlib
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from time import mktime
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from filelock import Timeout

from content.files import BadFileError, reason
from saves.home import Home, relocate, unused
from saves.server.players import Players

_UNREADABLE = (BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError, ValueError)


class Restored(NamedTuple):
    files: int
    aside: Path | None
    """Where whatever was in the way now is."""


def restore(backup: Path, host: Home, replace: bool = False) -> Restored:
    """With `replace`, a server's folder or a pack that is in the way is moved aside.

    Raises `BadFileError`.
    """
    players = Players(host)
    try:
        with ExitStack() as held:
            if players.folder.is_dir():
                held.enter_context(players.serving())
            archive = held.enter_context(ZipFile(backup))
            entries = [each for each in archive.infolist() if not _is_litter(each)]
            parts = sorted({part for each in entries if (part := _part_of(each, backup))})
            if "server" not in parts:
                raise BadFileError(f"{backup}: this is not a backup, since it has no server/")
            in_the_way = [each for each in parts if os.path.lexists(host.data / each)]
            if in_the_way and not replace:
                there = f"{host.data / in_the_way[-1]}: this is there already"
                raise BadFileError(f"{there}; --replace moves it aside first")
            host.data.mkdir(parents=True, exist_ok=True)
            if sum(each.file_size for each in entries) > shutil.disk_usage(host.data).free:
                raise BadFileError(f"{backup}: the disk has no room for all that is in it")
            unpacked = Path(held.enter_context(TemporaryDirectory(".restoring", ".", host.data)))
            for each in entries:
                _unpack(archive, each, unpacked)
            aside = unused(host.data / "before-restore")
            moves = [(host.data / each, aside / each) for each in in_the_way]
            _move_all([*moves, *((unpacked / each, host.data / each) for each in parts)])
    except Timeout:
        raise BadFileError(f"{players.folder}: a server is running; stop it first") from None
    except OSError as error:
        culprit = error.filename or backup
        raise BadFileError(f"{culprit}: nothing was restored: {reason(error)}") from None
    except _UNREADABLE as error:
        raise BadFileError(
            f"{backup}: nothing was restored, since it is damaged: {error}"
        ) from None
    return Restored(sum(not each.is_dir() for each in entries), aside if in_the_way else None)


def _is_litter(entry: ZipInfo) -> bool:
    """What macOS adds to a backup that is unpacked and zipped again."""
    return entry.filename.startswith("__MACOSX/") or entry.filename.endswith(".DS_Store")


def _part_of(entry: ZipInfo, backup: Path) -> str | None:
    """The server's folder, or the pack, that an entry is in. None is the folder of packs itself."""
    name, steps = entry.filename, PurePosixPath(entry.filename).parts
    if ".." not in steps and not stat.S_ISLNK(entry.external_attr >> 16):
        match (*steps, "") if entry.is_dir() else steps:
            case ["server", _, *_]:
                return "server"
            case ["mods", ""]:
                return None
            case ["mods", pack, _, *_]:
                return f"mods/{pack}"
    raise BadFileError(f"{backup}: nothing was restored, since no backup has {name!r}")


def _unpack(archive: ZipFile, entry: ZipInfo, folder: Path) -> None:
    path = Path(archive.extract(entry, folder))
    path.chmod(0o700 if entry.is_dir() else 0o600)
    # A save's time says when it was last played.
    played = mktime((*entry.date_time, 0, 0, -1))
    os.utime(path, (played, played))


def _move_all(moves: Sequence[tuple[Path, Path]]) -> None:
    """If one fails, those before it are undone."""
    with ExitStack() as undo:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            undo.callback(relocate, relocate(source, target), source)
        undo.pop_all()
