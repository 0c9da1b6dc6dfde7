"""The built-in content, kept ready so that a game need not load and check it at every start.

The file is disposable. It is used only for the same packs and the same code, and it can make
nothing but the classes that content is made of.
"""

import io
import pickle
import sys
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

import attrs

import engine
from content import packs
from content.files import BadFileError, read_bytes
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
    folders = (Path(engine.__file__).parent, Path(packs.__file__).parent)
    files = (file.stat() for folder in folders for file in sorted(folder.rglob("*.py")))
    code = [(each.st_size, each.st_mtime_ns) for each in files]
    facts = (sys.version, packs.digest(packs.BUILT_IN / rulebook.id), code)
    return blake2b(repr(facts).encode(), digest_size=16).digest()


def built_in(home: Home, rulebook: Rulebook[Any]) -> packs.Library:
    """What `packs.load` gives with no mods."""
    stamp, file = _stamp(rulebook), home.data / f".{rulebook.id}.stockpile"
    if stamp not in _ready:
        if (library := _read(file, stamp)) is None:
            library = packs.load(rulebook)
            with suppress(BadFileError):
                data = pickle.dumps(library)
                write_whole(file, _seal(stamp, data) + data)
        _ready[stamp] = library
    return _ready[stamp]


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
