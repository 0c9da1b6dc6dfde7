"""The framed window on the battlefield, which follows the action."""

from collections.abc import Sequence
from typing import Any

from engine.board.board import Board
from engine.board.cells import Cell
from tui.battlefield.board_view import BoardView
from tui.presenting.battle import Layer, Picture, Token
from tui.toolkit import text
from tui.toolkit.shell import Size
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line, Span

_MARGIN = 2
"""How near the edge of the window the focus may come before the window jumps."""


class Window:
    """Keeps what changes rarely, so that a cursor step redraws only the rows that it touches."""

    def __init__(self) -> None:
        self._corner = Cell(0, 0)
        self._window = Size(0, 0)
        self._margin = 0
        self._stagger = 0
        """How many columns further east the odd rows are drawn."""
        self._view = BoardView()
        self._frame_key: object = None
        self._frame: list[Line] = []

    def cell_at(self, x: int, y: int) -> Cell | None:
        """The cell under a position in the view, frame included."""
        row = y - 1
        column = (x - 1 - self._indent(self._corner.y + row)) // 2
        inside = 0 <= column < self._window.width and 0 <= row < self._window.height
        return self._corner.offset(column, row) if inside else None

    def _indent(self, y: int) -> int:
        return self._margin + self._stagger * (y % 2)

    def draw(
        self,
        picture: Picture,
        size: Size,
        styles: Styles,
        focus: Cell,
        layers: Sequence[Layer] = (),
        marks: Sequence[Layer] = (),
    ) -> list[Line]:
        """`layers` go under the figures and last a while; `marks` go over them and do not."""
        self._stagger = picture.grid.staggered
        self._follow(picture.board, size, focus)
        self._view.lay(picture, layers, styles)
        if (frame_key := (picture, layers, styles, size, self._corner)) != self._frame_key:
            self._frame_key = frame_key
            self._lay_frame(picture, size)
        rows = list(self._frame)
        for y, row in self._view.marked_rows(picture, marks, styles).items():
            if 0 <= (place := y - self._corner.y) < self._window.height:
                rows[place + 1] = self._between_walls(rows[place + 1], row)
        return rows

    def _follow(self, board: Board[Any], size: Size, focus: Cell) -> None:
        """Scroll in jumps, because every scroll repaints the whole window."""
        inner = size.width - 2 - self._stagger
        window = Size(min(board.width, inner // 2), min(board.height, size.height - 2))

        def start(old: int, wanted: int, shown: int, whole: int) -> int:
            if window != self._window or not old + _MARGIN <= wanted < old + shown - _MARGIN:
                old = wanted - shown // 2
            return max(0, min(old, whole - shown))

        self._corner = Cell(
            start(self._corner.x, focus.x, window.width, board.width),
            start(self._corner.y, focus.y, window.height, board.height),
        )
        self._window = window
        self._margin = (inner - 2 * window.width) // 2

    def _between_walls(self, framed: Line, row: Sequence[Span]) -> Line:
        return (
            *framed[:2],
            *row[self._corner.x : self._corner.x + self._window.width],
            *framed[-2:],
        )

    def _lay_frame(self, picture: Picture, size: Size) -> None:
        corner, window, wall = self._corner, self._window, Span("│", "frame")
        spare, rows = size.width - 2 - 2 * window.width, []
        for y in range(corner.y, corner.y + window.height):
            left, right = Span(" " * self._indent(y)), Span(" " * (spare - self._indent(y)))
            rows.append(self._between_walls((wall, left, right, wall), self._view.rows[y]))
        rows += text.walled([], size.width, size.height - 2 - window.height)
        self._frame = [text.rule(picture.title, size.width, "┌┐"), *rows]
        self._frame.append(text.rule("", size.width, "└┘"))
        for token in picture.tokens:
            if token.pointer:
                self._point_to(token, size, len(picture.title) + 4)

    def _point_to(self, token: Token, size: Size, title_end: int) -> None:
        """Mark, on the border, a token that is off screen."""
        window = self._window
        x, y = token.at.x - self._corner.x, token.at.y - self._corner.y
        role = token.role.replace("selected", "")
        if not -max(token.size, 1) < y < window.height:
            row = 0 if y < 0 else len(self._frame) - 1
            column = 1 + self._margin + 2 * max(0, min(x, window.width - 1))
            column = max(column, title_end) if y < 0 else column
            border = text.plain(self._frame[row])
            free = (n for n in range(1, size.width - 2) if border[n : n + 2] == "──")
            if (spot := min(free, key=lambda n: abs(n - column), default=None)) is not None:
                mark = text.crop(text.line(Span(token.pointer, role)), 0, 2)
                self._frame[row] = text.overlay([self._frame[row]], [mark], spot, 0)[0]
        elif not -max(token.size, 1) < x < window.width:
            line = self._frame[max(y, 0) + 1]
            side = text.crop(text.line(Span(token.pointer, role)), 0, 1)
            self._frame[max(y, 0) + 1] = (*side, *line[1:]) if x < 0 else (*line[:-1], *side)
