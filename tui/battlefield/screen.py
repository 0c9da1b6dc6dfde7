"""Putting the battle screen together from its parts."""

from collections.abc import Callable, Sequence
from typing import Any

from engine.board.cells import Area, Cell, footprint, holds
from engine.kernel.decisions import Seat
from tui.battlefield.boxes import Boxes
from tui.battlefield.camera import Subject
from tui.battlefield.info import Info
from tui.battlefield.layout import Layout
from tui.battlefield.window import Window
from tui.presenting.battle import Layer, Panel, Picture, Presenter
from tui.presenting.forecast import PanelMaker
from tui.toolkit import keys, text
from tui.toolkit.shell import Size
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line

_MOST_GOAL_ROWS = 3


class Screen:
    """Asks the presenter only for what has changed, since most keys just move the cursor."""

    def __init__(self, presenter: Presenter[Any], info_title: str = "Plan") -> None:
        self._info_title = info_title
        self._presenter = presenter
        self._window = Window()
        self._boxes = Boxes()
        self._pictured: tuple[object, Picture] | None = None
        self._described: tuple[tuple[object, ...], Picture, Line] | None = None
        self._panels: tuple[PanelMaker[Any], Sequence[Panel]] | None = None
        self._state: object = None
        self.wants_overview = False
        self.is_cropped = True
        """Whether, as last drawn, the window held less than the whole board."""
        self._hides_sights = False
        self._rows_above = 1

    def picture(self, state: object) -> Picture:
        if self._pictured is None or self._pictured[0] is not state:
            self._pictured = state, self._presenter.picture(state)
        return self._pictured[1]

    def layout(self, size: Size, state: object) -> Layout:
        board, grid = self.picture(state).board, self.picture(state).grid
        return Layout.of(size, Size(board.width + grid.staggered, board.height), self._boxes)

    @property
    def in_view(self) -> Area:
        return self._window.camera.in_view

    def area_of(self, state: object, figure: str) -> Area:
        tokens = self.picture(state).tokens if figure else ()
        return next((footprint(each.at, each.size) for each in tokens if each.id == figure), 0)

    def toggle_overview(self) -> str:
        """Gives the reason, if there is nothing to toggle."""
        if not self.is_cropped:
            return "The whole board is in view already."
        self.wants_overview = not self.wants_overview
        return ""

    def overview_hint(self) -> list[tuple[str, str]]:
        """The footer's hint, while the overview is up or a figure or goal is off screen."""
        if self.is_cropped and self.wants_overview:
            return [("overview", "zoom in")]
        return [("overview", "map")] if self._hides_sights else []

    def _follow(self, picture: Picture, layout: Layout, subject: Subject) -> None:
        self._window.follow(picture, layout.board, subject)
        hidden = picture.board.all & ~self.in_view
        self.is_cropped = bool(hidden)
        self._hides_sights = any(each.pointer and holds(hidden, each.at) for each in picture.tokens)

    def _room_for(self, goal: Line, size: Size, state: object) -> tuple[Layout, list[Line]]:
        """The goal has a row under the headline, unless a roomy board would be cropped for it."""
        layout = self.layout(size, state)
        if not goal:
            return layout, []
        row = text.fit(text.line(" ", goal), size.width)
        tall = self.picture(state).board.height + 2
        if not layout.roomy and layout.board.height < tall:
            return layout.less_a_row(), [row]
        shorter = self.layout(Size(size.width, size.height - 1), state)
        crops = shorter.board.height < tall <= layout.board.height
        if layout.roomy and (crops or not shorter.roomy):
            return layout, []
        return shorter, [row]

    def _panels_by(
        self, make: PanelMaker[Any], state: object, seat: Seat, picked: str, width: int
    ) -> Sequence[Panel]:
        """A forecast changes only the panels' rows, so their details are kept when it comes."""
        if self._panels is None:
            self._panels = make, make(state, seat, picked, width)
        elif self._panels[0] != make:
            pairs = zip(make(state, seat, picked, width), self._panels[1], strict=True)
            self._panels = make, [new._replace(details=old.details) for new, old in pairs]
        return self._panels[1]

    def cell_at(self, x: int, y: int) -> Cell | None:
        return self._window.cell_at(x, y - self._rows_above)

    def draw(
        self,
        size: Size,
        styles: Styles,
        state: object,
        *,
        seat: Seat,
        picked: str,
        subject: Subject,
        layers: Sequence[Layer],
        marks: Sequence[Layer],
        info: Info,
        log: Sequence[Line],
        hints: Sequence[tuple[str, str]],
        make_panels: PanelMaker[Any] | None = None,
        make_list: Callable[[int], Panel | None] = lambda width: None,
        goal: Line = (),
    ) -> list[Line]:
        """A list of choices goes under the first panel, or on a small screen in its place."""
        picture = self.picture(state)
        layout, goal_row = self._room_for(goal, size, state)
        self._rows_above = 1 + len(goal_row)
        self._follow(picture, layout, subject)
        paint = self._window.draw
        if self.is_cropped and self.wants_overview:
            layout = layout.for_overview(Size(picture.board.width, picture.board.height))
            paint = self._window.overview
        key = (layout, seat, picked)
        if self._described is None or self._described[0] != key or self._state is not state:
            headline = text.line(" ", self._presenter.headline(state, size.width - 1))
            self._state, self._panels = state, None
            self._described = (
                key,
                picture.with_selected(picked),
                text.under("bar", text.fit(headline, size.width)),
            )
        _, picture, headline = self._described
        make_panels = make_panels or self._presenter.panels
        panels = self._panels_by(make_panels, state, seat, picked, layout.side - 2)
        if listed := make_list(layout.side - 2):
            panels = [*(panels[:1] if layout.roomy else ()), listed, *panels[1:]]
        board = paint(picture, layout.board, styles, layers, marks)
        if goal and not goal_row:
            caption = text.line(" ", goal, " ")
            # A cropped board needs its border for pointers.
            if not self.is_cropped and text.width_of(caption) <= layout.board.width - 4:
                board = text.overlay(board, [caption], 2, len(board) - 1)
            else:
                rows = self._boxes.wrapped([goal], layout.side - 2)[:_MOST_GOAL_ROWS]
                panels = [*panels, Panel("", rows, keeps_rows=True)]
        board += layout.beneath(self._info_title, info, log)
        side = layout.side_column(panels, self._info_title, info, log)
        overview = [(keys.key_for(action), words) for action, words in self.overview_hint()]
        return [
            headline,
            *goal_row,
            *(left + right for left, right in zip(board, side, strict=True)),
            *layout.bottom(info, log),
            text.key_hints([*hints[:-1], *overview, *hints[-1:]], size.width, 1 + len(overview)),
        ]
