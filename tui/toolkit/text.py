"""Lines of text in which each run has a role, such as "dim", for the theme to style.

Nothing here is markup, so a name can hold any character and stays just a name.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, split_text

from engine.board.cells import Cell

_REORDERING = (*range(0x2028, 0x202F), *range(0x2066, 0x206A))
CONTROL_CHARACTERS = dict.fromkeys(
    [*range(0x20), *range(0x7F, 0xA0), *_REORDERING, *range(0xD800, 0xE000)], "?"
)
_may_not_be_narrow = re.compile("[^ -~¡-¬®-˿‐-‧←-⋿─-◼♠-♯]").search


class Span(NamedTuple):
    """`role` is role names, "#rrggbb" for a colour or "on#rrggbb" behind; the later ones win."""

    text: str
    role: str = ""
    spoken: str | Cell | None = None
    """What the plain mode says in place of `text`, to the letter. A cell is said as a bearing."""


Line = tuple[Span, ...]
Part = str | Span | Line

# These are in the screen's hottest loops, where calling `Span` costs three times as much.
_span = partial(tuple.__new__, Span)
_text_of = itemgetter(0)


def line(*parts: Part) -> Line:
    spans: list[Span] = []
    for part in parts:
        if isinstance(part, str):
            if part:
                spans.append(_span((part, "", None)))
        elif isinstance(part, Span):
            if part.text:
                spans.append(part)
        else:
            spans += filter(_text_of, part)
    return tuple(spans)


def name(words: str, role: str = "") -> Span:
    """A name, or other text that the plain mode must say just as it is written."""
    return Span(words, role, words)


DOT = Span(" · ", "dim")
AS_HEADING = " "
"""The `spoken` of the top row of a table, which is not said by itself."""


def joined(parts: Iterable[Part], between: Part = DOT) -> Line:
    """The parts that are not empty, with something between them."""
    gap, spans = line(between), list[Span]()
    for each in filter(None, map(line, parts)):
        spans += gap + each if spans else each
    return tuple(spans)


def plain(text: Line) -> str:
    return "".join(map(_text_of, text))


def is_narrow(words: str) -> bool:
    """Whether every character is known, at a glance, to take one column."""
    return not _may_not_be_narrow(words)


def columns(words: str) -> int:
    """How wide some text is. Rich is slow to say, and its cache is too small for a server."""
    return cell_len(words) if _may_not_be_narrow(words) else len(words)


def width_of(text: Line) -> int:
    return columns("".join(map(_text_of, text)))


def under(role: str, text: Line) -> Line:
    """The line on top of a role, such as a background."""
    return tuple([_span((words, f"{role} {own}", spoken)) for words, own, spoken in text])


def over(role: str, text: Line) -> Line:
    return tuple([_span((words, f"{own} {role}", spoken)) for words, own, spoken in text])


def fit(text: Line, width: int, fill: str = " ", fill_role: str = "") -> Line:
    """Exactly `width` columns: padded, or cut with an ellipsis."""
    spare = width - width_of(text)
    if spare >= 0:
        return (*text, _span((fill * spare, fill_role, None))) if spare else text
    return (*crop(text, 0, width - 1), Span("…", "dim")) if width > 0 else ()


def shortened(words: str, width: int) -> str:
    return plain(fit(line(words), width)).rstrip()


def crop(text: Line, start: int, end: int) -> Line:
    """The columns from `start` up to `end`. Half of a wide character becomes a space."""
    spans, at = [], 0
    for words, role, spoken in text:
        length = columns(words)
        if at < end and at + length > start:
            shown = _split(words, end - at)[0] if at + length > end else words
            shown = _split(shown, start - at)[1] if at < start else shown
            # A span that is cut in two is heard once, whole, with its first piece.
            heard = spoken if at >= start else spoken and ""
            spans.append(Span(shown, role, heard))
        at += length
    return tuple(spans)


def _split(words: str, column: int) -> tuple[str, str]:
    # Rich 15 can crash or hang on text that begins with a joiner, so it is given one to join.
    return split_text(f"\u200b{words}" if words.startswith("\u200d") else words, column)


def centred(text: Line, width: int) -> Line:
    return fit(line(" " * ((width - width_of(text)) // 2), text), width)


def spread(left: Line, right: Line, width: int) -> Line:
    """One line at each end. The left gives way."""
    return fit(line(fit(left, max(0, width - width_of(right))), right), width)


def wrap(text: Line, width: int, indent: int = 2) -> list[Line]:
    """Break at dots or wide gaps if that will do, and else at spaces. Later rows are indented."""
    # Rich's `Text.wrap` has no hanging indent and cannot prefer dots. Nor is it much quicker:
    # 7 ms against 8 for the longest manual.
    if width_of(text) <= width:
        return [text]
    rows: list[list[Span]] = [[]]
    used = 0
    for piece in _pieces(text, width - indent):
        length = width_of(piece)
        if used + length > width and used > indent:
            if rows[-1][-1] == DOT:
                rows[-1].pop()
            rows.append([Span(" " * indent)])
            used = indent
            if piece[0] == DOT or plain(piece).isspace():
                continue
        rows[-1] += piece
        used += length
    return [tuple(row) for row in rows if plain(tuple(row)).strip()]


def _pieces(text: Line, width: int) -> Iterator[Line]:
    for _, spans in groupby(text, DOT.__eq__):
        phrase = tuple(spans)
        for item in [phrase] if width_of(phrase) <= width else _items(phrase):
            for word in [item] if width_of(item) <= width else _words(item):
                yield from [word] if width_of(word) <= width else _chopped(word, width)


def _items(phrase: Line) -> Iterator[Line]:
    """The parts that were joined by two spaces, and those gaps."""
    return (tuple(run) for _, run in groupby(phrase, lambda span: span.text == "  "))


def _chopped(word: Line, width: int) -> Iterator[Line]:
    """A word that is wider than the page, as a name can be, in pieces that fit."""
    for words, role, _ in word:
        yield from ((Span(piece, role),) for piece in chop_cells(words, max(width, 2)))


def _words(text: Line) -> Iterator[Line]:
    """Words and the gaps between them. A word may change role in the middle."""
    pieces = (
        span if piece == span.text else Span(piece, span.role)
        for span in text
        for piece in re.findall(r"\S+|\s+", span.text)
    )
    return (tuple(run) for _, run in groupby(pieces, lambda piece: piece.text.isspace()))


def hanging(text: Line, width: int) -> list[Line]:
    """Wrap a paragraph flush, and an item of a list or an indented line a little further in."""
    words = plain(text)
    lead = len(words) - len(words.lstrip(" •"))
    return wrap(text, width, lead + 2 * words.startswith(" "))


def wrap_all(lines: Iterable[Line], width: int, indent: int = 2) -> list[Line]:
    return [row for each in lines for row in wrap(each, width, indent)]


def padded(lines: Sequence[Line], width: int, height: int) -> list[Line]:
    return [fit(lines[row] if row < len(lines) else (), width) for row in range(height)]


@lru_cache(1024)
def rule(title: str, width: int, ends: str = "──") -> Line:
    """A horizontal border with a title on it."""
    label = line(Span(ends[0] + "─", "frame"), Span(f" {title} " if title else "", "title"))
    return (*fit(label, width - 1, "─", "frame"), Span(ends[1], "frame"))


def walled(lines: Sequence[Line], width: int, height: int) -> list[Line]:
    wall = Span("│", "frame")
    return [(wall, *row, wall) for row in padded(lines, width - 2, height)]


def boxed(title: str, lines: Sequence[Line], width: int, height: int) -> list[Line]:
    return [rule(title, width, "┌┐"), *walled(lines, width, height - 2), rule("", width, "└┘")]


def overlay(screen: Sequence[Line], box: Sequence[Line], x: int, y: int) -> list[Line]:
    rows = list(screen)
    for row, part in enumerate(box, start=y):
        if 0 <= row < len(rows):
            end = x + width_of(part)
            rows[row] = (*crop(rows[row], 0, x), *part, *crop(rows[row], end, width_of(rows[row])))
    return rows


def window(count: int, height: int, focus: int) -> range:
    """The rows to show of a list, with one kept in view."""
    start = max(0, min(focus - height // 2, count - height))
    return range(start, min(count, start + height))


def key_table(rows: Iterable[tuple[str, str]]) -> list[Line]:
    """Keys and their meanings, as a help page lists them."""
    return [line(Span(f"  {key:11}", "key"), meaning) for key, meaning in rows]


def key_hints(hints: Iterable[tuple[str, str]], width: int, kept: int = 1) -> Line:
    """As many as fit, always keeping the last `kept` of them."""
    return _key_hints(tuple(hints), width, kept)


# Footers are much alike, so a server's players have few between them.
@lru_cache(1024)
def _key_hints(hints: tuple[tuple[str, str], ...], width: int, kept: int) -> Line:
    parts = [line(Span(key, "key"), f" {meaning}") for key, meaning in hints]
    while len(parts) > kept and width_of(joined(parts, "  ")) >= width:
        del parts[-kept - 1]
    return under("bar", fit(line(" ", joined(parts, "  ")), width))


def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that it is not."""
    rounded = (200 * chance.numerator + chance.denominator) // (2 * chance.denominator)
    if 0 < chance < 1 and rounded in (0, 100):
        return ">99%" if rounded else "<1%"
    return f"{rounded}%"


def chance(odds: Fraction, role: str = "") -> Span:
    """A chance as a line shows it. Unlike a bare `percent`, it can be spoken."""
    shown = percent(odds)
    return Span(shown, role, {">99%": "over 99%", "<1%": "under 1%"}.get(shown, shown))


def meter(chance: Fraction | float, width: int, role: str, figure: Part = "") -> Line:
    """A bar, and then the figure that it stands for. Only the figure is spoken."""
    full = round(chance * width)
    bar = line(Span("█" * full, role, ""), Span("░" * (width - full), "frame", ""))
    return joined([bar, figure], Span(" ", spoken=""))


def dice(faces: Line) -> Line:
    """The faces that were rolled, in brackets."""
    opening, closing = (", rolled ", ",") if faces else ("", "")
    return line(Span("[", "dim", opening), faces, Span("]", "dim", closing))


def number_range(low: int, high: int) -> Span:
    return Span(f"{low}-{high}", spoken=f"{low} to {high}")


def coordinates(cell: Cell) -> Span:
    """A cell's numbers, to lead a line. A listener hears which way it lies."""
    return Span(f"{cell.x},{cell.y} ", "dim", cell)


def health(left: int, shown: str) -> Span:
    """Hearts, or whatever else shows how much Health is left."""
    return Span(shown, "health", f", {left} Health")


@cache
def hearts(left: int, lost: int, most: int = 6) -> Line:
    """A heart for each point of Health, or one and a number if there would be too many."""
    if left + lost > most:
        return line(health(left, f"♥{left}"))
    return line(health(left, "♥" * left), Span("·" * lost, "dim"))


def column_headings(row: Line) -> Line:
    """The top row of a table. The plain mode says each heading with the cells below it."""
    return tuple([Span(span.text, f"dim {span.role}", AS_HEADING) for span in row])


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
