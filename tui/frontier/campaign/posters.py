"""Cards pinned up side by side, with one of them picked."""

from abc import abstractmethod
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.frontier.campaign.state import Campaign
from tui.campaign.controller import CampaignController
from tui.frontier.campaign.scene import Scene
from tui.toolkit import keys, text
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

_NARROWEST = 24
_WIDEST = 48
_PADDING = 4


class Poster(NamedTuple):
    """One choice on a wall. Its `foot` stays in view, even if its `lines` are cut short."""

    title: str
    lines: Sequence[Line]
    foot: Sequence[Line] = ()


class Wall(Scene):
    """A choice among posters. A subclass gives their `count`, and takes Enter."""

    def __init__(self, controller: CampaignController[Campaign], place: int = 0) -> None:
        super().__init__(controller)
        self.place = place
        self._columns: dict[int, range] = {}
        self._rows = range(0)

    @property
    @abstractmethod
    def count(self) -> int: ...

    def handle(self, key: str) -> bool:
        if key in (*keys.LEFT, *keys.UP):
            self.place = (self.place - 1) % self.count
        elif key in (*keys.RIGHT, *keys.DOWN):
            self.place = (self.place + 1) % self.count
        elif key in tuple(keys.FIGURES[: self.count]):
            self.place = keys.FIGURES.index(key)
        else:
            return False
        return True

    def point(self, x: int, y: int) -> None:
        place = next((n for n, columns in self._columns.items() if x in columns), None)
        if place is None or y not in self._rows:
            return
        if place == self.place:
            self.handle("enter")
        else:
            self.place = place

    def mark_out(self, columns: dict[int, range], rows: range) -> None:
        """Note where each choice is drawn, for the mouse."""
        self._columns, self._rows = columns, rows

    def pinned(self, posters: Sequence[Poster], size: Size, top: int) -> list[Line]:
        """Draw as many posters as fit, with an arrow in the margin if there are more."""
        count, inner = len(posters), inner_width(len(posters), size.width)
        shown = text.window(count, _across(count, size.width), self.place)
        outer = inner + _PADDING
        edges = pairwise(range((size.width - outer * len(shown)) // 2, size.width + 1, outer))
        columns = {n: range(*pair) for n, pair in zip(shown, edges, strict=False)}
        self.mark_out(columns, range(top, top + size.height))
        cards = [_card(posters[n], n, n == self.place, Size(inner, size.height - 2)) for n in shown]
        rows = [text.centred(line(*parts), size.width) for parts in zip(*cards, strict=True)]
        for x, more, arrow in ((0, shown.start, "◄"), (size.width - 1, count - shown.stop, "►")):
            if more:
                rows = text.overlay(rows, [line(Span(arrow, "key"))], x, size.height // 2)
        return rows


def _across(count: int, width: int) -> int:
    return min(count, width // _NARROWEST)


def inner_width(count: int, width: int) -> int:
    return min(width // _across(count, width), _WIDEST) - _PADDING


def height_of(posters: Sequence[Poster], width: int) -> int:
    inner = inner_width(len(posters), width)
    return 2 + max(len(text.wrap_all([*each.lines, *each.foot], inner, 0)) for each in posters)


def _card(poster: Poster, place: int, chosen: bool, room: Size) -> list[Line]:
    rows = text.wrap_all(poster.lines, room.width, 0)
    most = max(room.height // 2, room.height - len(rows))
    foot = text.wrap_all(poster.foot, room.width, 0)[:most]
    height = room.height - len(foot)
    if len(rows) > height:
        rows[height - 1 :] = [line(Span("x", "key"), Span(" shows the rest", "dim"))]
    rows = text.padded([*text.padded(rows, room.width, height), *foot], *room)
    pointer = "► " if chosen else ""
    name = Span(f" {pointer}{place + 1} {poster.title} ", "chosen" if chosen else "title")
    return framed([line(" ", row, " ") for row in rows], room.width + 2, chosen, name)


def framed(rows: Sequence[Line], width: int, chosen: bool, title: text.Part = "") -> list[Line]:
    """Rows of one width in a border, which is double if they are chosen."""
    role, border = ("key", "╔╗╚╝═║") if chosen else ("frame", "┌┐└┘─│")
    top_left, top_right, low_left, low_right, beam, post = (Span(each, role) for each in border)
    return [
        line(top_left, text.fit(line(beam, title), width, beam.text, role), top_right),
        *(line(post, row, post) for row in rows),
        line(low_left, Span(beam.text * width, role), low_right),
    ]
