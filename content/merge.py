"""The one rule by which packs combine.

Tables merge by key, a list is replaced whole, `unset` restores defaults and `remove` drops an
entry. `extends` is resolved last, so a copy follows every change to its original.
"""

from collections.abc import Iterator
from pathlib import Path as FilePath
from typing import Any, NamedTuple

from engine.kernel.schema import Path, Problem, unknown

Data = dict[str, Any]

_UNSET = object()
_DEEPEST = 32


class _Afresh(Data):
    """A table that was unset and then set again, so it takes nothing from any beneath it."""


class Clash(NamedTuple):
    """A key that two files gave different values."""

    path: Path
    earlier: FilePath
    later: FilePath


class Merger:
    """Gathers the entries of many files, remembering which file set each key."""

    def __init__(self) -> None:
        self._data: Data = {}
        self._origins: dict[Path, FilePath] = {}
        self._values: dict[Path, tuple[FilePath, object]] = {}
        self.problems: list[Problem] = []
        self.clashes: list[Clash] = []
        self.unset: list[Path] = []
        """Every key that an `unset` has named."""

    def origin(self, path: Path) -> FilePath | None:
        """The last file to set a key, or the nearest table above it."""
        ends = range(len(path), 0, -1)
        return next((self._origins[path[:n]] for n in ends if path[:n] in self._origins), None)

    def add(self, data: Data, file: FilePath) -> None:
        for kind, entries in data.items():
            self._origins[(kind,)] = file
            if not isinstance(entries, dict):
                self.problems.append(Problem((kind,), f"expected tables such as [{kind}.my_id]"))
                continue
            for name, entry in entries.items():
                self._add_entry(self._data.setdefault(kind, {}), (kind, name), entry, file)

    def _add_entry(self, entries: Data, path: tuple[str, str], entry: Any, file: FilePath) -> None:
        kind, name = path
        self._origins[path] = file
        if not isinstance(entry, dict):
            self.problems.append(Problem(path, f"expected a table, such as [{kind}.my_id]"))
        elif not isinstance(remove := entry.get("remove", False), bool):
            self.problems.append(Problem((*path, "remove"), "expected true or false"))
        elif not remove:
            keys = {key: value for key, value in entry.items() if key != "remove"}
            entries[name] = _overlaid(entries.get(name, {}), self._marked(keys, path, file))
        elif entries.pop(name, None) is None:
            self.problems.append(Problem(path, unknown(kind, name, entries)))

    def _marked(self, table: Data, path: Path, file: FilePath) -> Data:
        """A table with its `unset` keys turned into marks, which outlast `extends`."""
        if len(path) > _DEEPEST:
            self.problems.append(Problem(path[:3], "this is nested too deeply"))
            return {}
        marks, result = {}, {}
        for key, value in table.items():
            self._origins[(*path, key)] = file
            if key == "unset":
                marks = self._marks(value, path, file)
            elif isinstance(value, dict):
                result[key] = self._marked(value, (*path, key), file)
            else:
                result[key] = value
                self._note((*path, key), value, file)
        return _overlaid(marks, result)

    def _marks(self, keys: object, path: Path, file: FilePath) -> Data:
        if not isinstance(keys, list) or not all(isinstance(key, str) for key in keys):
            self.problems.append(Problem((*path, "unset"), "expected a list of keys"))
            return {}
        for key in keys:
            self.unset.append((*path, key))
            self._note((*path, key), _UNSET, file)
        return dict.fromkeys(keys, _UNSET)

    def _note(self, path: Path, value: object, file: FilePath) -> None:
        earlier, old = self._values.get(path, (file, value))
        if earlier != file and old != value:
            self.clashes.append(Clash(path, earlier, file))
        self._values[path] = file, value

    def merged(self) -> Data:
        return {kind: dict(self._extended(kind)) for kind in self._data}

    def _extended(self, kind: str) -> Iterator[tuple[str, Data]]:
        entries = self._data[kind]
        for name, entry in entries.items():
            chain = [name]
            while (parent := entries[chain[-1]].get("extends", _UNSET)) is not _UNSET:
                if not isinstance(parent, str) or parent not in entries:
                    fault = unknown(kind, parent, entries)
                elif parent in chain:
                    fault = "this goes round in a circle: " + " -> ".join([*chain, parent])
                else:
                    chain.append(parent)
                    entry = _overlaid(entries[parent], entry)
                    continue
                self.problems.append(Problem((kind, name, "extends"), fault))
                break
            else:
                yield name, _without_marks({**entry, "extends": _UNSET})


def _overlaid(under: Data, over: Data) -> Data:
    if isinstance(over, _Afresh):
        return over
    result = type(under)(under)
    for key, value in over.items():
        if isinstance(value, dict) and isinstance(under.get(key), dict):
            result[key] = _overlaid(under[key], value)
        elif isinstance(value, dict) and under.get(key) is _UNSET:
            result[key] = _Afresh(value)
        else:
            result[key] = value
    return result


def _without_marks(table: Data) -> Data:
    return {
        key: _without_marks(value) if isinstance(value, dict) else value
        for key, value in table.items()
        if value is not _UNSET
    }
