"""Turning lines that were laid out for the eye into words for the ear."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from engine.board.cells import Cell
from tui.presenting.bearings import bearing
from tui.toolkit import text
from tui.toolkit.text import DOT, Line, Part, Span, line

_CELL = re.compile(r"(\d+),(\d+) ")
_COLUMN = re.compile(r"\S+(?: \S+)*")
_METER = re.compile("[█░]+ ?")
_GLYPH_WIDTH = 2
_SUITS = {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}
_REWORDINGS = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"\[x\] ", "Yes: "),
        (r"\[ \] ", "No: "),
        (r"(?<=\d)\*", " by choice"),
        (r" ?\[(\d[^\]]*)\]", r", rolled \1,"),
        (r"(?<=[^\d%]) → ", " on "),
        (r" ?→ ?", " to "),
        (r" ?↑", ", better"),
        (r" ?↓", ", worse"),
        *((rf"(?<=[\dAKQJ]){suit}", f" of {name}") for suit, name in _SUITS.items()),
        (r"×(?=\d)", "times "),
        (r">(?=\d)", "over "),
        (r"<(?=\d)", "under "),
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
    """Only words and punctuation. A cell is given by its bearing from `origin`."""
    words = "".join(_said(span, origin) for span in line(part))
    words = _METER.sub("", words.translate(text.CONTROL_CHARACTERS))
    for pattern, replacement in _REWORDINGS:
        words = pattern.sub(replacement, words)
    words = "".join(each for each in words if each.isascii() or not _is_symbol(each)).strip()
    for pattern, replacement in _TIDYINGS:
        words = pattern.sub(replacement, words)
    return words


def _is_symbol(character: str) -> bool:
    return unicodedata.category(character)[0] in "SC"


def _said(span: Span, origin: Cell | None) -> str:
    words, roles = span.text, span.role.split()
    if words == DOT.text:
        return ", "
    if "health" in roles:
        return f"  {words.lstrip('♥') or len(words)} Health"
    is_glyph = "#" in span.role and "hostile" not in roles and len(words) <= _GLYPH_WIDTH
    if is_glyph:
        return ""
    if "dim" in roles and (cell := _CELL.fullmatch(words)):
        return f"{bearing(origin, Cell(int(cell[1]), int(cell[2])))}, " if origin else ""
    return words.replace("→", "to") if "dim" in roles else words


def read_out(lines: Iterable[Part], origin: Cell | None = None) -> Iterator[str]:
    """Those that say anything. In a table, each cell is read with the heading of its column."""
    headings: list[re.Match[str]] = []
    for each in map(line, lines):
        cells = list(_COLUMN.finditer(text.plain(each)))
        if len(cells) > 1 and all("dim" in span.role for span in each):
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
