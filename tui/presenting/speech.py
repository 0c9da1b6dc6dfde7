"""Turning lines that were laid out for the eye into words for the ear."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from engine.board.cells import Cell
from tui.presenting.bearings import bearing
from tui.toolkit import text
from tui.toolkit.text import DOT, Line, Part, Span, line

_COLUMN = re.compile(r"\S+(?: \S+)*")
_KEPT = "\N{LATIN LETTER ALVEOLAR CLICK}"
"""Stands in for kept text while the patterns run. Being a letter, it passes for a word."""
_SUITS = {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}
_REWORDINGS = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"\[x\] ", "Yes: "),
        (r"\[ \] ", "No: "),
        # A manual quotes a line of the log, dice and all.
        (r" ?\[(\d[^\]]*)\]", r", rolled \1,"),
        (r"(?<=[^\d%]) → ", " on "),
        (r" ?→ ?", " to "),
        (r" ?↑", ", better"),
        (r" ?↓", ", worse"),
        *((rf"(?<=[\dAKQJ]){suit}", f" of {name}") for suit, name in _SUITS.items()),
        (r"×(?=\d)", "times "),
        (r"(?<![\w/])(\d+)/(\d+)(?![\w/])", r"\1 of \2"),
        (r"(?<![\w/-])(\d\d?)-(\d\d?)(?![\w/-])", r"\1 to \2"),
        (r"(?<![\w/])-(?=\d)", "minus "),
        (r"(?<=\d) ?\+(?![\d ])|(?<=\d)\+(?= )", " or more"),
        (r"^\s*\+ ", ""),
        (r" ?\+ ?(?=\w)", " plus "),
        (r"[*+•·…†\[\]]", ""),
        (r"(?<= )-(?=  |$)", "none"),
    )
]
_TIDYINGS = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"\s{2,}", ", "),
        (r"\s+(?=[,.:](\s|$))", ""),
        (r"(?<=[,.:!?(]),|^[, ]+|[, ]+$", ""),
        (r",(?=[.:](\s|$))|(?<=\() ", ""),
    )
]


def spoken(part: Part, origin: Cell | None = None) -> str:
    """A line in words and punctuation. A cell is given by its bearing from `origin`.

    A span that has its own `spoken` is said to the letter. The patterns reword only the rest.
    """
    kept: list[str] = []

    def keep(words: str) -> str:
        kept.append(words.translate(text.CONTROL_CHARACTERS))
        return _KEPT if words else kept.pop()

    def said(span: Span) -> str:
        if span.spoken is None:
            words = ", " if span.text == DOT.text else span.text
            return re.sub(_KEPT, lambda _: keep(_KEPT), words)
        if isinstance(span.spoken, Cell):
            return f"{bearing(origin, span.spoken)}, " if origin else ""
        if span.spoken == span.text:
            return keep(span.spoken)
        # Commas and spaces at its ends are pauses, to be tidied with those of its neighbours.
        core = span.spoken.strip(", ")
        return span.spoken.replace(core, keep(core), 1)

    pieces = _reworded("".join(map(said, line(part)))).split(_KEPT)
    return "".join(piece + words for piece, words in zip(pieces, [*kept, ""], strict=True))


def _reworded(words: str) -> str:
    words = words.translate(text.CONTROL_CHARACTERS)
    for pattern, replacement in _REWORDINGS:
        words = pattern.sub(replacement, words)
    words = "".join(each for each in words if each.isascii() or not _is_symbol(each)).strip()
    for pattern, replacement in _TIDYINGS:
        words = pattern.sub(replacement, words)
    return words


def _is_symbol(character: str) -> bool:
    return unicodedata.category(character)[0] in "SC"


def read_out(lines: Iterable[Part], origin: Cell | None = None) -> Iterator[str]:
    """The lines that say anything. In a table, each cell is read with the heading of its column."""
    headings: list[re.Match[str]] = []
    for each in map(line, lines):
        cells = list(_COLUMN.finditer(text.plain(each)))
        if len(cells) > 1 and all(span.spoken == text.AS_HEADING for span in each):
            headings = cells
            continue
        headings, row = headings if cells else [], each
        if headings and len(cells) > 1:
            row = text.joined((_headed(each, cell, headings) for cell in cells), ", ")
        if words := spoken(row, origin):
            yield words


def _headed(row: Line, cell: re.Match[str], headings: list[re.Match[str]]) -> Line:
    above = (h[0] for h in headings if h.start() < cell.end() and cell.start() < h.end())
    start, end = (text.width_of(line(cell.string[:at])) for at in cell.span())
    return text.joined([next(above, ""), text.crop(row, start, end)], " ")


def sentence(words: str) -> str:
    """With a full stop, at which a screen reader draws breath."""
    ended = words.rstrip('"').endswith((".", "!", "?", ":"))
    ends_in_a_path = "/" in words.rpartition(" ")[2]
    return words if ended or ends_in_a_path else f"{words}."


def mentions(typed: str, name: str) -> bool:
    """Whether each word that was typed begins some word of the name."""
    known = re.findall(r"\w+", name.casefold())
    wanted = re.findall(r"\w+", typed.casefold())
    return bool(wanted) and all(any(k.startswith(word) for k in known) for word in wanted)
