"""A server's players. A player is their public keys, and has a folder that no name is part of."""

import shutil
from collections.abc import Iterator
from hashlib import blake2b
from pathlib import Path
from typing import Annotated

from attrs import evolve, frozen
from filelock import FileLock, Timeout

from content.files import BadFileError, read_as, reason
from engine.kernel.marks import Between, Matches
from saves.home import Home, store_as, write_whole

PlayerId = Annotated[str, Matches(r"[0-9a-f]{16}", "a player's id")]


@frozen(kw_only=True)
class Profile:
    name: Annotated[str, Between(0, 40)] = ""
    watchable: bool = False
    hears_spectators: bool = True
    bell: bool = True
    playing: str = ""
    """The save that they were in when their line last dropped."""


_BYTES_AN_ENTRY = 500


class _Lodging(Home):
    def size(self) -> int:
        """Empty files and folders count too, or there could be no end of them."""
        return super().size() + _BYTES_AN_ENTRY * sum(1 for _ in self.data.rglob("*"))


def key_id(fingerprint: str) -> str:
    return blake2b(fingerprint.encode(), digest_size=8, person=b"posse player").hexdigest()


class Players:
    """The files of a server's players. Each method raises `BadFileError` if one is unusable."""

    def __init__(self, host: Home, quota: int | None = None) -> None:
        self.host = host
        self.folder = host.data / "server"
        self._quota = quota

    def ids(self) -> list[PlayerId]:
        return sorted(file.parent.name for file in self.folder.glob("players/*/profile.toml"))

    def owner(self, key: str) -> PlayerId:
        """Whose a key is. One that has not been linked is a player of its own."""
        link = self.folder / "keys" / key
        return link.read_text("ascii").strip() if link.is_file() else key

    def link(self, key: str, player: PlayerId) -> None:
        write_whole(self.folder / "keys" / key, player.encode())

    def keys(self, player: PlayerId) -> Iterator[str]:
        yield player
        linked = sorted(self.marked("keys") - {player})
        yield from (key for key in linked if self.owner(key) == player)

    def home(self, player: PlayerId) -> Home:
        home = _Lodging.under(self.folder / "players" / player)
        return evolve(home, served=True, quota=self._quota, shared_mods=self.host.mods)

    def profile(self, player: PlayerId) -> Profile:
        file = self.home(player).data / "profile.toml"
        return read_as(Profile, file) if file.exists() else Profile()

    def store(self, player: PlayerId, profile: Profile) -> None:
        store_as(self.home(player).data / "profile.toml", profile)

    def mark(self, kind: str, player: PlayerId) -> Path:
        """The path of a file whose existence flags a player.

        The kinds are "banned", "kicked", "online", and "held", which is a ban during a deletion.
        """
        return self.folder / kind / player

    def marked(self, kind: str) -> set[PlayerId]:
        return {file.name for file in (self.folder / kind).glob("[0-9a-f]*")}

    def serving(self, patience: float = 0) -> FileLock:
        """The lock that a server holds for as long as it runs."""
        return FileLock(self.folder / ".serving.lock", timeout=patience)

    def is_served(self) -> bool:
        try:
            if self.folder.is_dir():
                with self.serving():
                    pass
        except Timeout:
            return True
        return False

    def online(self) -> set[PlayerId]:
        """The players who are connected. Marks that a killed server left behind do not count."""
        return self.marked("online") if self.is_served() else set()

    def delete(self, player: PlayerId) -> None:
        """Delete a player's games and keys for good. A ban stays, on every key that they had."""
        banned = self.mark("banned", player).exists()
        try:
            for key in list(self.keys(player)):
                if banned:
                    write_whole(self.mark("banned", key), b"")
                (self.folder / "keys" / key).unlink(missing_ok=True)
            shutil.rmtree(self.home(player).data)
        except OSError as error:
            raise BadFileError(f"{error.filename}: cannot be deleted: {reason(error)}") from None
