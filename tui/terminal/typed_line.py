"""The editing of a line that a terminal would do itself, for a served one that is in raw mode."""

from rich.cells import cell_len

from tui.terminal.sequences import PASTE_START

_LONGEST = 500
_ERASE, _ERASE_WORD, _ERASE_LINE = ("\x7f", "\b"), "\x17", "\x15"
_INTERRUPT, END_OF_INPUT = "\x03", "\x04"


class TypedLine:
    def __init__(self) -> None:
        self.value = ""
        self.is_ended = False
        """Whether Ctrl+C or Ctrl+D has asked to stop."""

    def press(self, key: str) -> tuple[str, str | None]:
        """What to echo, and the line if that key finished it."""
        before = self.value
        if key in ("\r", "\n") or (key == END_OF_INPUT and before):
            self.value = ""
            return "\r\n", before
        if key in (_INTERRUPT, END_OF_INPUT):
            self.value, self.is_ended = "", True
            return "\r\n", ""
        if key in _ERASE:
            self.value = before[:-1]
        elif key == _ERASE_WORD:
            self.value = before[: before.rstrip().rfind(" ") + 1]
        elif key == _ERASE_LINE:
            self.value = ""
        elif (typed := key.removeprefix(PASTE_START)).isprintable():
            self.value = (before + typed)[:_LONGEST]
        return self.value[len(before) :] or "\b \b" * cell_len(before[len(self.value) :]), None
