"""The shapes of a map that are too big or too loose to stamp, written `{ lay = "..." }`.

Every text in a feature is made of the map's symbols. As in a piece, a digit is bare ground raised
that high, and a space leaves the map as it was.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Any, ClassVar, NamedTuple

from attrs import frozen

from engine.board.cells import (
    DIRECTIONS,
    ORTHOGONALS,
    STRIDE,
    Area,
    Cell,
    Zone,
    bit,
    block,
    cell_at,
    corners_within,
    disc,
    first,
    grow,
    shift,
)
from engine.kernel.dice import Stream
from engine.kernel.marks import Between, Tagged

SIDE = 36
WHOLE = block(SIDE, SIDE)
_NOOK = 4
"""A pocket with fewer places than this for a large figure is not worth a way in."""

Mark = Annotated[str, Between(1, 1)]
Marks = Annotated[str, Between(0, 40)]
_Profile = Annotated[str, Between(1, 9)]
_Percent = Annotated[int, Between(0, 100)]
Stroke = tuple[Area, str]


class Canvas:
    """A map being drawn: the area of each symbol. Nothing but ground gets into `keep_clear`."""

    def __init__(self, stream: Stream, keep_clear: Area, barriers: Mapping[str, str]) -> None:
        self.stream = stream
        self.keep_clear = keep_clear & WHOLE
        self.barriers = barriers
        self.areas: dict[str, Area] = {".": WHOLE}

    def where(self, symbols: str) -> Area:
        return sum(area for symbol, area in self.areas.items() if symbol in symbols)

    @property
    def barred(self) -> Area:
        return self.where("".join(self.barriers))

    def paint(self, area: Area, symbol: str) -> None:
        area &= WHOLE & ~self.keep_clear
        if area and symbol != " ":
            for other, held in self.areas.items():
                if held & area:
                    self.areas[other] = held & ~area
            self.areas[symbol] = self.areas.get(symbol, 0) | area

    def cuts(self, area: Area) -> list[Stroke]:
        """What makes a way through the barriers in an area."""
        return [(area & self.where(symbol), way) for symbol, way in self.barriers.items()]

    def link(self) -> None:
        """Cut the shortest ways, two cells wide, that join up the ground between the barriers."""
        room = corners_within(WHOLE & ~self.barred, 2)
        pockets = [
            pocket
            for pocket in _parts(room)
            if pocket.bit_count() >= _NOOK or _widened(pocket) & self.keep_clear
        ]
        joined, apart = sum(pockets[:1]), sum(pockets[1:])
        while apart:
            way = self._shortest_way(joined, apart)
            for area, symbol in self.cuts(_widened(way)):
                self.paint(area, symbol)
            joined |= way | sum(pocket for pocket in pockets if pocket & way)
            apart &= ~joined

    def _shortest_way(self, start: Area, goal: Area) -> Area:
        reached = [start]
        while not reached[-1] & goal:
            reached.append(_spread(reached[-1]) & block(SIDE - 1, SIDE - 1))
        way = step = bit(self.somewhere(reached.pop() & goal))
        for nearer in reversed(reached):
            step = bit(first(_spread(step) & nearer))
            way |= step
        return way

    def somewhere(self, area: Area) -> Cell:
        """Any cell of an area, each as likely as another."""
        above = self.stream.below(area.bit_count())
        low, high = 0, area.bit_length()
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if (area >> middle).bit_count() > above else (low, middle)
        return cell_at(low)

    def noise(self, percent: int) -> Area:
        """Each cell with about this chance, to the nearest 32nd."""
        share, area = (percent * 32 + 50) // 100, 0
        if share == 32:
            return WHOLE
        # Each binary digit of the share, lowest first, halves the distance to all or to nothing.
        for digit in f"{share:05b}".rstrip("0")[::-1]:
            half = sum(self.stream.below(1 << SIDE) << (y * STRIDE) for y in range(SIDE))
            area = area | half if digit == "1" else area & half
        return area

    def spots(self, count: int) -> list[Cell]:
        """So many cells, spread out over the map."""
        across = next(n for n in range(1, SIDE + 1) if n * n >= count)
        side = SIDE // across
        return [
            Cell(plot % across * SIDE // across, plot // across * SIDE // across).offset(
                self.stream.between(side // 5, side - 1 - side // 5),
                self.stream.between(side // 5, side - 1 - side // 5),
            )
            for plot in self.stream.shuffled(range(across * across))[:count]
        ]


class Stamp(NamedTuple):
    """A drawing, turned one way, in the north-west corner."""

    strokes: tuple[Stroke, ...]
    cells: tuple[Cell, ...]
    shape: Area
    width: int
    height: int


@lru_cache(2048)
def turned(drawing: tuple[str, ...], turn: int) -> Stamp:
    """The three bits of `turn` flip a drawing north to south, east to west and diagonally."""
    rows = [row.ljust(max(map(len, drawing))) for row in drawing]
    if turn & 1:
        rows.reverse()
    if turn & 2:
        rows = [row[::-1] for row in rows]
    if turn & 4:
        rows = ["".join(column) for column in zip(*rows, strict=True)]
    marks = {
        Cell(x, y): symbol
        for y, row in enumerate(rows)
        for x, symbol in enumerate(row)
        if symbol != " "
    }
    areas: dict[str, Area] = {}
    for cell, symbol in marks.items():
        areas[symbol] = areas.get(symbol, 0) | bit(cell)
    return Stamp(
        strokes=tuple((area, symbol) for symbol, area in areas.items()),
        cells=tuple(marks),
        shape=sum(areas.values()),
        width=1 + max((cell.x for cell in marks), default=0),
        height=1 + max((cell.y for cell in marks), default=0),
    )


@frozen(kw_only=True)
class Feature(Tagged):
    """Something laid over the map so far. If `on` lists symbols, it covers only those."""

    tag_key = "lay"
    variants: ClassVar[dict[str, Any]] = {}

    on: Marks = ""
    """The symbols that it may cover; with none, any."""

    def lay(self, canvas: Canvas) -> None:
        allowed = canvas.where(self.on) if self.on else WHOLE
        for area, symbol in list(self.strokes(canvas)):
            canvas.paint(area & allowed, symbol)

    def strokes(self, canvas: Canvas) -> Iterator[Stroke]:
        """Areas and their symbols. The later is painted over the earlier."""
        raise NotImplementedError


@frozen(kw_only=True)
class Caves(Feature):
    """Noise of `percent` density, smoothed into masses. `layers` go from the rim to the heart."""

    layers: _Profile
    """A symbol for each layer."""
    percent: _Percent = 45
    """How much of the map starts as a mass."""
    smooth: Annotated[int, Between(0, 8)] = 3
    """How many times the outline is smoothed."""

    def strokes(self, canvas: Canvas) -> Iterator[Stroke]:
        mass, beyond = canvas.noise(self.percent) & ~canvas.keep_clear, grow(WHOLE) & ~WHOLE
        for _ in range(self.smooth):
            # Beyond the edge counts as more of the same, or the map would have an open rim.
            mass = _majority(mass | (_spread(mass) & beyond)) & WHOLE & ~canvas.keep_clear
        for symbol in self.layers:
            yield mass, symbol
            mass &= ~_spread(WHOLE & ~mass)


@frozen(kw_only=True)
class Mounds(Feature):
    """Hills, heaps or pools, spread out: a heart of up to `size` cells and rings round it.

    `layers` go from the rim to the heart.
    """

    layers: _Profile
    """A symbol for each ring."""
    count: Annotated[int, Between(1, 36)]
    """How many there are."""
    size: Annotated[int, Between(1, 80)] = 8
    """The most cells in a heart."""

    def strokes(self, canvas: Canvas) -> Iterator[Stroke]:
        hearts = 0
        for spot in canvas.spots(self.count):
            heart = bit(spot)
            for _ in range(canvas.stream.between(self.size // 2, self.size - 1)):
                # Filling the bays first keeps the outline round.
                rim = _spread(heart) & WHOLE & ~heart
                heart |= bit(canvas.somewhere(rim & _majority(heart) or rim))
            hearts |= heart
        rings = [hearts]
        for ring in range(1, len(self.layers)):
            rings.append((_spread if ring % 2 else grow)(rings[-1]) & WHOLE)
        yield from zip(reversed(rings), self.layers, strict=True)


@frozen(kw_only=True)
class Channels(Feature):
    """Rivers or rifts that wind from edge to edge, drawn bank to bank by `profile`.

    The middle symbol widens by up to `swell`. Each has `crossings`, three cells wide.
    """

    profile: _Profile
    """A symbol for each cell across."""
    count: Annotated[int, Between(1, 6)] = 1
    """How many there are."""
    swell: Annotated[int, Between(0, 4)] = 0
    """The most that one widens."""
    crossings: Annotated[int, Between(0, 9)] = 3
    """How many ways lead over each."""
    crossing: Mark = " "
    """The symbol of a way over."""

    def strokes(self, canvas: Canvas) -> Iterator[Stroke]:
        stream, middle = canvas.stream, len(self.profile) // 2
        upright, lane = stream.below(2), SIDE // self.count
        for number in range(self.count):
            home = number * lane + (lane - len(self.profile)) // 2
            offset, drift, extra = stream.between(-lane // 4, lane // 4), 0, 0
            crossed = self._crossed(stream)
            areas: dict[str, Area] = {}
            for along in range(SIDE):
                section = self.profile[:middle] + self.profile[middle] * extra
                section += self.profile[middle:]
                if along in crossed:
                    section = section.replace(self.profile[middle], self.crossing)
                else:
                    if not stream.below(2):
                        drift = stream.between(-1, 1)
                    if abs(offset + drift) > lane // 3:
                        drift = -1 if offset > 0 else 1
                    offset += drift
                    extra = max(0, min(extra + stream.between(-1, 1), self.swell))
                for across, symbol in enumerate(section, home + offset):
                    areas[symbol] = areas.get(symbol, 0) | _dot(along, across, upright)
            yield from ((area, symbol) for symbol, area in areas.items())

    def _crossed(self, stream: Stream) -> set[int]:
        reach = SIDE // max(self.crossings, 1)
        starts = [n * reach + stream.between(1, reach - 3) for n in range(self.crossings)]
        return {start + step for start in starts for step in range(3)}


@frozen(kw_only=True)
class Dunes(Feature):
    """Crescents up to `length` long that all face one wind, drawn back to front by `profile`."""

    profile: _Profile
    """A symbol for each cell across."""
    count: Annotated[int, Between(1, 36)]
    """How many there are."""
    length: Annotated[int, Between(4, 30)] = 12
    """The most cells from tip to tip."""

    def strokes(self, canvas: Canvas) -> Iterator[Stroke]:
        upright, wind = canvas.stream.below(2), canvas.stream.choice((-1, 1))
        for spot in canvas.spots(self.count):
            half = canvas.stream.between(self.length // 3, self.length // 2)
            skew = canvas.stream.between(-1, 1)
            areas: dict[str, Area] = {}
            for along in range(-half, half + 1):
                bend = (along * along + along * skew * half // 2) // (2 * half)
                horn = self.profile[: 1 + half - abs(along)]
                for depth, symbol in enumerate(horn, bend - len(horn)):
                    dot = _dot(spot.x + along, spot.y + wind * depth, upright)
                    areas[symbol] = areas.get(symbol, 0) | dot
            yield from ((area, symbol) for symbol, area in areas.items())


@frozen(kw_only=True)
class Building:
    """What stands on a lot. Each of its `doors` is two cells wide, and in another wall."""

    wall: Mark
    """The symbol of its walls."""
    floor: Mark = "."
    """The symbol inside."""
    corner: Mark = " "
    """The symbol of its corners."""
    door: Mark = "."
    """The symbol of a doorway."""
    doors: Annotated[int, Between(0, 4)] = 2
    """How many doorways it has."""
    weight: Annotated[int, Between(1, 100)] = 1
    """How often it comes up, against the others."""

    def strokes(self, lot: Zone, stream: Stream) -> Iterator[Stroke]:
        x, y, east, south = lot.x, lot.y, lot.x + lot.width - 1, lot.y + lot.height - 1
        yield lot.area, self.wall
        yield Zone(x + 1, y + 1, lot.width - 2, lot.height - 2).area, self.floor
        yield sum(bit(Cell(a, b)) for a in (x, east) for b in (y, south)), self.corner
        for dx, dy in stream.shuffled(ORTHOGONALS)[: self.doors]:
            if dx:
                door = Zone(east if dx > 0 else x, stream.between(y + 1, south - 2), 1, 2)
            else:
                door = Zone(stream.between(x + 1, east - 2), south if dy > 0 else y, 2, 1)
            yield door.area, self.door


@frozen(kw_only=True)
class Streets(Feature):
    """Lots of up to `lot` cells a side, each with a building, between streets `width` wide.

    The first streets make a pinwheel, so that few run from edge to edge.
    """

    buildings: Annotated[tuple[Building, ...], Between(1, 12)]
    """What may stand on a lot."""
    lot: Annotated[int, Between(6, 20)] = 10
    """The longest side of a lot."""
    width: Annotated[int, Between(1, 6)] = 3
    """The width of a street."""

    def strokes(self, canvas: Canvas) -> Iterator[Stroke]:
        stream, gap = canvas.stream, self.width
        west, north = (stream.between(8, 12) for _ in range(2))
        east, south = (SIDE - stream.between(8, 12) for _ in range(2))
        quarters = (
            (0, 0, east - gap, north),
            (east, 0, SIDE, south - gap),
            (west + gap, south, SIDE, SIDE),
            (0, north + gap, west, SIDE),
            (west + gap, north + gap, east - gap, south - gap),
        )
        weights = [building.weight for building in self.buildings]
        for left, top, right, bottom in quarters:
            for x, width in self._frontages(left, right, stream):
                for y, height in self._frontages(top, bottom, stream):
                    building = stream.weighted(self.buildings, weights)
                    yield from building.strokes(Zone(x, y, width, height), stream)

    def _frontages(self, start: int, end: int, stream: Stream) -> list[tuple[int, int]]:
        least, length = 5, end - start
        if length <= self.lot or length < 2 * least + self.width:
            return [(start, min(length, self.lot))] if length >= 4 else []
        cut = stream.between(start + least, end - least - self.width)
        return self._frontages(start, cut, stream) + self._frontages(cut + self.width, end, stream)


@frozen(kw_only=True)
class Walkways(Feature):
    """Ways two cells wide between `stops` places and whatever is kept clear, through barriers.

    They are paved with `paint`. With `winding` they wander; without, they turn square corners.
    """

    paint: Mark = " "
    """The symbol that they are paved with."""
    stops: Annotated[int, Between(2, 25)] = 9
    """How many places they join."""
    winding: bool = False
    """Whether they wander."""

    def strokes(self, canvas: Canvas) -> Iterator[Stroke]:
        stops = canvas.spots(self.stops) + [canvas.somewhere(p) for p in _parts(canvas.keep_clear)]
        line = 0
        for number, stop in enumerate(stops):
            # The first few join up with two others, which makes loops.
            nearest = sorted(stops[:number], key=lambda to: abs(to.x - stop.x) + abs(to.y - stop.y))
            for other in nearest[: 2 if number < self.stops and number % 2 else 1]:
                line |= self._line(stop, other, canvas.stream)
        way = _widened(line)
        yield from canvas.cuts(way)
        yield way, self.paint

    def _line(self, at: Cell, to: Cell, stream: Stream) -> Area:
        line, level = bit(at), stream.below(2)
        while at != to:
            dx, dy = to.x - at.x, to.y - at.y
            if self.winding:
                level = stream.below(abs(dx) + abs(dy)) < abs(dx)
            if dx and (level or not dy):
                at = at.offset(1 if dx > 0 else -1, 0)
            else:
                at = at.offset(0, 1 if dy > 0 else -1)
            line |= bit(at)
        return line


@frozen(kw_only=True)
class Landmark(Feature):
    """One big drawing, turned and flipped, within `stray` cells of the middle of the map."""

    rows: Annotated[tuple[Annotated[str, Between(0, SIDE)], ...], Between(1, SIDE)]
    """The drawing, north first."""
    stray: Annotated[int, Between(0, 12)] = 4
    """How far from the middle it may be."""

    def strokes(self, canvas: Canvas) -> Iterator[Stroke]:
        stamp = turned(self.rows, canvas.stream.below(8))
        middle = Cell((SIDE - stamp.width) // 2, (SIDE - stamp.height) // 2)
        corners = block(SIDE - stamp.width + 1, SIDE - stamp.height + 1)
        at = canvas.somewhere(disc(middle, self.stray) & corners)
        for area, symbol in stamp.strokes:
            yield shift(area, *at), symbol


@frozen(kw_only=True)
class Sprinkle(Feature):
    """Single cells, each with a chance of `percent`; if `beside` lists symbols, only by those."""

    paint: Mark
    """The symbol to lay."""
    percent: _Percent
    """The chance for each cell."""
    beside: Marks = ""
    """The symbols that it must be next to, if any."""

    def strokes(self, canvas: Canvas) -> Iterator[Stroke]:
        near = _spread(canvas.where(self.beside)) if self.beside else WHOLE
        yield canvas.noise(self.percent) & near, self.paint


def _dot(along: int, across: int, upright: int) -> Area:
    if not (0 <= along < SIDE and 0 <= across < SIDE):
        return 0
    return 1 << (along * STRIDE + across if upright else across * STRIDE + along)


def _spread(area: Area) -> Area:
    """The area and the cells that share a side with it."""
    return area | area << 1 | area >> 1 | area << STRIDE | area >> STRIDE


def _widened(corners: Area) -> Area:
    """The cells under a 2x2 figure at any of these corners."""
    corners |= corners << 1
    return corners | corners << STRIDE


def _majority(area: Area) -> Area:
    """The cells that are in the area five times or more out of nine, counting their neighbours."""
    at_least = [-1, area, 0, 0, 0, 0]
    for dx, dy in DIRECTIONS:
        neighbour = shift(area, dx, dy)
        for count in range(5, 0, -1):
            at_least[count] |= at_least[count - 1] & neighbour
    return at_least[5]


def _parts(area: Area) -> Iterator[Area]:
    """The pieces that an area falls into, if only cells that share a side hold together."""
    while area:
        part = area & -area
        while (wider := _spread(part) & area) != part:
            part = wider
        yield part
        area &= ~part
