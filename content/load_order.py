"""Reading several packs in an order that suits what they require, and merging their files."""

from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from content.convert import ConversionError, dotted, plain_codec
from content.folders import Folder, Pack, is_built_in
from content.merge import Data, Merger
from content.reports import PackError, Reporter, Source
from content.typed_data import default_list
from engine.kernel.marks import Path as KeyPath
from engine.kernel.marks import Problem
from engine.kernel.spelling import unknown


class Opened(NamedTuple):
    folder: Folder
    pack: Pack

    def source(self, *path: str | int) -> Source:
        return Source(self.folder.manifest_file, path)


class _Merged(NamedTuple):
    merger: Merger
    texts: list[dict[Path, str]]


_merged: dict[tuple[tuple[Path, str], ...], _Merged] = {}
"""The built-in files that have gone under mods, by the path and digest of each folder."""


class LoadOrder:
    """Packs, merged but not yet checked. `reports` has what is wrong so far."""

    def __init__(
        self, folders: Sequence[Path], kinds: Mapping[str, Any], base: Sequence[Path] = ()
    ) -> None:
        """`kinds` has the type of each kind's table of entries.

        `base` has folders of built-in files that go underneath, and are not packs.
        """
        self.reports: list[str] = []
        self._kinds = kinds
        self.merger = Merger(self._is_complete, self._default)
        self._texts: dict[Path, str] = {}
        self.reporter = Reporter(self._texts)
        self.folders = list(self._open(folders))
        packs = {folder: folder.pack() for folder in self.folders}
        for folder in self.folders:
            self._texts.update(folder.texts)
        self.packs = self._ordered([Opened(folder, pack) for folder, pack in packs.items() if pack])
        self.unmet = list(self._unmet())
        """A report for each required pack that is not among these."""
        nameless = [folder for folder, pack in packs.items() if not pack]
        unrelated = self._unrelated()
        waiting = [*map(Folder, base), *(each.folder for each in self.packs), *nameless]
        built_in = list(takewhile(lambda folder: is_built_in(folder.path), waiting))
        if mods := waiting[len(built_in) :]:
            self._merge_built_in(built_in, packs)
        for folder in mods or built_in:
            self._merge(folder, packs.get(folder), unrelated.get(folder, set()))
        self._drop_stranded_lessons()

    def _drop_stranded_lessons(self) -> None:
        """A built-in lesson goes with any entry that it needs, so that it bars no removal."""
        for name in self.merger.naming_the_removed("lesson"):
            files = [each.file for each in self.merger.sources(("lesson", name))]
            if all(map(is_built_in, files)):
                self.merger.add({"lesson": {name: {"remove": True}}}, files[0])

    def _merge(self, folder: Folder, pack: Pack | None, unrelated: Set[Path] = frozenset()) -> None:
        for file, data in folder.tables():
            self.merger.add(data, file, folder.path, unrelated)
        if pack:
            self.merger.rename(pack.renamed)
        self._texts.update(folder.texts)
        self.reports += folder.reports

    def _merge_built_in(self, folders: list[Folder], packs: Mapping[Folder, Pack | None]) -> None:
        """Mods are loaded over and over, as they are tried and installed, so this is done once."""
        key = tuple((folder.path, folder.digest()) for folder in folders)
        if kept := _merged.get(key):
            self.merger.start_from(kept.merger)
            for folder, texts in zip(folders, kept.texts, strict=True):
                folder.texts.update(texts)
                self._texts.update(texts)
                self.reports += folder.reports
            return
        for folder in folders:
            self._merge(folder, packs.get(folder))
        if not any(folder.reports for folder in folders):
            kept = _Merged(Merger(), [folder.texts for folder in folders])
            kept.merger.start_from(self.merger)
            _merged[key] = kept

    def report(self, problem: Problem) -> str:
        source = self.blame(problem.path)
        same_entry = source.path[:2] == problem.path[:2]
        # A fault that a copy inherits is the original's, and is shown once.
        inherited = not same_entry and not is_built_in(source.file)
        return self.reporter.report(source, problem.message, None if inherited else problem.path)

    def blame(self, path: KeyPath) -> Source:
        """What set a key. The built-in pack is sound, so a mod's change near it is likelier."""
        sources = list(self.merger.sources(path))
        if not sources and path[:2] in self.merger.removed:
            return self.merger.removed[path[:2]]
        modded = (each for each in sources if not is_built_in(each.file))
        return next(modded, sources[0] if sources else self.packs[-1].source())

    def merge_reports(self) -> Iterator[str]:
        for source, message, earlier in self.merger.faults:
            other = f"; the first is at {self.reporter.where(earlier)}" if earlier else ""
            yield self.reporter.report(source, message + other)

    def warnings(self) -> Iterator[str]:
        where = self.reporter.where
        for earlier, later in self.merger.replaced:
            yield (
                f"{where(later)}: {dotted(later.path)}: this replaces another pack's entry,"
                f" at {where(earlier)}. To keep both, give one of them a new id."
            )
        for earlier, later in self.merger.clashes:
            if not is_built_in(earlier.file):
                yield f"{where(later)}: {dotted(later.path)}: this overrules {where(earlier)}"

    def _is_complete(self, kind: str, entry: Data) -> bool:
        try:
            return kind in self._kinds and bool(
                plain_codec().read({"id": entry}, self._kinds[kind])
            )
        except ConversionError:
            return False

    def _default(self, path: KeyPath) -> list[Any]:
        items = default_list(self._kinds.get(str(path[0])), path[1:])
        return [plain_codec().write(item) for item in items]

    def _unrelated(self) -> dict[Folder, set[Path]]:
        """For each mod, the folders of the others that it does not require, however indirectly."""
        mods = [each for each in self.packs if not is_built_in(each.folder.path)]
        needs: dict[str, set[str]] = {}
        for _, pack in mods:
            needs[pack.id] = {pack.id}.union(*(needs.get(name, ()) for name in pack.requires))
        return {
            folder: {each.folder.path for each in mods if each.pack.id not in needs[pack.id]}
            for folder, pack in mods
        }

    def _open(self, folders: Sequence[Path]) -> Iterator[Folder]:
        """A folder that is named twice loads once, where it was first named."""
        seen = set()
        for path in folders:
            try:
                folder = Folder(path)
            except PackError as error:
                self.reports += error.reports
                continue
            if (real := path.resolve()) not in seen:
                seen.add(real)
                yield folder

    def _ordered(self, packs: Sequence[Opened]) -> list[Opened]:
        by_id: dict[str, Opened] = {}
        for each in packs:
            if (first := by_id.setdefault(each.pack.id, each)) is not each:
                message = f'the pack in {first.folder.path} is "{each.pack.id}" too'
                self.reports.append(self.reporter.report(each.source("id"), message))
        ordered: list[Opened] = []

        def place(each: Opened, waiting: tuple[str, ...]) -> None:
            for number, name in enumerate(each.pack.requires):
                if name in waiting:
                    circle = " -> ".join((*waiting[waiting.index(name) :], name))
                    source = each.source("requires", number)
                    message = f"this goes round in a circle: {circle}"
                    self.reports.append(self.reporter.report(source, message))
                elif name in by_id and by_id[name] not in ordered:
                    place(by_id[name], (*waiting, name))
            ordered.append(each)

        for each in packs:
            if each not in ordered:
                place(each, (each.pack.id,))
        return ordered

    def _unmet(self) -> Iterator[str]:
        known = {each.pack.id for each in self.packs}
        for each in self.packs:
            for number, name in enumerate(each.pack.requires):
                if name not in known:
                    guess = unknown("pack", name, known - {each.pack.id}).partition(". ")[2]
                    hint = guess if "?" in guess else "Install it, or give its folder with --mod."
                    message = f'the pack "{name}" is not loaded. {hint}'
                    yield self.reporter.report(each.source("requires", number), message)
