"""Where a player's files live, and the one safe way to replace a file."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from attrs import evolve, frozen
from filelock import FileLock

from content.files import BadFileError, reason

CAMPAIGN_FILE = "campaign.toml"


@frozen
class Home:
    data: Path
    settings: Path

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
        return self.data / "mods"

    @property
    def mod_list(self) -> Path:
        return self.data / "mods.toml"

    @property
    def trash(self) -> "Home":
        """Deleted games, laid out as they were here."""
        return evolve(self, data=self.data / "trash")

    def saves(self) -> list[Path]:
        """The files of one-off battles and of campaigns, the most recently played first."""
        files = (*self.battles.glob("*.toml"), *self.campaigns.glob(f"*/{CAMPAIGN_FILE}"))
        found = (path for path in files if path.is_file())
        return sorted(found, key=lambda path: (last_played(path), path), reverse=True)


def last_played(save: Path) -> float:
    """A campaign is being played, too, while one of its battles is."""
    files = save.parent.glob("*.toml") if save.name == CAMPAIGN_FILE else [save]
    return max(map(_modified, files), default=0)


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
    with ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(folder / ".naming.lock"))
        except OSError as error:
            raise BadFileError(f"{folder}: cannot be written: {reason(error)}") from None
        yield


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file so that a crash leaves either the old one or the new."""
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            # A folder from a stranger could have a link by this name.
            temporary.unlink(missing_ok=True)
            with temporary.open("xb") as file:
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
