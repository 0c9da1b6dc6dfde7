"""A server's players. A player is their public keys, and has a folder that no name is part of."""

import os
import shutil
from collections.abc import Mapping
from contextlib import AbstractContextManager, suppress
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, Any

from attrs import evolve, frozen
from filelock import FileLock, Timeout

from content.files import BadFileError, read_as, reason
from engine.kernel.decisions import RefusedError
from engine.kernel.marks import Between, Matches
from saves.errors import saving
from saves.home import Home, changing, store_as, write_whole
from saves.server.bans import Bans
from saves.server.link_codes import LinkCodes

PlayerId = Annotated[str, Matches(r"[0-9a-f]{16}", "a player's id")]


@frozen(kw_only=True)
class Profile:
    name: Annotated[str, Between(0, 40)] = ""
    watchable: bool = False
    hears_spectators: bool = True
    bell: bool = True
    playing: str = ""
    """The save that they were in when their line last dropped."""


_NOBODY = ""


class _ServedHome(Home):
    BYTES_AN_ENTRY = 500


def key_id(fingerprint: str) -> str:
    return blake2b(
        fingerprint.encode(errors="replace"), digest_size=8, person=b"posse player"
    ).hexdigest()


class Players:
    """The files of a server's players. Each method raises `BadFileError` if one is unusable."""

    def __init__(self, host: Home, quota: int | None = None) -> None:
        self.host = host
        self.folder = host.data / "server"
        self.quota = quota
        self.bans = Bans(self.folder)
        self.link_codes = LinkCodes(self.folder)

    def ids(self) -> list[PlayerId]:
        return sorted(file.parent.name for file in self.folder.glob("players/*/profile.toml"))

    def folders(self) -> set[PlayerId]:
        """Quicker than `ids`, but it may include someone who has yet to choose a name."""
        try:
            return set(os.listdir(self.folder / "players"))  # noqa: PTH208
        except OSError:
            return set()

    def size(self) -> int:
        """The bytes of all the server's files."""
        return Home.under(self.folder).size()

    def exists(self, player: PlayerId) -> bool:
        return self._profile_file(player).exists()

    def owner(self, key: str) -> PlayerId:
        """Whose a key is. One that has not been linked is a player of its own."""
        try:
            return (self.folder / "keys" / key).read_text("ascii", "replace").strip()
        except FileNotFoundError:
            return key

    def owners(self) -> dict[str, PlayerId]:
        """The owner of each key that has been linked."""
        return {key: self.owner(key) for key in sorted(self.marked("keys"))}

    def keys(self, player: PlayerId, owners: Mapping[str, PlayerId] | None = None) -> list[str]:
        """`owners` saves reading them again for each of many players."""
        owners = {player: player, **(self.owners() if owners is None else owners)}
        return [key for key, owner in owners.items() if owner == player]

    def changing_keys(self) -> AbstractContextManager[None]:
        return changing(self.folder / "keys")

    def link(self, key: str, player: PlayerId, most: int | None = None) -> None:
        """Raises `RefusedError` if the key is a player's already, or this one has `most` keys."""
        with self.changing_keys():
            if self.exists(owner := self.owner(key)):
                raise RefusedError(f"That key belongs to player {owner} already.")
            if most and len(self.keys(player)) >= most:
                raise RefusedError("That player has as many keys as this server allows.")
            self._assign(key, player)

    def unlink(self, key: str, player: PlayerId, by: str | None = None) -> None:
        """Make a key a stranger's, at the wish of the key `by` or else the host's.

        Raises `RefusedError` if it is the player's last, or either key is not theirs.
        """
        with self.changing_keys():
            if not {key, by or key} <= set(keys := self.keys(player)):
                raise RefusedError("That key has been unlinked already.")
            if keys == [key]:
                raise RefusedError("The last key cannot be unlinked. Link another first.")
            # Whoever holds the key may have made a code to come back by.
            self.link_codes.withdraw(player)
            self._release(key)
            write_whole(self.mark("unlinked", key), b"")

    def _assign(self, key: str, player: PlayerId) -> None:
        write_whole(self.folder / "keys" / key, player.encode())

    def _release(self, key: str) -> PlayerId:
        """Gives the id under which the key can become a new player."""
        # A first key's own id stays with the player that it made, so the key needs another.
        vacant = key
        while self.exists(vacant):
            vacant = key_id(vacant)
        with saving(self.folder / "keys" / key, "deleted"):
            if vacant == key:
                (self.folder / "keys" / key).unlink(missing_ok=True)
            else:
                self._assign(vacant, _NOBODY)
                self._assign(key, vacant)
            self.mark("fingerprints", key).unlink(missing_ok=True)
        return vacant

    def fingerprint(self, key: str) -> str:
        """It is empty for a key that has not connected since it was linked under 1.0."""
        with suppress(OSError):
            return self.mark("fingerprints", key).read_text("ascii", "replace")
        return ""

    def note_fingerprint(self, fingerprint: str) -> None:
        """A stranger's is not kept, so that passing visitors leave no files."""
        file = self.mark("fingerprints", key := key_id(fingerprint))
        if not file.exists() and self.exists(self.owner(key)):
            write_whole(file, fingerprint.encode())

    def home(self, player: PlayerId) -> Home:
        home = _ServedHome.under(self.folder / "players" / player)
        return evolve(home, served=True, quota=self.quota, shared_mods=self.host.mods)

    def _profile_file(self, player: PlayerId) -> Path:
        return self.home(player).data / "profile.toml"

    def profile(self, player: PlayerId) -> Profile:
        file = self._profile_file(player)
        return read_as(Profile, file) if file.exists() else Profile()

    def store(self, player: PlayerId, profile: Profile) -> None:
        store_as(self._profile_file(player), profile)

    def amend(self, player: PlayerId, **changes: Any) -> Profile:
        """Change some of a profile, and lose nothing that another process changes meanwhile."""
        with changing(self._profile_file(player)):
            self.store(player, profile := evolve(self.profile(player), **changes))
        return profile

    def mark(self, kind: str, player: PlayerId) -> Path:
        """The path of a file whose existence flags a player.

        The kinds are "kicked", "online", and "held", which is a ban during a deletion. One more,
        "unlinked", flags a key, whose connections are to be closed.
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
        ban = self.bans.in_force().players.get(player)
        with self.changing_keys():
            keys = self.keys(player)
            try:
                shutil.rmtree(self.home(player).data)
            except OSError as error:
                raise BadFileError(
                    f"{error.filename}: cannot be deleted: {reason(error)}"
                ) from None
            for key in keys:
                stranger = self._release(key)
                if ban:
                    self.bans.impose(stranger, ban)
