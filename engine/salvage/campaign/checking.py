"""What a pack can get wrong in a campaign."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine.kernel.marks import Path, Problem
from engine.salvage.definitions.content import Content


def problems(content: Content) -> Iterator[Problem]:
    for name, table in content.loot_table.items():
        yield from _rising(("loot_table", name, "rows"), table.rows)
    for name, circuit in content.campaign.items():
        for key in ("soldier_survival", "officer_survival"):
            yield from _rising(("campaign", name, key), getattr(circuit, key))
        for place, soldier in enumerate(circuit.stand_ins):
            if any(content.gear[each].upkeep for each in content.soldier[soldier].gear):
                yield Problem(("campaign", name, "stand_ins", place), "this soldier needs upkeep")


def _rising(path: Path, rows: Sequence[Any]) -> Iterator[Problem]:
    if (rolls := [row.up_to for row in rows]) != sorted(set(rolls)):
        yield Problem(path, "each row needs a higher up_to than the last")
