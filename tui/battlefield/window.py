"""The framed window on the battlefield, which follows the action."""

from collections.abc import Sequence

from engine.board.cells import Cell
from tui.battlefield.board_view import BoardView
from tui.battlefield.camera import Camera, Subject
from tui.battlefield.overview import Overview
from tui.presenting.battle import Layer, Picture, Token
from tui.toolkit import text
from tui.toolkit.shell import Size
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line, Span


class Window:
    """Keeps what changes rarely, so that a cursor step redraws only the rows that it touches."""

    def __init__(self) -> None:
        self.camera = Camera()
        self._margin = 0
        self._stagger = 0
        """How many columns further east the odd rows are drawn."""
        self._view = BoardView()
        self._ground = BoardView()
        self._frame_key: object = None
        self._frame: list[Line] = []
        self._overview: tuple[object, Overview] | None = None

    def cell_at(self, x: int, y: int) -> Cell | None:
        """The cell under a position in the view, frame included."""
        if self._overview:
            return self._overview[1].cell_at(x, y)
        row = y - 1
        column = (x - 1 - self._indent(self.camera.corner.y + row)) // 2
        inside = 0 <= column < self.camera.window.width and 0 <= row < self.camera.window.height
        return self.camera.corner.offset(column, row) if inside else None

    def _indent(self, y: int) -> int:
        return self._margin + self._stagger * (y % 2)

    def follow(self, picture: Picture, size: Size, subject: Subject) -> None:
        """Scroll, if the subject calls for it. `size` includes the frame."""
        board, self._stagger = picture.board, picture.grid.staggered
        inner = size.width - 2 - self._stagger
        window = Size(min(board.width, inner // 2), min(board.height, size.height - 2))
        self._margin = (inner - 2 * window.width) // 2
        self.camera.follow(picture, window, subject)

    def draw(
        self,
        picture: Picture,
        size: Size,
        styles: Styles,
        layers: Sequence[Layer] = (),
        marks: Sequence[Layer] = (),
    ) -> list[Line]:
        """`layers` go under the figures and last a while; `marks` go over them and do not."""
        self._overview = None
        self._view.lay(picture, layers, styles)
        if (frame_key := (picture, layers, styles, size, self.camera.corner)) != self._frame_key:
            self._frame_key = frame_key
            self._lay_frame(picture, size)
        rows = list(self._frame)
        for y, row in self._view.marked_rows(picture, marks, styles).items():
            if 0 <= (place := y - self.camera.corner.y) < self.camera.window.height:
                rows[place + 1] = self._between_walls(rows[place + 1], row)
        return rows

    def overview(
        self,
        picture: Picture,
        size: Size,
        styles: Styles,
        layers: Sequence[Layer] = (),
        marks: Sequence[Layer] = (),
    ) -> list[Line]:
        """The whole board, in place of the part that `draw` shows."""
        self._view.lay(picture, layers, styles)
        key = (picture, layers, styles, size, self.camera.in_view)
        if self._overview is None or self._overview[0] != key:
            self._ground.lay(picture._replace(layers=(), tokens=()), (), styles)
            painted, ground = self._view.rows, self._ground.rows
            self._overview = key, Overview(picture, painted, ground, size, self.camera.in_view)
        return self._overview[1].draw(marks, self._view.marked_rows(picture, marks, styles))

    def _between_walls(self, framed: Line, row: Sequence[Span]) -> Line:
        return (
            *framed[:2],
            *row[self.camera.corner.x : self.camera.corner.x + self.camera.window.width],
            *framed[-2:],
        )

    def _lay_frame(self, picture: Picture, size: Size) -> None:
        corner, window, wall = self.camera.corner, self.camera.window, Span("│", "frame")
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
        window = self.camera.window
        x, y = token.at.x - self.camera.corner.x, token.at.y - self.camera.corner.y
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
