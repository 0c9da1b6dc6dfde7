"""A served terminal that is drawn: keys first, then what is playing, then the page's idle work."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from time import monotonic

from tui.server.display import Display
from tui.server.inbox import Inbox, Key
from tui.server.messages import Play, ToFront
from tui.server.remote_shell import RemoteShell
from tui.server.spectating import SECONDS_BETWEEN_LOOKS, spectator_page_of
from tui.server.work_queue import SECONDS_OF_A_STALL
from tui.terminal.driver import messages_for
from tui.terminal.inputs import Inputs
from tui.terminal.painter import Painter

_SECONDS_BETWEEN_FRAMES_OF_WORK = 0.1
_SECONDS_BETWEEN_FRAMES_WHEN_BUSY = 0.75
_TITLE = "\x1b]2;{}\x1b\\"


class ScreenDisplay(Display):
    def __init__(
        self, shell: RemoteShell, inbox: Inbox, play: Play, send: Callable[[ToFront], None]
    ) -> None:
        super().__init__(shell, inbox, play, send)
        self._inputs = Inputs(shell)
        self._painter = Painter(inbox.size, play.terminal)
        self._painted_at = self._frame_due = 0.0
        self._page_due = inf
        """When the top page wants its next tick, or its next piece of work."""
        self._is_work = self._searches = self._is_detail = self._is_titled = False

    def call_to_turn(self) -> None:
        # The Linux console would print the title.
        if not self.play.terminal.console_font:
            self._is_titled = True
            self.write(_TITLE.format("Your turn - Posse"))

    def serve(self) -> None:
        queue, ticket, is_queued = self.queue, self.ticket, False
        while not self.is_over:
            until = monotonic() + SECONDS_OF_A_STALL if is_queued else self._page_due
            until = min(until, self._frame_due)
            keys, nudged = self.inbox.gather(None if until == inf else until)
            is_due = not keys and monotonic() >= self._page_due
            is_queued = is_due and self._is_work
            is_queued = is_queued and not queue.take_turn(ticket, self._searches, self._is_detail)
            wakes_page = is_due and not is_queued
            must_draw = bool(keys) or nudged or monotonic() >= self._frame_due
            if wakes_page or must_draw:
                queue.begin(ticket)
                self._press(keys)
                self._step(wakes_page, must_draw)
                is_queued &= self._is_work and monotonic() >= self._page_due
                queue.end(ticket, keeps_place=is_queued)

    def _press(self, keys: Sequence[Key]) -> None:
        if keys and self._is_titled:
            self._is_titled = False
            self.write(_TITLE.format("Posse"))
        # One at a time, so that a room which is left is let go before another is entered.
        for key in keys:
            for message in messages_for(key.sequence):
                message.time = key.at
                with self.shell.holding_rooms():
                    if self.is_over:
                        return
                    self._inputs.look_for_questions()
                    self._inputs.take(message, self.inbox.size)
            self._page_due = inf

    def _step(self, wakes_page: bool, must_draw: bool) -> None:
        shell, inbox, paint = self.shell, self.inbox, None
        with shell.holding_rooms():
            if self.is_over:
                return
            while not inbox.announcements.empty():
                shell.overlay.announce(inbox.announcements.get())
            if wakes_page:
                self._page_due = inf
                shell.pages[-1].wake()
            self.keep_up()
            self._inputs.look_for_questions()
            if self.is_over:
                return
            put_off = 0 if must_draw else self._next_frame()
            if put_off <= monotonic():
                put_off, paint = inf, self._draw()
            self._plan(put_off)
        if paint:
            self.write(paint())

    def _next_frame(self) -> float:
        """The soonest that a frame which no key asked for is drawn. A last one is never put off."""
        page = self.shell.pages[-1]
        is_playing = page.delay() is not None
        if not is_playing and (not self._is_work or page.rest() is None):
            return 0
        if self.queue.is_busy and (is_playing or self._is_detail):
            return self._painted_at + _SECONDS_BETWEEN_FRAMES_WHEN_BUSY
        return 0 if is_playing else self._painted_at + _SECONDS_BETWEEN_FRAMES_OF_WORK

    def _draw(self) -> Callable[[], str] | None:
        """Gives the painting, which needs no lock."""
        shell, inbox = self.shell, self.inbox
        if inbox.stalled:
            return None
        if inbox.resized:
            inbox.resized = False
            self._painter = Painter(inbox.size, self.play.terminal)
        self._painted_at = monotonic()
        return partial(self._painter.paint, shell.draw(self._painter.size), shell.styles)

    def _plan(self, put_off: float) -> None:
        shell, page, now = self.shell, self.shell.pages[-1], monotonic()
        self._is_work, self._searches = page.delay() is None, page.is_searching
        if (delay := page.wakes_in()) is None:
            self._page_due = inf
        elif self._page_due == inf:
            self._page_due = now + delay
        # Work that waits for the cursor to rest can wait for other players too.
        self._is_detail = bool(delay)
        waits = (shell.overlay.delay(), SECONDS_BETWEEN_LOOKS if spectator_page_of(shell) else None)
        self._frame_due = min([put_off, *(now + each for each in waits if each is not None)])
