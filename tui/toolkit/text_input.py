"""Asking for a line of text."""

from collections.abc import Callable, Sequence

from tui.toolkit import text
from tui.toolkit.shell import Page, Shell, Size
from tui.toolkit.text import Line, Span, line

_WIDTH = 60
_LONGEST = 200


class TextInput(Page):
    """`accept` takes the text, or gives the reason why it will not."""

    floats = True
    takes_text = True

    def __init__(
        self, shell: Shell, title: str, accept: Callable[[str], str | None], value: str = ""
    ) -> None:
        self._shell = shell
        self.title = title
        self._accept = accept
        self._value = value
        self.refusal = ""

    def press(self, key: str) -> None:
        self.refusal = ""
        if key == "escape":
            self._shell.close(self)
        elif key == "enter":
            self.refusal = self._accept(self._value.strip()) or ""
            if not self.refusal:
                self._shell.close(self)
        elif key in ("backspace", "ctrl+u"):
            self._value = self._value[:-1] if key == "backspace" else ""
        elif len(key) == 1:
            self.paste(key)

    def paste(self, pasted: str) -> None:
        self._value, self.refusal = (self._value + pasted)[:_LONGEST], ""

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        typed = line(self._value, Span(" ", "cursor"))
        end = text.width_of(typed)
        rows = [
            line(" ", text.crop(typed, max(0, end - _WIDTH + 4), end)),
            line(" ", Span(self.refusal, "warning")),
        ]
        box = text.boxed(self.title, rows, _WIDTH, 4)
        screen = text.overlay(below, box, (size.width - _WIDTH) // 2, size.height // 2 - 2)
        hints = [("Enter", "accept"), ("Ctrl+U", "clear"), ("Esc", "cancel")]
        return [*screen[:-1], text.key_hints(hints, size.width)]
