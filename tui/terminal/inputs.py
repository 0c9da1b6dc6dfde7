"""Giving keys, clicks and pastes to a shell, alike from a local terminal and from a server."""

import re

from textual import events
from textual.message import Message

from tui.toolkit.shell import Page, Shell, Size, is_cramped
from tui.toolkit.text import CONTROL_CHARACTERS

Input = Message
"""A key, a click or a paste. Other packages only pass it on to `Inputs.take`."""

_LEFT_BUTTON = 1
_STYLING = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_DELETIONS = dict.fromkeys(CONTROL_CHARACTERS)
_WHEEL: dict[type[Message], str] = {events.MouseScrollUp: "up", events.MouseScrollDown: "down"}
# With Num Lock off, the corners of the pad send these names.
_NUMBER_PAD = dict(
    zip("12346789", ("b", "down", "n", "left", "right", "y", "up", "u"), strict=True)
)
_NUMBER_PAD |= {"end": "b", "pagedown": "n", "home": "y", "pageup": "u", "5": "", "0": ""}


def _one_line(pasted: str) -> str:
    """Line breaks and tabs become spaces, and whatever could act on a terminal is left out."""
    return " ".join(_STYLING.sub("", pasted).split()).translate(_DELETIONS)


class Inputs:
    """Feeds a shell, dropping whatever was typed or clicked before a question appeared."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._question: tuple[Page, int] | None = None
        self._asked_at = 0.0

    def take(self, message: Input, size: Size) -> bool:
        """Give a message to the top page. Returns whether it was input at all."""
        if not isinstance(message, events.Key | events.Paste | events.MouseEvent):
            return False
        if self._shell.pages and message.time >= self._asked_at:
            self._give(message, self._shell.pages[-1], size)
            self.look_for_questions()
        return True

    def _give(self, message: Message, page: Page, size: Size) -> None:
        if isinstance(message, events.Key):
            # Textual gives Alt+E the name "alt+e" and the character "e".
            typed = message.character if message.is_printable and "+" not in message.key else None
            self._press(typed or message.key, size)
        elif is_cramped(size):
            return
        elif isinstance(message, events.Paste):
            self._shell.paste(_one_line(message.text))
        elif type(message) in _WHEEL:
            # The wheel scrolls lists. It neither aims, nor skips a show, nor stops the bot.
            if not page.has_cursor and page.delay() is None:
                self._shell.press(_WHEEL[type(message)], size)
        elif isinstance(message, events.MouseDown) and message.button == _LEFT_BUTTON:
            page.click(message.screen_x, message.screen_y)

    def _press(self, key: str, size: Size) -> None:
        shell = self._shell
        if shell.settings.number_pad and shell.pages[-1].has_cursor and not shell.takes_text:
            key = _NUMBER_PAD.get(key, key)
        if key := shell.key_meant(key):
            shell.press(key, size)

    def look_for_questions(self) -> None:
        page = self._shell.pages[-1] if self._shell.pages else None
        if page and page.questions_put and self._question != (page, page.questions_put):
            # The time must be by the clock that stamps keys, which differs between systems.
            self._question, self._asked_at = (page, page.questions_put), Message().time
