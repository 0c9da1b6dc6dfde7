"""Loading packs. The built-in one loads exactly as a mod does."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve, fields, frozen

from content.convert import Codec, ConversionError, dotted
from content.files import BadFileError, read_as, read_toml
from content.merge import Merger
from engine.kernel.rulebook import Rulebook
from engine.kernel.schema import Id, Name, Problem, Prose, references, unknown

BUILT_IN = Path(__file__).parent / "builtin"
MANIFEST = "pack.toml"


@frozen(kw_only=True)
class Pack:
    """What a pack's `pack.toml` says."""

    id: Id
    name: Name
    version: Name
    rules: Id
    text: Prose = ""


@frozen
class Library:
    """A rulebook's content, merged and checked, and the packs that it came from."""

    content: Any
    packs: tuple[Pack, ...]


def load(rulebook: Rulebook[Any], mods: Sequence[Path] = ()) -> Library:
    """Raises `BadFileError`, with a line for each problem."""
    merger, packs = Merger(), []
    for folder in (BUILT_IN / rulebook.id, *mods):
        packs.append(_manifest(folder, rulebook))
        for file in sorted(folder.rglob("*.toml")):
            if file != folder / MANIFEST:
                merger.add(read_toml(file), file)
    data = merger.merged()
    try:
        content = checked(rulebook, data)
        problems = merger.problems
    except ConversionError as error:
        problems = merger.problems + error.problems
    if problems:
        lines = (f"{merger.origin(p.path)}: {dotted(p.path)}: {p.message}" for p in problems)
        raise BadFileError("\n".join(lines))
    return Library(content, tuple(packs))


def _manifest(folder: Path, rulebook: Rulebook[Any]) -> Pack:
    if not folder.is_dir():
        raise BadFileError(f"{folder}: no such folder; a pack is a folder with a {MANIFEST}")
    pack = read_as(Pack, folder / MANIFEST)
    if pack.rules != rulebook.id:
        message = f'this pack is for "{pack.rules}", and the game is "{rulebook.id}"'
        raise BadFileError(f"{folder / MANIFEST}: rules: {message}")
    return pack


def checked(rulebook: Rulebook[Any], data: object, codec: Codec | None = None) -> Any:
    """Content from plain data. Raises `ConversionError` if any of it is unsound."""
    content = (codec or Codec()).read(data, rulebook.content_type)
    if problems := list(dangling(content, content)) or list(rulebook.problems(content)):
        raise ConversionError(problems)
    return content


def dangling(value: object, content: Any) -> Iterator[Problem]:
    """The references in a value to entries that the content lacks."""
    for path, kind, name in references(value):
        if name not in getattr(content, kind):
            yield Problem(path, unknown(kind, name, getattr(content, kind)))


def reachable(content: Any, root: object) -> Any:
    """The content that a value refers to, however indirectly, and no other."""
    found: set[tuple[str, str]] = set()
    waiting = [root]
    while waiting:
        for _, kind, name in references(waiting.pop()):
            if (kind, name) not in found:
                found.add((kind, name))
                waiting.append(getattr(content, kind)[name])
    kinds = [field.name for field in fields(type(content))]
    return evolve(
        content,
        **{
            kind: {k: v for k, v in getattr(content, kind).items() if (kind, k) in found}
            for kind in kinds
        },
    )
