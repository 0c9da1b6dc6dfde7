"""Putting right one changed byte in a save's header. A guess counts only if the seals agree."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from content import packs
from content.files import BadFileError, read_bytes
from engine import rulebooks
from saves.format import header_checksum, journal, tables
from saves.format.entries import LARGEST_TABLE, OPENING
from saves.format.tables import TableError
from saves.games import records

_MOST_GUESSES = 20
_HEADER_SEAL = re.compile(rb"^header_seal = .{18}$", re.MULTILINE | re.DOTALL)


def repaired(path: Path) -> journal.Journal | None:
    """The file as it was written, if that can be worked out. Raises `BadFileError`."""
    data = read_bytes(path, journal.LARGEST_SAVE).removeprefix(codecs.BOM_UTF8)
    # A single one is the damage, and not an editor's doing.
    if data.count(b"\r\n") > 1:
        data = data.replace(b"\r\n", b"\n")
    for guess in islice(filter(None, _guesses(data)), _MOST_GUESSES):
        with suppress(BadFileError):
            file = journal.parse(path, guess)
            if file.entries and not (file.damage and file.damage.step <= file.entries[0].line):
                return file
    return None


def _guesses(data: bytes) -> Iterator[bytes | None]:
    yield header_checksum.corrected(data)
    # The byte may be in the checksum itself.
    yield data[header_checksum.WIDTH :]
    # A save from 1.0 has no checksum, but most of its header is known without one.
    yield _with_seal_remade(data)
    header = data[: data.find(OPENING) + 1]
    for piece in _known_pieces(header):
        for at in _near_misses(piece, header):
            yield data[:at] + piece + data[at + len(piece) :]


def _with_seal_remade(data: bytes) -> bytes | None:
    try:
        header = tables.loads(_HEADER_SEAL.sub(b"", data.partition(OPENING)[0]), LARGEST_TABLE)
        seal = tables.sealed("", [tables.measured(header)])
    except TableError:
        return None
    return _HEADER_SEAL.sub(f'header_seal = "{seal}"'.encode(), data, count=1)


def _known_pieces(header: bytes) -> Iterator[bytes]:
    """Text that a header is likely to hold: its two ends, and each table of built-in content."""
    yield from (b'format = 1\nheader_seal = "', OPENING)
    for rules in rulebooks.IDS:
        if f'\nrules = "{rules}"\n'.encode() in header:
            rulebook = rulebooks.load(rules)
            library, plain = packs.load(rulebook), records.codec(rulebook).write
            known = {"packs": [*map(plain, library.packs)], "content": plain(library.content)}
            for table in tables.dumps(known).strip().split("\n\n"):
                yield f"{table}\n\n".encode()


def _near_misses(piece: bytes, text: bytes) -> Iterator[int]:
    """Where the text has the piece but for one byte. One half of it must be whole there."""
    middle = len(piece) // 2
    for offset, half in () if piece in text else ((0, piece[:middle]), (middle, piece[middle:])):
        found = offset - 1
        while (found := text.find(half, found + 1)) >= 0:
            there = text[found - offset : found - offset + len(piece)]
            if sum(a != b for a, b in zip(there, piece, strict=False)) == 1:
                yield found - offset
