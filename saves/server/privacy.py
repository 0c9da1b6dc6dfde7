"""Keeping a server's folder, with its host key and dice keys, from the machine's other users."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from content.files import BadFileError, reason

_OTHERS = stat.S_IRWXG | stat.S_IRWXO


@contextmanager
def private(folder: Path) -> Iterator[None]:
    """Make a folder private, with all that is in it and all that this process makes meanwhile.

    An unzip or a copy may have opened it up. Raises `BadFileError`.
    """
    try:
        _close_to_others(folder)
    except OSError as error:
        raise BadFileError(f"{folder}: cannot be made private: {reason(error)}") from None
    owner = folder.stat().st_uid
    for each in folder.rglob("*"):
        # The folder already guards what fails here, and a running server deletes files.
        with suppress(OSError):
            # A link leads elsewhere, and another user's file must stay readable by the server.
            if not each.is_symlink() and each.stat().st_uid == owner:
                _close_to_others(each)
    umask = os.umask(_OTHERS)
    try:
        yield
    finally:
        os.umask(umask)


def _close_to_others(path: Path) -> None:
    if (mode := stat.S_IMODE(path.stat().st_mode)) & _OTHERS:
        path.chmod(mode & ~_OTHERS)
