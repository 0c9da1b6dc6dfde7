"""The packs, and any change to them, as the campaign takes them in."""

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


def as_played(content: Content, trail: str) -> Content:
    """The content with a trail's stand-ins, if it has the trail."""
    stand_ins = content.trail[trail].stand_ins if trail in content.trail else ()
    played = {each.ability: content.ability[each.played_as] for each in stand_ins}
    return evolve(content, ability={**content.ability, **played}) if played else content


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
