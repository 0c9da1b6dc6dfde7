"""What is waiting for a player's thread. Any thread may add to it."""

from contextlib import suppress
from queue import Empty, SimpleQueue
from time import monotonic
from typing import NamedTuple

from tui.server.messages import End, ForTerminal, Resized, Stalled, Tell, Typed
from tui.toolkit.shell import Size

_MOST_KEYS_WAITING = 1000


class Key(NamedTuple):
    """A character, an escape sequence or a paste, and when it came."""

    sequence: str
    at: float


class Inbox:
    def __init__(self, size: Size) -> None:
        self.size = size
        self.resized = False
        self.stalled = False
        """Whether the client has stopped reading. Nothing is painted, so nothing piles up."""
        self.farewell: str | None = None
        self.announcements: SimpleQueue[str] = SimpleQueue()
        self._nudged = False
        self._waiting: SimpleQueue[Key | None] = SimpleQueue()

    def take(self, message: ForTerminal) -> None:
        match message:
            case Typed(_, keys):
                for key in keys[: max(0, _MOST_KEYS_WAITING - self._waiting.qsize())]:
                    self._waiting.put(Key(key, monotonic()))
                return
            case Resized(_, size):
                self.size, self.resized = size, True
            case Stalled(_, is_stalled):
                self.stalled = is_stalled
            case Tell(_, words):
                self.announcements.put(words)
            case End(_, farewell):
                self.farewell = farewell
        self.nudge()

    def end(self, farewell: str = "") -> None:
        self.farewell = farewell
        self.nudge()

    def nudge(self) -> None:
        """Have the thread look at its room again, and draw."""
        self._nudged = True
        self.wake()

    def wake(self) -> None:
        if self._waiting.empty():
            self._waiting.put(None)

    def gather(self, until: float | None) -> tuple[list[Key], bool]:
        """Every key that is waiting, so that they are painted once, and whether it was nudged."""
        found = []
        with suppress(Empty):
            found.append(self._waiting.get(timeout=until and max(0, until - monotonic())))
            while True:
                found.append(self._waiting.get_nowait())
        if nudged := self._nudged:
            self._nudged = False
        return [key for key in found if key], nudged
