"""What one player, or one address, may ask of a server."""

import logging
from pathlib import Path
from typing import Annotated

from attrs import frozen

from content.files import BadFileError, read_as
from engine.kernel.marks import Between

LIMITS_FILE = "limits.toml"
_log = logging.getLogger("posse")
_Count = Annotated[int, Between(1, 1_000_000)]


@frozen(kw_only=True)
class Limits:
    connections: _Count = 600
    connections_per_key: _Count = 3
    connections_per_address: _Count = 10
    players: _Count = 10_000
    keys_per_player: _Count = 10
    login_seconds: _Count = 30
    prompt_seconds: _Count = 300
    """Added to `login_seconds` for a client that speaks SSH, whose user may be asked things."""
    login_tries: _Count = 50
    idle_seconds: _Count = 1800
    input_bytes_per_second: _Count = 400
    columns: Annotated[int, Between(80, 1000)] = 250
    rows: Annotated[int, Between(24, 1000)] = 80
    disk_kilobytes: Annotated[int, Between(1, 1_000_000_000)] = 2_000_000
    absence_days: _Count = 7

    @classmethod
    def load(cls, path: Path) -> "Limits":
        return read_as(cls, path) if path.exists() else cls()


class LimitsFile:
    """Follows a host's edits to the limits."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._seen: object = None
        self._taken: object = None

    def changed(self) -> Limits | None:
        """New limits, if there are any. A bad file gives none, and is logged once."""
        try:
            facts = self._path.stat()
            version = facts.st_ino, facts.st_size, facts.st_ctime_ns
        except OSError:
            version = None
        # A file must be the same at two looks, since an editor may be halfway through saving it.
        settled, self._seen = version == self._seen, version
        if not settled or version == self._taken:
            return None
        self._taken = version
        try:
            return Limits.load(self._path)
        except BadFileError as error:
            _log.warning("the limits stay as they were: %s", error)
            return None


class Allowance:
    """A rate limit: so much a second, of which two seconds' worth can be saved up."""

    def __init__(self, rate: float, now: float) -> None:
        self._rate, self._left, self._then = rate, 2 * rate, now

    def spend(self, amount: int, now: float) -> bool:
        self._left = min(2 * self._rate, self._left + (now - self._then) * self._rate)
        self._then = now
        if amount > self._left:
            return False
        self._left -= amount
        return True
