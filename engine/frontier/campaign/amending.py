"""Bringing a campaign up to date with packs that have changed.

Nothing is ever taken out of its content. What the packs have dropped is kept with no weight, so
that it stays with whoever has it and turns up nowhere new.
"""

from collections.abc import Mapping
from typing import Any

from attrs import evolve, field, fields, has

from engine.frontier.campaign.state import Campaign, Ware
from engine.frontier.classes import frozen
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.kit import Entry
from engine.kernel.schema import Id, Name, kind_referred_to

Renames = Mapping[Id, Mapping[Id, Id]]

_KINDS = [each.name for each in fields(Content)]


@frozen
class Amendment:
    """The entries that differ, new ids by kind and old id, and each pack's digest."""

    changes: Content
    renamed: Renames = field(factory=dict)
    digests: Mapping[Id, Name] = field(factory=dict)


def amendment(
    old: Content, new: Content, renamed: Renames, digests: Mapping[str, str]
) -> Amendment:
    changes: dict[str, Any] = {}
    for kind in _KINDS:
        before, after = getattr(old, kind), getattr(new, kind)
        dropped = {name: _retired(entry) for name, entry in before.items() if name not in after}
        changes[kind] = {k: v for k, v in {**after, **dropped}.items() if before.get(k) != v}
    return Amendment(Content(**changes), renamed, digests)


def _retired(entry: object) -> object:
    return evolve(entry, weight=0) if isinstance(entry, Entry) else entry


def amended(run: Campaign, change: Amendment) -> Campaign:
    entries = {k: {**getattr(run.content, k), **getattr(change.changes, k)} for k in _KINDS}
    renamed: Campaign = _renamed(evolve(run, content=Content()), None, change.renamed)
    return evolve(renamed, content=Content(**entries), digests=change.digests)


def _renamed(value: Any, hint: object, renames: Renames) -> Any:
    if isinstance(value, Ware):
        return evolve(value, id=renames.get(value.kind, {}).get(value.id, value.id))
    if has(type(value)):
        parts = ((each.name, each.type) for each in fields(type(value)))
        return evolve(value, **{n: _renamed(getattr(value, n), t, renames) for n, t in parts})
    if isinstance(value, Mapping):
        return {key: _renamed(item, hint, renames) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple(_renamed(item, hint, renames) for item in value)
    if isinstance(value, str) and (kind := kind_referred_to(hint)):
        return renames.get(kind, {}).get(value, value)
    return value
