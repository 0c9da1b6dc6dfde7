"""Temporary files: naming them, and removing those that a killed process left behind."""

import os
import re
import secrets
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

_SUFFIX = ".posse.tmp"

_GRACE_SECONDS = 60
"""A file is not yet held just after it is made, and no longer held just before it is renamed."""


def temporary_for(path: Path) -> Path:
    """A fresh name in the same folder, which no other program would choose."""
    return path.with_name(f".{secrets.token_hex(8)}{_SUFFIX}")


def hold(file: BinaryIO) -> None:
    """Keep a temporary file from `sweep` for as long as it is open."""
    # Where the file system has no locks, `sweep` cannot get one either.
    with suppress(OSError):
        _lock(file)


def sweep(path: Path) -> None:
    """Remove the temporary files beside `path` that no writer holds."""
    # Version 1.0 named them after the file, the process and the thread.
    numbered = re.compile(rf"\.{re.escape(path.name)}\.\d+\.\d+\.tmp")
    with suppress(OSError), os.scandir(path.parent) as entries:
        for entry in entries:
            if entry.name.endswith(_SUFFIX) or numbered.fullmatch(entry.name):
                with suppress(OSError):
                    _remove_if_abandoned(Path(entry))


def _remove_if_abandoned(path: Path) -> None:
    facts = path.lstat()
    if stat.S_ISREG(facts.st_mode) and time.time() - facts.st_mtime > _GRACE_SECONDS:
        with path.open("r+b") as file:
            _lock(file)
        path.unlink()


def _lock(file: BinaryIO) -> None:
    """Lock a file, or raise `OSError` if it is held. Windows removes no open file anyway."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
