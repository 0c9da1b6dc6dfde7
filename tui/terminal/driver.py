"""A Textual driver for a Unix terminal at the far end of a slow line.

The stock driver takes 100 ms to see Esc, spins when its terminal closes, and stops at input
that is not UTF-8. This is the only module that uses Textual's private names.
"""

import asyncio
import codecs
import os
import re
import select
import signal
import termios
import tty
from contextlib import suppress
from typing import Any

from textual import events
from textual._xterm_parser import XTermParser
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from tui.terminal.sequences import ASK_STATUS, ESC, PASTE_START, Sequencer
from tui.terminal.textual_output import OutputFilter
from tui.toolkit import shell

_INPUT, _OUTPUT = 0, 1
# No cursor, no wrapping, mouse clicks without mouse movement, and marks round a paste.
MODES = "\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
# The alternate screen. The question shows whether this terminal can be asked about a lone Esc.
ENTER = "\x1b[?1049h" + MODES + ASK_STATUS
# Where there is no alternate screen, the prompt comes back on a clean one.
LEAVE = "\x1b[0m\x1b[H\x1b[J\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[?25h\x1b[?1049l"
REDRAW, _SUSPEND = "\x0c", "\x1a"  # Ctrl+L and Ctrl+Z
_SECONDS_BEFORE_RESUMING = 0.05
_ENDINGS = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)
# The number pad in application mode. PuTTY sends "l" for its plus.
_NUMBER_PAD = dict(zip("pqrstuvwxyMjklmnoX", "0123456789\r*++-./=", strict=True))
_ALIASES = {f"{ESC}O{code}": key for code, key in _NUMBER_PAD.items()} | {
    f"{ESC}O{shift}{arrow}": f"{ESC}[1;2{arrow}" for arrow in "ABCD" for shift in ("2", "1;2")
}
# This is how tmux passes on the number pad's Enter.
_ALIASES["\n"] = "\r"
# All but the left button and the wheel. Textual would take a side button for the left one.
_OTHER_BUTTON = re.compile(r"\x1b\[<(?!(?:0|64|65);)")


def messages_for(key: str) -> list[Message]:
    """What one character or sequence means. A sequence that is not known means nothing."""
    if key == ESC:
        return [events.Key("escape", ESC)]
    if key.startswith(PASTE_START):
        return [events.Paste(key.removeprefix(PASTE_START))]
    if _OTHER_BUTTON.match(key) or (key.startswith(ESC) and key[1] not in "[O"):
        return []
    try:
        found = list(XTermParser().feed(_ALIASES.get(key, key)))
    except (ValueError, OverflowError):
        return []
    # The size comes from the operating system. Reports of it were never asked for.
    return found if len(found) == 1 and not isinstance(found[0], events.Resize) else []


class TerminalDriver(Driver):
    _mode: list[Any] | None = None
    _waiting: asyncio.TimerHandle | None = None
    _ending = False

    def start_application_mode(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        self._sequencer = Sequencer(self._send)
        self._take_terminal()
        self._loop.add_signal_handler(signal.SIGWINCH, self._resized)
        self._loop.add_signal_handler(signal.SIGTSTP, self._suspend)
        self._loop.add_signal_handler(signal.SIGCONT, self._resume_soon)
        for ending in _ENDINGS:
            self._loop.add_signal_handler(ending, self._hang_up)

    def disable_input(self) -> None:
        self._ending = True
        self._stop_reading()
        for each in (signal.SIGWINCH, signal.SIGTSTP, signal.SIGCONT):
            self._loop.remove_signal_handler(each)

    def _stop_reading(self) -> None:
        self._loop.remove_reader(_INPUT)
        # A question asked now would be answered at the player's prompt.
        if self._waiting:
            self._waiting.cancel()

    def stop_application_mode(self) -> None:
        self.disable_input()
        self._give_terminal_back()

    def _take_terminal(self) -> None:
        """Set every mode and draw every cell, whatever another program has done meanwhile."""
        # In the background this waits for `fg`, so that the mode which is kept is not the shell's.
        termios.tcdrain(_OUTPUT)
        self._mode = self._mode or termios.tcgetattr(_INPUT)
        tty.setraw(_INPUT, termios.TCSANOW)
        self._loop.add_reader(_INPUT, self._read)
        self._send(ENTER)
        self._resized()

    def _suspend(self) -> None:
        self._stop_reading()
        self._give_terminal_back()
        self._loop.remove_signal_handler(signal.SIGTSTP)
        # The whole job stops here. With no shell to come back to, the system ignores this.
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        self._loop.add_signal_handler(signal.SIGTSTP, self._suspend)
        self._resume_soon()

    def _resume_soon(self) -> None:
        """Resume after a pause, so that a kill sent to the stopped job is seen first."""
        self._loop.call_later(_SECONDS_BEFORE_RESUMING, self._resume)

    def _resume(self) -> None:
        try:
            if not self._ending:
                self._take_terminal()
        except termios.error:
            self._hang_up()

    def _give_terminal_back(self) -> None:
        if self._mode is not None:
            self._send(LEAVE)
            with suppress(termios.error):
                termios.tcsetattr(_INPUT, termios.TCSAFLUSH, self._mode)
            self._mode = None

    def write(self, data: str) -> None:
        if self._mode is not None:
            self._send(self._output.filter(data))

    def _send(self, text: str) -> None:
        data = text.encode()
        while data:
            try:
                data = data[os.write(_OUTPUT, data) :]
            except BlockingIOError:
                select.select([], [_OUTPUT], [])
            except OSError:
                self._hang_up()
                return

    def _resized(self) -> None:
        with suppress(OSError):
            columns, rows = os.get_terminal_size(_OUTPUT)
            size = Size(columns or 80, rows or 24)
            # A terminal may have cut or moved what it showed, so every cell is sent again.
            self._output = OutputFilter(shell.Size(*size), shell.Terminal.of(os.environ).erases)
            self.process_message(events.Resize(size, size))
            self._app.call_later(self._app.refresh, layout=True)

    def _read(self) -> None:
        try:
            data = os.read(_INPUT, 4096)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self._hang_up()
        else:
            self._deliver(self._sequencer.feed(self._decode(data), self._loop.time()))

    def _deliver(self, keys: list[str]) -> None:
        for key in keys:
            if key == _SUSPEND:
                self._suspend()
                return
            if key == REDRAW:
                self._resume()
                continue
            for message in messages_for(key):
                self.process_message(message)
        if self._waiting:
            self._waiting.cancel()
        if (patience := self._sequencer.patience()) is not None:
            self._waiting = self._loop.call_later(patience, self._give_up)

    def _give_up(self) -> None:
        self._deliver(self._sequencer.expire(self._loop.time()))

    def _hang_up(self) -> None:
        self._ending = True
        self._loop.remove_reader(_INPUT)
        self._app.exit()
