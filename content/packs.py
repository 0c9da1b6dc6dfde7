"""Loading packs. The built-in one loads exactly as a mod does."""

import os
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve, field, fields, frozen

from content import themes
from content.checking import Check
from content.convert import Codec, ConversionError, plain_codec
from content.folders import BUILT_IN as BUILT_IN
from content.folders import MANIFEST as MANIFEST
from content.folders import Pack as Pack
from content.folders import digest as digest
from content.folders import manifest as manifest
from content.load_order import LoadOrder
from content.reports import PackError, harmless
from content.typed_data import keys_of
from engine.kernel.marks import Problem
from engine.kernel.rulebook import Rulebook
from engine.kernel.spelling import unknown
from engine.kernel.walking import reached, references


@frozen
class Library:
    """A rulebook's content, merged and checked, and the packs that it came from."""

    content: Any
    packs: tuple[Pack, ...]
    warnings: tuple[str, ...] = ()
    """A line for each value or entry of a mod that a later file overrules, and for each caution."""
    renamed: Mapping[str, Mapping[str, str]] = field(factory=dict)
    """By kind, each id that a pack has given up, with what it is called now."""
    mods: tuple[Path, ...] = ()
    """The folders of the packs after the built-in one, in the order that they loaded."""


def load(rulebook: Rulebook[Any], mods: Sequence[Path] = ()) -> Library:
    """Mods load in the order given, but each after those that it requires.

    Raises `BadFileError`, with every problem.
    """
    return library_of(rulebook, gather(rulebook, mods))


def gather(rulebook: Rulebook[Any], mods: Sequence[Path]) -> LoadOrder:
    kinds = keys_of(rulebook.content_type) | themes.KINDS
    return LoadOrder([BUILT_IN / rulebook.id, *mods], kinds, base=[themes.FOLDER] if mods else [])


def library_of(rulebook: Rulebook[Any], order: LoadOrder, thorough: bool = False) -> Library:
    check = Check(rulebook, order, thorough)
    if check.reports:
        raise PackError(check.reports)
    return Library(
        check.content,
        tuple(each.pack for each in order.packs),
        (*order.warnings(), *check.cautions),
        order.merger.renamed,
        tuple(each.folder.path for each in order.packs[1:]),
    )


def load_what_works(
    rulebook: Rulebook[Any], installed: Sequence[Path], mods: Sequence[Path] = ()
) -> tuple[Library, list[str]]:
    """As `load`, with a line for each installed pack that is broken and so left out.

    One of `mods` takes the place of an installed pack with its id, and raises if it is broken.
    """
    given = {manifest(folder).id for folder in mods} if installed else set()
    kept = [folder for folder in installed if _id_of(folder) not in given]
    messages: list[str] = []
    while True:
        try:
            return load(rulebook, [*kept, *mods]), messages
        except PackError as error:
            faults = _faults_of(kept, error) or _culprit(rulebook, kept, mods, error)
            if not faults:
                raise PackError([*error.reports, *messages]) from None
        for folder, report in faults.items():
            kept.remove(folder)
            name, fault = _id_of(folder) or harmless(folder.name), report.partition("\n")[0]
            messages.append(f'The pack "{name}" is left out: {fault}')


def _faults_of(folders: Sequence[Path], error: PackError) -> dict[Path, str]:
    """The first report on each of these packs that has any."""
    found: dict[Path, str] = {}
    for folder in folders:
        places = tuple(harmless(f"{folder}{mark}") for mark in (os.sep, ":"))
        if report := next((each for each in error.reports if each.startswith(places)), None):
            found[folder] = report
    return found


def _culprit(
    rulebook: Rulebook[Any], kept: Sequence[Path], mods: Sequence[Path], error: PackError
) -> dict[Path, str]:
    """The installed pack behind a fault that shows in another pack's files, if there is one."""
    report = error.reports[0]

    def shows_with(count: int) -> bool:
        try:
            load(rulebook, [*kept[:count], *mods])
        except PackError as other:
            return report in other.reports
        return False

    if not kept or _faults_of(mods, error):
        return {}
    count = bisect_left(range(len(kept)), True, key=shows_with)
    return {kept[count - 1]: report} if count else {}


def _id_of(folder: Path) -> str | None:
    try:
        return manifest(folder).id
    except PackError:
        return None


def checked(rulebook: Rulebook[Any], data: object, codec: Codec | None = None) -> Any:
    """Content from plain data. Raises `ConversionError` if any of it is unsound."""
    content = (codec or plain_codec()).read(data, rulebook.content_type)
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
    found = reached(content, root)
    kinds = [each.name for each in fields(type(content))]
    return evolve(
        content,
        **{
            kind: {k: v for k, v in getattr(content, kind).items() if (kind, k) in found}
            for kind in kinds
        },
    )
