"""Where each key and value stands in a TOML file that is known to be valid.

`tomli` keeps no positions, so a file is scanned again, but only once there is something to show.
"""

import re
from collections import Counter
from typing import NamedTuple

import tomli

from engine.kernel.marks import Path

Span = tuple[int, int]

_STRING = r""""(?:[^"\\]|\\.)*"|'[^']*\'"""
_GAP = re.compile(r"(?:[\s,]|#[^\n]*)*")
_KEY = re.compile(rf"[ \t]*([\w-]+|{_STRING})[ \t]*(\.?)")
_LONG_STRING = r'"""(?:[^\\]|\\.)*?"{3,5}' + r"|'{3}.*?'{3,5}"
_BARE = r"[^\s,\]}#]+(?: \d[^\s,\]}#]*)?"
"""A number, a truth or a date, which may have a time after a space."""
_SCALAR = re.compile(f"{_LONG_STRING}|{_STRING}|{_BARE}", re.DOTALL)


class Position(NamedTuple):
    """Offsets in the text. A table with a header of its own has only a key."""

    key: Span
    value: Span | None = None


def positions(text: str) -> dict[Path, Position]:
    return _Scanner(text).scan()


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._found: dict[Path, Position] = {}
        self._lengths: Counter[Path] = Counter()
        """How many tables each array of tables has so far."""

    def scan(self) -> dict[Path, Position]:
        table: Path = ()
        while sign := self._next():
            if sign == "[":
                table = self._header()
            else:
                self._pair(table)
        return self._found

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str]:
        match = pattern.match(self._text, self._at)
        assert match, "the text has been parsed already"
        self._at = match.end()
        return match

    def _next(self) -> str:
        self._take(_GAP)
        return self._text[self._at : self._at + 1]

    def _key(self, path: Path) -> tuple[Path, Span]:
        while True:
            match = self._take(_KEY)
            quoted = match[1][0] in "\"'"
            path = (*path, next(iter(tomli.loads(f"{match[1]}=0"))) if quoted else match[1])
            self._found.setdefault(path, Position(match.span(1)))
            if not match[2]:
                return path, match.span(1)
            if path in self._lengths:
                path = (*path, self._lengths[path] - 1)

    def _header(self) -> Path:
        brackets = 2 if self._text.startswith("[[", self._at) else 1
        self._at += brackets
        path, span = self._key(())
        self._at += brackets
        if brackets == 2:
            self._lengths[path] += 1
            path = (*path, self._lengths[path] - 1)
        self._found[path] = Position(span)
        return path

    def _pair(self, table: Path) -> None:
        path, span = self._key(table)
        self._at += len("=")
        self._found[path] = Position(span, self._value(path))

    def _value(self, path: Path) -> Span:
        sign, start, place = self._next(), self._at, 0
        if sign not in "[{":
            return self._take(_SCALAR).span()
        self._at += 1
        while self._next() not in "]}":
            if sign == "{":
                self._pair(path)
            else:
                span = self._value((*path, place))
                self._found[(*path, place)] = Position(span, span)
                place += 1
        self._at += 1
        return start, self._at
