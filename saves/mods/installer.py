"""Installing and removing packs. Whatever is replaced or removed goes to the trash."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from content import packs
from content.files import BadFileError, reason
from engine import rulebooks
from engine.kernel.spelling import unknown
from saves.home import Home, changing, naming, relocate, sync_folder, unused
from saves.mods import installed
from saves.mods.unpack import unpack


class Installed(NamedTuple):
    pack: packs.Pack
    folder: Path
    replaced: Path | None
    """Where the older copy went, if there was one."""


def install(home: Home, source: Path) -> Installed:
    """Install a pack. Raises `BadFileError`, and then nothing has changed."""
    incoming = home.mods / ".incoming"
    with _changing(home):
        shutil.rmtree(incoming, ignore_errors=True)
        incoming.mkdir()
        try:
            pack = _checked(home, incoming, unpack(source, incoming))
            _refuse_namesake(home, pack, source)
            before = installed.lineup(home)
            replaced = _swap(home, incoming, pack.id)
        finally:
            shutil.rmtree(incoming, ignore_errors=True)
        installed.store(home, before if pack.id in before.order else before.adding(pack.id))
    return Installed(pack, home.mods / pack.id, replaced)


def remove(home: Home, name: str) -> Path:
    """Move a pack to the trash. Gives its folder there, which can be installed again."""
    with _changing(home):
        if name not in (there := installed.installed(home)):
            raise BadFileError(unknown("installed pack", name, there))
        _tidy(home, name)
        kept = _trashed(home, installed.installed(home)[name])
        if not installed.damage(home):
            installed.store(home, installed.lineup(home))
    return kept


@contextmanager
def _changing(home: Home) -> Iterator[None]:
    with naming(home.mods), changing(home.mod_list):
        try:
            yield
        except OSError as error:
            raise BadFileError(f"{home.mods}: cannot be changed: {reason(error)}") from None


def _checked(home: Home, copy: Path, source: Path) -> packs.Pack:
    """Check the copy of a pack. Errors name its source, where they can be put right."""
    try:
        pack = packs.manifest(copy)
        if pack.rules not in rulebooks.IDS:
            fault = unknown("rulebook", pack.rules, rulebooks.IDS)
            raise BadFileError(f"{copy / packs.MANIFEST}: rules: {fault}")
        packs.load(rulebooks.load(pack.rules), [*installed.required(home, [copy]), copy])
    except BadFileError as error:
        raise BadFileError(str(error).replace(str(copy), str(source))) from None
    return pack


def _refuse_namesake(home: Home, pack: packs.Pack, source: Path) -> None:
    """Refuse to replace a pack with one that has another name or other rules."""
    folder = installed.installed(home).get(pack.id)
    if (old := folder and installed.described(folder)) and _identity(old) != _identity(pack):
        raise BadFileError(
            f'{source}: another pack is installed as "{pack.id}": {old.name} {old.version},'
            f" for {old.rules}. To keep both, change the id in {packs.MANIFEST}."
            f" To replace it, first run: posse mod remove {pack.id}"
        )


def _identity(pack: packs.Pack) -> tuple[str, str]:
    """Spacing, capitals and numbers may change from one version's name to the next."""
    return pack.rules, "".join(filter(str.isalpha, pack.name.casefold()))


def _swap(home: Home, incoming: Path, name: str) -> Path | None:
    """Put a pack in the place of its older copy, so that a crash leaves one or the other."""
    _tidy(home, name)
    folder, old = home.mods / name, installed.installed(home).get(name)
    if old:
        installed.outgoing(home).mkdir(exist_ok=True)
        old = old.rename(installed.outgoing(home) / name)
    incoming.rename(folder)
    sync_folder(home.mods)
    return old and _trashed(home, old)


def _tidy(home: Home, name: str) -> None:
    """Finish with an older copy that a crash left waiting."""
    waiting, folder = installed.outgoing(home) / name, home.mods / name
    if waiting.exists() and folder.exists():
        _trashed(home, waiting)
    elif waiting.exists():
        waiting.rename(folder)


def _trashed(home: Home, folder: Path) -> Path:
    home.trash.mods.mkdir(parents=True, exist_ok=True)
    return relocate(folder, unused(home.trash.mods / folder.name))
