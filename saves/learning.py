"""What a player has been taught. None of it is worth an error, so trouble is passed over."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from attrs import evolve, field, frozen

from content.files import BadFileError, read_as
from engine.kernel.schema import Id
from saves.home import Home, store_as

Kind = Literal["lessons", "hints"]


@frozen(kw_only=True)
class _Learned:
    """The ids of the lessons passed and the hints seen, by rulebook."""

    lessons: Mapping[Id, tuple[Id, ...]] = field(factory=dict)
    hints: Mapping[Id, tuple[Id, ...]] = field(factory=dict)


def known(home: Home, kind: Kind, rules: str) -> set[str]:
    return set(getattr(_read(home), kind).get(rules, ()))


def remember(home: Home, kind: Kind, rules: str, name: str) -> None:
    learned = _read(home)
    lists = getattr(learned, kind)
    if name not in (names := lists.get(rules, ())):
        with suppress(BadFileError):
            store_as(_path(home), evolve(learned, **{kind: {**lists, rules: (*names, name)}}))


def forget_hints(home: Home) -> None:
    """Have every hint shown once more. Raises `BadFileError`, since the player asked for it."""
    store_as(_path(home), evolve(_read(home), hints={}))


def _path(home: Home) -> Path:
    return home.data / "learned.toml"


def _read(home: Home) -> _Learned:
    try:
        return read_as(_Learned, _path(home))
    except BadFileError:
        return _Learned()
