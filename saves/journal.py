"""A TOML file that only grows: a header, then `[[event]]` tables in sealed steps.

A torn write can still parse (`y = 17` cut to `y = 1`), so each step ends in a seal: a hash of
its parsed values and of the seal before. Seals find damage. They do not stop cheating.
"""

import codecs
import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w
from attrs import frozen
from filelock import FileLock, Timeout

from content.files import BadFileError, decode, parse_toml, read_bytes, reason
from saves.home import unused, write_whole

Table = dict[str, Any]

FORMAT = 1
LARGEST_SAVE = 64 << 20

_ENDING = 24
"""Enough of a file's last bytes to take in its last seal."""

_SEAL_LINE = re.compile(rb'^seal = "[0-9a-f]{16}"[ \t]*(?:\r?\n)?', re.MULTILINE)
_FORMAT_LINE = re.compile(rb"^(?:\xef\xbb\xbf)?format = (\d{1,9})\s", re.MULTILINE)
# tomli-w gives each item of a list its own line, which suits the rows of a map but not dice.
_LIST_BREAKS = (
    (re.compile(r"\[\n\s+(?=[-\d\[{])"), "["),
    (re.compile(r"(?<=[\d\]}]),\n\s+(?=[-\d\[{])"), ", "),
    (re.compile(r"(?<=[\d\]}]),\n\s*(?=\])"), ""),
)


class Entry(NamedTuple):
    """One step as plain data: its events, and what its seal says besides the hash."""

    events: Sequence[Table]
    notes: Table
    line: int = 0


@frozen
class Journal:
    """What a file holds up to its last seal."""

    path: Path
    header: Table
    entries: list[Entry]
    seal: str
    sealed_length: int
    ending: bytes
    """The bytes just before `sealed_length`."""
    tail: bytes
    """Whatever follows the last seal, such as a write that was cut short."""


def _sealed(previous: str, value: object) -> str:
    text = json.dumps([previous, value], sort_keys=True, default=str)
    return blake2b(text.encode(), digest_size=8).hexdigest()


def _dumps(table: Table) -> str:
    text = tomli_w.dumps(table)
    for pattern, replacement in _LIST_BREAKS:
        text = pattern.sub(replacement, text)
    return text


def _written(entry: Entry, previous: str) -> tuple[bytes, str]:
    seal = _sealed(previous, [entry.events, entry.notes])
    tables = (*entry.events, {"kind": "seal", **entry.notes, "seal": seal})
    # Left to itself, tomli-w writes short tables as one inline list, which cannot be added to.
    parts = ("\n[[event]]" + _dumps({"event": table}).removeprefix("[event]") for table in tables)
    return "".join(parts).encode(), seal


def _recognised(path: Path) -> bytes:
    """The bytes of a file that says it is a save in this format."""
    data = read_bytes(path, LARGEST_SAVE)
    if not data.strip():
        raise BadFileError(f"{path}: this file is empty")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise BadFileError(f"{path}: this is UTF-16 text; save it as UTF-8")
    if (version := _FORMAT_LINE.search(data)) is None:
        raise BadFileError(f"{path}: this is not a Posse save")
    if int(version[1]) != FORMAT:
        message = f"this save has format {int(version[1])}, and this Posse reads format {FORMAT}"
        raise BadFileError(f"{path}: {message}")
    return data


def read(path: Path) -> Journal:
    """Raises `BadFileError`. It never changes the file."""
    data = _recognised(path)
    try:
        return _parsed(path, data)
    except (RecursionError, ValueError):
        raise BadFileError(f"{path}: a value is too long or nested too deeply") from None


def _parsed(path: Path, data: bytes) -> Journal:
    if not (ends := [match.end() for match in _SEAL_LINE.finditer(data)]):
        raise BadFileError(f"{path}: this save is damaged: it ends before its first whole step")

    header = parse_toml(decode(data[: ends[-1]], path), path)
    tables = header.pop("event", None)
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise BadFileError(f"{path}: this save is damaged: it has no [[event]] tables")
    seal, line, entries = _sealed("", header), 1, []
    events: list[Table] = []
    spans = zip([0, *ends], ends, strict=False)
    for table in tables:
        if table.get("kind") != "seal":
            events.append(table)
            continue
        notes = {key: value for key, value in table.items() if key not in ("kind", "seal")}
        seal = _sealed(seal, [events, notes])
        last_line = line + data.count(b"\n", *next(spans, (0, 0)))
        if table.get("seal") != seal:
            message = f"lines {line} to {last_line - 1} do not match their seal"
            raise BadFileError(f"{path}:{line}: this save is damaged: {message}")
        entries.append(Entry(events, notes, line))
        events, line = [], last_line
    if events or not entries:
        raise BadFileError(f"{path}:{line}: this save is damaged: a seal is out of place")
    end = ends[-1]
    return Journal(path, header, entries, seal, end, data[:end][-_ENDING:], data[end:])


def write(path: Path, header: Table, entries: Sequence[Entry]) -> None:
    """Make a file in one go, so that it never exists without a whole step."""
    header = {"format": FORMAT, **header}
    seal, parts = _sealed("", header), [_dumps(header).encode()]
    for entry in entries:
        text, seal = _written(entry, seal)
        parts.append(text)
    write_whole(path, b"".join(parts))


class Appender:
    """The right to add steps to a file, held by one process at a time."""

    def __init__(self, path: Path) -> None:
        """Lock and read the file. An unsealed tail is moved to a file of its own."""
        self.path = path
        self.set_aside: Path | None = None
        # No lock file is left beside something that is not a save.
        _recognised(path)
        real = path.resolve()
        self._lock = FileLock(real.with_name(f".{real.name}.lock"), timeout=0, thread_local=False)
        try:
            self._lock.acquire()
        except Timeout:
            raise BadFileError(f"{path}: this save is open in another copy of Posse") from None
        except OSError as error:
            raise BadFileError(f"{path}: cannot be locked: {reason(error)}") from None
        try:
            self.journal = read(path)
            if self.journal.tail.strip():
                self.set_aside = unused(path.with_suffix(".tail"))
                write_whole(self.set_aside, self.journal.tail)
            self.seal, self._length = self.journal.seal, self.journal.sealed_length
            self._ending = self.journal.ending
            if self.journal.tail:
                self._write(b"")
        except BaseException:
            self.close()
            raise

    def append(self, entry: Entry) -> None:
        """Add a step and sync it. After a failure the same step can be tried again."""
        data, seal = _written(entry, self.seal)
        self._write(data)
        self.seal = seal

    def _write(self, data: bytes) -> None:
        try:
            with self.path.open("r+b") as file:
                # An editor heeds no lock, and cutting at the old length would ruin its version.
                file.seek(self._length - len(self._ending))
                if file.read(len(self._ending)) != self._ending:
                    raise BadFileError(f"{self.path}: another program has changed this save")
                file.truncate(self._length)
                file.seek(self._length)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            with suppress(OSError):
                if self.path.stat().st_size > self._length:
                    os.truncate(self.path, self._length)
            raise BadFileError(f"{self.path}: cannot be written: {reason(error)}") from None
        self._length += len(data)
        self._ending = (self._ending + data)[-_ENDING:]

    def close(self) -> None:
        self._lock.release()
