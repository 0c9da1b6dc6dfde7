"""The hall of fame: a line for each finished run, in one file for each rulebook."""

from pathlib import Path

from attrs import frozen

from content.files import read_as
from engine.kernel.campaign import Day, Fame
from engine.kernel.schema import Name
from saves.home import Home, naming, store_as


@frozen(kw_only=True)
class Plaque:
    """`seal` is that of its campaign's last step, so that no run is entered twice."""

    seal: Name
    date: Day
    fame: Fame


@frozen
class _Hall:
    run: tuple[Plaque, ...] = ()


def _file(home: Home, rules: str) -> Path:
    return home.halls / f"{rules}.toml"


def load(home: Home, rules: str) -> list[Plaque]:
    """The oldest first. Raises `BadFileError`."""
    path = _file(home, rules)
    return list(read_as(_Hall, path).run) if path.exists() else []


def enter(home: Home, rules: str, plaque: Plaque) -> None:
    """Raises `BadFileError`, and leaves a hall that cannot be read as it is."""
    with naming(home.halls):
        plaques = load(home, rules)
        if all(each.seal != plaque.seal for each in plaques):
            store_as(_file(home, rules), _Hall((*plaques, plaque)))
