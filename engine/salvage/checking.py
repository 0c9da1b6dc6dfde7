"""What a pack can get wrong that its types, ranges and references do not catch."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from engine.kernel.marks import Path, Problem
from engine.kernel.spelling import unknown
from engine.kernel.walking import walk
from engine.salvage.definitions import effects as fx
from engine.salvage.definitions.content import Content
from engine.salvage.definitions.scenarios import Scenario


def problems(content: Content) -> Iterator[Problem]:
    for name, background in content.background.items():
        if background.picks > len(set(background.choices)):
            yield Problem(("background", name, "picks"), "this is more than there are choices")
    for name, gear in content.gear.items():
        if gear.weapon and gear.weapon.shape != "melee" and not gear.weapon.range:
            yield Problem(("gear", name, "weapon"), "this needs a range")
        if gear.absorbs and not gear.charges:
            yield Problem(("gear", name, "absorbs"), "this needs charges")
        for place, use in enumerate(gear.uses):
            if use.takes == "nothing" and not (gear.per_game or gear.charges):
                message = "a free use needs per_game or charges, or it could go on for ever"
                yield Problem(("gear", name, "uses", place, "takes"), message)
    for name, table in content.table.items():
        rolls = [row.up_to for row in table.rows]
        if rolls != sorted(set(rolls)):
            yield Problem(("table", name, "rows"), "each row needs a higher up_to than the last")
    for name, scenario in content.scenario.items():
        yield from _scenario(("scenario", name), scenario)
    for kind in ("power", "gear", "scenario", "table", "twist"):
        for path, value, _ in walk(getattr(content, kind), path=(kind,)):
            if isinstance(value, fx.Strike):
                weapon = content.gear[value.weapon].weapon
                if weapon is None or weapon.shape not in ("gun", "flame"):
                    yield Problem((*path, "weapon"), "this needs to be a gun or a flame")
            elif isinstance(value, fx.Spawn) and value.where == "site" and value.site is None:
                yield Problem((*path, "where"), "this needs a site")
    yield from _campaigns(content)


def cautions(content: Content) -> Iterator[Problem]:
    """A `row` that no other gear has is harmless, but likely to be a slip."""
    rows = Counter((gear.table, gear.row) for gear in content.gear.values() if gear.row)
    for name, gear in content.gear.items():
        if gear.row and rows[gear.table, gear.row] == 1:
            yield Problem(("gear", name, "row"), "no other gear on its table has this row")


def _scenario(path: Path, scenario: Scenario) -> Iterator[Problem]:
    for place, fixture in enumerate(scenario.fixtures):
        for mark in sorted(set("".join(fixture.rows)) - set(scenario.legend) - set(". ")):
            yield Problem((*path, "fixtures", place, "rows"), f'"{mark}" is not in the legend')
    for inner, value, _ in walk(scenario, path=path):
        if isinstance(value, fx.Earn) and value.reward not in scenario.rewards:
            yield Problem((*inner, "reward"), unknown("reward", value.reward, scenario.rewards))


def _campaigns(content: Content) -> Iterator[Problem]:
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
