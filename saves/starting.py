"""Writing a first pack for an author to edit."""

import re
import unicodedata
from pathlib import Path
from typing import Any

import tomli_w

from content import packs, schema
from content.files import BadFileError
from engine import rulebooks
from engine.kernel.rulebook import Rulebook
from engine.kernel.schema import name_fault
from saves.home import write_whole

_STARTERS = packs.BUILT_IN.parent / "starters"
_LONGEST_ID = 40
_MANIFEST_NOTES = """
## The ids of packs that this one builds on. They load first.
# requires = ["another_pack"]

## If you change an id, say so here, and campaigns under way will follow.
# [renamed.weapon]
# old_id = "new_id"
"""


def write_pack(folder: Path, rulebook: Rulebook[Any]) -> list[Path]:
    """Gives the files written. Raises `BadFileError` rather than write over anything."""
    if folder.exists() and not folder.is_dir():
        raise BadFileError(f"{folder}: this is a file; a pack needs a new or empty folder")
    if folder.exists() and any(not each.name.startswith(".") for each in folder.iterdir()):
        raise BadFileError(f"{folder}: this is not empty; a pack needs a new or empty folder")
    files = {packs.MANIFEST: _pointing(schema.MANIFEST_FILE, _manifest(folder, rulebook))}
    for starter in sorted((_STARTERS / rulebook.id).glob("*.toml")):
        files[starter.name] = _pointing(schema.CONTENT_FILE, starter.read_text("utf-8"))
    files |= schema.files(rulebook)
    for name, text in files.items():
        write_whole(folder / name, text.encode())
    return [folder / name for name in files]


def _pointing(schema_file: str, text: str) -> str:
    """Editors that use Taplo or Tombi complete and check keys by this line."""
    return f"#:schema ./{schema_file}\n\n{text}"


def _manifest(folder: Path, rulebook: Rulebook[Any]) -> str:
    words = folder.resolve().name
    plain = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode().lower()
    pack_id = "_".join(re.findall(r"[a-z0-9]+", plain))
    if not pack_id[:1].isalpha() or pack_id in rulebooks.IDS:
        pack_id = f"my_{pack_id or 'pack'}"
    name = re.sub(r"[_-]+", " ", words).strip()
    keys = {
        "id": pack_id[:_LONGEST_ID],
        "name": "My Pack" if name_fault(name) else name.title() if name.islower() else name,
        "version": "0.1",
        "rules": rulebook.id,
        "text": "Say here what it adds.",
    }
    return tomli_w.dumps(keys) + _MANIFEST_NOTES
