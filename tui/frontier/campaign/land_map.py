"""A land as a landscape: its branching road, the way so far, and the boss at the end."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from engine.frontier.campaign.state import Campaign, Road, Waypoint
from tui.frontier.campaign import foes
from tui.frontier.campaign.stop_signs import SIGNS
from tui.frontier.campaign.trail_map import skyline
from tui.toolkit import text
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Part, Span, line

_WIDE = 110
_LANES = 3
_TRAILHEAD = 2
_SUNS = ("#ffd787", "#ffaf5f", "#ff875f", "#d75f87")
_SUN = ("▄████▄", "██████", "▀████▀")
_BLANK = Span(" ")
_PLANTS = 28
"""One empty cell in so many has something growing on it."""


class Spot(NamedTuple):
    """Where a stop is on a Road. Row -1 is the trailhead."""

    row: int
    place: int


def position(road: Road) -> Spot:
    """Where the Posse is."""
    return Spot(len(road.path) - 1, road.path[-1] if road.path else 0)


def onward(road: Road, spot: Spot) -> list[Spot]:
    places = road.rows[spot.row][spot.place].onward if spot.row >= 0 else range(len(road.rows[0]))
    return [Spot(spot.row + 1, place) for place in places]


def beyond(road: Road, spot: Spot) -> set[Spot]:
    """A stop, and all that can be reached from it."""
    return {spot}.union(*(beyond(road, each) for each in onward(road, spot)))


class LandMap:
    """The map of the land in hand. A `large` one has pictures over its stops."""

    def __init__(self, run: Campaign, width: int, ascii_only: bool, large: bool = False) -> None:
        assert run.road is not None
        self._run, self._road = run, run.road
        self._width, self._ascii_only, self._large = width, ascii_only, large
        self._rise = 3 if large else 2
        self._top = 2 if large else 0
        self._height = self._top + 2 * self._rise * (_LANES - 1) + 2
        self._lair = 20 if large else 14
        self._step = (width - _TRAILHEAD - self._lair // 2) // len(self._road.rows)
        self._cells: dict[tuple[int, int], Span] = {}

    def centre(self, spot: Spot) -> tuple[int, int]:
        rows = self._road.rows
        abreast = len(rows[spot.row]) if spot.row >= 0 else 1
        y = self._top + self._rise * (_LANES - abreast + 2 * spot.place)
        return _TRAILHEAD + self._step * (spot.row + 1), y

    def spot_at(self, x: int, y: int) -> Spot | None:
        for spot in self._spots():
            across, down = self.centre(spot)
            if abs(x - across) < self._step // 2 and -self._top <= y - down <= 1:
                return spot
        return None

    def draw(self, picked: Spot | None = None, outlaw: Spot | None = None) -> list[Line]:
        """The ground, without the sky. The roads to the `picked` stop and on from it are lit."""
        self._cells.clear()
        road, here = self._road, position(self._road)
        open_to = beyond(road, here)
        self._lay_roads(open_to, picked)
        labels = [
            label
            for spot in self._spots()
            for label in self._stop(spot, spot in open_to, spot == picked, spot == outlaw)
        ]
        labels.append((*self.centre(here), line(Span("(@)", "pioneer"))))
        self._plant(labels)
        rows = [self._row(y) for y in range(self._height)]
        for x, y, label in labels:
            rows = text.overlay(rows, [label], self._left(x, label), y)
        return rows

    def _row(self, y: int) -> Line:
        cells = (self._cells.get((x, y), _BLANK) for x in range(self._width))
        return tuple(Span(each.text * len(list(run)), each.role) for each, run in groupby(cells))

    def _left(self, middle: int, label: Line) -> int:
        width = text.width_of(label)
        return max(0, min(middle - width // 2, self._width - width))

    def _spots(self) -> list[Spot]:
        return [Spot(r, p) for r, row in enumerate(self._road.rows) for p in range(len(row))]

    def _lay_roads(self, open_to: set[Spot], picked: Spot | None) -> None:
        road = self._road
        ridden = {Spot(-1, 0), *(Spot(*each) for each in enumerate(road.path))}
        leading = {each for each in open_to if picked in beyond(road, each)}
        following = beyond(road, picked) if picked else open_to
        legs = [(a, b) for a in (Spot(-1, 0), *self._spots()) for b in onward(road, a)]
        # Later ones are drawn over earlier ones, where they share a stretch.
        for among, level, role in (
            ({*ridden, *self._spots()}, "·", "frame"),
            (open_to, "─", "dim"),
            (following, "─", "road"),
            (leading, "═", "key"),
            (ridden, "═", "road"),
        ):
            for start, end in legs:
                if start in among and end in among:
                    self._lay(start, end, level, role)

    def _lay(self, start: Spot, end: Spot, level: str, role: str) -> None:
        (left, y), (right, last) = self.centre(start), self.centre(end)
        slope = 1 if last > y else -1
        bend = (left + right - abs(last - y) + 1) // 2
        for x in range(left, right):
            if x < bend or y == last:
                self._cells[x, y] = Span(level, role)
                continue
            y += slope
            slant = "·" if level == "·" else "\\" if slope > 0 else "/"
            self._cells[x, y] = Span(level if y == last else slant, role)

    def _stop(
        self, spot: Spot, in_reach: bool, picked: bool, outlaw: bool
    ) -> Iterator[tuple[int, int, Line]]:
        """A stop's pieces, each with the column of its middle and its row."""
        road, stop = self._road, self._road.rows[spot.row][spot.place]
        sign, (x, y) = SIGNS[stop.kind], self.centre(spot)
        visited = road.path[spot.row : spot.row + 1] == (spot.place,)
        role = "road" if visited else sign.role if in_reach else "frame"
        is_next = spot in onward(road, position(road))
        opening, closing = "[]" if is_next else "()"
        symbol = line(Span(f"{opening}{sign.symbol}{closing}", f"strong {role}"))
        mark = Span("!" if outlaw else "", "strong bad")
        if picked:
            symbol = line(Span(f"►{sign.symbol}◄", "chosen"))
        yield x, y, line(symbol, mark)
        number = f"{road.ways.index(spot.place) + 1} " if is_next and road.ways[1:] else ""
        room = self._lair - 1 if stop.kind == "boss" else self._step - 3
        names = self._names(stop, room - len(number))
        shade = "chosen" if picked else role if is_next or stop.kind == "boss" else "dim"
        for below, name in enumerate(names, 1):
            label = line(Span(number, "key"), Span(name, shade if in_reach else role))
            yield x, y + below, label
        picture = [line(Span(row, role)) for row in sign.picture] if self._large else []
        if stop.kind == "boss" and stop.job:
            picture = foes.figure(self._run, stop.job, self._ascii_only) or [
                line(Span(row, role)) for row in sign.picture
            ]
        for above, row in enumerate(picture, -len(picture)):
            yield x, y + above, row

    def _names(self, stop: Waypoint, room: int) -> list[str]:
        if stop.kind == "boss" and stop.job:
            rows = text.wrap(line(foes.name(self._run, stop.job)), room, 0)
            return [text.plain(row).strip() for row in rows[:3]]
        return [text.shortened(SIGNS[stop.kind].name, room)]

    def _plant(self, labels: list[tuple[int, int, Line]]) -> None:
        """Scatter scrub wherever the ground is clear of roads and words."""
        taken = set(self._cells)
        for x, y, label in labels:
            left = self._left(x, label)
            taken.update((left + n, y) for n in range(-1, text.width_of(label) + 1))
        stream = self._run.stream(f"plants/{self._road.number}")
        for _ in range(self._width * self._height // _PLANTS):
            x, y = stream.below(self._width), stream.below(self._height)
            plant = stream.choice('Y,.,"')
            if taken.isdisjoint((x + n, y) for n in range(-2, 3)):
                self._cells[x, y] = Span(plant, "ridge")


def sky(run: Campaign, width: int, tall: bool = False) -> list[Line]:
    """Mesas, and behind them a sun that is lower and redder in each land."""
    number = run.road.number if run.road else 0
    dusk = number * (len(_SUNS) - 1) // max(1, len(run.trail.lands) - 1)
    ridge = [*(["", ""] if tall else []), *map(text.plain, skyline(run, width))]
    rows = [text.fit(line(Span(row, "ridge")), width) for row in ridge]
    x = width * 5 // 6
    for y, row in enumerate(_SUN, dusk if tall else dusk // 2):
        for across, glyph in enumerate(row, x):
            if y < len(rows) and not ridge[y][across : across + 1].strip():
                rows = text.overlay(rows, [line(Span(glyph, _SUNS[dusk]))], across, y)
    return rows


def in_spare_room(run: Campaign, size: Size, ascii_only: bool) -> list[Line]:
    """The road ahead, at the foot of so many rows. There are none if it does not fit."""
    for large in (True, False) if run.road and run.road.ways else ():
        rows = [text.rule("The road ahead", size.width)]
        rows += LandMap(run, size.width, ascii_only, large and size.width >= _WIDE).draw()
        if len(rows) < size.height:
            return [*text.padded([], size.width, size.height - len(rows)), *rows]
    return []


def legend() -> Line:
    signs: list[Part] = [
        line(Span(each.symbol, f"strong {each.role}"), Span(f" {each.name}", "dim"))
        for each in SIGNS.values()
    ]
    ours = line(Span("@", "pioneer"), Span(" You", "dim"))
    return text.joined([ours, *signs, line("[ ]", Span(" next", "dim"))], "   ")
