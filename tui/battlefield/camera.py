"""Which part of a large board is in the window, and when that changes."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from engine.board.cells import Area, Cell, area_of, bit, block, cells, shift
from tui.presenting.battle import Picture
from tui.toolkit.shell import Size

_ROOM = 3
"""The cells that a scroll tries to leave on each side of the focus, to put off the next scroll."""


class Subject(NamedTuple):
    """What to look at. In each list the most important comes first."""

    focus: Cell
    """Always in view."""
    needed: Sequence[Area] = ()
    """Each is worth a scroll, if it fits in the window together with the focus."""
    wanted: Sequence[Area] = ()
    """None is worth a scroll, but a scroll takes in those that fit."""


class _Corners(NamedTuple):
    """The places that the window's north-west corner may take."""

    xs: range
    ys: range

    def showing(self, areas: Iterable[Area], window: Size) -> "_Corners":
        """Those that show each area whole. An area that would leave no place is passed over."""
        xs, ys = self
        for area in filter(None, areas):
            columns, rows = zip(*cells(area), strict=True)
            across = _covering(xs, min(columns), max(columns), window.width)
            down = _covering(ys, min(rows), max(rows), window.height)
            if across and down:
                xs, ys = across, down
        return _Corners(xs, ys)


def _covering(starts: range, low: int, high: int, length: int) -> range:
    return range(max(starts.start, high - length + 1), min(starts.stop, low + 1))


def _with_room(starts: range, focus: int, length: int, whole: int) -> range:
    narrowed = (
        _covering(starts, max(0, focus - room), min(whole - 1, focus + room), length)
        for room in range(_ROOM, 0, -1)
    )
    return next(filter(None, narrowed), starts)


class Camera:
    """Scrolls as seldom as it can: a scroll repaints the window, and loses the player's place."""

    def __init__(self) -> None:
        self.corner = Cell(0, 0)
        self.window = Size(0, 0)
        """In cells."""
        self._board = Size(0, 0)

    @property
    def in_view(self) -> Area:
        return shift(block(*self.window), *self.corner)

    def follow(self, picture: Picture, window: Size, subject: Subject) -> None:
        board, focus = picture.board, subject.focus
        whole = Size(board.width, board.height)
        resized = (window, whole) != (self.window, self._board)
        self.window, self._board = window, whole
        needed = [area & board.all for area in (bit(focus), *subject.needed)]
        in_view = self.in_view
        if not (resized or any(area & ~in_view for area in needed)):
            return
        corners = _Corners(
            range(board.width - window.width + 1), range(board.height - window.height + 1)
        ).showing(needed, window)
        if not resized and self.corner.x in corners.xs and self.corner.y in corners.ys:
            return
        corners = corners.showing((area & board.all for area in subject.wanted), window)
        xs = _with_room(corners.xs, focus.x, window.width, board.width)
        ys = _with_room(corners.ys, focus.y, window.height, board.height)
        self.corner = self._best(map(Cell._make, product(xs, ys)), picture, focus)

    def _best(self, corners: Iterable[Cell], picture: Picture, focus: Cell) -> Cell:
        """The corner that shows the most figures and goals, and then centres the focus best."""
        sights = area_of(token.at for token in picture.tokens if token.pointer)
        width, height = self.window

        def merit(corner: Cell) -> tuple[int, int]:
            shown = sights & shift(block(width, height), *corner)
            middle = corner.offset(width // 2, height // 2)
            return shown.bit_count(), -abs(middle.x - focus.x) - abs(middle.y - focus.y)

        return max(corners, key=merit)
