"""The forces that a player has built and wants to keep, one file for each rulebook."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

import tomli_w
from attrs import field, make_class

from content.convert import plain_codec
from content.files import read_as
from saves.home import write_whole

T = TypeVar("T")


def load(path: Path, kind: type[T]) -> list[T]:
    """Raises `BadFileError`. A force may name content that is not loaded just now."""
    if not path.exists():
        return []
    listed: Any = tuple
    file: Any = make_class("Favourites", {"force": field(type=listed[kind, ...], default=())})
    return list(read_as(file, path).force)


def store(path: Path, forces: Sequence[object]) -> None:
    codec = plain_codec()
    write_whole(path, tomli_w.dumps({"force": [codec.write(each) for each in forces]}).encode())
