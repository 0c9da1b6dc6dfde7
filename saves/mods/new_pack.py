"""Writing a first pack for an author to edit."""

import os
import re
import unicodedata
from hashlib import sha256
from pathlib import Path
from typing import Any

import tomli_w

from content import packs
from content.files import BadFileError
from content.litter import is_litter
from content.reference import json_schema
from engine import rulebooks
from engine.kernel.marks import name_fault
from engine.kernel.rulebook import Rulebook
from saves.home import write_whole

_STARTERS = packs.BUILT_IN.parent / "starters"
_LONGEST_ID = 40
_OWN_ID = re.compile(r"\bPACK_(\w+)")
"""How a starter writes the id of an entry that it adds."""
_MANIFEST_NOTES = """
## The ids of packs that this one builds on. They load first.
# requires = ["another_pack"]

## If you change an id, say so here, and campaigns under way will follow.
# [renamed.weapon]
# old_id = "new_id"
"""


def write_pack(folder: Path, rulebook: Rulebook[Any]) -> list[Path]:
    """Write a new pack, and give its files. Raises `BadFileError` rather than overwrite any."""
    if folder.exists() and not folder.is_dir():
        raise BadFileError(f"{folder}: this is a file; a pack needs a new or empty folder")
    if folder.exists() and any(not is_litter(each.name) for each in folder.iterdir()):
        raise BadFileError(f"{folder}: this is not empty; a pack needs a new or empty folder")
    words = unicodedata.normalize("NFC", folder.resolve().name)
    pack_id = _id_for(words)
    manifest = _manifest(pack_id, words, rulebook)
    files = {packs.MANIFEST: _pointing(json_schema.MANIFEST_FILE, manifest)}
    for starter in sorted((_STARTERS / rulebook.id).glob("*.toml")):
        text = _OWN_ID.sub(lambda own: _id_for(f"{pack_id}_{own[1]}"), starter.read_text("utf-8"))
        files[starter.name] = _pointing(json_schema.CONTENT_FILE, text)
    files |= json_schema.files(rulebook)
    for name, text in files.items():
        write_whole(folder / name, text.encode())
    return [folder / name for name in files]


def _pointing(schema_file: str, text: str) -> str:
    """Editors that use Taplo or Tombi complete and check keys by this line."""
    return f"#:schema ./{schema_file}\n\n{text}"


def _id_for(words: str) -> str:
    """Words that are an id are kept. Others gain a hash, so that no two give the same id."""
    plain = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode().lower()
    stem = "_".join(re.findall(r"[a-z0-9]+", plain))
    if not stem[:1].isalpha() or stem in rulebooks.IDS:
        stem = f"my_{stem or 'pack'}"
    if stem == words and len(stem) <= _LONGEST_ID:
        return stem
    mark = f"_{sha256(os.fsencode(words)).hexdigest()[:6]}"
    return stem[: _LONGEST_ID - len(mark)].rstrip("_") + mark


def _manifest(pack_id: str, words: str, rulebook: Rulebook[Any]) -> str:
    name = re.sub(r"[_-]+", " ", words).strip()
    keys = {
        "id": pack_id,
        "name": "My Pack" if name_fault(name) else name.title() if name.islower() else name,
        "version": "0.1",
        "rules": rulebook.id,
        "text": "Say here what it adds.",
    }
    return tomli_w.dumps(keys) + _MANIFEST_NOTES
