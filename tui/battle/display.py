"""The battle page's board: its overlays, the overview, and where the window looks."""

from collections.abc import Sequence
from typing import Any

from engine.board.cells import Cell, bit
from tui.battle import lettering
from tui.battle.controls import Controls
from tui.battle.forecasting import Forecasting, with_key
from tui.battle.in_play import BattleInPlay
from tui.battlefield.board_view import cursor_mark
from tui.battlefield.camera import Subject
from tui.battlefield.info import Info
from tui.battlefield.screen import Screen
from tui.presenting.battle import Frame, Layer, Panel, Plan, Presenter
from tui.presenting.forecast import Drawing
from tui.toolkit.styles import Styles


class Display:
    def __init__(
        self,
        presenter: Presenter[Any],
        in_play: BattleInPlay,
        controls: Controls,
        opens_on_overview: bool,
    ) -> None:
        self._presenter = presenter
        self._in_play = in_play
        self._controls = controls
        self.screen = Screen(presenter)
        self.forecasting = Forecasting(controls)
        self._is_opening = self.screen.wants_overview = opens_on_overview
        self._peril: Sequence[Layer] | None = None

    def end_opening(self) -> None:
        """Put away the overview, if it is up unasked."""
        if self._is_opening:
            self._is_opening = self.screen.wants_overview = False

    def toggle_overview(self) -> str:
        """Gives a notice, if there is one."""
        self._is_opening = False
        return self.screen.toggle_overview()

    def toggle_peril(self) -> None:
        self._peril = () if self._peril is None else None
        self.forecasting.shades = self._peril is not None
        self.refresh_peril()

    def refresh_peril(self) -> None:
        if self._peril is not None:
            self._peril = self._presenter.peril(self._in_play.playback.state, self._in_play.seat)

    def subject(self, frame: Frame | None, plan: Plan) -> Subject:
        """What the window should keep in view."""
        controls, playback = self._controls, self._in_play.playback
        if frame:
            ahead = [bit(each.focus) for each in playback.coming]
            return Subject(frame.focus, [layer.area for layer in frame.layers], ahead)
        figure = self.screen.area_of(playback.state, controls.figure)
        wanted = [layer.area for layer in (*plan.layers, *controls.layers()[:1])]
        # The cursor goes next to those who are still to act.
        to_act = controls.prompt.figures if controls.prompt else ()
        wanted += [self.screen.area_of(playback.state, each) for each in to_act]
        return Subject(controls.cursor, [figure] if plan.answers else [], wanted)

    def layers(self) -> Sequence[Layer]:
        """The tints that go under the figures."""
        shading = self.forecasting.shading or self._threats()
        peril = shading.layers if shading else self._peril or ()
        return *self._controls.layers(), *peril, *self.forecasting.layers()

    def marks(self, plan: Plan, pointed_at: Sequence[Cell]) -> Sequence[Layer]:
        """The tints that go over the figures, ending with the cursor."""
        pointed = (Layer(bit(cell), "at_risk", "warned") for cell in pointed_at)
        letters, cursor = lettering.marks(self._controls.lettered()), self._controls.cursor
        return *plan.layers, *letters, *self.forecasting.marks(), *pointed, cursor_mark(cursor)

    def choices(self, width: int) -> Panel | None:
        """The lettered choices of the command that is being aimed."""
        controls = self._controls
        if not (controls.command and (lists := controls.lists())):
            return None
        outcomes, shown = self.forecasting.outcomes(), controls.shown_choice()
        return lettering.panel(lists[0], outcomes, shown, controls.boost, width)

    def lines(self, plan: Plan, width: int, styles: Styles) -> Info:
        """A plan's lines, with its forecast, the key to any shading, and the choices at hand.

        The forecast of the plan is vital, as are the choices that the board does not show.
        """
        threats, sequel = self._threats(), self.forecasting.sequel(width)
        lines = self.forecasting.lines(plan.lines, sequel.lines, styles)
        lines += with_key(threats, styles) if threats else ()
        vital = list(sequel.lines)
        if not self._controls.command and (lists := self._controls.lists()):
            outcomes = self.forecasting.outcomes()
            for each in lists:
                lines.append(lettering.in_a_line(each, outcomes))
                vital += [] if each.shortlist.is_of_places else lines[-1:]
        return Info(lines, vital, awaited=sequel.awaited)

    def _threats(self) -> Drawing | None:
        if self._peril is None:
            return None
        state, seat = self._in_play.playback.state, self._in_play.seat
        return self._presenter.threats(state, seat, self._controls.cursor)
