"""The steps of a save: `[[event]]` tables, of which the last in each step is its seal."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from saves.errors import DamagedError
from saves.format import tables
from saves.format.tables import Table, TableError, canonical, sealed

LARGEST_TABLE = 4 << 20
"""For the header and for an event alike, since either may hold content."""

OPENING = b"\n[[event]]"

_ENDING = 24
"""Enough of a file's last bytes to take in its last seal."""

_SEAL_LINE = re.compile(rb'\nseal = "[0-9a-f]{16}"[ \t]*(?:\r?\n)?')


class Entry(NamedTuple):
    """One step as plain data: its events, and what its seal says besides the hash.

    Equal events that were read together are one and the same table, so copy before changing one.
    """

    events: Sequence[Table]
    notes: Table
    line: int = 0
    seal: str = ""


class Mark(NamedTuple):
    """The end of what is sealed in a file: all that it takes to read or write on from there."""

    seal: str
    length: int
    line: int
    ending: bytes
    """The bytes just before `length`."""

    def after(self, data: bytes, seal: str) -> "Mark":
        ending = (self.ending + data[-_ENDING:])[-_ENDING:]
        return Mark(seal, self.length + len(data), self.line + data.count(b"\n"), ending)


class Stretch(NamedTuple):
    """Steps that were read together, up to the last seal or the first that does not parse."""

    entries: list[Entry]
    mark: Mark
    tail: bytes
    damage: DamagedError | None


def read_on(path: Path, mark: Mark, data: bytes) -> Stretch:
    """The steps in the bytes that follow a mark."""
    end = _sealed_length(data)
    gap, *parts = data[:end].replace(b"\r\n", b"\n").split(OPENING)
    seal, damage = mark.seal, None
    line = step = mark.line + gap.count(b"\n") + 1
    entries: list[Entry] = []
    events: list[Table] = []
    texts: list[str] = []
    # Half of a battle's events are word for word the same as an earlier one.
    known: dict[bytes, tuple[Table, str]] = {}
    try:
        if gap.strip() and tables.loads(gap, LARGEST_TABLE):
            raise TableError("what comes before this is not part of any event")
        for part in parts:
            table, text = known.get(part) or known.setdefault(part, _event(part))
            if table.get("kind") != "seal":
                events.append(table)
                texts.append(text)
            else:
                notes = {key: value for key, value in table.items() if key not in ("kind", "seal")}
                due, seal = sealed(seal, [*texts, canonical(notes)]), str(table.get("seal"))
                if seal != due and not damage:
                    last = line + part.rstrip().count(b"\n")
                    cause = f"lines {step} to {last} do not match their seal"
                    damage = DamagedError(path, step, cause)
                entries.append(Entry(events, notes, step, seal))
                events, texts, step = [], [], line + part.count(b"\n") + 1
            line += part.count(b"\n") + 1
    except TableError as error:
        damage = damage or DamagedError(path, line + error.line, str(error), step)
    if events and not damage:
        damage = DamagedError(path, step, "a seal is out of place")
    return Stretch(entries, mark.after(data[:end], seal), data[end:], damage)


def _sealed_length(data: bytes) -> int:
    at = len(data)
    while (at := data.rfind(b'\nseal = "', 0, at)) >= 0:
        if match := _SEAL_LINE.match(data, at):
            return match.end()
    return 0


def _event(text: bytes) -> tuple[Table, str]:
    """The table whose `[[event]]` line this text follows, and its canonical form."""
    # With no table inside it, it parses as well, and sooner, without that line.
    if b"[event" not in text:
        table = tables.loads(text, LARGEST_TABLE)
    else:
        whole = tables.loads(b"[event]" + text, LARGEST_TABLE)
        table = whole.pop("event")
        if whole:
            raise TableError("a table here is not part of any event")
    return table, tables.measured(table)


def written(entry: Entry, previous: str) -> tuple[bytes, str]:
    """A step as it goes in a file after the seal `previous`, and its own seal."""
    seal = sealed(previous, map(canonical, (*entry.events, entry.notes)))
    all_of_them = (*entry.events, {"kind": "seal", **entry.notes, "seal": seal})
    # Left to itself, tomli-w writes short tables as one inline list, which cannot be added to.
    parts = (tables.dumps({"event": table}).removeprefix("[event]") for table in all_of_them)
    return b"".join(OPENING + part.encode() for part in parts), seal
