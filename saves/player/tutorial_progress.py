"""What a player has been taught. None of it is worth an error, so trouble is passed over."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from attrs import evolve, field, frozen

from content.files import BadFileError, read_as
from engine.kernel.marks import Id
from saves.home import Home, changing, set_aside, store_as

Kind = Literal["lessons", "hints"]


@frozen(kw_only=True)
class _Learned:
    """The ids of the lessons passed and the hints seen, by rulebook."""

    lessons: Mapping[Id, tuple[Id, ...]] = field(factory=dict)
    hints: Mapping[Id, tuple[Id, ...]] = field(factory=dict)


def known(home: Home, kind: Kind, rules: str) -> set[str]:
    return set(getattr(_read(home), kind).get(rules, ()))


def remember(home: Home, kind: Kind, rules: str, name: str) -> None:
    def adding(learned: _Learned) -> _Learned:
        lists = getattr(learned, kind)
        names = tuple(dict.fromkeys((*lists.get(rules, ()), name)))
        return evolve(learned, **{kind: {**lists, rules: names}})

    with suppress(BadFileError):
        _change(home, adding)


def forget_hints(home: Home) -> None:
    """Have every hint shown once more. Raises `BadFileError`, since the player asked for it."""
    _change(home, lambda learned: evolve(learned, hints={}))


def recover(home: Home) -> str | None:
    """Set the file aside if it is damaged, and give a notice of that."""
    with suppress(BadFileError):
        if _is_damaged(home) and (aside := _change(home, lambda learned: learned)):
            return f"The damaged record of lessons and hints was set aside in {aside.name}."
    return None


def _change(home: Home, edit: Callable[[_Learned], _Learned]) -> Path | None:
    """Edit the progress file. If it was damaged, give the path that it was moved to."""
    with changing(path := _path(home)):
        aside = set_aside(path) if _is_damaged(home) else None
        store_as(path, edit(_read(home)))
    return aside


def _is_damaged(home: Home) -> bool:
    try:
        read_as(_Learned, _path(home))
    except BadFileError:
        return _path(home).exists()
    return False


def _path(home: Home) -> Path:
    return home.data / "learned.toml"


def _read(home: Home) -> _Learned:
    try:
        return read_as(_Learned, _path(home))
    except BadFileError:
        return _Learned()
