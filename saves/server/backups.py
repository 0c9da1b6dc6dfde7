"""A copy of a server's folder and packs, which can be taken while it serves."""

import os
import stat
import zipfile
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from content.files import BadFileError, reason
from saves import temporary_files
from saves.home import CAMPAIGN_FILE, Home, sync_file
from saves.mods import installed

_PASSING = ("online", "kicked", "held", "unlinked", "broadcasts", "status.toml", "link_codes.toml")
"""What is in a server's folder for a moment, and would be false once restored."""


def _raise_unless_gone(error: OSError) -> None:
    """Left to itself, `os.walk` passes over a folder that it cannot read."""
    if not isinstance(error, FileNotFoundError):
        raise error


def _parts(host: Home) -> dict[str, Path]:
    """The folders to copy, by their places in the zip."""
    packs = {f"{host.mods.name}/{each.name}": each for each in installed.installed(host).values()}
    return {"server": host.data / "server", **packs}


def _paths(folder: Path, left_out: Collection[str]) -> Iterator[Path]:
    """Each folder, then its files, apart from those at the top that are `left_out`.

    A campaign comes before its battles, which may be ahead of it but never behind.
    """
    for place, folders, names in os.walk(folder, onerror=_raise_unless_gone):
        yield Path(place)
        skipped = left_out if Path(place) == folder else ()
        folders[:] = sorted(each for each in folders if each not in skipped)
        for name in sorted(names, key=lambda name: (name != CAMPAIGN_FILE, name)):
            if not name.endswith((".lock", ".tmp")) and name not in skipped:
                yield Path(place, name)


def back_up(host: Home, to: Path | BinaryIO) -> int:
    """Write a zip, to a new file that only its owner can read or else to a pipe or a device.

    Gives the number of files in it. Saves only grow and other files are replaced whole, so each
    copy is one that a crash could have left. Raises `BadFileError`.
    """
    try:
        if not isinstance(to, Path):
            return _zip(host, to)
        if to.exists() and not to.is_file():
            with to.open("wb") as file:
                return _zip(host, file)
        return _zip_to_new_file(host, to)
    except OSError as error:
        culprit = error.filename or (to if isinstance(to, Path) else "standard output")
        raise BadFileError(f"{culprit}: no backup was made: {reason(error)}") from None


def _zip_to_new_file(host: Home, to: Path) -> int:
    real = to.resolve()
    if any(real.is_relative_to(each.resolve()) for each in _parts(host).values()):
        raise BadFileError(f"{to}: a backup cannot go inside the folder that it copies")
    if to.exists():
        raise BadFileError(f"{to}: this is there already, and is left as it is")
    temporary_files.sweep(real)
    partial = temporary_files.temporary_for(real)
    try:
        handle = os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        with open(handle, "wb") as file:  # noqa: PTH123
            temporary_files.hold(file)
            count = _zip(host, file)
            sync_file(file)
        partial.replace(real)
    except OSError as error:
        if error.filename == str(partial):
            error.filename = str(to)
        raise
    finally:
        with suppress(OSError):
            partial.unlink()
    return count


def _zip(host: Home, file: BinaryIO) -> int:
    with zipfile.ZipFile(file, "w") as archive:
        for name, folder in _parts(host).items():
            for each in _paths(folder, _PASSING if name == "server" else [".git"]):
                _add(archive, each, name / each.relative_to(folder))
        return sum(not each.is_dir() for each in archive.infolist())


def _add(archive: zipfile.ZipFile, path: Path, name: Path) -> None:
    """Add a file or folder, with a mode that `unzip` restores as private whatever the umask."""
    # A player may have deleted it since it was listed.
    with suppress(FileNotFoundError):
        entry = zipfile.ZipInfo.from_file(path, name, strict_timestamps=False)
        entry.external_attr &= ~((stat.S_IRWXG | stat.S_IRWXO) << 16)
        archive.writestr(entry, b"" if entry.is_dir() else path.read_bytes(), zipfile.ZIP_DEFLATED)
