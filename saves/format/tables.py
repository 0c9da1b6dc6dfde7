"""One table of a save, as text and as plain data, and the seals that are made from them."""

import json
import re
from collections.abc import Iterable
from hashlib import blake2b
from typing import Any

import tomli
import tomli_w

Table = dict[str, Any]

DEEPEST = 32

_TOO_DEEP = f"a value is too long or nested too deeply (the limit is {DEEPEST} levels)"
# tomli-w gives each item of a list its own line, which suits the rows of a map but not dice.
_LIST_BREAKS = (
    (re.compile(r"\[\n\s+(?=[-\d\[{])"), "["),
    (re.compile(r"(?<=[\d\]}]),\n\s+(?=[-\d\[{])"), ", "),
    (re.compile(r"(?<=[\d\]}]),\n\s*(?=\])"), ""),
)

canonical = json.JSONEncoder(sort_keys=True, default=str, check_circular=False).encode
"""The same text for the same values, however they were laid out in a file."""


class TableError(Exception):
    """Text that is no table. Its `line` is counted from 0."""

    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(cause)
        self.line = line


def sealed(previous: str, texts: Iterable[str]) -> str:
    """The seal that follows `previous`, for tables in their canonical form."""
    return blake2b("\n".join((previous, *texts)).encode(), digest_size=8).hexdigest()


def dumps(table: Table) -> str:
    text = tomli_w.dumps(table)
    for pattern, replacement in _LIST_BREAKS:
        text = pattern.sub(replacement, text)
    return text


def loads(data: bytes, limit: int) -> Table:
    """Parse TOML text. Raises `TableError`."""
    if len(data) > limit:
        raise TableError(f"this part is larger than the limit of {limit >> 20} MB")
    try:
        return tomli.loads(data.decode())
    except UnicodeDecodeError as error:
        raise TableError("this is not UTF-8 text", data.count(b"\n", 0, error.start)) from None
    except tomli.TOMLDecodeError as error:
        raise TableError(f"not valid TOML: {error.msg[:200]}", error.lineno - 1) from None
    except (RecursionError, ValueError):
        raise TableError(_TOO_DEEP) from None


def measured(table: Table) -> str:
    """The canonical form of a table from a file. Raises `TableError` if it is past the limits."""
    try:
        text = canonical(table)
    except (RecursionError, ValueError):
        raise TableError(_TOO_DEEP) from None
    if text.count("[") + text.count("{") > DEEPEST and _is_too_deep(table):
        raise TableError(_TOO_DEEP)
    return text


def _is_too_deep(table: Table) -> bool:
    level: list[Any] = [table]
    for _ in range(DEEPEST):
        inside = (each.values() if type(each) is dict else each for each in level)
        level = [item for items in inside for item in items if type(item) in (dict, list)]
    return bool(level)
