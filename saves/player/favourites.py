"""The forces that a player has built and wants to keep, one file for each rulebook."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import tomli_w
from attrs import field, make_class

from content.convert import ConversionError, plain_codec
from content.files import BadFileError, first_fault, read_as, read_toml
from saves.home import changing, set_aside, write_own

T = TypeVar("T")


def load(path: Path, kind: type[T]) -> list[T]:
    """Read the saved forces, which may name content that is not loaded. Raises `BadFileError`."""
    if not path.exists():
        return []
    listed: Any = tuple
    file: Any = make_class("Favourites", {"force": field(type=listed[kind, ...], default=())})
    return list(read_as(file, path).force)


def recover(path: Path, kind: type[T]) -> tuple[list[T], str]:
    """As `load`, but a damaged file is dealt with as by `change`."""
    try:
        return load(path, kind), ""
    except BadFileError:
        return change(path, kind, list)


def change(path: Path, kind: type[T], edit: Callable[[list[T]], list[T]]) -> tuple[list[T], str]:
    """Edit the forces as they are now on disk, and give the result. Raises `BadFileError`.

    A damaged file is set aside and its sound forces are kept. The text is a notice of that.
    """
    with changing(path):
        try:
            forces, notice = load(path, kind), ""
        except BadFileError as error:
            forces, fault = _sound_part(path, kind), first_fault(error, path)
            notice = f"Damaged favourites were set aside in {set_aside(path).name}. {fault}"
        forces, codec = edit(forces), plain_codec()
        write_own(path, tomli_w.dumps({"force": [codec.write(each) for each in forces]}).encode())
    return forces, notice


def _sound_part(path: Path, kind: type[T]) -> list[T]:
    forces = []
    with suppress(BadFileError):
        tables = read_toml(path).get("force")
        for table in tables if isinstance(tables, list) else []:
            with suppress(ConversionError):
                forces.append(plain_codec().read(table, kind))
    return forces
