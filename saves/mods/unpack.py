"""Copying a stranger's pack out of a folder or a zip."""

from pathlib import Path

from content import archives
from content.files import BadFileError, reason
from saves.home import sync_file


def unpack(source: Path, into: Path) -> Path:
    """Copy a pack's files, and give the place within the source where its `pack.toml` was."""
    top, files = archives.read(source)
    try:
        for parts, data in files.items():
            _write(into.joinpath(*parts), data)
    except OSError as error:
        raise BadFileError(f"{source}: cannot be copied: {reason(error)}") from None
    return source.joinpath(*top)


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(data)
        sync_file(file)
