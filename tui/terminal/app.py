"""The Textual app: it feeds keys to a shell, and shows its lines through the Line API."""

from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.geometry import Region
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from tui.terminal.inputs import Inputs
from tui.toolkit.shell import Shell, Size
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line


class Canvas(Widget):
    """Shows lines of text, and repaints only the rows that have changed."""

    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._styles: Styles | None = None
        self._lines: list[Line] = []
        self._strips: list[Strip] = []

    def show(self, lines: list[Line], styles: Styles, width: int) -> None:
        if styles is not self._styles or len(lines) != len(self._lines):
            self._styles, self._lines = styles, [()] * len(lines)
            self._strips = [Strip.blank(width)] * len(lines)
        changed = [y for y, text in enumerate(lines) if text != self._lines[y]]
        for y in changed:
            self._strips[y] = Strip(styles.segments(lines[y]), width)
        self._lines = lines
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        if y >= len(self._strips):
            return Strip.blank(self.size.width)
        return self._strips[y].adjust_cell_length(self.size.width)

    def render_lines(self, crop: Region) -> list[Strip]:
        # The strips are finished, so the pass that adds borders and filters would be wasted.
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]


class PosseApp(App[None], inherit_bindings=False):
    TITLE = "Posse"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, shell: Shell, driver_class: type[Driver] | None = None) -> None:
        super().__init__(driver_class=driver_class, ansi_color=True)
        self.shell = shell
        self._canvas = Canvas()
        self._room = Size(0, 0)
        self._stale = False
        self._ticker: Timer | None = None
        self._inputs = Inputs(shell)

    def compose(self) -> ComposeResult:
        yield self._canvas

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.MouseMove):
            return
        if not self._inputs.take(event, self._room):
            await super().on_event(event)
            if not isinstance(event, events.Resize):
                return
            self._room = Size(*event.size)
        self._changed()

    def _changed(self) -> None:
        """Draw once the keys that are waiting have been dealt with, so that none builds up."""
        if not self.shell.pages:
            self.exit()
            return
        self._inputs.look_for_questions()
        if not self._stale:
            self._stale = True
            self.call_later(self._draw)

    def _draw(self) -> None:
        self._stale = False
        if self._ticker:
            self._ticker.stop()
            self._ticker = None
        if not self.shell.pages:
            return
        self._canvas.show(self.shell.draw(self._room), self.shell.styles, self._room.width)
        if (delay := self.shell.pages[-1].wakes_in()) is not None:
            self._ticker = self.set_timer(max(delay, 0.001), self._tick)

    def _tick(self) -> None:
        if self.shell.pages:
            self.shell.pages[-1].wake()
        self._changed()

    def on_unmount(self) -> None:
        self.shell.quit()
