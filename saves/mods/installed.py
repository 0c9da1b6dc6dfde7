"""The packs that a player has installed: which are on, and in what order."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from content import packs
from content.files import BadFileError, read_as
from content.litter import is_litter
from engine.kernel.rulebook import Rulebook
from saves.home import Home, changing, set_aside, store_as
from saves.mods import content_cache


@frozen(kw_only=True)
class Lineup:
    """The order of the installed packs, and which are off.

    A pack that is not named is on and loads last, so copying a folder in installs it.
    """

    order: tuple[str, ...] = ()
    off: tuple[str, ...] = ()

    def adding(self, name: str) -> "Lineup":
        return evolve(self, order=(*self.order, name))

    def switching(self, name: str, on: bool) -> "Lineup":
        off = set(self.off) - {name} if on else {*self.off, name}
        return evolve(self, off=tuple(each for each in self.order if each in off))

    def moving(self, name: str, by: int) -> "Lineup":
        if name not in self.order:
            return self
        order = [each for each in self.order if each != name]
        order.insert(max(0, self.order.index(name) + by), name)
        return evolve(self, order=tuple(order))


def installed(home: Home) -> Mapping[str, Path]:
    """Each pack's folder by its id, in load order, whether it is on or off, sound or broken."""
    order = (_read(home) or Lineup()).order
    places = (*sorted(outgoing(home).glob("*")), *sorted(home.mods.glob("*")))
    folders = {each.name: each for each in places if each.is_dir() and not is_litter(each.name)}
    found: dict[str, Path] = {}
    for name, folder in folders.items():
        # A folder that was copied in by hand may be called anything.
        pack = described(folder)
        found[pack.id if pack and pack.id not in (*folders, *found) else name] = folder
    return {name: found[name] for name in (*order, *found) if name in found}


def outgoing(home: Home) -> Path:
    """Where a pack waits while a newer copy takes its place."""
    return home.mods / ".outgoing"


def lineup(home: Home) -> Lineup:
    """The order of every installed pack, and which are off. If its file is damaged, all are."""
    names, saved = tuple(installed(home)), _read(home)
    return Lineup(order=names, off=tuple(n for n in names if saved is None or n in saved.off))


def enabled(home: Home, rules: str) -> list[Path]:
    """In load order."""
    off = lineup(home).off
    return suited((folder for name, folder in installed(home).items() if name not in off), rules)


def suited(folders: Iterable[Path], rules: str) -> list[Path]:
    """The packs that are for a rulebook. Unreadable ones are kept, so that they are reported."""
    return [each for each in folders if (pack := described(each)) is None or pack.rules == rules]


def in_use(home: Home, rules: str) -> bool:
    """Whether `load` has anything to add or to say."""
    return bool(enabled(home, rules) or damage(home))


def load(
    home: Home, rulebook: Rulebook[Any], extra: Sequence[Path] = ()
) -> tuple[packs.Library, list[str]]:
    """The packs that are on and work, then `extra`, and a line for whatever was left out.

    A fault in `extra` raises `BadFileError`.
    """
    if (folders := enabled(home, rulebook.id)) or extra:
        library, left_out = content_cache.modded(home, rulebook, folders, extra)
    else:
        library, left_out = content_cache.built_in(home, rulebook), []
    return library, [*filter(None, [damage(home)]), *left_out]


def required(home: Home, folders: Sequence[Path], loaded: Sequence[Path] = ()) -> list[Path]:
    """The packs that these require, however indirectly, from those loaded or else installed."""
    there = dict(installed(home))
    there |= {pack.id: folder for folder in loaded if (pack := described(folder))}
    for pack in filter(None, map(described, folders)):
        there.pop(pack.id, None)

    def needs(folder: Path) -> Iterator[Path]:
        own = described(folder)
        for name in own.requires if own else ():
            if found := there.pop(name, None):
                yield from needs(found)
                yield found

    return [found for folder in folders for found in needs(folder)]


def needing(home: Home, name: str) -> list[str]:
    """The installed packs that require this one."""
    manifests = ((each, described(folder)) for each, folder in installed(home).items())
    return [each for each, pack in manifests if pack and name in pack.requires]


def described(folder: Path) -> packs.Pack | None:
    """A pack's manifest, or None if it cannot be read."""
    try:
        return packs.manifest(folder)
    except BadFileError:
        return None


def damage(home: Home) -> str | None:
    """What is wrong with the list of packs, if anything is."""
    try:
        if home.mod_list.exists():
            read_as(Lineup, home.mod_list)
    except BadFileError as error:
        return f"The list of packs is damaged, so all are off: {error}"
    return None


def change(home: Home, edit: Callable[[Lineup], Lineup]) -> None:
    """Edit the list as it is now on disk. A damaged one is set aside, not written over."""
    with changing(home.mod_list):
        store(home, edit(lineup(home)))


def store(home: Home, chosen: Lineup) -> None:
    """For one who holds `changing`."""
    if damage(home):
        set_aside(home.mod_list)
    store_as(home.mod_list, chosen)


def _read(home: Home) -> Lineup | None:
    try:
        return read_as(Lineup, home.mod_list) if home.mod_list.exists() else Lineup()
    except BadFileError:
        return None
