"""Who sits where in a served game with several seats. It outlasts a restart."""

import secrets
from collections.abc import Iterator
from hashlib import blake2b
from pathlib import Path
from typing import Annotated

from attrs import frozen

from content.files import BadFileError, read_as
from engine.kernel.schema import Between
from saves.home import store_as
from saves.records import Record

_UNMISTAKABLE = "ACDEFHJKMNPRTUVWXY34679"


def fresh_code(length: int) -> str:
    return "".join(secrets.choice(_UNMISTAKABLE) for _ in range(length))


def mark_of(record: Record) -> str:
    """Tells one game from a later one that is saved under the same name."""
    return blake2b(record.key, digest_size=8, person=b"posse pact").hexdigest()


@frozen(kw_only=True)
class Pact:
    code: str
    save: str
    mark: str
    players: tuple[str, ...]
    """By seat, and empty where nobody has joined. The first owns the game."""
    seconds: Annotated[int, Between(0, 3600)] = 0
    """How long a decision may wait before the bot makes it, or 0 for ever."""


class Pacts:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def __iter__(self) -> Iterator[Pact]:
        """Those whose games are still there. One that is damaged is passed over."""
        for file in sorted(self._folder.glob("*.toml")):
            try:
                pact = read_as(Pact, file)
            except BadFileError:
                continue
            if Path(pact.save).is_file():
                yield pact

    def store(self, pact: Pact) -> None:
        store_as(self._folder / f"{pact.mark}.toml", pact)

    def of(self, path: Path, record: Record) -> Pact | None:
        file = self._folder / f"{mark_of(record)}.toml"
        pact = read_as(Pact, file) if file.exists() else None
        return pact if pact and pact.save == str(path) else None
