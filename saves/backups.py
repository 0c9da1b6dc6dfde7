"""A copy of a server's folder, which can be taken while it serves."""

import os
import stat
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from content.files import BadFileError, reason
from saves.home import CAMPAIGN_FILE

_PASSING = ("online", "kicked", "held")


def _raise_unless_gone(error: OSError) -> None:
    """Left to itself, `os.walk` passes over a folder that it cannot read."""
    if not isinstance(error, FileNotFoundError):
        raise error


def _paths(folder: Path) -> Iterator[Path]:
    """Each folder, then its files.

    A campaign comes before its battles, which may be ahead of it but never behind.
    """
    for place, folders, names in os.walk(folder, onerror=_raise_unless_gone):
        yield Path(place)
        folders[:] = sorted(each for each in folders if each not in _PASSING)
        for name in sorted(names, key=lambda name: (name != CAMPAIGN_FILE, name)):
            if not name.endswith((".lock", ".tmp")):
                yield Path(place, name)


def back_up(folder: Path, to: Path) -> int:
    """Write a zip that only its owner can read, and give the number of files in it.

    Saves only grow and other files are replaced whole, so each copy is one that a crash could
    have left. Raises `BadFileError`.
    """
    if to.resolve().is_relative_to(folder.resolve()):
        raise BadFileError(f"{to}: a backup cannot go inside the folder that it copies")
    if to.exists():
        raise BadFileError(f"{to}: this is there already, and is left as it is")
    partial = to.with_name(f".{to.name}.{os.getpid()}.tmp")
    try:
        handle = os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        try:
            with open(handle, "wb") as file:  # noqa: PTH123
                with zipfile.ZipFile(file, "w") as archive:
                    for each in _paths(folder):
                        _add(archive, each, folder.parent)
                    count = sum(not each.is_dir() for each in archive.infolist())
                file.flush()
                os.fsync(handle)
            partial.replace(to)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        culprit = to if error.filename in (None, str(partial)) else error.filename
        raise BadFileError(f"{culprit}: no backup was made: {reason(error)}") from None
    return count


def _add(archive: zipfile.ZipFile, path: Path, root: Path) -> None:
    """Add a file or folder, with a mode that `unzip` restores as private whatever the umask."""
    # A player may have deleted it since it was listed.
    with suppress(FileNotFoundError):
        entry = zipfile.ZipInfo.from_file(path, path.relative_to(root), strict_timestamps=False)
        entry.external_attr &= ~((stat.S_IRWXG | stat.S_IRWXO) << 16)
        archive.writestr(entry, b"" if entry.is_dir() else path.read_bytes(), zipfile.ZIP_DEFLATED)
