"""Showing a problem in a pack: where it is, what is wrong, and what would work."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path as FilePath
from typing import NamedTuple

from rich.cells import cell_len

from content.convert import dotted
from content.files import BadFileError
from content.positions import Position, Span, positions
from engine.kernel.marks import Path

MOST_SHOWN = 200

_SENTENCE = re.compile(r'((?:[^"]|"[^"]*")*?)\. (?=[A-Z])')
_PLACE = re.compile(r"(.*?)(?::([0-9]{1,9}))?: ")
_BEFORE, _WIDEST = 60, 100
_LONGEST_LINE = 600


class Source(NamedTuple):
    """A key as one file has it. Through `extends`, it may be under another entry's id."""

    file: FilePath
    path: Path


class PackError(BadFileError):
    """Everything that is wrong with some packs. A report may take several lines."""

    def __init__(self, reports: Iterable[str]) -> None:
        self.reports = sorted(dict.fromkeys(reports), key=_place)
        too_many = len(self.reports) > MOST_SHOWN
        more = ["There are more problems. Mend these first."] if too_many else []
        super().__init__("\n".join(self.reports[:MOST_SHOWN] + more))


class Reporter:
    def __init__(self, texts: Mapping[FilePath, str]) -> None:
        self._texts = texts
        self._positions = cache(lambda file: positions(texts[file]))

    def where(self, source: Source) -> str:
        """A file and a line, such as `guns.toml:4`."""
        return harmless(f"{source.file}:{self.line(source)}")

    def line(self, source: Source) -> int:
        return self._line(source.file, self._span(source)[0])

    def report(self, source: Source, message: str, path: Path | None = None) -> str:
        """A problem with its source line. `path` is the key to name, if it is not the one shown."""
        fault, named = _sentences(message)[0], f'"{source.path[-1]}"' if source.path else "\n"
        on_key = fault.startswith(named) or fault.endswith(named)
        key = dotted(source.path if path is None else path)
        return self.excerpt(source.file, self._span(source, on_key), f"{key}: {message}")

    def excerpt(self, file: FilePath, span: Span, message: str) -> str:
        text, (start, end) = self._texts[file], span
        number, opening = self._line(file, start), text.rfind("\n", 0, start) + 1
        line = text[opening : start + _WIDEST].partition("\n")[0]
        before, rest = line[: start - opening], line[start - opening :]
        before = harmless(before if len(before) <= _BEFORE else "..." + before[-_BEFORE:])
        carets = "^" * max(1, cell_len(harmless(rest[: end - start])))
        fault, *hint = _sentences(message)
        lines = [
            harmless(f"{file}:{number}: {fault}"),
            f"  {number} | {before}{harmless(rest)}".rstrip(),
            f"  {' ' * len(str(number))} | {' ' * cell_len(before)}{carets}",
        ]
        return "\n".join(lines + [f"  {harmless(each)}" for each in hint])

    def _line(self, file: FilePath, offset: int) -> int:
        return self._texts[file].count("\n", 0, offset) + 1

    def _span(self, source: Source, on_key: bool = False) -> Span:
        """Where a value is in the text, or else the key of the nearest table that the file has."""
        known: Mapping[Path, Position] = self._positions(source.file)
        for length in range(len(source.path), 0, -1):
            if found := known.get(source.path[:length]):
                exact = length == len(source.path) and not on_key
                return found.value if exact and found.value else found.key
        return 0, 0


def _sentences(message: str) -> list[str]:
    """What is wrong, and then whatever follows it: what would work."""
    message = message[:_LONGEST_LINE]
    first = _SENTENCE.match(message)
    return [first[1], message[first.end() :]] if first else [message]


def _place(report: str) -> tuple[str, int]:
    found = _PLACE.match(report)
    return (found[1], int(found[2] or 0)) if found else (report, 0)


def harmless(text: str) -> str:
    """One line in which nothing can command a terminal, or turn what follows back to front."""
    spaced = text.replace("\t", " ")
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in spaced)
