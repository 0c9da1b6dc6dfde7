"""Content, kept ready so that a game need not load and check it at every start.

Each file is disposable. It is used only for the same packs and the same code, and it can make
nothing but the classes that content is made of.
"""

import io
import os
import pickle
import sys
from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

import attrs

import content
import engine
from content import packs, themes
from content.files import BadFileError, read_bytes
from content.folders import Folder
from engine import rulebooks
from engine.kernel.rulebook import Rulebook
from saves.home import Home, write_whole

_LARGEST = 16 << 20
_PLAIN_VALUES = (str, tuple)
"""Enums and named tuples are made of these."""

_ready: dict[bytes, packs.Library] = {}


class _ContentOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        ours = module.startswith(("engine.", "content.")) and sys.modules.get(module)
        kind = vars(ours).get(name) if ours else None
        plain = isinstance(kind, type) and (attrs.has(kind) or issubclass(kind, _PLAIN_VALUES))
        if plain and kind.__module__ == module:
            return kind
        raise pickle.UnpicklingError(f"{module}.{name} is not content")


def _stamp(rulebook: Rulebook[Any]) -> bytes:
    # Its own rules and the code that all share. Walking the other rulebooks would slow the start.
    passed_over = {"__pycache__", packs.BUILT_IN.name, *rulebooks.IDS} - {rulebook.id}
    folders = (*engine.__path__, *content.__path__, str(packs.BUILT_IN / rulebook.id))
    facts = (sys.version, sorted(mark for each in folders for mark in _marks(each, passed_over)))
    return blake2b(repr(facts).encode(), digest_size=16).digest()


def _marks(folder: str, passed_over: Set[str]) -> Iterator[tuple[str, int, int]]:
    """The name, size and time of each module, and of each file of a pack."""
    for each in list(os.scandir(folder)):
        if each.name.endswith((".py", ".toml")):
            yield each.name, each.stat().st_size, each.stat().st_mtime_ns
        elif each.is_dir() and each.name not in passed_over:
            yield from _marks(each.path, passed_over)


def built_in(home: Home, rulebook: Rulebook[Any]) -> packs.Library:
    """What `packs.load` gives with no mods."""
    stamp, file = _stamp(rulebook), home.data / f".{rulebook.id}.stockpile"
    if stamp not in _ready:
        if (library := _read(file, stamp)) is None:
            library = packs.load(rulebook)
            _write(file, stamp, library)
        _ready[stamp] = library
    return _ready[stamp]


def modded(
    home: Home, rulebook: Rulebook[Any], installed: Sequence[Path], extra: Sequence[Path]
) -> tuple[packs.Library, list[str]]:
    """What `packs.load_what_works` gives. The latest set of packs that all worked is kept."""
    try:
        folders = [Folder(each) for each in (*installed, *extra)]
    except BadFileError:
        return packs.load_what_works(rulebook, installed, extra)
    marks = [(each.digest(), each.path, each.reports) for each in folders]
    facts = (packs.digest(themes.FOLDER), len(installed), marks)
    stamp = blake2b(repr(facts).encode(), key=_stamp(rulebook), digest_size=16).digest()
    file = home.data / f".{rulebook.id}.modded.stockpile"
    # A path is not content, so the file has none, and each pack's is found by its digest.
    paths = {digest: path for digest, path, _ in marks}
    if kept := _read(file, stamp):
        return attrs.evolve(kept, mods=tuple(paths[each.digest] for each in kept.packs[1:])), []
    library, left_out = packs.load_what_works(rulebook, installed, extra)
    # A pack that was edited just now is not the one that the stamp is of.
    if not left_out and library.mods == tuple(paths.get(p.digest) for p in library.packs[1:]):
        _write(file, stamp, attrs.evolve(library, mods=()))
    return library, left_out


def _write(file: Path, stamp: bytes, library: packs.Library) -> None:
    with suppress(BadFileError):
        data = pickle.dumps(library)
        write_whole(file, _seal(stamp, data) + data)


def _seal(stamp: bytes, data: bytes) -> bytes:
    return blake2b(data, key=stamp).digest()


def _read(file: Path, stamp: bytes) -> packs.Library | None:
    with suppress(BadFileError, pickle.UnpicklingError):
        whole = read_bytes(file, _LARGEST)
        seal, data = whole[: blake2b.MAX_DIGEST_SIZE], whole[blake2b.MAX_DIGEST_SIZE :]
        if seal == _seal(stamp, data):
            library = _ContentOnly(io.BytesIO(data)).load()
            return library if isinstance(library, packs.Library) else None
    return None
