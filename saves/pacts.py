"""Who sits where in a served game with several seats. It outlasts a restart."""

import os
import secrets
from collections.abc import Iterator
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Annotated

from attrs import evolve, frozen

from content.files import BadFileError, read_as
from engine.kernel.schema import Between
from saves.home import store_as
from saves.records import Record

_UNMISTAKABLE = "ACDEFHJKMNPRTUVWXY34679"
_MOST_KEPT_FOR_THE_TRASH = 20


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
    """On disk, a save's path starts from the server's folder, so that the folder can be moved."""

    def __init__(self, server: Path) -> None:
        self._server = server
        self._folder = server / "pacts"

    def _read(self, file: Path) -> Pact:
        pact = read_as(Pact, file)
        return evolve(pact, save=str(self._server / pact.save))

    def _within(self, save: str) -> str:
        return Path(os.path.relpath(save, self._server)).as_posix()

    def _all(self) -> Iterator[Pact]:
        """One that is damaged is passed over."""
        for file in sorted(self._folder.glob("*.toml")):
            with suppress(BadFileError):
                yield self._read(file)

    def __iter__(self) -> Iterator[Pact]:
        """Those that have a save. Only `of` can tell that it is still the same game."""
        return (pact for pact in self._all() if Path(pact.save).is_file())

    def _file(self, save: str) -> Path:
        name = blake2b(self._within(save).encode(), digest_size=8).hexdigest()
        return self._folder / f"{name}.toml"

    def store(self, pact: Pact) -> None:
        store_as(self._file(pact.save), evolve(pact, save=self._within(pact.save)))

    def of(self, path: Path, record: Record) -> Pact | None:
        """One that was made for an earlier game of that name is torn up."""
        file = self._file(str(path))
        pact = self._read(file) if file.exists() else None
        if pact and pact.mark != mark_of(record):
            self._tear_up(pact)
            return None
        return pact

    def prune(self, owner: str) -> None:
        """Forget an owner's deleted games, once there are too many to be waiting in the trash."""
        own = (pact for pact in self._all() if pact.players[0] == owner)
        gone = [pact for pact in own if not Path(pact.save).is_file()]
        if len(gone) > _MOST_KEPT_FOR_THE_TRASH:
            for pact in gone:
                self._tear_up(pact)

    def forget(self, owner: str) -> None:
        for pact in self._all():
            if pact.players[0] == owner:
                self._tear_up(pact)

    def _tear_up(self, pact: Pact) -> None:
        with suppress(OSError):
            self._file(pact.save).unlink()
