"""Splitting what a terminal sends into whole keys, even when lag cuts one in two.

No wait is long enough to tell Esc from the first byte of a late arrow key. So the terminal is
asked for its status: the answer queues behind whatever it has already sent, and an Esc with
only the answer after it was a key. A terminal that has never answered gets a short wait instead.
A paste whose end has not come is settled in the same way.
"""

import re
from collections.abc import Callable

ESC = "\x1b"
ASK_STATUS = "\x1b[5n"
STATUS = "\x1b[0n"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
LONE_ESCAPE_WAIT = 0.025
STRAGGLER_WAIT = 1.0
PASTE_WAIT = 2.0
_LONGEST_PASTE = 4096

# The Linux console writes its function keys with a second bracket, rxvt ends some keys with "$",
# and the oldest mouse reports follow "[M" with three characters, which are not keys.
_WHOLE = re.compile(
    r"\x1b(?:\[\[[A-E]|\[M[^\x1b]{0,3}|\[\d+\$|\[(?!\[)[0-?]*[ -/]*[@-~]|O[\d;]*[ -/:<-~]"
    # A terminal's reply that holds text, such as its name or a colour.
    r"|[]P_][^\a\x1b]*(?:\a|\x1b\\)?"
    # Alt puts Esc before a key. PuTTY and rxvt do so even for keys that are sequences.
    r"|[^\x1b\[O]|\x1b(?:[\[O][A-D]|\[\d\d?~))"
)
_BEGUN = re.compile(
    r"\x1b(?:\[\[|\[M[^\x1b]{0,2}|\[[0-?]{0,128}|\[\?[\d;]{0,32}\$|O[\d;]{0,8}"
    r"|[]P_][^\a\x1b]{0,4096}\x1b?)?\Z"
)
_BROKEN = re.compile(r"\x1b(?:\[\[|\[[0-?]*|O[\d;]*)")
_REPLY_STARTS = (f"{ESC}]", f"{ESC}P", f"{ESC}_")
# Each of these is the start of a sequence, or else all of a key with Alt.
_ALT_OR_BEGUN = (f"{ESC}[", f"{ESC}O")
# What keys and clicks send after their Esc. This is narrow, so that little typing is lost to it.
_TAIL_BEGUN = re.compile(r"\[\[|\[M.{0,2}|\[<?[\d;]{0,32}|O[\d;]{0,8}")
_TAIL = re.compile(r"\[\[[A-E]|\[M...|\[[A-HZa-d]|\[<?[\d;]+[A-Za-z~$^@]|O[\d;]*[A-Za-z]")


class Sequencer:
    """Splits input into characters, whole escape sequences and whole pastes. Times are seconds.

    A paste is given as `PASTE_START` and then its text.
    """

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
        self._paste: str | None = None
        """The paste that is arriving, if one is."""

    def feed(self, text: str, now: float) -> list[str]:
        # The replay viewer uses this key, often just after Esc has closed a dialog.
        typed = text == "[" and now >= self._sure_at
        # An Esc that has been waited on was typed by itself, and is not the next key's Alt.
        alone = self._asked and self._held == ESC and not text.startswith(("[", "O"))
        text, self._held, keys, at = self._held + text, "", list[str](), 0
        while at < len(text):
            if self._paste is not None:
                at = self._read_paste(self._paste, text, at, keys)
                continue
            if _BEGUN.match(text, at):
                # The rest is waited for however long it takes, or it would be read as letters.
                self._held = text[at:]
                break
            whole = _WHOLE.match(text, at) or _BROKEN.match(text, at)
            key = whole[0] if whole and not (alone and at == 0) else text[at]
            at += len(key)
            if key == STATUS:
                self._answers = True
            elif key == PASTE_START or f"{ESC}{self._tail}{key}" == PASTE_START:
                self._paste, self._tail, self._asked = PASTE_START, None, False
            elif (not self._straggles(key) or typed) and self._previous + key != "\r\n":
                keys.append(key)
            self._previous = key
        self._asked = self._asked and (self._paste is not None or self._held == ESC == text)
        return keys

    def _read_paste(self, paste: str, text: str, at: int, keys: list[str]) -> int:
        """Take in text up to the end of the paste, if that has come. Gives the place reached."""
        ends = (PASTE_END, STATUS) if self._asked else (PASTE_END,)
        if end := re.compile("|".join(map(re.escape, ends))).search(text, at):
            keys.append((paste + text[at : end.start()])[:_LONGEST_PASTE])
            self._paste, self._asked = None, False
            return end.end()
        self._held = _unfinished(text[at:])
        self._paste = (paste + text[at:].removesuffix(self._held))[:_LONGEST_PASTE]
        return len(text)

    def drop(self, text: str) -> None:
        """Throw input away cheaply, noting only whether it leaves a paste under way."""
        text = self._held + text
        start, end = text.rfind(PASTE_START), text.rfind(PASTE_END)
        if start != end:
            self._paste = PASTE_START if start > end else None
        self._held, self._asked = _unfinished(text), False

    def _straggles(self, key: str) -> bool:
        """Whether a key is the late rest of a sequence, whose Esc a tmux has already passed on."""
        tail, self._tail = self._tail, "" if key == ESC else None
        if tail is None or key.startswith(ESC):
            return False
        if _TAIL_BEGUN.fullmatch(tail + key):
            self._tail = tail + key
            return True
        return bool(_TAIL.fullmatch(tail + key))

    def patience(self) -> float | None:
        """How long to wait for the rest of a sequence before calling `expire`."""
        if self._asked:
            return None
        if self._paste is not None:
            return PASTE_WAIT
        if self._held.startswith(_REPLY_STARTS):
            return LONE_ESCAPE_WAIT if self._answers else STRAGGLER_WAIT
        doubtful = self._held == ESC or (self._answers and self._held in _ALT_OR_BEGUN)
        return LONE_ESCAPE_WAIT if doubtful else None

    def expire(self, now: float) -> list[str]:
        """Settle what is unfinished: by asking the terminal, or else by taking it as it is."""
        if self.patience() is None:
            return []
        if self._send and self._answers:
            self._asked = True
            self._send(ASK_STATUS)
            return []
        key, self._held, self._paste = self._paste or self._held, "", None
        if key == ESC:
            self._tail, self._sure_at = "", now + STRAGGLER_WAIT
        return [key]


def _unfinished(text: str) -> str:
    """The end of the text, if that could be the first part of a paste's mark or of the status."""
    _, escape, rest = text.rpartition(ESC)
    begun = escape + rest if escape else ""
    marks = (PASTE_START, PASTE_END, STATUS)
    return begun if any(mark.startswith(begun) and mark != begun for mark in marks) else ""
