"""The whole board at a smaller scale, with every figure and goal, and the window's place."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil

from engine.board.cells import Area, Cell, bit, cells, footprint, holds, union
from engine.board.terrain import Passage
from tui.presenting.battle import Layer, Picture
from tui.toolkit import text
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span

_Rows = Sequence[Sequence[Span]]
_Spot = tuple[int, int]
"""A character's column and row on the map."""

_NEARLY_HALF = 0.6
"""A scale under this is taken down to a half, at which straight walls stay even."""
_NUDGES = sorted(product(range(-6, 7), range(-3, 4)), key=lambda by: by[0] ** 2 + 5 * by[1] ** 2)
"""Where a label may go if its own place is taken, nearest first."""
_PROMINENCE = (Passage.OPEN, Passage.ROUGH, Passage.LINEAR, Passage.VOID, Passage.SOLID)


def scaled(board: Size, room: Size) -> Size:
    """The characters that the map of a board takes, keeping its shape."""
    scale = min(1, room.width / (2 * board.width), room.height / board.height)
    scale = 0.5 if 0.5 < scale < _NEARLY_HALF else scale
    width, height = ceil(2 * board.width * scale), ceil(board.height * scale)
    return Size(min(width, room.width), min(height, room.height))


class Overview:
    """One drawing of the map. Where cells share a character, the one that matters most has it."""

    def __init__(
        self, picture: Picture, painted: _Rows, ground: _Rows, size: Size, in_view: Area
    ) -> None:
        """`painted` is the board at full size, and `ground` the same with nothing on it."""
        self._picture, self._painted, self._bare, self._size = picture, painted, ground, size
        board = picture.board
        self._hazards = board.where(lambda terrain: terrain.is_hazard)
        self._figures = union(footprint(t.at, t.size) for t in picture.tokens if t.label)
        self._map = scaled(Size(board.width, board.height), Size(size.width - 2, size.height - 2))
        self._left = (size.width - self._map.width) // 2
        self._top = (size.height - self._map.height) // 2
        self._cells: dict[_Spot, Cell] = {}
        for cell in sorted(cells(board.all), key=self._prominence):
            self._cells |= dict.fromkeys(self._spots(cell), cell)
        self._inside = {spot for cell in cells(in_view) for spot in self._spots(cell)}
        self._rows = [
            [self._ground((x, y)) for x in range(self._map.width)] for y in range(self._map.height)
        ]
        self._labels: dict[_Spot, tuple[Cell, Span]] = {}
        self._place_labels()
        self._frame = self._framed()

    def cell_at(self, x: int, y: int) -> Cell | None:
        """The cell under a position in the box, frame included."""
        spot = x - self._left, y - self._top
        return self._labels[spot][0] if spot in self._labels else self._cells.get(spot)

    def draw(self, marks: Sequence[Layer], marked: dict[int, list[Span]]) -> list[Line]:
        """`marked` has the board's rows that the marks touch, as they are painted at full size."""
        rows = [list(row) for row in self._rows]
        labelled = {cell for cell, _ in self._labels.values()}
        for mark in marks:
            for cell in cells(mark.area & self._picture.board.all):
                for x, y in () if cell in labelled else self._spots(cell):
                    rows[y][x] = self._shrunk(marked[cell.y][cell.x], cell)
        for (x, y), (cell, label) in self._labels.items():
            role = marked.get(cell.y, self._painted[cell.y])[cell.x].role
            rows[y][x] = Span(label.text, role)
        # The cursor shows even where a neighbour's label has its place.
        for cell in cells(union(mark.area for mark in marks if mark.role == "cursor")):
            for x, y in () if cell in labelled else self._spots(cell):
                rows[y][x] = Span(rows[y][x].text, f"{rows[y][x].role} cursor")
        lines = list(self._frame)
        for y, row in enumerate(rows, start=self._top):
            lines[y] = (*lines[y][:2], *row, *lines[y][-2:])
        return lines

    def _spots(self, cell: Cell) -> Iterator[_Spot]:
        board, (width, height) = self._picture.board, self._map
        start, end = (x * width // board.width for x in (cell.x, cell.x + 1))
        return ((x, cell.y * height // board.height) for x in range(start, max(end, start + 1)))

    def _prominence(self, cell: Cell) -> tuple[bool, bool, bool, int, bool]:
        picture = self._picture
        return (
            holds(self._hazards, cell),
            any(holds(layer.area, cell) for layer in picture.layers),
            self._painted[cell.y][cell.x] != self._bare[cell.y][cell.x],
            _PROMINENCE.index(picture.board.terrain(cell).passage),
            not self._is_floor(cell),
        )

    def _is_floor(self, cell: Cell) -> bool:
        board = self._picture.board
        return board.terrain_id(cell) == board.layout.legend.get(".") and not board.elevation(cell)

    def _ground(self, spot: _Spot) -> Span:
        """Bare floor is drawn only within the window, which shows the window's place."""
        cell = self._cells[spot]
        span = self._painted[cell.y][cell.x]
        if holds(self._figures, cell):
            return Span(" ", span.role)
        if span != self._bare[cell.y][cell.x]:
            return self._shrunk(span, cell)
        if self._is_floor(cell):
            return Span(span.text[0] if spot in self._inside else " ", span.role)
        return _sign(span.text, span.role)

    def _shrunk(self, span: Span, cell: Cell) -> Span:
        """One of a cell's two characters: a hazard's own, or else what a layer has added."""
        ground = self._bare[cell.y][cell.x].text
        if holds(self._hazards, cell):
            return _sign(ground, span.role)
        added = (new for new, old in zip(span.text, ground, strict=False) if new not in (old, " "))
        return _sign(next(added, span.text), span.role)

    def _place_labels(self) -> None:
        """Figures keep their two characters, and make room for each other."""
        width, height = self._map
        tokens = [each for each in self._picture.tokens if each.pointer or each.label]
        for token in sorted(tokens, key=lambda each: ("selected" not in each.role, not each.label)):
            if not bit(token.at) & self._picture.board.all:
                continue
            home_x, home_y = next(self._spots(token.at))
            halves = _halves(token.pointer or token.label)
            for x, y in ((home_x + dx, home_y + dy) for dx, dy in _NUDGES):
                spots = (x, y), (x + 1, y)
                if 0 <= x < width - 1 and 0 <= y < height and self._labels.keys().isdisjoint(spots):
                    for spot, half in zip(spots, halves, strict=True):
                        self._labels[spot] = token.at, half
                    break

    def _framed(self) -> list[Line]:
        """The box, with a double line where the window lies along its sides and its foot."""
        size, columns, rows = self._size, *map(set, zip(*self._inside, strict=True))
        left = Span(" " * (self._left - 1))
        right = Span(" " * (size.width - self._left - self._map.width - 1))
        lines = text.boxed(f"{self._picture.title} · overview", [], *size)
        for y in range(self._map.height):
            wall = Span("║", "key") if y in rows else Span("│", "frame")
            lines[self._top + y] = wall, left, right, wall
        bar = text.line(Span("═" * len(columns), "key"))
        return text.overlay(lines, [bar], self._left + min(columns), size.height - 1)


def _sign(glyph: str, role: str) -> Span:
    """One column for a glyph. A height's digit would read as part of a figure's label."""
    first = _halves(glyph.strip())[0].text
    return Span("^" if first.isdigit() else first, role)


def _halves(label: str) -> Line:
    """A label as two spans of a column each. A wide character cannot be halved."""
    padded = text.line(label, "  ")
    return tuple(Span(text.plain(text.crop(padded, n, n + 1))) for n in (0, 1))
