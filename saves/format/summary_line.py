"""A comment in a finished game's last seal, which spares a list of saves the reading of it.

It is believed only while its checksum fits every other byte of the file. So a save that is damaged,
edited or played on is read in full, as is one that has no such line.
"""

import json
import re
from contextlib import suppress
from zlib import crc32

from attrs import frozen

from content.convert import ConversionError, plain_codec
from saves.format.migration import FORMAT

_START = b"\n# summary "
_CHECKSUM = re.compile(re.escape(_START) + rb"([0-9a-f]{8}) (.+)")
_LOOKED_AT = 4096
"""The bytes at the end of a file, among which the line begins."""


@frozen(kw_only=True)
class Summary:
    name: str = ""
    rules: str = ""
    seed: int = 0
    finished: bool = False
    status: str = ""
    error: str = ""
    """What is wrong with the file, of which nothing else is then known."""


def inserted(summary: Summary, before: bytes, step: bytes) -> bytes:
    """The text of a last step with the line put in, given all that comes before it in the file."""
    at = step.rindex(b"\nseal = ")
    head = step[:at] + _START
    rest = b" " + json.dumps(plain_codec().write(summary)).encode() + step[at:]
    return head + _checksum(before + head, rest) + rest


def read(file: bytes) -> Summary | None:
    found = _CHECKSUM.search(file, max(0, len(file) - _LOOKED_AT))
    if found and found[1] == _checksum(file[: found.start(1)], file[found.end(1) :]):
        with suppress(ValueError, RecursionError, ConversionError):
            return plain_codec().read(json.loads(found[2]), Summary)
    return None


def _checksum(before: bytes, after: bytes) -> bytes:
    """It starts from the format, so that a save in another is not taken for sound."""
    return b"%08x" % crc32(after, crc32(before, FORMAT))
