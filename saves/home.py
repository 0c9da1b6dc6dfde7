"""Where a player's files live, and the one safe way to replace a file."""

import os
import secrets
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import tomli_w
from attrs import evolve, frozen

from content.convert import plain_codec
from content.files import BadFileError, reason

CAMPAIGN_FILE = "campaign.toml"


@frozen
class Home:
    data: Path
    settings: Path
    served: bool = False
    """Whether it is on a server, where players must not be able to work out the dice."""
    quota: int | None = None
    """The bytes beyond which no new game can begin."""
    shared_mods: Path | None = None
    """Where a server's host keeps the packs."""

    @classmethod
    def under(cls, folder: Path) -> "Home":
        return cls(folder, folder / "settings.toml")

    @classmethod
    def find(cls) -> "Home":
        """Under `POSSE_HOME` if that is set, and otherwise in the platform's usual folders."""
        if folder := os.environ.get("POSSE_HOME"):
            return cls.under(Path(folder))
        from platformdirs import user_config_path, user_data_path

        home = cls.under(user_data_path("posse"))
        return evolve(home, settings=user_config_path("posse") / "settings.toml")

    @property
    def battles(self) -> Path:
        return self.data / "battles"

    @property
    def campaigns(self) -> Path:
        return self.data / "campaigns"

    @property
    def favourites(self) -> Path:
        return self.data / "favourites"

    @property
    def halls(self) -> Path:
        return self.data / "halls"

    @property
    def mods(self) -> Path:
        return self.shared_mods or self.data / "mods"

    @property
    def mod_list(self) -> Path:
        return self.data / "mods.toml"

    @property
    def trash(self) -> "Home":
        """Deleted games, laid out as they were here."""
        return evolve(self, data=self.data / "trash")

    def dice_key(self) -> bytes | None:
        """For a new game. None leaves it to the seed, so that a seed repeats a game."""
        return secrets.token_bytes(16) if self.served else None

    def size(self) -> int:
        return sum(_size(file) for file in self.data.rglob("*"))

    def need_room(self) -> None:
        """Raises `BadFileError` if nothing new may be saved. A game under way always can be."""
        if self.quota is not None and self.size() >= self.quota:
            full = f"Your {self.quota / 1e6:g} MB on this server are full."
            raise BadFileError(f"{full} Delete some games and empty the trash.")

    def saves(self) -> list[Path]:
        """The files of one-off battles and of campaigns, the most recently played first."""
        files = (*self.battles.glob("*.toml"), *self.campaigns.glob(f"*/{CAMPAIGN_FILE}"))
        found = (path for path in files if path.is_file())
        return sorted(found, key=lambda path: (last_played(path), path), reverse=True)


def last_played(save: Path) -> float:
    """A campaign is being played, too, while one of its battles is."""
    files = save.parent.glob("*.toml") if save.name == CAMPAIGN_FILE else [save]
    return max(map(_modified, files), default=0)


def _size(file: Path) -> int:
    try:
        return file.stat().st_size if file.is_file() else 0
    except OSError:
        return 0


def _modified(file: Path) -> float:
    """Another copy of the game may have deleted it just now."""
    try:
        return file.stat().st_mtime
    except OSError:
        return 0


def save_file(path: Path) -> Path:
    """What a player means by a path, since a campaign can be named by its folder."""
    return path / CAMPAIGN_FILE if (path / CAMPAIGN_FILE).is_file() else path


def unused(path: Path) -> Path:
    """The path itself, or the same with the lowest number that no file has."""
    candidate, number = path, 1
    while candidate.exists():
        number += 1
        candidate = path.with_stem(f"{path.stem}-{number}")
    return candidate


@contextmanager
def naming(folder: Path) -> Iterator[None]:
    """Hold this from `unused` until the file is written, so that no two games take one name."""
    from filelock import FileLock

    with ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(folder / ".naming.lock"))
        except OSError as error:
            raise BadFileError(f"{folder}: cannot be written: {reason(error)}") from None
        yield


def store_as(path: Path, value: object) -> None:
    """Write one value of an attrs class, for `read_as`."""
    write_whole(path, tomli_w.dumps(plain_codec().write(value)).encode())


def write_whole(path: Path, data: bytes, private: bool = False) -> None:
    """Replace a file so that a crash leaves either the old one or the new."""
    temporary = path.with_name(f".{path.name}.{os.getpid()}.{threading.get_ident()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            # A folder from a stranger could have a link by this name.
            temporary.unlink(missing_ok=True)
            with temporary.open("xb") as file:
                if private:
                    temporary.chmod(0o600)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
        sync_folder(path.parent)
    except OSError as error:
        raise BadFileError(f"{path}: cannot be written: {reason(error)}") from None


def sync_folder(folder: Path) -> None:
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
