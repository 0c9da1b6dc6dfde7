"""Reading a stranger's pack out of a folder or a zip, and nothing but plain files."""

import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from content.files import BadFileError, reason
from content.litter import is_litter

MANIFEST = "pack.toml"
MOST_FILES = 1000
MOST_BYTES = 20 << 20
_DEEPEST = 16


class _Member(NamedTuple):
    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]]


class Archive(NamedTuple):
    """`top` has the folders that lead to the `pack.toml`, and `files` are named from there."""

    top: tuple[str, ...]
    files: dict[tuple[str, ...], bytes]


def read(source: Path) -> Archive:
    """Raises `BadFileError`."""
    try:
        if source.is_dir():
            return _read(source, _in_folder(source))
        if source.exists() and not source.is_file():
            raise BadFileError(f"{source}: this is neither a folder nor a zip")
        if source.stat().st_size > MOST_BYTES:
            raise BadFileError(f"{source}: this is larger than the limit of {MOST_BYTES >> 20} MB")
        if not zipfile.is_zipfile(source):
            raise BadFileError(f"{source}: this is neither a folder nor a zip")
        with zipfile.ZipFile(source) as archive:
            return _read(source, _in_zip(source, archive))
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise BadFileError(f"{source}: this zip is damaged: {error}") from None
    except OSError as error:
        raise BadFileError(f"{source}: cannot be read: {reason(error)}") from None


def _in_folder(source: Path, parts: tuple[str, ...] = ()) -> Iterator[_Member]:
    for path in sorted(source.joinpath(*parts).iterdir()):
        inner = (*parts, path.name)
        if is_litter(path.name):
            continue
        if path.is_symlink() or not (path.is_dir() or path.is_file()):
            raise BadFileError(f"{path}: a pack can hold only files and folders, not links")
        if path.is_dir() and len(inner) <= _DEEPEST:
            yield from _in_folder(source, inner)
        else:
            yield _Member(inner, partial(_opened, path))


def _in_zip(source: Path, archive: zipfile.ZipFile) -> Iterator[_Member]:
    for info in archive.infolist():
        # Some Windows archivers write backslashes.
        name = info.filename.replace("\\", "/")
        parts, fault = PurePosixPath(name).parts, ""
        if name.startswith("/") or ".." in parts or ":" in name:
            fault = "would land outside the pack's folder"
        elif stat.S_ISLNK(info.external_attr >> 16):
            fault = "is a link, and a pack can hold only files and folders"
        elif not parts or name.endswith("/") or any(map(is_litter, parts)):
            continue
        elif info.flag_bits & 1:
            fault = "needs a password"
        elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # The other methods cannot be stopped part of the way through a huge file.
            fault = "is compressed in an unusual way; zip it again with Deflate"
        if fault:
            raise BadFileError(f'{source}: "{name}" {fault}')
        yield _Member(parts, partial(archive.open, info))


def _read(source: Path, found: Iterator[_Member]) -> Archive:
    members = list(islice(found, MOST_FILES + 1))
    if len(members) > MOST_FILES:
        raise BadFileError(f"{source}: this has more than the limit of {MOST_FILES} files")
    top, room, seen, files = _top(members), MOST_BYTES, set(), {}
    for member in members:
        name = "/".join(member.parts)
        if len(member.parts) > _DEEPEST:
            raise BadFileError(f'{source}: "{name}" is more than {_DEEPEST} folders deep')
        if name.casefold() in seen:
            raise BadFileError(f'{source}: there are two files called "{name}"')
        seen.add(name.casefold())
        with member.open() as file:
            data = file.read(room + 1)
        if (room := room - len(data)) < 0:
            raise BadFileError(
                f"{source}: this comes to more than the limit of {MOST_BYTES >> 20} MB"
            )
        files[member.parts[len(top) :]] = data
    return Archive(top, files)


def _top(members: Sequence[_Member]) -> tuple[str, ...]:
    """The folders that hold everything, since people zip a pack's folder as often as its files."""
    names = {member.parts for member in members}
    top: tuple[str, ...] = ()
    while (*top, MANIFEST) not in names:
        heads = {parts[: len(top) + 1] for parts in names}
        if len(heads) != 1 or heads <= names:
            break
        (top,) = heads
    return top


def _opened(path: Path) -> IO[bytes]:
    return path.open("rb")
