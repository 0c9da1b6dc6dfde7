"""A board: terrain and elevation for each cell."""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from itertools import count
from typing import Annotated, Any, Concatenate, Generic, ParamSpec, TypeVar

from attrs import frozen

from engine.board.cells import LARGEST_SIDE, STRIDE, Area, Cell, block, grow, index
from engine.board.terrain import Passage, Terrain
from engine.kernel.derived import lazy
from engine.kernel.marks import Between

T = TypeVar("T", bound=Terrain, covariant=True)
R = TypeVar("R")
P = ParamSpec("P")

_Rows = Annotated[tuple[Annotated[str, Between(1, LARGEST_SIDE)], ...], Between(1, LARGEST_SIDE)]


@frozen
class Layout:
    """A board as it is written down: for each cell, a symbol of terrain and a digit of height."""

    legend: Mapping[str, str]
    rows: _Rows
    elevations: _Rows

    def with_terrain(self, cell: Cell, terrain: str, elevation: int | None = None) -> "Layout":
        return self.with_cells([(cell, terrain, elevation)])

    def with_cells(self, changes: Iterable[tuple[Cell, str, int | None]]) -> "Layout":
        """Each change is a cell, its terrain, and its elevation unless that stays as it is."""
        legend, rows, elevations = dict(self.legend), list(self.rows), list(self.elevations)
        symbols = {kind: symbol for symbol, kind in reversed(legend.items())}
        for (x, y), terrain, elevation in changes:
            if terrain not in symbols:
                symbol = next(chr(code) for code in count(ord("A")) if _is_free(code, legend))
                legend[symbol], symbols[terrain] = terrain, symbol
            rows[y] = rows[y][:x] + symbols[terrain] + rows[y][x + 1 :]
            if elevation is not None:
                elevations[y] = f"{elevations[y][:x]}{elevation}{elevations[y][x + 1 :]}"
        return Layout(legend, tuple(rows), tuple(elevations))


def _is_free(code: int, legend: Mapping[str, str]) -> bool:
    return chr(code).isalpha() and chr(code) not in legend


class Board(Generic[T]):
    """A layout with its terrain looked up. It never changes, so it remembers what it is asked."""

    def __init__(self, layout: Layout, terrains: Mapping[str, T]) -> None:
        self.layout = layout
        self.terrains = terrains
        self.width = len(layout.rows[0])
        self.height = len(layout.rows)
        self.all = block(self.width, self.height)
        self.memory: dict[tuple[object, ...], Any] = {}
        self._legend = {symbol: terrains[kind] for symbol, kind in layout.legend.items()}
        if len(layout.elevations) != self.height or any(
            len(row) != self.width for row in layout.rows + layout.elevations
        ):
            raise ValueError("the rows of the map differ in length")
        self._symbols = "".join(row.ljust(STRIDE, "\0") for row in layout.rows)
        self._digits = "".join(row.ljust(STRIDE, "\0") for row in layout.elevations)
        if set(self._symbols) - {"\0", *self._legend} or set(self._digits) - set("\0" + _DIGITS):
            raise ValueError("the map has a character that is not in its legend")
        self._elevations = self._digits.encode().translate(_DIGIT_VALUES)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.layout == other.layout

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (self.layout, self.terrains)

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell.x < self.width and 0 <= cell.y < self.height

    def terrain(self, cell: Cell) -> T:
        return self._legend[self._symbols[index(cell)]]

    def terrain_id(self, cell: Cell) -> str:
        return self.layout.legend[self._symbols[index(cell)]]

    def elevation(self, cell: Cell) -> int:
        return self._elevations[cell.y * STRIDE + cell.x]

    def top(self, cell: Cell) -> int:
        return self.tops[index(cell)]

    def where(self, test: Callable[[T], object]) -> Area:
        """The cells whose terrain passes a test."""
        marks = {symbol: bool(test(terrain)) for symbol, terrain in self._legend.items()}
        return _area_marked(self._symbols, marks)

    @lazy
    def tops(self) -> bytes:
        """Elevation plus obstacle height, by cell index."""
        table = {ord(symbol): terrain.height for symbol, terrain in self._legend.items()}
        heights = self._symbols.translate(table).encode()
        # No sum passes 255, so adding the two as integers adds them byte by byte.
        total = int.from_bytes(heights, "big") + int.from_bytes(self._elevations, "big")
        return total.to_bytes(len(heights), "big")

    @lazy
    def levels(self) -> Mapping[int, Area]:
        """The cells at each elevation that the board has, lowest first."""
        return {
            int(level): _area_marked(self._digits, {digit: digit == level for digit in _DIGITS})
            for level in _DIGITS
            if level in self._digits
        }

    @lazy
    def passages(self) -> Mapping[Passage, Area]:
        def having(passage: Passage) -> Area:
            return self.where(lambda terrain: terrain.passage is passage)

        return {passage: having(passage) for passage in Passage}

    @lazy
    def ground(self) -> Area:
        """The cells that can be stood on."""
        return self.passages[Passage.OPEN] | self.passages[Passage.ROUGH]

    @lazy
    def edge(self) -> Area:
        inside = block(self.width - 2, self.height - 2) << (STRIDE + 1) if self.width > 2 else 0
        return self.all & ~inside

    def around(self, area: Area) -> Area:
        """The cells that touch an area."""
        return grow(area) & self.all & ~area


_DIGITS = "0123456789"
_DIGIT_VALUES = bytes.maketrans(_DIGITS.encode(), bytes(range(10)))


def _area_marked(text: str, marks: Mapping[str, bool]) -> Area:
    table = {0: "0"} | {ord(symbol): "01"[marked] for symbol, marked in marks.items()}
    return int(text.translate(table)[::-1], 2)


def remembered(
    work: Callable[Concatenate[Board[Any], P], R],
) -> Callable[Concatenate[Board[Any], P], R]:
    """Cache a function of a board and positional arguments, for as long as the board lives."""

    @wraps(work)
    def recall(board: Board[Any], /, *args: P.args, **kwargs: P.kwargs) -> R:
        key = (work, args)
        try:
            result: R = board.memory[key]
        except KeyError:
            result = board.memory[key] = work(board, *args, **kwargs)
        return result

    return recall
