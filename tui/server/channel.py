"""One SSH session, in the front: it reads keys, and passes on whatever its worker writes."""

import asyncio
import codecs
from collections.abc import Callable, Mapping
from math import inf

import asyncssh

from saves.server.players import PlayerId
from tui.server import messages
from tui.server.limits import Allowance, Limits
from tui.server.messages import Download, Finished, ForChannel, Moved, Output, Play, Waiting
from tui.server.state import worker_of
from tui.server.workers import Workers
from tui.terminal.driver import ENTER, LEAVE, MODES, REDRAW
from tui.terminal.sequences import Sequencer
from tui.terminal.typed_line import END_OF_INPUT
from tui.toolkit.shell import Size, Terminal
from tui.toolkit.text import CONTROL_CHARACTERS

_OPTIONS = {"--ascii", "--plain"}
_MOST_BYTES_UNSENT = 64_000
_SECONDS_BETWEEN_RESIZES = 0.1
_SECONDS_BETWEEN_RECOVERIES = 10
"""A terminal that loses two workers this close together may be what kills them."""
# The terminal's own title is put by, and given back.
_KEEP_TITLE, _RESTORE_TITLE = "\x1b[22;2t", "\x1b[23;2t"
_RECOVERED = "The server met a fault and has recovered. Your game is as you left it."
_FAULT = "The server met a fault. Nothing is lost; try again."
_TOO_FAST = "Your input came too fast, and some of it was dropped."


class Channel(asyncssh.SSHServerSession[bytes]):
    """`touched` is called at any sign of life, and `over` once it is closed and idle."""

    def __init__(
        self,
        workers: Workers,
        limits: Limits,
        key: str,
        player: PlayerId,
        touched: Callable[[], None],
        over: Callable[[], None],
    ) -> None:
        self.worker = worker_of(player, workers.count)
        self.play: Play | None = None
        """None for a download."""
        self.is_waiting = False
        """Whether its player is waiting for a partner."""
        self.stalled = False
        self._workers = workers
        self._limits = limits
        self._key = key
        self._touched = touched
        self._over = over
        self._loop = asyncio.get_running_loop()
        self._allowance = Allowance(limits.input_bytes_per_second, self._loop.time())
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        self._sequencer = Sequencer(self._write_text)
        self._timer: asyncio.TimerHandle | None = None
        self._new_size: Size | None = None
        self._number: int | None = None
        """What the workers know it by, while one of them is at work for it."""
        self._farewell: str | None = None
        self._recovered_at = -inf
        self._is_dropping = False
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
        kind = self._channel.get_terminal_type()
        verb, *options = words = (self._channel.get_command() or "").split() or ["play"]
        plays = verb == "play" and _OPTIONS.issuperset(options)
        if plays and kind is None and "--plain" not in options:
            self._finish("The game needs a terminal; try ssh -t.", 1)
            return
        self._number = number = self._workers.add(self)
        if not plays:
            self.worker = self._workers.downloader
            self._workers.send(self.worker, Download(number, self._key, words, kind is not None))
            return
        terminal = self._terminal(kind or "", "--ascii" in options)
        size = self._fitted(*self._channel.get_terminal_size()[:2])
        self.play = Play(number, self._key, terminal, size, "--plain" in options, kind is not None)
        self._write_text(_KEEP_TITLE + ENTER if self._is_drawn else "")
        self._open(self.play)

    @property
    def _is_drawn(self) -> bool:
        return self.play is not None and not self.play.is_plain

    def _terminal(self, kind: str, ascii_only: bool) -> Terminal:
        assert self._channel is not None
        raw: Mapping[bytes, bytes] = self._channel.get_environment_bytes()
        sent = {key.decode(errors="replace"): raw[key].decode(errors="replace") for key in raw}
        # PuTTY and others send no locale, and are nearly always UTF-8.
        return Terminal.of({"LANG": "C.UTF-8", **sent, "TERM": kind}, ascii_only)

    def _fitted(self, columns: int, rows: int) -> Size:
        return Size(min(columns or 80, self._limits.columns), min(rows or 24, self._limits.rows))

    # Its worker

    def _open(self, play: Play) -> None:
        self.is_waiting = False
        self._workers.send(self.worker, play)
        if self.stalled:
            self._send(messages.Stalled, True)

    def _send(self, kind: Callable[..., messages.ForTerminal], what: object) -> None:
        if self.play and self._number is not None:
            self._workers.send(self.worker, kind(self._number, what))

    def tell(self, words: str) -> None:
        self._send(messages.Tell, words)

    def end(self, farewell: str = "") -> None:
        self._farewell = farewell
        self._send(messages.End, farewell)

    def hear(self, message: ForChannel) -> None:
        match message:
            case Output(_, data):
                self._write(data)
            case Waiting(_, is_waiting):
                self.is_waiting = is_waiting
                self._touched()
            case Moved(_, worker, errand, is_arriving) if self.play and self._farewell is None:
                self.worker = worker
                self._open(self.play._replace(errand=errand, is_arriving=is_arriving))
            case Moved():
                self._finish(self._farewell or "", 0)
            case Finished(_, words, status):
                self._finish(words, status)

    def lose_worker(self) -> None:
        """Every step was saved, so the next worker opens the game where it was."""
        earlier, self._recovered_at = self._recovered_at, self._loop.time()
        if self._farewell is not None:
            self._finish(self._farewell, 0)
        elif self.play and self._recovered_at > earlier + _SECONDS_BETWEEN_RECOVERIES:
            self._open(self.play._replace(is_arriving=False))
            self.tell(_RECOVERED)
        else:
            self._finish(_FAULT, 1)

    def _finish(self, words: str, status: int) -> None:
        if self._number is not None:
            del self._workers.clients[self._number]
            self._number = None
        if self._channel is None:
            self._over()
        elif not self._channel.is_closing():
            self._write_text(LEAVE + _RESTORE_TITLE if self._is_drawn else "")
            if words:
                self._channel.write_stderr(
                    f"posse: {words.translate(CONTROL_CHARACTERS)}\r\n".encode()
                )
            self._channel.exit(status)

    # Its client

    def _write(self, data: bytes) -> None:
        if data and self._channel and not self._channel.is_closing():
            self._channel.write(data)

    def _write_text(self, output: str) -> None:
        self._write(output.encode())

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if not self.play:
            return
        now, was_dropping = self._loop.time(), self._is_dropping
        self._is_dropping = not self._allowance.spend(len(data), now)
        if not self._is_dropping:
            self._touched()
            self._deliver(self._sequencer.feed(self._decode(data), now))
            return
        self._sequencer.drop(self._decode(data))
        self._deliver([])
        if self.play.is_plain and not was_dropping:
            self.tell(_TOO_FAST)

    def _deliver(self, keys: list[str]) -> None:
        if REDRAW in keys and self._channel:
            self.terminal_size_changed(*self._channel.get_terminal_size())
        if keys := [key for key in keys if key != REDRAW]:
            self._send(messages.Typed, keys)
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
        if self.play and self._is_drawn and size and self._number is not None:
            self.play = self.play._replace(size=size)
            # A client that was suspended, or a terminal that was reset, has lost its modes.
            self._write_text("" if self.stalled else MODES)
            self._send(messages.Resized, size)

    def pause_writing(self) -> None:
        self.stalled = True
        self._send(messages.Stalled, True)

    def resume_writing(self) -> None:
        self.stalled = False
        self._send(messages.Stalled, False)

    def eof_received(self) -> bool:
        if self.play and self.play.is_plain:
            # Lines from a pipe are all obeyed first.
            self._send(messages.Typed, [END_OF_INPUT] * 2)
        elif self.play:
            self.end()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._channel = None
        if self._timer:
            self._timer.cancel()
        if self._number is None:
            self._over()
        else:
            self.end()
