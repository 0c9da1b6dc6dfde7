"""Bringing a campaign up to date with packs that have changed.

Nothing is ever taken out of its content. What the packs have dropped is kept with no weight, so
that it stays with whoever has it and turns up nowhere new.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from attrs import evolve, fields, has

from engine.kernel.marks import Id, Name
from engine.kernel.walking import kind_referred_to

T = TypeVar("T")

Renames = Mapping[Id, Mapping[Id, Id]]
"""New ids, by kind and old id."""
Digests = Mapping[Id, Name]
"""Each pack's digest, by its id."""


def _kinds(content: Any) -> list[str]:
    return [each.name for each in fields(type(content))]


def differences(old: T, new: T) -> T:
    """Content that holds only the entries which must change."""
    changes = {}
    for kind in _kinds(old):
        before, after = getattr(old, kind), getattr(new, kind)
        dropped = {name: _retired(entry) for name, entry in before.items() if name not in after}
        changes[kind] = {k: v for k, v in {**after, **dropped}.items() if before.get(k) != v}
    return type(old)(**changes)


def _retired(entry: Any) -> object:
    return evolve(entry, weight=0) if hasattr(entry, "weight") else entry


def amended(
    run: Any,
    changes: Any,
    renames: Renames,
    digests: Digests,
    unmarked: Callable[[Any, Renames], Any] = lambda value, renames: value,
) -> Any:
    """Apply changed content and renamed ids to a state that has `content` and `digests`.

    `unmarked` renames the ids that no `Ref` marks.
    """

    def renamed(value: Any, hint: object) -> Any:
        if has(type(value)):
            parts = {f.name: renamed(getattr(value, f.name), f.type) for f in fields(type(value))}
            return unmarked(evolve(value, **parts), renames)
        if isinstance(value, Mapping):
            return {key: renamed(item, hint) for key, item in value.items()}
        if isinstance(value, tuple):
            return tuple(renamed(item, hint) for item in value)
        if isinstance(value, str) and (kind := kind_referred_to(hint)):
            return renames.get(kind, {}).get(value, value)
        return value

    kind = type(changes)
    entries = {k: {**getattr(run.content, k), **getattr(changes, k)} for k in _kinds(changes)}
    bare = renamed(evolve(run, content=kind()), None)
    return evolve(bare, content=kind(**entries), digests=digests)
