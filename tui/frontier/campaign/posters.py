"""Cards pinned up side by side, with one of them picked."""

from collections.abc import Sequence
from typing import NamedTuple

from tui import keys, text
from tui.shell import Size
from tui.text import Line, Span, line

_NARROWEST = 24
_WIDEST = 48
_PADDING = 4


class Poster(NamedTuple):
    """The `foot` stays at the bottom, even if the `lines` have to be cut short."""

    title: str
    lines: Sequence[Line]
    foot: Sequence[Line] = ()


def picked(key: str, place: int, count: int) -> int | None:
    """The poster that a key picks, if it is such a key."""
    if key in (*keys.LEFT, *keys.UP):
        return (place - 1) % count
    if key in (*keys.RIGHT, *keys.DOWN):
        return (place + 1) % count
    return keys.FIGURES.index(key) if key in tuple(keys.FIGURES[:count]) else None


def _across(count: int, width: int) -> int:
    return min(count, width // _NARROWEST)


def inner_width(count: int, width: int) -> int:
    return min(width // _across(count, width), _WIDEST) - _PADDING


def height_of(posters: Sequence[Poster], width: int) -> int:
    inner = inner_width(len(posters), width)
    return 2 + max(len(text.wrap_all([*each.lines, *each.foot], inner, 0)) for each in posters)


def pinned(posters: Sequence[Poster], chosen: int, size: Size) -> list[Line]:
    """As many as fit, with an arrow in the margin where there are more."""
    count, inner = len(posters), inner_width(len(posters), size.width)
    shown = text.window(count, _across(count, size.width), chosen)
    cards = [_card(posters[n], n, n == chosen, Size(inner, size.height - 2)) for n in shown]
    rows = [text.centred(line(*parts), size.width) for parts in zip(*cards, strict=True)]
    for x, more, arrow in ((0, shown.start, "◄"), (size.width - 1, count - shown.stop, "►")):
        if more:
            rows = text.overlay(rows, [line(Span(arrow, "key"))], x, size.height // 2)
    return rows


def _card(poster: Poster, place: int, chosen: bool, room: Size) -> list[Line]:
    foot = text.wrap_all(poster.foot, room.width, 0)[: room.height // 2]
    rows, height = text.wrap_all(poster.lines, room.width, 0), room.height - len(foot)
    if len(rows) > height:
        rows[height - 1 :] = [line(Span("x", "key"), Span(" shows the rest", "dim"))]
    rows = text.padded([*text.padded(rows, room.width, height), *foot], *room)
    role, border = ("key", "╔╗╚╝═║") if chosen else ("frame", "┌┐└┘─│")
    top_left, top_right, low_left, low_right, beam, post = (Span(each, role) for each in border)
    name = Span(f" {'► ' * chosen}{place + 1} {poster.title} ", "chosen" if chosen else "title")
    return [
        line(top_left, text.fit(line(beam, name), room.width + 2, beam.text, role), top_right),
        *(line(post, " ", row, " ", post) for row in rows),
        line(low_left, Span(beam.text * (room.width + 2), role), low_right),
    ]
