"""The packs that a player has installed: which are on, and in what order."""

from collections.abc import Mapping
from pathlib import Path

import tomli_w
from attrs import frozen

from content.convert import Codec
from content.files import BadFileError, read_as, reason
from content.packs import MANIFEST, Pack
from saves.home import Home, unused, write_whole


@frozen(kw_only=True)
class Lineup:
    """A pack that it does not name is on and loads last, so copying a folder in installs it."""

    order: tuple[str, ...] = ()
    off: tuple[str, ...] = ()


def installed(home: Home) -> Mapping[str, Path]:
    """Each pack's folder by its id, in load order, whether it is on or off, sound or broken."""
    order = (_read(home) or Lineup()).order
    found = {each.name: each for each in sorted(home.mods.glob("[!.]*")) if each.is_dir()}
    return {name: found[name] for name in (*order, *found) if name in found}


def lineup(home: Home) -> Lineup:
    """With every installed pack in its order. If the list is damaged, all are off."""
    names, saved = tuple(installed(home)), _read(home)
    return Lineup(order=names, off=tuple(n for n in names if saved is None or n in saved.off))


def enabled(home: Home, rules: str) -> list[Path]:
    """In load order. One that will not say what rules it is for is kept, to be found broken."""
    off = lineup(home).off
    folders = (folder for name, folder in installed(home).items() if name not in off)
    return [each for each in folders if (pack := described(each)) is None or pack.rules == rules]


def described(folder: Path) -> Pack | None:
    """A pack's manifest, or None if it cannot be read."""
    try:
        return read_as(Pack, folder / MANIFEST)
    except BadFileError:
        return None


def damage(home: Home) -> str | None:
    """What is wrong with the list of packs, if anything is."""
    try:
        if home.mod_list.exists():
            read_as(Lineup, home.mod_list)
    except BadFileError as error:
        return f"The list of packs is damaged, so all are off.\n{error}"
    return None


def store(home: Home, chosen: Lineup) -> None:
    """A damaged list is set aside, not written over."""
    if damage(home):
        try:
            home.mod_list.rename(unused(home.mod_list.with_suffix(".damaged")))
        except OSError as error:
            raise BadFileError(f"{home.mod_list}: cannot be moved: {reason(error)}") from None
    write_whole(home.mod_list, tomli_w.dumps(Codec().write(chosen)).encode())


def _read(home: Home) -> Lineup | None:
    try:
        return read_as(Lineup, home.mod_list) if home.mod_list.exists() else Lineup()
    except BadFileError:
        return None
