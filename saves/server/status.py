"""What a running server says of itself, for `posse admin status`."""

from collections.abc import Sequence
from pathlib import Path

from attrs import frozen

from content.files import read_as
from saves.home import store_as

STATUS_FILE = "status.toml"


@frozen(kw_only=True)
class WorkerStatus:
    pid: int
    job: str
    """Either "games" or "downloads"."""
    terminals: int


@frozen(kw_only=True)
class Status:
    pid: int
    started: int
    """In seconds since 1970."""
    connections: int
    workers: Sequence[WorkerStatus]

    def store(self, server: Path) -> None:
        store_as(server / STATUS_FILE, self)

    @classmethod
    def load(cls, server: Path) -> "Status | None":
        """It is true only while the server runs. Raises `BadFileError`."""
        return read_as(cls, server / STATUS_FILE) if (server / STATUS_FILE).exists() else None
