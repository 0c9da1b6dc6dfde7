"""What one player, or one address, may ask of a server."""

from pathlib import Path
from typing import Annotated

from attrs import frozen

from content.files import read_as
from engine.kernel.marks import Between

_Count = Annotated[int, Between(1, 1_000_000)]


@frozen(kw_only=True)
class Limits:
    connections: _Count = 100
    connections_per_key: _Count = 3
    connections_per_address: _Count = 10
    players: _Count = 1000
    keys_per_player: _Count = 10
    login_seconds: _Count = 30
    prompt_seconds: _Count = 300
    """Added to `login_seconds` for a client that speaks SSH, whose user may be asked things."""
    login_tries: _Count = 50
    idle_seconds: _Count = 1800
    input_bytes_per_second: _Count = 400
    columns: Annotated[int, Between(80, 1000)] = 250
    rows: Annotated[int, Between(24, 1000)] = 80
    disk_kilobytes: _Count = 50_000
    absence_days: _Count = 7

    @classmethod
    def load(cls, path: Path) -> "Limits":
        return read_as(cls, path) if path.exists() else cls()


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
