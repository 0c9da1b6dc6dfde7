"""Giving keys and clicks to a shell, in the same way from a local terminal and from a server."""

from time import monotonic

from textual import events
from textual.message import Message

from tui.shell import Page, Shell, Size, is_cramped

_WHEEL: dict[type[Message], str] = {events.MouseScrollUp: "up", events.MouseScrollDown: "down"}
# With Num Lock off, the corners of the pad send these names.
_NUMBER_PAD = dict(
    zip("12346789", ("b", "down", "n", "left", "right", "y", "up", "u"), strict=True)
)
_NUMBER_PAD |= {"end": "b", "pagedown": "n", "home": "y", "pageup": "u", "5": "", "0": ""}


class Inputs:
    """A question drops whatever was typed before it appeared."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._question: tuple[Page, int] | None = None
        self._asked_at = 0.0

    def take(self, message: Message, size: Size) -> bool:
        """Whether it was input at all."""
        shell = self._shell
        if isinstance(message, events.Key):
            if message.time >= self._asked_at:
                printable = message.character if message.is_printable else None
                self._press(printable or message.key, size)
        elif type(message) in _WHEEL:
            shell.press(_WHEEL[type(message)], size)
        elif isinstance(message, events.MouseDown):
            if shell.pages and not is_cramped(size):
                shell.pages[-1].click(message.screen_x, message.screen_y)
        else:
            return False
        self.look_for_questions()
        return True

    def _press(self, key: str, size: Size) -> None:
        shell = self._shell
        if shell.settings.number_pad and shell.pages and shell.pages[-1].has_cursor:
            key = _NUMBER_PAD.get(key, key)
        if key:
            shell.press(key, size)

    def look_for_questions(self) -> None:
        page = self._shell.pages[-1] if self._shell.pages else None
        if page and page.questions_put and self._question != (page, page.questions_put):
            self._question, self._asked_at = (page, page.questions_put), monotonic()
