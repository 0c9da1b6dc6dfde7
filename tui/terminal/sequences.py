"""Splitting what a terminal sends into whole keys, even when lag cuts one in two.

No wait is long enough to tell Esc from the first byte of a late arrow key. So the terminal is
asked for its status: the answer queues behind whatever it has already sent, and an Esc with
only the answer after it was a key. A terminal that has never answered gets a short wait instead.
"""

import re
from collections.abc import Callable

ESC = "\x1b"
ASK_STATUS = "\x1b[5n"
STATUS = "\x1b[0n"
LONE_ESCAPE_WAIT = 0.025
STRAGGLER_WAIT = 1.0

# The Linux console writes its function keys with a second bracket, rxvt ends some keys with "$",
# and the oldest mouse reports follow "[M" with three characters, which are not keys.
_WHOLE = re.compile(
    r"\x1b(?:\[\[[A-E]|\[M[^\x1b]{0,3}|\[\d+\$|\[(?!\[)[0-?]*[ -/]*[@-~]|O[\d;]*[ -/:<-~])"
)
_BEGUN = re.compile(r"\x1b(?:\[\[|\[M[^\x1b]{0,2}|\[[0-?]{0,32}|O[\d;]{0,8})?\Z")
_BROKEN = re.compile(r"\x1b(?:\[\[|\[[0-?]*|O[\d;]*)")
# What keys and clicks send after their Esc. This is narrow, so that little typing is lost to it.
_TAIL_BEGUN = re.compile(r"\[\[|\[M.{0,2}|\[<?[\d;]{0,32}|O[\d;]{0,8}")
_TAIL = re.compile(r"\[\[[A-E]|\[M...|\[[A-HZa-d]|\[<?[\d;]+[A-Za-z~$^@]|O[\d;]*[A-Za-z]")


class Sequencer:
    """Gives single characters and whole escape sequences. Times are in seconds."""

    def __init__(self, send: Callable[[str], None] | None = None) -> None:
        """`send` writes to the terminal. Without it, Esc is known only by the wait."""
        self._send = send
        self._answers = False
        self._asked = False
        self._held = ""
        self._previous = ""
        self._tail: str | None = None
        """What has come since Esc was given as a key, while it could be the rest of another."""
        self._sure_at = 0.0

    def feed(self, text: str, now: float) -> list[str]:
        # The replay viewer uses this key, often just after Esc has closed a dialog.
        typed = text == "[" and now >= self._sure_at
        text, self._held, keys, at = self._held + text, "", [], 0
        while at < len(text):
            if _BEGUN.match(text, at):
                # The rest is waited for however long it takes, or it would be read as letters.
                self._held = text[at:]
                break
            whole = _WHOLE.match(text, at) or _BROKEN.match(text, at)
            key = whole[0] if whole else text[at]
            at += len(key)
            if key == STATUS:
                self._answers = True
            elif (not self._straggles(key) or typed) and self._previous + key != "\r\n":
                keys.append(key)
            self._previous = key
        self._asked = self._asked and self._held == ESC == text
        return keys

    def _straggles(self, key: str) -> bool:
        """A tmux between here and the lag gives up on a key by itself, and sends the rest later."""
        tail, self._tail = self._tail, "" if key == ESC else None
        if tail is None or key.startswith(ESC):
            return False
        if _TAIL_BEGUN.fullmatch(tail + key):
            self._tail = tail + key
            return True
        return bool(_TAIL.fullmatch(tail + key))

    def patience(self) -> float | None:
        """How long to wait for the rest of a sequence before calling `expire`."""
        return LONE_ESCAPE_WAIT if self._held == ESC and not self._asked else None

    def expire(self, now: float) -> list[str]:
        """Settle a lone Esc: by asking the terminal, or else by taking it for that key."""
        if self.patience() is None:
            return []
        if self._send and self._answers:
            self._asked = True
            self._send(ASK_STATUS)
            return []
        self._held, self._tail, self._sure_at = "", "", now + STRAGGLER_WAIT
        return [ESC]
