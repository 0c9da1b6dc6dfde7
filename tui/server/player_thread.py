"""The thread behind one terminal: it runs the player's pages, and paints them."""

import logging
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic

from content.files import BadFileError
from saves.server.players import PlayerId
from tui.server.lobby import open_lobby
from tui.server.remote_shell import RemoteShell
from tui.server.spectating import SECONDS_BETWEEN_LOOKS, spectator_page_of
from tui.server.state import ServerState
from tui.server.welcome import Welcome
from tui.terminal.inputs import Input, Inputs
from tui.terminal.painter import Painter
from tui.toolkit.shell import Size, Terminal

_log = logging.getLogger("posse")
_MOST_KEYS_WAITING = 200


class PlayerThread(Thread):
    """Runs a player's shell. Any thread may `take`, `resize`, `wake`, `end` or set `stalled`.

    `send` is given what to write to the terminal, and `finish` the parting words and exit status.
    """

    def __init__(
        self,
        server_state: ServerState,
        player: PlayerId,
        terminal: Terminal,
        size: Size,
        send: Callable[[str], None],
        finish: Callable[[str, int], None],
    ) -> None:
        super().__init__(name=f"player {player}", daemon=True)
        self.player = player
        self.stalled = False
        """Whether the client has stopped reading. Nothing is painted, so nothing piles up."""
        self._server_state = server_state
        self._terminal = terminal
        self._send = send
        self._finish = finish
        self._size = size
        self._resized = True
        self._farewell: str | None = None
        self._waiting: SimpleQueue[Input | None] = SimpleQueue()
        self._due: float | None = None
        """When the top page wants its next tick."""
        self._introduced = False

    def take(self, message: Input) -> None:
        if self._waiting.qsize() < _MOST_KEYS_WAITING:
            self._waiting.put(message)

    def wake(self) -> None:
        if self._waiting.empty():
            self._waiting.put(None)

    def resize(self, size: Size) -> None:
        self._size, self._resized = size, True
        self.wake()

    def end(self, farewell: str = "") -> None:
        self._farewell = farewell
        self._waiting.put(None)

    def run(self) -> None:
        try:
            while self._run_shell():
                pass
        except BadFileError as error:
            self._finish(str(error), 1)
        except Exception:
            _log.exception("%s met a fault", self.player)
            self._finish("Posse met a fault, which is in the host's log. Your game is saved.", 1)
        else:
            self._finish(self._farewell or "", 0)

    def _introduce(self, player: PlayerId) -> None:
        self.player, self._introduced = player, True

    def _run_shell(self) -> bool:
        """Run one shell to its end. Gives whether there is to be another, for a new player."""
        self._introduced, self._resized = False, True
        self.player = self._server_state.players.owner(self.player)
        shell = RemoteShell(self._server_state, self.player, self._terminal, self.wake, self.end)
        try:
            with shell.holding_rooms():
                if shell.profile.name:
                    open_lobby(shell)
                else:
                    shell.open(Welcome(shell, self._introduce))
            self._serve(shell)
        except Exception:
            # Coming back must not lead straight into the same fault.
            if shell.profile.playing:
                shell.change_profile(playing="")
            raise
        finally:
            shell.depart()
        return self._introduced

    def _serve(self, shell: RemoteShell) -> None:
        inputs, messages, painter = Inputs(shell), list[Input](), None
        while self._farewell is None:
            # One at a time, so that a room which is left is let go before another is entered.
            for message in messages:
                with shell.holding_rooms():
                    if shell.ousted or self._introduced:
                        return
                    inputs.look_for_questions()
                    inputs.take(message, self._size)
                    self._due = None
            with shell.holding_rooms():
                if shell.ousted:
                    return
                self._tick(shell)
                shell.catch_up()
                inputs.look_for_questions()
                if self._introduced or not shell.pages:
                    return
                if self._resized or painter is None:
                    self._resized = False
                    painter = Painter(self._size, self._terminal.colours)
                screen = None if self.stalled else shell.draw(painter.size)
                wait = self._seconds_to_wait(shell)
            if screen and (output := painter.paint(screen, shell.styles)):
                self._send(output)
            messages = self._gather(wait)

    def _tick(self, shell: RemoteShell) -> None:
        shell.overlay.tick()
        shell.catch_up()
        if self._due is not None and monotonic() >= self._due and shell.pages:
            self._due = None
            shell.pages[-1].wake()
        if spectator_page := spectator_page_of(shell):
            spectator_page.look()

    def _seconds_to_wait(self, shell: RemoteShell) -> float | None:
        if (delay := shell.pages[-1].wakes_in()) is None:
            self._due = None
        elif self._due is None:
            self._due = monotonic() + max(delay, 0.001)
        waits = [self._due and self._due - monotonic(), shell.overlay.delay()]
        waits += [SECONDS_BETWEEN_LOOKS] if spectator_page_of(shell) else []
        return min((max(0, wait) for wait in waits if wait is not None), default=None)

    def _gather(self, wait: float | None) -> list[Input]:
        """All that is waiting, so that keys which come quickly are painted once."""
        found = []
        with suppress(Empty):
            found.append(self._waiting.get(timeout=wait))
            while True:
                found.append(self._waiting.get_nowait())
        return [message for message in found if message]
