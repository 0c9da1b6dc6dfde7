"""A change to the packs, as the campaign takes it in."""

from typing import Any

from attrs import evolve, field, frozen

from engine.frontier.campaign.reports import Result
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
    after: Campaign = amending.amended(run, change.changes, change.renamed, change.digests, _ids)
    return after


def _ids(value: Any, renames: Renames) -> Any:
    if isinstance(value, Ware):
        return evolve(value, id=renames.get(value.kind, {}).get(value.id, value.id))
    if isinstance(value, Campaign | Result):
        names = renames.get("counter", {})
        return evolve(value, counters={names.get(k, k): v for k, v in value.counters.items()})
    return value
