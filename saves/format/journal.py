"""A TOML file that only grows: a header, then `[[event]]` tables in sealed steps.

A torn write can still parse (`y = 17` cut to `y = 1`), so each step ends in a seal: a hash of
its parsed values and of the seal before. Seals find damage. They do not stop cheating.
"""

import codecs
import gc
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from attrs import evolve, frozen

from content.files import BadFileError, read_bytes
from saves.errors import ChangedError, DamagedError, InUseError, saving
from saves.format import header_checksum, headers, migration, summary_line
from saves.format.entries import LARGEST_TABLE, OPENING, Mark, read_on, written
from saves.format.entries import Entry as Entry
from saves.format.migration import FORMAT as FORMAT
from saves.format.summary_line import Summary
from saves.format.tables import Table, TableError
from saves.home import sync_file, unused, write_whole

if TYPE_CHECKING:
    from filelock import BaseFileLock

LARGEST_SAVE = 32 << 20
MOST_TABLES = 250_000

_FORMAT_LINE = re.compile(rb"^(?:\xef\xbb\xbf)?format = (\d{1,9})\s", re.MULTILINE)


@frozen
class Journal:
    """What a file holds up to its last seal, in today's format."""

    path: Path
    header: Table
    entries: list[Entry]
    mark: Mark
    tail: bytes
    """Whatever follows the last seal, such as a write that was cut short."""
    damage: DamagedError | None = None
    format: int = FORMAT
    """The format of the file itself."""


@contextmanager
def uncollected() -> Iterator[None]:
    """Reading makes many objects and no garbage, so looking for some would only take time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def read(path: Path) -> Journal:
    """Read a save without changing it. Raises `BadFileError`."""
    return sound(survey(path))


def sound(file: Journal) -> Journal:
    """Raises the file's damage, if it has any."""
    if file.damage:
        raise file.damage
    return file


def survey(path: Path) -> Journal:
    """As `read`, but damage past the header is noted, and all steps that parse are given."""
    return parse(path, read_bytes(path, LARGEST_SAVE))


def parse(path: Path, data: bytes) -> Journal:
    """As `survey`, given the file's bytes."""
    _recognise(path, data)
    start = _header_length(data)
    header, seal = _header(path, data[:start])
    with uncollected():
        steps = read_on(path, Mark("", 0, 1, b"").after(data[:start], seal), data[start:])
    file = Journal(path, header, *steps, header["format"])
    return file if file.format == FORMAT else _upgraded(file)


def _recognise(path: Path, data: bytes) -> None:
    """Raises `BadFileError` unless a file says it is a save, in a format that can be read."""
    if not data.strip():
        raise BadFileError(f"{path}: this file is empty")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise BadFileError(f"{path}: this is UTF-16 text; save it as UTF-8")
    if (version := _FORMAT_LINE.search(data, 0, LARGEST_TABLE)) is None:
        raise BadFileError(f"{path}: this is not a Posse save")
    if refusal := migration.refusal(int(version[1])):
        raise BadFileError(f"{path}: {refusal}")
    if data.count(OPENING) > MOST_TABLES:
        raise BadFileError(f"{path}: this has more than the limit of {MOST_TABLES:,} events")


def _header_length(data: bytes) -> int:
    if (length := data.find(OPENING)) < 0:
        last_line = max(0, data.rfind(b"\n"))
        length = last_line if OPENING.startswith(data[last_line:]) else len(data)
    return len(data[:length].rstrip(b"\r\n"))


def _header(path: Path, data: bytes) -> tuple[Table, str]:
    try:
        header = headers.loads(data.removeprefix(codecs.BOM_UTF8))
        claimed = header.pop("header_seal", None)
        seal = headers.seal_of(header)
    except TableError as error:
        raise BadFileError(f"{path}:{error.line + 1}: this save is damaged: {error}") from None
    if claimed != seal or type(header.get("format")) is not int:
        lines = data.count(b"\n") + 1
        cause = f"lines 1 to {lines}, its header, do not match their seal"
        raise BadFileError(f"{path}:1: this save is damaged: {cause}")
    return header, seal


def _upgraded(file: Journal) -> Journal:
    header, steps = deepcopy(file.header), [each.events for each in file.entries]
    try:
        header, upgraded = migration.upgraded(header, steps)
    except Exception as error:
        # An upgrade trusts its data, and anyone can seal a file.
        message = f"{file.path}: this save is damaged: it does not fit format {file.format}"
        raise BadFileError(message) from error
    entries = [old._replace(events=new) for old, new in zip(file.entries, upgraded, strict=True)]
    return evolve(file, header=header, entries=entries)


def write(
    path: Path, header: Table, entries: Sequence[Entry], summary: Summary | None = None
) -> None:
    """Make a file in one go, so that it never exists without a whole step."""
    header = {"format": FORMAT, **header}
    seal = headers.seal_of(header)
    parts = [headers.dumps({"format": FORMAT, "header_seal": seal} | header)]
    for entry in entries:
        text, seal = written(entry, seal)
        parts.append(text)
    parts.insert(0, header_checksum.line_for(parts[0] + OPENING * bool(entries)))
    if summary:
        parts[-1] = summary_line.inserted(summary, b"".join(parts[:-1]), parts[-1])
    write_whole(path, b"".join(parts))


def lock_file(path: Path) -> Path:
    """The path of a save's lock file, which is made when the save is first played and stays."""
    real = path.resolve()
    return real.with_name(f".{real.name}.lock")


def lock(path: Path) -> "BaseFileLock":
    """Take the one right to change a save. It lasts until released, or the process dies."""
    # It is slow to import, and the title needs no lock.
    from filelock import FileLock, Timeout

    held = FileLock(lock_file(path), timeout=0, thread_local=False)
    with saving(path, "locked"), suppress(Timeout):
        held.acquire()
        return held
    raise InUseError(path)


def last_played_seal(entries: Sequence[Entry]) -> str:
    """The seal of the last step with events in it, which no later note changes."""
    seals = (each.seal if each.events else each.notes.get("formerly") for each in entries[::-1])
    return str(next(filter(None, seals), ""))


def _appending(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_APPEND)


class Appender:
    """The right to add steps to a file, held by one process at a time."""

    def __init__(self, path: Path) -> None:
        """Lock and read the file. An unsealed tail is moved to a file of its own."""
        self.path = path
        self.set_aside: Path | None = None
        # No lock file is left beside something that is not a save.
        _recognise(path, read_bytes(path, LARGEST_SAVE))
        self._lock = lock(path)
        try:
            self.journal = read(path)
            if self.journal.format != FORMAT:
                self._bring_up_to_date()
            if self.journal.tail.strip():
                self.set_aside = unused(path.with_suffix(".tail"))
                write_whole(self.set_aside, self.journal.tail)
            self._mark = self.journal.mark
            self._spare = self.journal.tail
            """The only bytes past the mark that may be cut: a tail, or a write that failed."""
            self.seal = last_played_seal(self.journal.entries)
            if self.journal.tail:
                with saving(path):
                    self._write(b"")
        except BaseException:
            self.close()
            raise

    def _bring_up_to_date(self) -> None:
        old, path = self.journal, self.path
        original = unused(path.with_suffix(f".format-{old.format}"))
        write_whole(original, read_bytes(path, LARGEST_SAVE))
        formerly = Entry([], {"formerly": last_played_seal(old.entries)})
        write(path.resolve(), old.header, [*old.entries, formerly])
        self.journal = read(path)

    def append(self, *entries: Entry, summary: Summary | None = None) -> None:
        """Add steps, with one sync for them all. After a failure they can be tried again.

        Raises `ChangedError`, and writes nothing, if the file is no longer the one that was read.
        """
        parts, seal, played = [], self._mark.seal, self.seal
        for entry in entries:
            text, seal = written(entry, seal)
            parts.append(text)
            played = seal if entry.events else played
        data = b"".join(parts)
        if summary:
            before = read_bytes(self.path, LARGEST_SAVE)[: self._mark.length]
            data = summary_line.inserted(summary, before, data)
        with saving(self.path):
            self._check(data)
            self._write(data)
        self._mark, self.seal = self._mark.after(data, seal), played

    def _check(self, data: bytes) -> None:
        if damage := read_on(self.path, self._mark, data).damage:
            raise BadFileError(f"{self.path}: this step could not be read back: {damage.cause}")
        if self._mark.length + len(data) > LARGEST_SAVE:
            raise BadFileError(f"{self.path}: this would pass the limit of {LARGEST_SAVE >> 20} MB")

    def _write(self, data: bytes) -> None:
        try:
            with self._at_mark() as file:
                self._spare = data
                file.write(data)
                sync_file(file)
                if not os.path.samestat(os.fstat(file.fileno()), self.path.stat()):
                    raise ChangedError(self.path)
        except OSError:
            with suppress(OSError), self._at_mark():
                self._spare = b""
            raise
        self._spare = b""

    @contextmanager
    def _at_mark(self) -> Iterator[BinaryIO]:
        """The file, cut back to the mark. Editors and sync tools heed no lock, so it is checked."""
        _, length, _, ending = self._mark
        # With O_APPEND, not even bytes that arrive after the check can be written over.
        with open(self.path, "r+b", opener=_appending) as file:
            file.seek(length - len(ending))
            found, rest = file.read(len(ending)), file.read(len(self._spare) + 1)
            if found != ending or not self._spare.startswith(rest):
                raise ChangedError(self.path)
            if rest:
                file.truncate(length)
            yield file

    def close(self) -> None:
        self._lock.release()
