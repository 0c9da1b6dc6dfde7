"""One SSH session: a terminal for the game, or a download. It runs on the event loop."""

import asyncio
import codecs
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from threading import Thread

import asyncssh

from content.files import BadFileError
from engine.kernel.decisions import RefusedError
from saves.server.players import PlayerId
from tui.server import downloads
from tui.server.limits import Allowance
from tui.server.player_thread import PlayerThread
from tui.server.state import ServerState
from tui.terminal.driver import ENTER, LEAVE, MODES, REDRAW, messages_for
from tui.terminal.sequences import Sequencer
from tui.toolkit.shell import Size, Terminal
from tui.toolkit.text import CONTROL_CHARACTERS

_log = logging.getLogger("posse")
_PLAYING: tuple[list[str], ...] = ([], ["play"], ["play", "--ascii"])
_MOST_BYTES_UNSENT = 64_000
_SECONDS_BETWEEN_RESIZES = 0.1


class Channel(asyncssh.SSHServerSession[bytes]):
    """`touched` is called at any sign of life, and `over` once it is closed and idle."""

    def __init__(
        self,
        server_state: ServerState,
        player: PlayerId,
        touched: Callable[[], None],
        over: Callable[[], None],
    ) -> None:
        self.thread: PlayerThread | None = None
        self._server_state = server_state
        self._player = player
        self._touched = touched
        self._over = over
        self._loop = asyncio.get_running_loop()
        self._allowance = Allowance(server_state.limits.input_bytes_per_second, self._loop.time())
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        self._sequencer = Sequencer(lambda query: self._write(query.encode()))
        self._timer: asyncio.TimerHandle | None = None
        self._new_size: Size | None = None
        self._working = False
        self._channel: asyncssh.SSHServerChannel[bytes] | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(_MOST_BYTES_UNSENT)

    def shell_requested(self) -> bool:
        """What it gets is the game."""
        return True

    def exec_requested(self, command: str) -> bool:
        """Accept a command, so that a refusal can say why. No program is ever run."""
        return True

    def session_started(self) -> None:
        assert self._channel is not None
        words, kind = (self._channel.get_command() or "").split(), self._channel.get_terminal_type()
        self._working = True
        if words not in _PLAYING:
            Thread(target=self._download, args=(words, kind is not None), daemon=True).start()
        elif kind is None:
            self._finish("The game needs a terminal; try ssh -t.", 1)
        else:
            columns, rows, *_ = self._channel.get_terminal_size()
            self._play(self._terminal(kind, "--ascii" in words), self._fitted(columns, rows))

    def _terminal(self, kind: str, ascii_only: bool) -> Terminal:
        assert self._channel is not None
        raw: Mapping[bytes, bytes] = self._channel.get_environment_bytes()
        sent = {key.decode(errors="replace"): raw[key].decode(errors="replace") for key in raw}
        # PuTTY and others send no locale, and are nearly always UTF-8.
        return Terminal.of({"LANG": "C.UTF-8", **sent, "TERM": kind}, ascii_only)

    def _fitted(self, columns: int, rows: int) -> Size:
        limits = self._server_state.limits
        return Size(min(columns or 80, limits.columns), min(rows or 24, limits.rows))

    def _play(self, terminal: Terminal, size: Size) -> None:
        def send(output: str) -> None:
            self._soon(self._write, output.encode())

        self._write(ENTER.encode())
        finish = partial(self._soon, self._finish)
        self.thread = PlayerThread(self._server_state, self._player, terminal, size, send, finish)
        self.thread.start()

    def _download(self, words: list[str], to_terminal: bool) -> None:
        try:
            data = downloads.fetch(
                self._server_state, self._server_state.players.owner(self._player), words
            )
            self._soon(self._write, downloads.for_terminal(data) if to_terminal else data)
        except (RefusedError, BadFileError) as refusal:
            _log.info("%s was refused %r", self._player, " ".join(words)[:80])
            self._soon(self._finish, str(refusal), 1)
        except Exception:
            _log.exception("%s met a fault", self._player)
            self._soon(self._finish, "Posse met a fault, which is in the host's log.", 1)
        else:
            self._soon(self._finish, "", 0)

    def _soon(self, act: Callable[..., None], *arguments: object) -> None:
        """Hand something to the loop from another thread, unless the server has stopped."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(act, *arguments)

    def _write(self, data: bytes) -> None:
        if self._channel and not self._channel.is_closing():
            self._channel.write(data)

    def _finish(self, words: str, status: int) -> None:
        self._working = False
        if self._channel is None:
            self._over()
        elif not self._channel.is_closing():
            self._write(LEAVE.encode() if self.thread else b"")
            if words:
                self._channel.write_stderr(
                    f"posse: {words.translate(CONTROL_CHARACTERS)}\r\n".encode()
                )
            self._channel.exit(status)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        now = self._loop.time()
        if self.thread and self._allowance.spend(len(data), now):
            self._touched()
            self._deliver(self._sequencer.feed(self._decode(data), now))
        elif self.thread:
            self._sequencer.drop(self._decode(data))
            self._deliver([])

    def _deliver(self, keys: list[str]) -> None:
        if REDRAW in keys and self._channel:
            self.terminal_size_changed(*self._channel.get_terminal_size())
        for message in (each for key in keys if key != REDRAW for each in messages_for(key)):
            if self.thread:
                self.thread.take(message)
        if self._timer:
            self._timer.cancel()
        if (patience := self._sequencer.patience()) is not None:
            self._timer = self._loop.call_later(patience, self._give_up)

    def _give_up(self) -> None:
        self._deliver(self._sequencer.expire(self._loop.time()))

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        """Resize after a short wait, since each resize in a stream costs a whole screen."""
        if self._new_size is None:
            self._loop.call_later(_SECONDS_BETWEEN_RESIZES, self._resize)
        self._new_size = self._fitted(width, height)

    def _resize(self) -> None:
        size, self._new_size = self._new_size, None
        if self.thread and size:
            # A client that was suspended, or a terminal that was reset, has lost its modes.
            self._write(MODES.encode() if self._working and not self.thread.stalled else b"")
            self.thread.resize(size)

    def pause_writing(self) -> None:
        if self.thread:
            self.thread.stalled = True

    def resume_writing(self) -> None:
        if self.thread:
            self.thread.stalled = False
            self.thread.wake()

    def eof_received(self) -> bool:
        if self.thread:
            self.thread.end()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._channel = None
        if self._timer:
            self._timer.cancel()
        if self.thread:
            self.thread.end()
        if not self._working:
            self._over()
