"""How each cell of the battlefield looks, at two characters to a cell."""

from collections.abc import Sequence
from typing import Any

from engine.board.board import Board
from engine.board.cells import Area, Cell, bit, cells, footprint, holds
from engine.board.terrain import Passage
from tui.presenting.battle import Layer, Picture
from tui.toolkit import text
from tui.toolkit.styles import Styles
from tui.toolkit.text import Span


def terrain_span(board: Board[Any], cell: Cell, styles: Styles) -> Span:
    terrain, elevation = board.terrain(cell), board.elevation(cell)
    glyph = terrain.ascii if styles.ascii_only else terrain.glyph
    role = f"{terrain.colour} on{terrain.background}" if terrain.background else terrain.colour
    if elevation and terrain.passage in (Passage.OPEN, Passage.ROUGH):
        plain = board.terrain_id(cell) == board.layout.legend.get(".")
        raised = "raised" if elevation == 1 else "high"
        return (
            Span(f"^{elevation}", raised, spoken="")
            if plain
            else Span(f"{glyph[0]}{elevation}", f"{raised} {role}", spoken="")
        )
    return Span(glyph, role, spoken="")


class BoardView:
    """Keeps what changes rarely, so that a cursor step repaints only the rows that it touches."""

    def __init__(self) -> None:
        self._ground_key: object = None
        self._ground: list[list[Span]] = []
        self._ground_area: Area = 0
        self._bare: Area = 0
        self._base_key: object = None
        self._base: list[list[Span]] = []
        self._taken: Area = 0

    @property
    def rows(self) -> Sequence[Sequence[Span]]:
        """The whole board as last laid, with one span for each cell."""
        return self._base

    def lay(self, picture: Picture, layers: Sequence[Layer], styles: Styles) -> None:
        """Paint the ground, the layers and the figures, unless they are as they were."""
        if (key := (picture, layers, styles)) != self._base_key:
            self._base_key = key
            self._lay_base(picture, layers, styles)

    def marked_rows(
        self, picture: Picture, marks: Sequence[Layer], styles: Styles
    ) -> dict[int, list[Span]]:
        """The rows that `marks` touch, by number, with the marks painted over them."""
        touched: dict[int, list[Span]] = {}
        for mark in marks:
            for cell in cells(mark.area & picture.board.all):
                row = touched.setdefault(cell.y, list(self._base[cell.y]))
                row[cell.x] = self._marked(row[cell.x], cell, mark, styles, self._taken)
        return touched

    def _lay_ground(self, picture: Picture, styles: Styles) -> None:
        board = picture.board
        spans: dict[tuple[str, str], Span] = {}

        def span(kind: tuple[str, str], x: int, y: int) -> Span:
            glyph, role, _ = terrain_span(board, Cell(x, y), styles)
            return spans.setdefault(kind, Span(glyph, f"on{picture.background} {role}"))

        rows = zip(board.layout.rows, board.layout.elevations, strict=True)
        self._ground = [
            [spans.get(kind) or span(kind, x, y) for x, kind in enumerate(zip(*row, strict=True))]
            for y, row in enumerate(rows)
        ]
        self._ground_area = board.ground
        floor = board.terrains.get(board.layout.legend.get(".", ""))
        self._bare = board.where(lambda terrain: terrain is floor) & board.levels.get(0, 0)

    def _lay_base(self, picture: Picture, layers: Sequence[Layer], styles: Styles) -> None:
        if (key := (picture.board, styles)) != self._ground_key:
            self._ground_key = key
            self._lay_ground(picture, styles)
        self._base = grid = [list(row) for row in self._ground]
        for layer in (*layers, *picture.layers):
            for cell in cells(layer.area & picture.board.all):
                grid[cell.y][cell.x] = self._marked(grid[cell.y][cell.x], cell, layer, styles, 0)
        self._taken = 0
        for token in picture.tokens:
            area = footprint(token.at, token.size) & picture.board.all
            self._taken |= area
            for cell in cells(area):
                glyph, role, _ = grid[cell.y][cell.x]
                if token.label:
                    glyph = token.label if cell == token.at else token.label[0] * 2
                shown = text.plain(text.crop(text.line(glyph, "  "), 0, 2))
                grid[cell.y][cell.x] = Span(shown, f"{role} {token.role}")

    def _marked(self, span: Span, cell: Cell, layer: Layer, styles: Styles, taken: Area) -> Span:
        glyph = span.text
        if layer.label:
            glyph = layer.label
        elif layer.covers:
            glyph = styles.theme.glyphs[layer.glyph]
        elif layer.glyph and holds(self._ground_area & ~taken, cell):
            # Ground that matters keeps half of its look: its height, or else its terrain.
            mark = styles.theme.glyphs[layer.glyph]
            if holds(self._bare, cell) and (
                not layer.shares or span is self._ground[cell.y][cell.x]
            ):
                glyph = mark
            else:
                glyph = mark[0] + glyph[1] if glyph[1].isdigit() else glyph[0] + mark[0]
        # A solid block would hide the cursor's background.
        if layer.role == "cursor" and "█" in glyph:
            glyph = "░░"
        return Span(glyph, f"{span.role} {layer.role}")


def cursor_mark(cell: Cell) -> Layer:
    return Layer(bit(cell), "cursor")
