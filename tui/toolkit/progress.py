"""A box that shows how far a job has got, until it is done."""

from collections.abc import Callable, Sequence

from tui.toolkit import keys, text
from tui.toolkit.shell import Page, Shell, Size
from tui.toolkit.text import Line, line

_WIDTH = 40
_PAUSE_SECONDS = 0.001


class Progress(Page):
    """It does one of `tasks` between keys, and then closes and calls `then`. Esc gives up."""

    floats = True

    def __init__(
        self,
        shell: Shell,
        title: str,
        tasks: Sequence[Callable[[], object]],
        then: Callable[[], object],
    ) -> None:
        self._shell, self._title, self._tasks, self._then = shell, title, tasks, then
        self._done = 0

    def delay(self) -> float:
        return _PAUSE_SECONDS

    def tick(self) -> None:
        self._tasks[self._done]()
        self._done += 1
        if self._done == len(self._tasks):
            self._shell.close(self)
            self._then()

    def press(self, key: str) -> None:
        if key in keys.BACK:
            self._shell.close(self)

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        meter = text.meter(self._done / len(self._tasks), _WIDTH - 4, "title")
        box = text.boxed(self._title, [line(" ", meter)], _WIDTH, 3)
        screen = text.overlay(below, box, (size.width - _WIDTH) // 2, size.height // 2 - 2)
        return [*screen[:-1], text.key_hints([("Esc", "cancel")], size.width)]
