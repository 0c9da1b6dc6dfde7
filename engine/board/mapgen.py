"""Maps from a seed: a whole drawing, or the lie of the land and pieces in its nine sections."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Literal

from attrs import evolve, field, frozen

from engine.board.board import Layout
from engine.board.cells import STRIDE, Area, block, cells, grow, shift
from engine.board.features import SIDE as SIDE
from engine.board.features import WHOLE, Canvas, Feature, Mark, Marks, turned
from engine.board.terrain import Passage, Terrain
from engine.kernel.dice import Stream
from engine.kernel.marks import Between, Id, Matches, Path, Problem, Ref
from engine.kernel.walking import walk

_SECTION = SIDE // 3
_TRIES = 3
_RAISED = "123456789"

Symbol = Annotated[str, Matches(r"[^\s0-9]", "one character that is not a digit or a space")]
_Row = Annotated[str, Between(0, _SECTION - 1)]


@frozen(kw_only=True)
class Piece:
    """A drawing that is turned, flipped and stamped on the map.

    A digit is bare ground raised that high, and a space leaves the map as it was.
    """

    size: Literal["large", "medium", "scatter"]
    """A section gets a large one or a few medium, and scatter fills the gaps."""
    rows: Annotated[tuple[_Row, ...], Between(1, _SECTION - 1)]
    """The drawing, north first."""
    weight: Annotated[int, Between(1, 100)] = 1
    """How often it comes up, against others of its size."""


@frozen(kw_only=True)
class Drawing:
    """A whole map, drawn by hand. An Adventure clears the ground that it needs."""

    rows: tuple[str, ...]
    """36 rows of 36 symbols, north first. A digit is bare ground raised that high."""
    weight: Annotated[int, Between(1, 100)] = 1
    """How often it comes up, against the other drawings."""


@frozen(kw_only=True)
class MapStyle:
    """The shapes of a setting's maps. The legend's "." is the ground.

    The features are laid in order, and then the pieces.
    """

    legend: Mapping[Symbol, Annotated[str, Ref("terrain")]]
    """The terrain of each symbol."""
    drawings: Mapping[Id, Drawing] = field(factory=dict)
    """Whole maps, of which one is picked for each Stage."""
    generated: Annotated[int, Between(0, 100)] = 0
    """The weight of a generated map among the drawings. With no drawings, all are generated."""
    pieces: Mapping[Id, Piece] = field(factory=dict)
    """Drawings that are stamped last."""
    features: Annotated[tuple[Feature, ...], Between(0, 16)] = ()
    """Large shapes, laid first and in order."""
    heights: Mapping[Symbol, Annotated[int, Between(1, 9)]] = field(factory=dict)
    """The symbols that stand on raised ground, and how high it is."""
    barriers: Mapping[Mark, Mark] = field(factory=dict)
    """The symbols that bar the way, each with what is laid where a way is cut through it.

    Ground that they shut in is joined up before the pieces, which keep two cells clear of them.
    """
    spared: Marks = ""
    """The symbols that no piece covers, such as a road."""
    scatter: Annotated[int, Between(0, 100)] = 20
    """How many scatter pieces to try to fit between the others."""

    def problems(self, terrains: Mapping[str, Terrain]) -> Iterator[Problem]:
        """What is wrong with the style. The paths start at the style itself."""
        legend = self.legend
        if "." not in legend or terrains[legend["."]].passage is not Passage.OPEN:
            yield Problem(("legend",), 'this needs a "." for open ground')
        for path, symbols in self.drawn().items():
            for symbol in sorted(set(symbols) - set(legend) - set(" 0123456789")):
                yield Problem(path, f'"{symbol}" is not in the legend')
        for title, drawing in self.drawings.items():
            yield from misdrawn_rows(("drawings", title, "rows"), drawing.rows, legend)

    def drawn(self) -> dict[Path, str]:
        """The symbols that the style uses, by where it uses them."""
        found: dict[Path, str] = {
            ("pieces", name, "rows"): "".join(piece.rows) for name, piece in self.pieces.items()
        }
        for path, value, _ in walk(self.features, path=("features",)):
            if isinstance(value, str):
                found[path] = value
        found[("spared",)] = self.spared
        for symbol in self.heights:
            found["heights", symbol] = symbol
        for symbol, way in self.barriers.items():
            found["barriers", symbol] = symbol + way
        return found


def misdrawn_rows(
    path: Path, rows: tuple[str, ...], legend: Iterable[str], width: int = SIDE, height: int = SIDE
) -> Iterator[Problem]:
    """The faults in a drawing. Each names its row by `y`, which counts from 0 as in a zone."""
    if (drawn := len(rows)) != height:
        fault = f"y = {drawn} is missing" if drawn < height else f"y = {height} is one too many"
        yield Problem(path, f"a map has {height} rows, and this has {drawn}: the row at {fault}")
    known, named = {*legend, *".0123456789"}, set()
    for y, row in enumerate(rows):
        if len(row) != width:
            message = f"the row at y = {y} has {len(row)} symbols, and each row needs {width}"
            yield Problem((*path, y), message)
        for x, symbol in enumerate(row):
            if symbol not in known and symbol not in named:
                named.add(symbol)
                what = "a space" if symbol.isspace() else f'"{symbol}"'
                fault = 'should be "."' if symbol.isspace() else "is not in the legend"
                yield Problem((*path, y), f"{what} at x = {x} in the row at y = {y} {fault}")


def generate(style: MapStyle, stream: Stream, keep_clear: Area = 0) -> Layout:
    """A map in a style, with nothing but ground in `keep_clear`."""
    canvas = Canvas(stream, keep_clear, style.barriers)
    if drawing := _picked(style, stream):
        for area, symbol in turned(drawing.rows, 0).strokes:
            canvas.paint(area, symbol)
        return _layout(style, canvas)
    for feature in style.features:
        feature.lay(canvas)
    canvas.link()
    fitter = _Fitter(style, canvas)
    for y in range(0, SIDE, _SECTION):
        for x in range(0, SIDE, _SECTION):
            section = shift(block(_SECTION, _SECTION), x, y)
            if not (stream.below(3) and fitter.place("large", section)):
                for _ in range(stream.between(2, 3)):
                    fitter.place("medium", section)
    misses = 0
    for _ in range(style.scatter):
        misses += not fitter.place("scatter", WHOLE)
        if misses == _TRIES:
            break
    return _layout(style, canvas)


def generate_part(
    style: MapStyle, stream: Stream, width: int, height: int, keep_clear: Area = 0
) -> Layout:
    """The middle of a map in a style, as a board of its own. `keep_clear` is on that board."""
    x, y = (SIDE - width) // 2, (SIDE - height) // 2
    whole = generate(style, stream, shift(keep_clear, x, y))

    def middle(rows: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(row[x : x + width] for row in rows[y : y + height])

    return Layout(whole.legend, middle(whole.rows), middle(whole.elevations))


def settled(style: MapStyle, stream: Stream) -> MapStyle:
    """The style with its choice made: it has just one drawing, or none."""
    if not style.drawings:
        return style
    drawing = _picked(style, stream)
    return evolve(style, drawings={"picked": drawing} if drawing else {}, generated=0)


def _picked(style: MapStyle, stream: Stream) -> Drawing | None:
    if not (drawings := list(style.drawings.values())):
        return None
    weights = [drawing.weight for drawing in drawings]
    return stream.weighted([*drawings, None], [*weights, style.generated])


class _Fitter:
    """Stamps pieces on level ground, two cells clear of the barriers and of each other."""

    def __init__(self, style: MapStyle, canvas: Canvas) -> None:
        self._canvas = canvas
        self._standing = canvas.barred
        self._free = WHOLE & ~canvas.keep_clear & ~grow(grow(canvas.barred))
        self._free &= ~canvas.where(_RAISED + style.spared + "".join(style.heights))
        self._pieces: dict[str, list[Piece]] = {}
        for piece in style.pieces.values():
            self._pieces.setdefault(piece.size, []).append(piece)

    def place(self, size: str, within: Area) -> bool:
        """Stamp a piece anywhere that it fits, and across an open lane if it can."""
        stream, free = self._canvas.stream, self._free & within
        if not free or not (pieces := self._pieces.get(size)):
            return False
        for _ in range(_TRIES):
            piece = stream.weighted(pieces, [piece.weight for piece in pieces])
            stamp = turned(piece.rows, stream.below(8))
            corners = WHOLE
            for x, y in stamp.cells:
                if not (corners := corners & free >> (y * STRIDE + x)):
                    break
            if corners and stamp.cells:
                if size == "scatter":
                    corners = corners & _lanes(WHOLE & ~self._standing) or corners
                at = self._canvas.somewhere(corners)
                for area, symbol in stamp.strokes:
                    self._canvas.paint(shift(area, *at), symbol)
                self._standing |= (placed := shift(stamp.shape, *at))
                self._free &= ~grow(grow(placed))
                return True
        return False


def _lanes(clear: Area) -> Area:
    """The middle cell of every straight run of sixteen."""
    middles = 0
    for step in (1, STRIDE):
        starts = clear
        for length in (1, 2, 4, 8):
            starts &= starts >> step * length
        middles |= starts << step * 8
    return middles


def _layout(style: MapStyle, canvas: Canvas) -> Layout:
    grid = [["."] * SIDE for _ in range(SIDE)]
    for symbol, area in canvas.areas.items():
        if symbol != ".":
            for x, y in cells(area):
                grid[y][x] = symbol
    rows = ["".join(row) for row in grid]
    ground = str.maketrans(dict.fromkeys("0" + _RAISED, "."))
    heights = {
        ord(symbol): symbol if symbol in _RAISED else str(style.heights.get(symbol, 0))
        for symbol in canvas.areas
    }
    return Layout(
        dict(style.legend),
        tuple(row.translate(ground) for row in rows),
        tuple(row.translate(heights) for row in rows),
    )
