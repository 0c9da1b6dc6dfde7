"""The hall of fame: a line for each finished run, in one file for each rulebook."""

import re
from contextlib import suppress
from pathlib import Path

from attrs import frozen

from content.convert import ConversionError, plain_codec
from content.files import BadFileError, decode, parse_toml, read_bytes
from engine.kernel.campaign import Day, Fame
from engine.kernel.marks import Name
from saves.home import Home, naming, set_aside, store_as

_LARGEST = 32 << 20
# An entry's heading, or whatever stands in its place before the first key.
_BETWEEN_ENTRIES = re.compile(rb'\[\[run\]\]|.{9}(?=seal = ")', re.DOTALL)


@frozen(kw_only=True)
class HallEntry:
    """`seal` is that of its campaign's last step, so that no run is entered twice."""

    seal: Name
    date: Day
    fame: Fame


@frozen
class _Hall:
    run: tuple[HallEntry, ...]


def _file(home: Home, rules: str) -> Path:
    return home.halls / f"{rules}.toml"


def load(home: Home, rules: str) -> list[HallEntry]:
    """The oldest first. Of a damaged file, it gives the entries that are sound."""
    return _read(_file(home, rules))[0]


def repair(home: Home, rules: str) -> str | None:
    """If the file is damaged, set it aside and keep its sound entries. Gives what to say of it."""
    path = _file(home, rules)
    if _read(path)[1]:
        return None
    try:
        with naming(home.halls):
            return _rewrite(path)
    except BadFileError as error:
        return f"The hall of fame is damaged, and cannot be repaired: {error}"


def enter(home: Home, rules: str, hall_entry: HallEntry) -> str | None:
    """Add a run, after any `repair`, whose words it gives. Raises `BadFileError`."""
    with naming(home.halls):
        return _rewrite(_file(home, rules), hall_entry)


def _rewrite(path: Path, *new: HallEntry) -> str | None:
    entries, sound = _read(path)
    added = [each for each in new if each.seal not in {old.seal for old in entries}]
    if sound:
        if added:
            store_as(path, _Hall((*entries, *added)))
        return None
    aside = set_aside(path)
    store_as(path, _Hall((*entries, *added)))
    return f"The hall of fame was damaged, and is kept as {aside.name}. Runs saved: {len(entries)}."


def _read(path: Path) -> tuple[list[HallEntry], bool]:
    """The entries that are sound, and whether the whole file is."""
    data = b""
    try:
        if not path.exists():
            return [], True
        data = read_bytes(path, _LARGEST)
        return list(_parsed(data, path).run), True
    except (BadFileError, ConversionError):
        entries: list[HallEntry] = []
        for entry in _BETWEEN_ENTRIES.split(data.replace(b"\r\n", b"\n")):
            with suppress(BadFileError, ConversionError):
                entries += _parsed(b"[[run]]\n" + entry, path).run
        return entries, False


def _parsed(data: bytes, path: Path) -> _Hall:
    return plain_codec().read(parse_toml(decode(data, path), path), _Hall)
