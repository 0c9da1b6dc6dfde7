"""The one rule by which packs combine.

Tables merge by key, a list is replaced whole, `"+key"` adds to a list, `unset` restores defaults
and `remove` drops an entry. `extends` is resolved last, so a copy follows every change to its
original. Packs that know nothing of each other may each add an entry with one id, and then the
later replaces it whole.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from pathlib import Path as FilePath
from typing import Any, NamedTuple

from content import limits
from content.overlays import PLUS, UNSET, Addition, adds, overlaid, without_marks
from content.overlays import Data as Data
from content.reports import MOST_SHOWN, Source
from engine.kernel.marks import Path
from engine.kernel.spelling import likeliest, unknown


class Fault(NamedTuple):
    source: Source
    message: str
    earlier: Source | None = None


class Draft(NamedTuple):
    """An entry whose `extends` is at fault. Its other keys can still be checked."""

    own: Data
    guessed: Data | None
    """The whole entry, if it is plain what it was meant to extend."""


class Merger:
    """Gathers the entries of many files, remembering which file set each key."""

    def __init__(
        self,
        is_complete: Callable[[str, Data], bool] = lambda _, __: False,
        default: Callable[[Path], Sequence[Any]] = lambda _: (),
    ) -> None:
        """`is_complete` says whether a table has all that a new entry of a kind needs.

        `default` gives what the list at a path holds if no file sets it.
        """
        self._default = default
        self._is_complete = is_complete
        self._data: Data = {}
        self._sources: dict[Path, dict[Path, Source]] = {}
        """For each entry, what last set each path inside it."""
        self._founders: dict[Path, tuple[FilePath, Source]] = {}
        """The pack and the place in which each entry began."""
        self._sizes: Counter[Path] = Counter()
        self.faults: list[Fault] = []
        self.clashes: list[tuple[Source, Source]] = []
        """Each key that two files set: the earlier, and the later."""
        self.replaced: list[tuple[Source, Source]] = []
        """Each entry that two unrelated packs add: the earlier, and the later."""
        self.unset: list[Path] = []
        """Every key that an `unset` has named."""
        self.removed: dict[Path, Source] = {}
        self.renamed: dict[str, dict[str, str]] = {}
        self.orphans: list[tuple[Path, str, str]] = []
        """The path, kind and id of each `extends` that names nothing."""
        self.drafts: dict[Path, Draft] = {}
        self.additions: dict[Path, dict[int, Source]] = {}
        """For each list that has been added to, the source of each added item, by its place."""

    def start_from(self, other: "Merger") -> None:
        """Take all that another has been given. Adding to either then leaves the other alone."""
        # An entry's table is replaced whole when it changes, so the two can share those.
        self._data = {kind: dict(entries) for kind, entries in other._data.items()}
        self._sources = {entry: dict(sources) for entry, sources in other._sources.items()}
        self._founders, self._sizes = dict(other._founders), other._sizes.copy()
        self.faults, self.clashes = list(other.faults), list(other.clashes)
        self.replaced, self.unset = list(other.replaced), list(other.unset)
        self.removed, self.renamed = dict(other.removed), dict(other.renamed)

    def ids(self, kind: str) -> Set[str]:
        entries: Data = self._data.get(kind, {})
        return entries.keys()

    def founder(self, entry: Path) -> Source:
        return self._founders[entry][1]

    def originals(self) -> set[Path]:
        """The entries that others extend."""
        lineages = ((k, self._lineage(k, name)) for k in self._data for name in self.ids(k))
        return {(kind, name) for kind, lineage in lineages for name in lineage[1:]}

    def naming_the_removed(self, kind: str) -> list[str]:
        """The entries of a kind that have the id of a removed entry as any value."""
        gone = {name for _, name in self.removed}

        def names_one(value: Any) -> bool:
            if isinstance(value, dict | list):
                return any(map(names_one, value.values() if isinstance(value, dict) else value))
            return isinstance(value, str) and value in gone

        entries = self._data.get(kind, {}) if gone else {}
        return [name for name, entry in entries.items() if names_one(entry)]

    def mistaken(self, kind: str, name: str) -> str | None:
        """A hint that an id belongs to another kind of content, if it does."""
        others = [other for other in self._data if other != kind and name in self.ids(other)]
        kinds = " and ".join(map(_one, others))
        return f'"{name}" is {kinds}, not {_one(kind)}' if others else None

    def sources(self, path: Path) -> Iterator[Source]:
        """What set a key, through `extends` too, and then what set each table above it."""
        if len(path) == 1:
            known = (found[()] for entry, found in self._sources.items() if entry[:1] == path)
            yield from (Source(each.file, path) for each in reversed(list(known)))
        elif path:
            kind, name, inner = str(path[0]), str(path[1]), path[2:]
            yield from self._adders(path)
            lineage = [self._sources.get((kind, each), {}) for each in self._lineage(kind, name)]
            for length in range(len(inner), -1, -1):
                for source in filter(None, (each.get(inner[:length]) for each in lineage)):
                    yield Source(source.file, source.path + inner[length:])

    def _adders(self, path: Path) -> Iterator[Source]:
        """What added the item that a path leads into, or last added to the list that it names."""
        for length in range(3, len(path) + 1):
            for place, source in reversed(self.additions.get(path[:length], {}).items()):
                if length == len(path):
                    yield Source(source.file, source.path[:-1])
                elif place == path[length]:
                    yield Source(source.file, source.path + path[length + 1 :])

    def add(
        self,
        data: Data,
        file: FilePath,
        pack: FilePath | None = None,
        unrelated: Set[FilePath] = frozenset(),
    ) -> None:
        """`unrelated` has the packs that `pack` does not build on."""
        for kind, entries in data.items():
            if not isinstance(entries, dict):
                message = f"expected tables such as [{kind}.my_id]"
                self.faults.append(Fault(Source(file, (kind,)), message))
                continue
            for name, entry in entries.items():
                source, current = Source(file, (kind, name)), self._current(kind, name)
                founder, first = self._founders.get((kind, current), (None, source))
                if founder in unrelated and self._stands_alone(kind, current, entry):
                    self.replaced.append((first, source))
                    self._displace(kind, current)
                self._add_entry(kind, name, entry, source, pack or file)

    def rename(self, renamed: Mapping[str, Mapping[str, str]]) -> None:
        """From here on, each old id stands for its new one."""
        for kind, names in renamed.items():
            known = self.renamed[kind] = {**self.renamed.get(kind, {}), **names}
            for old in known:
                for _ in range(limits.DEEPEST):
                    known[old] = known.get(known[old], known[old])

    def _current(self, kind: str, name: str) -> str:
        return self.renamed.get(kind, {}).get(name, name)

    def _stands_alone(self, kind: str, name: str, entry: Any) -> bool:
        """Whether a table is an entry in its own right, and not a change to another."""
        if not isinstance(entry, dict) or entry.get("remove"):
            return False
        if isinstance(parent := entry.get("extends"), str):
            return name not in self._lineage(kind, self._current(kind, parent))
        keys = {k: v for k, v in entry.items() if k not in ("remove", "unset") and not adds(k)}
        return self._is_complete(kind, keys)

    def _displace(self, kind: str, name: str) -> None:
        """Make way for an unrelated entry. The copies of the old one keep what they had of it."""
        entries, path = self._data[kind], (kind, name)
        old, sources, size = entries.pop(name), self._sources.pop(path), self._sizes.pop(path)
        del self._founders[path]
        for copy in [each for each in entries if self._parent(kind, each) == name]:
            own = {key: value for key, value in entries[copy].items() if key != "extends"}
            entries[copy] = overlaid(old, own)
            del self._sources[kind, copy][("extends",)]
            self._sources[kind, copy] = sources | self._sources[kind, copy]
            self._sizes[kind, copy] += size

    def _add_entry(self, kind: str, name: str, entry: Any, source: Source, pack: FilePath) -> None:
        entries, name = self._data.setdefault(kind, {}), self._current(kind, name)
        path = kind, name
        if not isinstance(entry, dict):
            self.faults.append(Fault(source, f"expected a table, such as [{kind}.my_id]"))
        elif not isinstance(remove := entry.get("remove", False), bool):
            self.faults.append(Fault(_inside(source, "remove"), "expected true or false"))
        elif not remove:
            founder, first = self._founders.setdefault(path, (pack, source))
            if founder == pack and first != source:
                self.faults.append(Fault(source, f'"{name}" is defined twice in one pack', first))
            self._sources.setdefault(path, {})[()] = source
            self._sizes[path] += _size(entry)
            keys = {key: value for key, value in entry.items() if key != "remove"}
            entries[name] = overlaid(entries.get(name, {}), self._marked(keys, path, source))
        elif entries.pop(name, None) is not None:
            self.removed[path] = _inside(source, "remove")
            self.clashes.append((self._sources.pop(path)[()], self.removed[path]))
            del self._founders[path], self._sizes[path]
            if len(entry) > 1:
                message = "an entry that is removed can have no other keys"
                self.faults.append(Fault(self.removed[path], message))
        elif path not in self.removed:
            self.faults.append(
                Fault(source, self.mistaken(kind, name) or unknown(kind, name, entries))
            )

    def _marked(self, table: Data, path: Path, source: Source) -> Data:
        """A table with its `unset` and `"+key"` keys turned into marks, which outlast `extends`."""
        marks, result, additions = {}, {}, Data()
        for key, value in table.items():
            inner, here = (*path, key), _inside(source, key)
            if key == "unset":
                self._sources[path[:2]][inner[2:]] = here
                marks = self._marks(value, path, here)
            elif adds(key) and isinstance(value, list) and key != f"{PLUS}extends":
                self._sources[path[:2]][inner[2:]] = here
                items = tuple((item, _inside(here, place)) for place, item in enumerate(value))
                additions |= {key.removeprefix(PLUS): Addition(items)} if items else {}
            elif adds(key):
                self.faults.append(Fault(here, "expected a list, to add to a key that holds one"))
            elif isinstance(value, dict):
                self._sources[path[:2]][inner[2:]] = here
                result[key] = self._marked(value, inner, here)
            else:
                result[key] = value
                self._note(inner, here)
        return overlaid(overlaid(marks, result), additions)

    def _marks(self, keys: object, path: Path, source: Source) -> Data:
        if not isinstance(keys, list) or not all(isinstance(key, str) for key in keys):
            self.faults.append(Fault(source, "expected a list of keys"))
            return {}
        for key in keys:
            self.unset.append((*path, key))
            if (earlier := self._sources[path[:2]].get((*path[2:], key))) is None or (
                earlier.file != source.file
            ):
                self._note((*path, key), source)
        return dict.fromkeys(keys, UNSET)

    def _note(self, path: Path, source: Source) -> None:
        known = self._sources[path[:2]]
        added = known.pop((*path[2:-1], f"{PLUS}{path[-1]}"), source)
        for earlier in (known.get(path[2:], source), added):
            if earlier.file != source.file:
                self.clashes.append((earlier, source))
        known[path[2:]] = source

    def merged(self) -> Data:
        """The entries that can be worked out. What stops the others is noted."""
        data: Data = {kind: {} for kind, entries in self._data.items() if entries}
        size = 0
        for kind, entries in self._data.items():
            for name in entries:
                lineage = self._lineage(kind, name)
                whole = self._is_whole(kind, lineage)
                drafted = not whole and len(self.drafts) < MOST_SHOWN
                meant = self._meant(kind, lineage) if drafted else []
                size += sum(self._sizes[kind, each] for each in lineage + meant)
                if size > limits.MOST_VALUES:
                    message = f"the content can have {limits.MOST_VALUES} values at most"
                    self.faults.append(Fault(self._sources[kind, name][()], message))
                    return data
                if whole:
                    data[kind][name] = self._flattened(kind, lineage)
                elif drafted:
                    guessed = self._flattened(kind, lineage + meant) if meant else None
                    self.drafts[kind, name] = Draft(self._flattened(kind, [name]), guessed)
        return data

    def _flattened(self, kind: str, lineage: list[str]) -> Data:
        entry = self._data[kind][lineage[0]]
        for parent in lineage[1:]:
            entry = overlaid(self._data[kind][parent], entry)
        return without_marks({**entry, "extends": UNSET}, (kind, lineage[0]), self._joined)

    def _joined(self, path: Path, addition: Addition) -> Any:
        """A list with its additions, whose sources are noted."""
        items, base = addition
        if base is None or base is UNSET:
            base = list(self._default(path))
        elif not isinstance(base, list):
            message = f'"{path[-1]}" is not a list, so nothing can be added to it'
            self.faults.append(Fault(items[0][1], message))
            return base
        self.additions[path] = dict(enumerate((source for _, source in items), len(base)))
        return base + [item for item, _ in items]

    def _meant(self, kind: str, lineage: list[str]) -> list[str]:
        """How a lineage that ends in a misspelling most likely goes on."""
        parent = self._parent(kind, lineage[-1])
        if not isinstance(parent, str) or parent in self.ids(kind):
            return []
        meant = likeliest(parent, self.ids(kind) - set(lineage))
        rest = self._lineage(kind, meant) if meant else []
        return rest if rest and self._parent(kind, rest[-1]) is UNSET else []

    def _parent(self, kind: str, name: str) -> Any:
        parent = self._data.get(kind, {}).get(name, {}).get("extends", UNSET)
        return self._current(kind, parent) if isinstance(parent, str) else parent

    def _lineage(self, kind: str, name: str) -> list[str]:
        """An entry and those that it extends, as far as they can be followed."""
        lineage = [name]
        while isinstance(parent := self._parent(kind, lineage[-1]), str):
            if parent in lineage or parent not in self.ids(kind) or len(lineage) > limits.DEEPEST:
                break
            lineage.append(parent)
        return lineage

    def _is_whole(self, kind: str, lineage: list[str]) -> bool:
        """Whether a lineage ends as it should. If not, only the entry at fault is noted."""
        name = lineage[0]
        if (parent := self._parent(kind, lineage[-1])) is UNSET:
            return True
        source = self._sources[kind, name][("extends",)]
        if len(lineage) > limits.DEEPEST:
            self.faults.append(Fault(source, f"copies of copies can go {limits.DEEPEST} deep"))
        elif parent == name == min(lineage):
            circle = " -> ".join([*lineage, name])
            self.faults.append(Fault(source, f"this goes round in a circle: {circle}"))
        elif len(lineage) == 1 and isinstance(parent, str):
            self.orphans.append(((kind, name, "extends"), kind, parent))
        elif len(lineage) == 1:
            self.faults.append(Fault(source, f"expected the id of one {kind}, in quotes"))
        return False


def _one(kind: str) -> str:
    return f"{'an' if kind.startswith(tuple('aeiou')) else 'a'} {kind}"


def _inside(source: Source, key: str | int) -> Source:
    return Source(source.file, (*source.path, key))


def _size(value: object) -> int:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + sum(map(_size, items))
