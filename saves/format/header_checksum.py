"""A comment at the top of a save, from which one changed byte of its header can be put right.

It has two sums of the bytes. A change moves the plain sum by its size, and the weighted sum by
its size times its distance from the end.
"""

import re
from itertools import accumulate

_FORM = b"# checksum %08x %08x %016x\n"
_LINE = re.compile(rb"# checksum ([0-9a-f]{8}) ([0-9a-f]{8}) ([0-9a-f]{16})\n")

WIDTH = len(_FORM % (0, 0, 0))


def _sums(data: bytes) -> tuple[int, int]:
    return sum(data), sum(accumulate(data))


def line_for(data: bytes) -> bytes:
    """The line to put just before these bytes."""
    return _FORM % (len(data), *_sums(data))


def corrected(file: bytes) -> bytes | None:
    """Repair a file in which one byte has changed, if its checksum line shows which."""
    if (found := _LINE.match(file)) is None:
        return None
    length, plain, weighted = (int(each, 16) for each in found.groups())
    plain_now, weighted_now = _sums(file[WIDTH : WIDTH + length])
    if (change := plain_now - plain) == 0 or len(file) < WIDTH + length:
        return None
    from_end, remainder = divmod(weighted_now - weighted, change)
    at = WIDTH + length - from_end
    if remainder or not 0 < from_end <= length or not 0 <= file[at] - change < 256:
        return None
    return file[:at] + bytes([file[at] - change]) + file[at + 1 :]
