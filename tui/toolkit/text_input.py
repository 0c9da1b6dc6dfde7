"""Asking for a line of text."""

from collections.abc import Callable, Sequence

from tui.toolkit import text
from tui.toolkit.line_editor import LineEditor
from tui.toolkit.shell import Page, Shell, Size
from tui.toolkit.text import Line, Span, line

_WIDTH = 60
_LONGEST = 200


class TextInput(Page):
    """A box to type a line in. `accept` takes the text, or gives the reason why it will not."""

    floats = True
    takes_text = True

    def __init__(
        self, shell: Shell, title: str, accept: Callable[[str], str | None], value: str = ""
    ) -> None:
        self._shell = shell
        self.title = title
        self._accept = accept
        self._editor = LineEditor(_LONGEST, value)
        self.refusal = ""

    def press(self, key: str) -> None:
        self.refusal = ""
        if key == "escape":
            self._shell.close(self)
        elif key == "enter":
            self.refusal = self._accept(self._editor.value.strip()) or ""
            if not self.refusal:
                self._shell.close(self)
        else:
            self._editor.press(key)

    def paste(self, pasted: str) -> None:
        self.refusal = ""
        self._editor.insert(pasted)

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        rows = [
            line(" ", self._editor.drawn(_WIDTH - 4)),
            line(" ", Span(self.refusal, "warning")),
        ]
        box = text.boxed(self.title, rows, _WIDTH, 4)
        screen = text.overlay(below, box, (size.width - _WIDTH) // 2, size.height // 2 - 2)
        hints = [("Enter", "accept"), ("Ctrl+U", "clear"), ("Esc", "cancel")]
        return [*screen[:-1], text.key_hints(hints, size.width)]
