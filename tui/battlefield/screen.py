"""Putting the battle screen together from its parts."""

from collections.abc import Sequence
from typing import Any

from engine.board.cells import Cell
from engine.kernel.decisions import Seat
from tui.battlefield.layout import Layout
from tui.battlefield.window import Window
from tui.presenting.battle import Layer, Panel, Picture, Presenter
from tui.toolkit import text
from tui.toolkit.shell import Size
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line


class Screen:
    """Asks the presenter only for what has changed, since most keys just move the cursor."""

    def __init__(self, presenter: Presenter[Any], info_title: str = "Plan") -> None:
        self._info_title = info_title
        self._presenter = presenter
        self._window = Window()
        self._pictured: tuple[object, Picture] | None = None
        self._described: tuple[tuple[object, ...], Picture, Line, Sequence[Panel]] | None = None
        self._state: object = None

    def picture(self, state: object) -> Picture:
        if self._pictured is None or self._pictured[0] is not state:
            self._pictured = state, self._presenter.picture(state)
        return self._pictured[1]

    def layout(self, size: Size, state: object) -> Layout:
        board, grid = self.picture(state).board, self.picture(state).grid
        return Layout.of(size, Size(board.width + grid.staggered, board.height))

    def cell_at(self, x: int, y: int) -> Cell | None:
        return self._window.cell_at(x, y - 1)

    def draw(
        self,
        size: Size,
        styles: Styles,
        state: object,
        *,
        seat: Seat,
        picked: str,
        focus: Cell,
        layers: Sequence[Layer],
        marks: Sequence[Layer],
        info: Sequence[Line],
        log: Sequence[Line],
        hints: Sequence[tuple[str, str]],
    ) -> list[Line]:
        picture, layout = self.picture(state), self.layout(size, state)
        key = (size, seat, picked)
        if self._described is None or self._described[0] != key or self._state is not state:
            headline = text.line(" ", self._presenter.headline(state, size.width - 1))
            tokens = [
                token._replace(role=f"{token.role} selected") if token.id == picked else token
                for token in picture.tokens
            ]
            self._state = state
            self._described = (
                key,
                picture._replace(tokens=tokens),
                text.under("bar", text.fit(headline, size.width)),
                self._presenter.panels(state, seat, picked, layout.side - 2),
            )
        _, picture, headline, panels = self._described
        board = self._window.draw(picture, layout.board, styles, focus, layers, marks)
        board += layout.beneath(log)
        side = layout.side_column(panels, self._info_title, info, log)
        return [
            headline,
            *(left + right for left, right in zip(board, side, strict=True)),
            *layout.bottom(info, log),
            text.key_hints(hints, size.width),
        ]
