"""Splitting what a terminal sends into whole keys, even when lag cuts one in two."""

import re

ESC = "\x1b"
LONE_ESCAPE_WAIT = 0.025
STRAGGLER_WAIT = 1.0

# The Linux console writes its function keys with a second bracket, and a terminal that knows
# only the oldest mouse reports follows "[M" with three characters, which are not keys.
_WHOLE = re.compile(r"\x1b\[\[[A-E]|\x1b\[M[^\x1b]{0,3}|\x1b\[(?!\[)[0-?]*[ -/]*[@-~]|\x1bO[ -~]")
_BEGUN = re.compile(r"\x1b(?:\[\[|\[M[^\x1b]{0,2}|\[[0-?]{0,32}[ -/]?|O)?\Z")


class Sequencer:
    """Gives single characters and whole escape sequences. Times are in seconds."""

    def __init__(self) -> None:
        self._held = ""
        self._escaped_at: float | None = None
        self._straggling = False

    def feed(self, text: str, now: float) -> list[str]:
        # What follows a lone Esc closely may be the rest of an arrow key, and not "[" then "A".
        recent = self._escaped_at is not None and now - self._escaped_at < STRAGGLER_WAIT
        if recent and text.startswith(("[", "O")):
            self._held, self._straggling = ESC, True
        self._escaped_at = None
        text, self._held, keys, at = self._held + text, "", [], 0
        while at < len(text):
            if _BEGUN.match(text, at):
                self._held = text[at:]
                break
            key = whole[0] if (whole := _WHOLE.match(text, at)) else text[at]
            if not self._straggling:
                keys.append(key)
            self._straggling = False
            at += len(key)
        return keys

    def patience(self) -> float | None:
        """How long to wait for the rest of a sequence before calling `expire`."""
        if not self._held:
            return None
        return LONE_ESCAPE_WAIT if self._held == ESC else STRAGGLER_WAIT

    def expire(self, now: float) -> list[str]:
        """Give up waiting: a lone Esc is that key, and half of a sequence is nothing."""
        held, self._held, self._straggling = self._held, "", False
        if held != ESC:
            return []
        self._escaped_at = now
        return [ESC]
