"""What can be wrong with heroes content whose types, ranges and references are sound."""

from collections.abc import Iterator

from engine.board.cells import Zone
from engine.heroes import crews
from engine.heroes.definitions.content import Content
from engine.heroes.definitions.crews import Crew
from engine.heroes.definitions.kit import Ability
from engine.heroes.definitions.scenarios import Scenario, Trading
from engine.heroes.queries import uses
from engine.heroes.state import MOUNT
from engine.kernel.marks import Path, Problem
from engine.kernel.spelling import unknown
from engine.kernel.walking import walk

_ABILITIES = ("trait", "gear", "power", "close_weapon")
_TAKEN = (uses.CARD, uses.RENOWN, uses.JINX, "fought", "balked", "recovered", "regrown")
"""What the rules keep count of beside a figure's abilities."""


def problems(content: Content) -> Iterator[Problem]:
    kinds: dict[str, str] = {}
    for kind in _ABILITIES:
        for name, ability in getattr(content, kind).items():
            yield from _ability((kind, name), ability)
            if name in _TAKEN or kinds.setdefault(name, kind) != kind:
                yield Problem((kind, name), f"this id is taken by a {kinds.get(name, 'rule')}")
    for name, gun in content.gun.items():
        if gun.long < gun.short:
            yield Problem(("gun", name, "long"), "this cannot be less than short")
        if gun.kind == "close":
            yield Problem(("gun", name, "kind"), "only a close_weapon is of this kind")
        if name in content.close_weapon:
            yield Problem(("gun", name), "this id is taken by a close_weapon")
    for name, gear_table in content.gear_table.items():
        if (totals := [row.upto for row in gear_table.rows]) != sorted(set(totals)):
            yield Problem(("gear_table", name, "rows"), "each row's upto must be above the last")
    for name, scenario in content.scenario.items():
        yield from _scenario(("scenario", name), scenario)
    yield from _campaigns(content)


def _ability(path: Path, ability: Ability) -> Iterator[Problem]:
    if ability.when == "never" and (ability.effects or ability.mishap):
        yield Problem((*path, "effects"), 'these need a "when"')
    if ability.when != "never" and not (ability.effects or ability.mishap):
        yield Problem((*path, "when"), "this needs effects")
    if ability.mishap and not ability.risk:
        yield Problem((*path, "mishap"), "this needs a risk")


def _scenario(path: Path, scenario: Scenario) -> Iterator[Problem]:
    for inner, value, _ in walk(scenario, path=path):
        if isinstance(value, Zone) and (
            value.x + value.width > scenario.width or value.y + value.height > scenario.height
        ):
            yield Problem(
                inner, f"this is not all on a board of {scenario.width} by {scenario.height}"
            )
    if len(scenario.parts) == 1:
        yield Problem((*path, "parts"), "there must be two or more, or none")
    if len({zone.centre for zone in scenario.pads}) == 1:
        yield Problem((*path, "pads"), "there must be two in different cells, or none")
    for name, prop in scenario.props.items():
        if name == MOUNT:
            yield Problem((*path, "props", name), "this id is taken by a rule")
        if prop.starts_with and prop.starts_with not in scenario.parts:
            message = unknown("part", prop.starts_with, scenario.parts)
            yield Problem((*path, "props", name, "starts_with"), message)
    for name, part in scenario.parts.items():
        for number, goal in enumerate(part.goals):
            here: Path = (*path, "parts", name, "goals", number)
            if (wanted := getattr(goal, "prop", None)) and wanted not in scenario.props:
                yield Problem((*here, "prop"), unknown("prop", wanted, scenario.props))
            for buyer in goal.buyers if isinstance(goal, Trading) else ():
                if buyer not in scenario.parts:
                    yield Problem((*here, "buyers"), unknown("part", buyer, scenario.parts))


def _campaigns(content: Content) -> Iterator[Problem]:
    for name, circuit in content.campaign.items():
        rolls = [row.upto for row in circuit.post_game]
        if rolls != sorted(set(rolls)):
            message = "each row needs a higher upto than the last"
            yield Problem(("campaign", name, "post_game"), message)
        path, guns = ("campaign", name, "hired_guns"), circuit.hired_guns
        if content.role[guns.role].slot in ("leader", "legend"):
            yield Problem((*path, "role"), "a crew may have one of these already")
        for fault in crews.member_faults(content, Crew(name=guns.name, grown=True), guns):
            yield Problem(path, fault.removesuffix("."))
