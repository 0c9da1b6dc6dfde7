"""How each cell of the battlefield looks, at two characters to a cell."""

from collections.abc import Sequence

from engine.board.cells import Area, Cell, area_of, bit, cells, footprint, holds
from engine.board.figure_drawing import FigureDrawing
from tui.battlefield.terrain_look import sign_of, terrain_span
from tui.presenting.battle import Layer, Picture, Token
from tui.toolkit import text
from tui.toolkit.styles import Styles
from tui.toolkit.text import Span

_THREATS = ("danger", "warned", "grenade", "arrival")
"""The glyphs of a picture's layers that are hazards too, such as fire and a coming blast."""
_OUTLINES = {
    2: FigureDrawing(rows=("┌{}┐", "└──┘")),
    3: FigureDrawing(rows=("┌────┐", "│ {} │", "└────┘")),
}
"""For a large figure that has no drawing of its own."""


class BoardView:
    """Keeps what changes rarely, so that a cursor step repaints only the rows that it touches."""

    def __init__(self) -> None:
        self._ground_key: object = None
        self._ground: list[list[Span]] = []
        self._ground_area: Area = 0
        self._bare: Area = 0
        self._hazardous_ground: dict[Cell, str] = {}
        self._hazards: dict[Cell, str] = {}
        """The character that each dangerous cell keeps, whatever is painted over it."""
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
        self._hazardous_ground = {
            cell: sign_of(self._ground[cell.y][cell.x].text)
            for cell in cells(board.where(lambda terrain: terrain.is_hazard))
        }

    def _lay_base(self, picture: Picture, layers: Sequence[Layer], styles: Styles) -> None:
        if (key := (picture.board, styles)) != self._ground_key:
            self._ground_key = key
            self._lay_ground(picture, styles)
        self._base = grid = [list(row) for row in self._ground]
        self._hazards = dict(self._hazardous_ground)
        for layer in (*layers, *picture.layers):
            for cell in cells(layer.area & picture.board.all):
                grid[cell.y][cell.x] = self._marked(grid[cell.y][cell.x], cell, layer, styles, 0)
        for layer in picture.layers:
            for cell in cells(layer.area) if layer.glyph in _THREATS else ():
                if cell not in self._hazardous_ground:
                    self._hazards[cell] = sign_of(styles.theme.glyphs[layer.glyph])
        self._taken = 0
        for token in picture.tokens:
            self._lay_token(token, picture.board.all, styles)
        free = picture.board.all & ~self._taken & ~area_of(self._hazards)
        for token in picture.tokens:
            if token.mark and holds(picture.board.all, token.at):
                free &= ~self._lay_mark(token, token.mark, free)

    def _lay_mark(self, token: Token, mark: Span, free: Area) -> Area:
        """Put a mark in the near half of a free cell beside a token, and return that cell."""
        (x, y), row = token.at, self._base[token.at.y]
        sides = (Cell(each, y) for each in (x + token.size, x - 1) if 0 <= each < len(row))
        spots = [cell for cell in sides if holds(free, cell)]
        if not spots:
            row[x] = Span(row[x].text, f"{row[x].role} {mark.role}")
            return 0
        spot = max(spots, key=lambda cell: holds(self._bare, cell))
        glyph, under, _ = row[spot.x]
        kept = " " if holds(self._bare, spot) else sign_of(glyph)
        glyph = mark.text + kept if spot.x > x else kept + mark.text
        row[spot.x] = Span(glyph, _over(under, f"strong {mark.role}"))
        return bit(spot)

    def _lay_token(self, token: Token, board: Area, styles: Styles) -> None:
        area = footprint(token.at, token.size) & board
        self._taken |= area
        rows = _token_rows(token, styles) if token.label else None
        for cell in cells(area):
            glyph, under, _ = self._base[cell.y][cell.x]
            if rows:
                column = 2 * (cell.x - token.at.x)
                glyph = rows[cell.y - token.at.y][column : column + 2]
            # A friend's background would hide the hazard that it stands in.
            role = token.role.replace(" friend", "") if cell in self._hazards else token.role
            self._base[cell.y][cell.x] = Span(glyph, _over(under, role))

    def _marked(self, span: Span, cell: Cell, layer: Layer, styles: Styles, taken: Area) -> Span:
        glyph = span.text
        if cell in self._hazards and layer.role != "cursor" and not holds(taken, cell):
            # A hazard keeps its colours and half of its glyph.
            if layer.glyph:
                glyph = self._hazards[cell] + sign_of(styles.theme.glyphs[layer.glyph])
            return Span(layer.label or glyph, span.role)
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
        return Span(glyph, _over(span.role, layer.role))


def _over(under: str, role: str) -> str:
    """One role on top of another. What stands on scenery is not dimmed with it."""
    return f"{under.replace(' scenery', '')} {role}"


def _token_rows(token: Token, styles: Styles) -> Sequence[str]:
    label = text.plain(text.crop(text.line(token.label, "  "), 0, 2))
    drawing = token.drawing or _OUTLINES.get(token.size)
    return drawing.labelled(label, styles.ascii_only) if drawing else [label]


def cursor_mark(cell: Cell) -> Layer:
    return Layer(bit(cell), "cursor")
