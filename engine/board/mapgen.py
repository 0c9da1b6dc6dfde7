"""Maps made from a seed: nine sections, each with one large piece or a few medium ones."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from attrs import frozen

from engine.board.board import Layout
from engine.board.cells import ORTHOGONALS, Area, Cell, bit, block, grow, holds, shift
from engine.kernel.dice import Stream
from engine.kernel.schema import Between, Id, Matches, Ref

SIDE = 36
_SECTION = SIDE // 3
_TRIES = 8

Symbol = Annotated[str, Matches(r"[^\s0-9]", "one character that is not a digit or a space")]
_Row = Annotated[str, Between(0, _SECTION - 1)]


@frozen(kw_only=True)
class Piece:
    """A drawing that is turned, flipped and stamped on the map.

    A digit is bare ground raised that high, and a space leaves the map as it was.
    """

    size: Literal["large", "medium", "scatter"]
    rows: Annotated[tuple[_Row, ...], Between(1, _SECTION - 1)]
    weight: Annotated[int, Between(1, 100)] = 1


@frozen(kw_only=True)
class Patch:
    """Blots of one terrain, each a random walk of `length` steps, laid under the pieces."""

    symbol: Symbol
    count: Annotated[int, Between(0, 40)]
    length: Annotated[int, Between(1, 200)]


@frozen(kw_only=True)
class MapStyle:
    """The shapes of a setting's maps. The legend's "." is the ground."""

    legend: Mapping[Symbol, Annotated[str, Ref("terrain")]]
    pieces: Mapping[Id, Piece]
    patches: Annotated[tuple[Patch, ...], Between(0, 10)] = ()
    scatter: Annotated[int, Between(0, 100)] = 20
    """How many scatter pieces to try to fit between the others."""


def generate(style: MapStyle, stream: Stream, keep_clear: Area = 0) -> Layout:
    """A map in a style, with nothing but ground in `keep_clear`."""
    sketch = _Sketch(style, stream, keep_clear)
    for patch in style.patches:
        for _ in range(patch.count):
            sketch.blot(patch)
    for y in range(0, SIDE, _SECTION):
        for x in range(0, SIDE, _SECTION):
            section = Cell(x, y)
            if not (stream.below(3) and sketch.place("large", section, _SECTION)):
                for _ in range(stream.between(2, 3)):
                    sketch.place("medium", section, _SECTION)
    for _ in range(style.scatter):
        sketch.place("scatter", Cell(0, 0), SIDE)
    return sketch.layout()


class _Stamp(NamedTuple):
    """A piece, turned one way."""

    marks: Mapping[Cell, str]
    shape: Area
    width: int
    height: int


@lru_cache(1024)
def _turned(drawing: tuple[str, ...], turn: int) -> _Stamp:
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
    width = 1 + max((cell.x for cell in marks), default=0)
    height = 1 + max((cell.y for cell in marks), default=0)
    return _Stamp(marks, sum(map(bit, marks)), width, height)


class _Sketch:
    def __init__(self, style: MapStyle, stream: Stream, keep_clear: Area) -> None:
        self._style = style
        self._stream = stream
        self._open = block(SIDE, SIDE) & ~keep_clear
        self._taken = keep_clear
        self._rows = [["."] * SIDE for _ in range(SIDE)]
        self._elevations = [["0"] * SIDE for _ in range(SIDE)]

    def blot(self, patch: Patch) -> None:
        cell = Cell(self._stream.below(SIDE), self._stream.below(SIDE))
        for _ in range(patch.length):
            if holds(self._open, cell):
                self._rows[cell.y][cell.x] = patch.symbol
            cell = cell.offset(*self._stream.choice(ORTHOGONALS))

    def place(self, size: str, corner: Cell, side: int) -> bool:
        """Stamp a piece somewhere in a square, if it fits two cells clear of the others."""
        pieces = [piece for piece in self._style.pieces.values() if piece.size == size]
        if not pieces:
            return False
        piece = self._stream.weighted(pieces, [piece.weight for piece in pieces])
        marks, shape, width, height = _turned(piece.rows, self._stream.below(8))
        for _ in range(_TRIES):
            x = corner.x + self._stream.below(side - width + 1)
            y = corner.y + self._stream.below(side - height + 1)
            placed = shift(shape, x, y)
            if not placed & self._taken:
                self._taken |= grow(grow(placed))
                for cell, symbol in marks.items():
                    self._draw(cell.offset(x, y), symbol)
                return True
        return False

    def _draw(self, cell: Cell, symbol: str) -> None:
        if symbol in "0123456789":
            self._elevations[cell.y][cell.x], symbol = symbol, "."
        self._rows[cell.y][cell.x] = symbol

    def layout(self) -> Layout:
        return Layout(
            dict(self._style.legend),
            tuple("".join(row) for row in self._rows),
            tuple("".join(row) for row in self._elevations),
        )
