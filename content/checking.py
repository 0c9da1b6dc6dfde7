"""Finding everything that is wrong with merged packs, in one pass."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from attrs import has

from content import themes
from content.content_codec import content_codec
from content.convert import MISSING, ConversionError, dotted
from content.folders import is_built_in
from content.load_order import LoadOrder
from content.repair import Repaired
from content.reports import MOST_SHOWN
from content.typed_data import bare, keys_of, mentions, typed, value_at, with_value
from engine.kernel.marks import Path, Problem
from engine.kernel.rulebook import Rulebook
from engine.kernel.spelling import either, guesses_of, likeliest, unknown
from engine.kernel.walking import references

_MOST_USERS = 4


class Check:
    """One check of merged packs. Its `content` is fit to use only if there are no `reports`.

    A `thorough` check also tries out whatever the mods change, which takes longer, and has
    `cautions` about content that is fit to use.
    """

    def __init__(self, rulebook: Rulebook[Any], order: LoadOrder, thorough: bool) -> None:
        self._rulebook, self._order, self._merger = rulebook, order, order.merger
        self._type = rulebook.content_type
        self._data = self._merger.merged()
        for (kind, name), draft in self._merger.drafts.items():
            if draft.guessed or kind != themes.KIND:
                self._data[str(kind)][name] = draft.guessed or draft.own
        looks = self._data.pop(themes.KIND, {})
        self._follow_renames()
        unparsed = "\n".join(text for each in order.folders for text in each.unparsed)
        self._unread = set(re.findall(r"(?m)^[ \t\[]*\w+\.(\w+)|^(\w+) *[=.]", unparsed))
        self.content: Any = None
        found: list[Problem] = []
        try:
            self.content = content_codec(self._type).read(self._data, self._type)
        except ConversionError as error:
            found = list(self._explained(error.problems))
        found += self._unset_in_vain()
        found += themes.problems(looks) if order.folders[1:] else ()
        lost = self._lost()
        found += self._by_the_rules(
            self.content is None or bool(lost or self._merger.drafts), thorough
        )
        found = [each for each in found if self._is_own(each.path)]
        self.reports = [
            *order.reports,
            *order.unmet,
            *self._manifests(),
            *order.merge_reports(),
            *islice(self._dangling(lost), MOST_SHOWN + 1),
            *map(order.report, found[: MOST_SHOWN + 1]),
        ]
        self.cautions = list(self._cautions()) if thorough and not self.reports else []

    def _is_own(self, path: Path) -> bool:
        """Whether a key is the entry's own, and not one it would get from a faulty `extends`."""
        draft = self._merger.drafts.get(path[:2])
        return draft is None or value_at(draft.own, path[2:]) is not None

    def _cautions(self) -> Iterator[str]:
        # An entry that others copy is of use, even if it never turns up itself.
        changed = self._changed(self.content) - self._merger.originals()
        added = {e for e in changed if not is_built_in(self._merger.founder(e).file)}
        for each in islice(self._rulebook.cautions(self.content, added), MOST_SHOWN):
            if self._is_modded(each.path):
                where = self._order.reporter.where(self._order.blame(each.path))
                yield f"{where}: {dotted(each.path)}: {each.message}"

    def _follow_renames(self) -> None:
        if renamed := self._merger.renamed:
            for path, kind, name in list(mentions(self._data, self._type)):
                if name in renamed.get(kind, {}):
                    self._data = with_value(self._data, path, renamed[kind][name])

    def _manifests(self) -> Iterator[str]:
        report, kinds = self._order.reporter.report, keys_of(self._type)
        for each in self._order.packs:
            if each.pack.rules != self._rulebook.id:
                message = f'this pack is for "{each.pack.rules}", and the game is '
                yield report(each.source("rules"), f'{message}"{self._rulebook.id}"')
            for kind, names in each.pack.renamed.items():
                if kind not in kinds:
                    yield report(each.source("renamed", kind), unknown("kind", kind, kinds))
                    continue
                entries = self._merger.ids(kind)
                for old in names:
                    source, new = each.source("renamed", kind, old), self._merger.renamed[kind][old]
                    if old in entries:
                        yield report(source, f'there is still a {kind} "{old}". Remove it.')
                    elif not (new in entries or self._is_explained(kind, new)):
                        yield report(source, self._unknown(kind, new))

    def _may_be_unread(self, name: object) -> bool:
        """Whether an id may be defined where we could not look, which is reported already."""
        return bool(self._order.unmet) or bool({(name, ""), ("", name)} & self._unread)

    def _is_explained(self, kind: str, name: str) -> bool:
        """Whether an entry's absence comes of something that is reported in its own right."""
        misfiled = self._data.keys() - keys_of(self._type).keys()
        return (
            (kind, name) in self._merger.removed
            or self._may_be_unread(name)
            or any(name in self._merger.ids(each) for each in misfiled)
        )

    def _explained(self, problems: list[Problem]) -> Iterator[Problem]:
        """Faults of conversion, with the likely cause of each key that is missing."""
        missing: dict[Path, list[str]] = {}
        guesses = {(each.path[:-1], each.message.rpartition(" ")[2]) for each in problems}
        for path, message in ((each.path, each.message) for each in problems[: MOST_SHOWN * 4]):
            if len(path) == 1:
                kinds = [*keys_of(self._type), themes.KIND]
                message = unknown("kind", path[0], kinds, guesses_of(self._type), len(kinds))
                yield Problem(path, message)
            elif message == MISSING and path[:2] in self._merger.drafts:
                continue
            elif message != MISSING:
                yield Problem(path, message)
            elif (path[:-1], f'"{path[-1]}"?') not in guesses and not self._may_be_unread(path[1]):
                missing.setdefault(path[:-1], []).append(f'"{path[-1]}"')
        for path, keys in missing.items():
            message = f"this needs {', '.join(keys)}"
            if len(path) == 2:
                kind, name = map(str, path)
                message = f"this {kind} is incomplete without {', '.join(keys)}"
                if removal := self._merger.removed.get(path):
                    message += f". It was removed at {self._order.reporter.where(removal)}."
                elif mistaken := self._merger.mistaken(kind, name):
                    message += f". The id {mistaken}."
                elif meant := likeliest(name, self._merger.ids(kind) - {name}):
                    message += f'. Did you mean "{meant}"?'
            yield Problem(path, message)

    def _unset_in_vain(self) -> Iterator[Problem]:
        """Problems for the unknown keys in `unset`, which would otherwise silently do nothing."""
        if self._merger.unset:
            hints = {path: hint for path, _, hint in typed(self._data, self._type)}
            for *path, key in self._merger.unset[: MOST_SHOWN * 50]:
                kind = bare(hints.get(tuple(path)))[0]
                if has(kind) and key not in (known := [*keys_of(kind), "extends"]):
                    yield Problem((*path, "unset"), unknown("key", key, known, guesses_of(kind)))

    def _lost(self) -> list[tuple[Path, str, str]]:
        """References to what is not there, or could not be merged."""
        found = references(self.content) if self.content else mentions(self._data, self._type)
        return [each for each in found if each[2] not in self._data.get(each[1], {})]

    def _dangling(self, lost: list[tuple[Path, str, str]]) -> Iterator[str]:
        users: dict[Path, list[Path]] = {}
        for path, kind, name in (*lost, *self._merger.orphans):
            if name in self._merger.ids(kind):
                continue
            if (kind, name) in self._merger.removed:
                users.setdefault((kind, name), []).append(path)
            elif not self._is_explained(kind, name):
                yield self._order.report(Problem(path, self._unknown(kind, name)))
        for entry, paths in users.items():
            named = ", ".join(map(dotted, paths[:_MOST_USERS]))
            more = f" and {len(paths) - _MOST_USERS} more" if paths[_MOST_USERS:] else ""
            message = f"this is still used by {named}{more}. Change what uses it, or keep it."
            yield self._order.reporter.report(self._merger.removed[entry], message)

    def _unknown(self, kind: str, name: str) -> str:
        if not (mistaken := self._merger.mistaken(kind, name)):
            return unknown(kind, name, self._merger.ids(kind))
        found = mentions({kind: self._data.get(kind, {})}, self._type)
        users = [str(path[1]) for path, other, each in found if each == name and other != kind]
        meant = list(dict.fromkeys(users)) or [likeliest(name, self._merger.ids(kind)) or ""]
        return f"{mistaken}. Did you mean {either(meant[:_MOST_USERS])}?" if meant[0] else mistaken

    def _by_the_rules(self, faulty: bool, thorough: bool) -> Iterator[Problem]:
        doubtful = {path for path, draft in self._merger.drafts.items() if not draft.guessed}
        mended = Repaired(self._data, self._type, doubtful) if faulty else None
        if (content := mended.content if mended else self.content) is None:
            return
        problems = list(islice(self._rulebook.problems(content), MOST_SHOWN + 1))
        if thorough:
            unsound = {problem.path[:2] for problem in problems}
            problems += self._rulebook.trials(content, self._changed(content), unsound)
        for each in problems:
            turned = each.or_at and not self._is_modded(each.path)
            problem = Problem(each.or_at, each.message) if turned else each
            if not mended or not (mended.may_cause(problem) or self._is_built_in(problem.path)):
                yield self._traced(problem)

    def _traced(self, problem: Problem) -> Problem:
        """Blame a fault in a built-in entry on the thing it uses that a mod changed."""
        if problem.path[1:] and self._is_built_in(problem.path):
            kind, name = map(str, problem.path[:2])
            entry = {kind: {name: self._data[kind][name]}}
            used = dict.fromkeys(each[1:] for each in mentions(entry, self._type))
            changed = [each for each in used if not self._is_built_in(each)]
            if len(changed) == 1:
                return Problem(changed[0], f"this breaks {dotted(problem.path)}: {problem.message}")
        return problem

    def _is_modded(self, path: Path) -> bool:
        """Whether a mod set this very key, and not just one near it."""
        source = next(self._merger.sources(path), None)
        return source is not None and not is_built_in(source.file)

    def _is_built_in(self, path: Path) -> bool:
        return is_built_in(self._order.blame(path).file)

    def _changed(self, content: Any) -> set[Path]:
        entries = ((kind, name) for kind in keys_of(self._type) for name in getattr(content, kind))
        return {entry for entry in entries if not self._is_built_in(entry)}
