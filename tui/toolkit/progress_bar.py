"""How far a command has got, on a line of standard error that is rubbed out afterwards.

Nothing is written unless standard error is a terminal.
"""

import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from time import monotonic
from typing import TypeVar

from tui.toolkit import text

T = TypeVar("T")

_WIDTH = 30
_SECONDS_BETWEEN_PAINTS = 0.1
_SECONDS_BEFORE_ESTIMATING = 2

_columns_shown = 0


def _show(words: str) -> None:
    global _columns_shown
    if sys.stderr and sys.stderr.isatty() and (words or _columns_shown):
        # A line that wrapped could not be rubbed out.
        room = shutil.get_terminal_size().columns - 1
        shown = text.crop(text.line(words.translate(text.CONTROL_CHARACTERS)), 0, room)
        sys.stderr.write(f"\r{' ' * _columns_shown}\r{text.plain(shown)}")
        sys.stderr.flush()
        _columns_shown = text.width_of(shown)


def erase() -> None:
    """Make way for other output."""
    _show("")


def announce(label: str) -> None:
    """Say what is being done, where there is nothing to count. It stays until `erase`."""
    _show(f"{label}...")


@contextmanager
def busy(label: str) -> Iterator[None]:
    announce(label)
    try:
        yield
    finally:
        erase()


class Bar:
    """Use it inside `busy`, which rubs it out."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._started = self._due = monotonic()

    def show(self, share: float, count: str = "") -> None:
        if (now := monotonic()) < self._due:
            return
        self._due, spent = now + _SECONDS_BETWEEN_PAINTS, now - self._started
        words = f"{self._label} [{'#' * int(share * _WIDTH):-<{_WIDTH}}] {count or f'{share:.0%}'}"
        if share and spent > _SECONDS_BEFORE_ESTIMATING:
            words += f"  {timedelta(seconds=round(spent / share - spent))} left"
        _show(words)


def counting(label: str, items: Iterable[T], length: int) -> Iterator[T]:
    """The items, with a bar that lasts until they have all been taken."""
    with busy(label):
        bar = Bar(label)
        bar.show(0, f"0/{length}")
        for done, item in enumerate(items, start=1):
            yield item
            bar.show(done / max(done, length), f"{done}/{length}")
