"""Loading packs. The built-in one loads exactly as a mod does."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve, fields, frozen, has

from content.convert import Codec, ConversionError, dotted
from content.files import BadFileError, read_as, read_toml
from content.merge import Data, Merger
from engine.kernel.rulebook import Rulebook
from engine.kernel.schema import Id, Name, Problem, Prose, key_of, references, unknown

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
    warnings: tuple[str, ...] = ()
    """A line for each value of a mod that a later file overrules."""


def load(rulebook: Rulebook[Any], mods: Sequence[Path] = ()) -> Library:
    """Raises `BadFileError`, with a line for each problem."""
    merger, packs, unreadable = Merger(), [], []
    for folder in (BUILT_IN / rulebook.id, *mods):
        packs.append(_manifest(folder, rulebook))
        for file in _files(folder):
            try:
                merger.add(_read(file), file)
            except BadFileError as error:
                unreadable.append(str(error))
    if unreadable:
        raise BadFileError("\n".join(unreadable))
    data = merger.merged()
    try:
        content = checked(rulebook, data)
        problems = merger.problems + list(_unset_in_vain(merger, content))
    except ConversionError as error:
        problems = merger.problems + error.problems
        problems += [p for p in _among_the_rest(rulebook, merger, data) if p not in problems]
    if problems:
        lines = (f"{merger.origin(p.path)}: {dotted(p.path)}: {p.message}" for p in problems)
        raise BadFileError("\n".join(lines))
    warnings = (
        f"{later}: {dotted(path)}: this overrules {earlier}"
        for path, earlier, later in merger.clashes
        if not earlier.is_relative_to(BUILT_IN)
    )
    return Library(content, tuple(packs), tuple(warnings))


def _files(folder: Path) -> Iterator[Path]:
    """A pack's content. Hidden files are what editors, archivers and git leave lying about."""
    for file in sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
        meant = file.name.lower().endswith((".toml", ".toml.txt"))
        if meant and not hidden and not file.is_dir() and file != folder / MANIFEST:
            yield file


def _read(file: Path) -> Data:
    if file.suffix.lower() == ".txt":
        raise BadFileError(f"{file}: an editor has added {file.suffix}; rename it {file.stem}")
    return read_toml(file)


def _unset_in_vain(merger: Merger, content: Any) -> Iterator[Problem]:
    """A misspelt key in `unset` would otherwise do nothing, and say nothing."""
    for *path, key in merger.unset:
        table = content
        for part in path:
            table = _by_key(table).get(part)
        if has(type(table)) and key not in (known := [*_by_key(table), "extends"]):
            yield Problem((*path, "unset"), unknown("key", key, map(str, known)))


def _by_key(value: Any) -> Mapping[Any, Any]:
    if has(type(value)):
        return {key_of(field.name): getattr(value, field.name) for field in fields(type(value))}
    return value if isinstance(value, Mapping) else {}


def _among_the_rest(rulebook: Rulebook[Any], merger: Merger, data: Data) -> Iterator[Problem]:
    """What else is wrong in the entries that do convert, so that one pass finds it all."""
    codec = Codec()
    try:
        content = codec.read(data, rulebook.content_type)
    except ConversionError as error:
        bad = {problem.path[:2] for problem in error.problems}
        rest = {
            kind: {name: entry for name, entry in entries.items() if (kind, name) not in bad}
            for kind, entries in data.items()
            if (kind,) not in bad and () not in bad
        }
        content = codec.read(rest, rulebook.content_type)
    for path, kind, name in references(content):
        if name not in data.get(kind, {}):
            yield Problem(path, unknown(kind, name, data.get(kind, {})))
    yield from _unset_in_vain(merger, content)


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
