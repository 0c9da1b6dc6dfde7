"""The troubles with a save that a player can be offered a way around, and failures to write."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from content.files import BadFileError, reason

_log = logging.getLogger("posse.saves")
# Only a server keeps a log. Without a handler, Python would print over a player's screen.
_log.addHandler(logging.NullHandler())


@contextmanager
def saving(path: Path, done: str = "written") -> Iterator[None]:
    """Wrap a change to a file, so that a failure is logged and raised as `BadFileError`."""
    try:
        try:
            yield
        except OSError as error:
            raise BadFileError(f"{path}: cannot be {done}: {reason(error)}") from None
    except BadFileError as error:
        _log.warning("not saved: %s", error)
        raise


class InUseError(BadFileError):
    """Another copy of the game holds the save. It can still be watched."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path}: this save is open in another copy of Posse")


class ChangedError(BadFileError):
    """Another program has changed an open save. Play can go on only by opening it again."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path}: another program has changed this save")


class BotError(BadFileError):
    """A user's bot has failed. The message names its file, the line and the cause."""


class MissingBotError(BadFileError):
    """The computer's side was played by a user's bot, and a save never says where that is."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path}: this was played against a bot in a file; name it with --against")


class DamagedError(BadFileError):
    """A save is sound only as far as the step that begins at line `step`."""

    def __init__(self, path: Path, line: int, cause: str, step: int | None = None) -> None:
        self.path = path
        self.step = step or line
        self.cause = cause
        self.line = line
        super().__init__(
            f"{path}:{line}: this save is damaged: {cause}"
            " (`posse saves --salvage SAVE` copies what comes before it)"
        )
