"""A change to the packs, as the campaign takes it in."""

from typing import Any

from attrs import evolve, field, frozen

from engine.frontier.campaign.state import Campaign, Ware
from engine.frontier.definitions.content import Content
from engine.kernel import amending
from engine.kernel.amending import Digests, Renames


@frozen
class Amendment:
    """The entries that differ, new ids by kind and old id, and each pack's digest."""

    changes: Content
    renamed: Renames = field(factory=dict)
    digests: Digests = field(factory=dict)


def amended(run: Campaign, change: Amendment) -> Campaign:
    after: Campaign = amending.amended(run, change.changes, change.renamed, change.digests, _ware)
    return after


def _ware(value: Any, renames: Renames) -> Any:
    if isinstance(value, Ware):
        return evolve(value, id=renames.get(value.kind, {}).get(value.id, value.id))
    return value
