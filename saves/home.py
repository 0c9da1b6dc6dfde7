"""Where a player's files live, and the one safe way to replace a file."""

import errno
import os
import secrets
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, ClassVar

import tomli_w
from attrs import evolve, frozen

from content.convert import plain_codec
from content.files import BadFileError
from content.litter import is_litter
from saves import temporary_files
from saves.errors import saving

CAMPAIGN_FILE = "campaign.toml"

_UNSUPPORTED = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOTTY, errno.EINVAL)


@frozen
class Home:
    BYTES_AN_ENTRY: ClassVar[int] = 0
    """What each file or folder adds to `size`. Under a quota, empty ones must not be free."""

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
    def bookmarks(self) -> Path:
        return self.data / "bookmarks"

    @property
    def reviews(self) -> Path:
        return self.data / "reviews"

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
        return sum(size + self.BYTES_AN_ENTRY for size in _sizes(self.data))

    def need_room(self) -> None:
        """Raises `BadFileError` if nothing new may be saved. A game under way always can be."""
        if self.quota is not None and self.size() >= self.quota:
            full = f"Your {self.quota / 1e6:g} MB on this server are full."
            advice = "In Saved games, d deletes one and t opens the trash, which e empties."
            raise BadFileError(f"{full} {advice}")

    def saves(self) -> list[Path]:
        """The files of one-off battles and of campaigns, the most recently played first."""
        files = (*saves_in(self.battles), *self.campaigns.glob(f"*/{CAMPAIGN_FILE}"))
        found = {path for path in files if path.is_file()}
        # A campaign that has lost its own file is listed, so that the loss is seen.
        found |= {each.with_name(CAMPAIGN_FILE) for each in self.campaigns.glob("*/battle-01.toml")}
        return sorted(found, key=lambda path: (last_played(path), path), reverse=True)


def saves_in(folder: Path) -> list[Path]:
    """The saves in a folder. A sync tool's conflict copy counts, since it may hold unique play."""
    return sorted(file for file in folder.glob("*.toml") if not is_litter(file.name))


def last_played(save: Path) -> float:
    """When a save last changed. For a campaign, its battles count too."""
    files = saves_in(save.parent) if save.name == CAMPAIGN_FILE else [save]
    return max(map(_modified, files), default=0)


def _sizes(folder: Path | str) -> Iterator[int]:
    """The bytes of each entry below a folder. There may be thousands, so it makes no `Path`."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                yield 0
                yield from _sizes(entry.path)
            else:
                with suppress(OSError):
                    yield entry.stat().st_size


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
    while os.path.lexists(candidate):
        number += 1
        candidate = path.with_stem(f"{path.stem}-{number}")
    return candidate


def naming(folder: Path) -> AbstractContextManager[None]:
    """Hold this from `unused` until the file is written, so that no two games take one name."""
    return _locked(folder, "naming")


def changing(path: Path) -> AbstractContextManager[None]:
    """Hold this from reading a file until it is rewritten, so that no other change is lost."""
    return _locked(path.parent, path.name)


@contextmanager
def _locked(folder: Path, name: str) -> Iterator[None]:
    from filelock import FileLock

    with ExitStack() as held:
        with saving(folder):
            folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(folder / f".{name}.lock"))
        yield


def relocate(path: Path, to: Path) -> Path:
    """Rename a file or a folder, even where a link leads to another disk. Raises `OSError`."""
    try:
        path.rename(to)
    except OSError as error:
        # On any other error, `shutil.move` would leave a copy behind and then fail too.
        if error.errno != errno.EXDEV:
            raise
        shutil.move(path, to)
    return to


def set_aside(path: Path) -> Path:
    """Keep a damaged file as `NAME.damaged`, before it is written anew. Raises `BadFileError`.

    The file is moved. If it is a link, its target is copied instead, so that the link lasts.
    """
    aside = unused(path.with_suffix(".damaged"))
    with saving(path, "set aside"):
        if path.is_symlink() and path.is_file():
            shutil.copy(path, aside)
        else:
            path.rename(aside)
    return aside


def store_as(path: Path, value: object) -> None:
    """Write one value of an attrs class to a file of the user's own, for `read_as`."""
    write_own(path, tomli_w.dumps(plain_codec().write(value)).encode())


def write_own(path: Path, data: bytes) -> None:
    """As `write_whole`, but through a link, and into a pipe or a device.

    Only for a path that the user keeps or has named, never one in a folder from a stranger.
    """
    with saving(path):
        if path.exists() and not path.is_file():
            path.write_bytes(data)
            return
        target = Path(os.path.realpath(path)) if path.is_symlink() else path
    write_whole(target, data)


def write_whole(path: Path, data: bytes, private: bool = False) -> None:
    """Replace a file, keeping its mode, so that a crash leaves either the old one or the new.

    A link is replaced and not followed, since a campaign or a pack may come from a stranger.
    """
    with saving(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary_files.sweep(path)
        temporary = temporary_files.temporary_for(path)
        try:
            with temporary.open("xb") as file:
                temporary_files.hold(file)
                if private:
                    temporary.chmod(0o600)
                else:
                    _copy_mode(path, temporary)
                file.write(data)
                sync_file(file)
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
        sync_folder(path.parent)


def _copy_mode(old: Path, new: Path) -> None:
    # There may be no old file, and some file systems have no modes.
    with suppress(OSError):
        if stat.S_ISREG(mode := old.lstat().st_mode):
            new.chmod(mode & 0o777)


def sync_file(file: BinaryIO) -> None:
    """Wait until all that was written to a file is on the disk. Raises `OSError`."""
    file.flush()
    _sync(file.fileno())


def sync_folder(folder: Path) -> None:
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)


def _sync(handle: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There, `fsync` leaves the data in the drive's cache. A network share may have no more.
        try:
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in _UNSUPPORTED:
                raise
    os.fsync(handle)
