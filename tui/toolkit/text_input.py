"""Asking for a line of text."""

from collections.abc import Callable, Sequence

from tui.toolkit import text
from tui.toolkit.line_editor import LineEditor
from tui.toolkit.shell import Page, Shell, Size
from tui.toolkit.text import Line, Span, line

_WIDTH = 60
_LONGEST = 200


def length_fault(typed: str) -> str | None:
    """Why a line that was typed elsewhere would not go in the box, or None if it would."""
    if len(typed) > _LONGEST:
        return f"A line can have {_LONGEST} characters, and this has {len(typed)}."
    return None


class TextInput(Page):
    """A box to type a line in. `accept` takes the text, or gives the reason why it will not.

    `then` is given the text that was accepted once the box has closed, so it may open a page.
    """

    floats = True
    takes_text = True

    def __init__(
        self,
        shell: Shell,
        title: str,
        accept: Callable[[str], str | None],
        value: str = "",
        then: Callable[[str], None] | None = None,
    ) -> None:
        self._shell = shell
        self.title = title
        self._accept = accept
        self._then = then
        self._editor = LineEditor(_LONGEST, value)
        self.refusal = ""

    def press(self, key: str) -> None:
        self.refusal = ""
        if key == "escape":
            self._shell.close(self)
        elif key == "enter":
            typed = self._editor.value.strip()
            self.refusal = self._accept(typed) or ""
            if not self.refusal:
                self._shell.close(self)
                if self._then:
                    self._then(typed)
        elif len(key) == 1:
            self.paste(key)
        else:
            self._editor.press(key)

    def paste(self, pasted: str) -> None:
        fits = len(pasted) <= self._editor.room
        self.refusal = "" if fits else f"Only {_LONGEST} characters fit."
        self._editor.insert(pasted)

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        refusal = text.wrap(line(Span(self.refusal, "warning")), _WIDTH - 4, indent=0)
        rows = [line(" ", row) for row in (self._editor.drawn(_WIDTH - 4), *refusal)]
        box = text.boxed(self.title, rows, _WIDTH, len(rows) + 2)
        screen = text.overlay(below, box, (size.width - _WIDTH) // 2, size.height // 2 - 2)
        hints = [("Enter", "accept"), ("Ctrl+U", "clear"), ("Esc", "cancel")]
        return [*screen[:-1], text.key_hints(hints, size.width)]
