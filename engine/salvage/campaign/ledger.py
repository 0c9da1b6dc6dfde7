"""Prices, limits and fees. Nothing here changes the campaign."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol, TypeVar

from engine.salvage import crews
from engine.salvage.campaign.state import Campaign, Lot, Side
from engine.salvage.definitions import effects as fx
from engine.salvage.definitions.campaigns import Upgrade
from engine.salvage.definitions.content import Content
from engine.salvage.definitions.crews import Hand, Officer
from engine.salvage.definitions.traits import Power
from engine.salvage.definitions.words import SMALL_ARMS

GEAR_TABLES = ("advanced_weapon", "technology_1", "technology_2", "artefact")
MOST_CONDITIONS = 8


class _Row(Protocol):
    @property
    def up_to(self) -> int: ...


R = TypeVar("R", bound=_Row)


def row_for(rows: Sequence[R], roll: int) -> R:
    return next((row for row in rows if roll <= row.up_to), rows[-1])


def row_of(content: Content, name: str) -> tuple[str, ...]:
    """Some gear, and any other that shares its row of a table."""
    own = content.gear[name]
    if own.row is None:
        return (name,)
    return tuple(n for n, e in content.gear.items() if (e.table, e.row) == (own.table, own.row))


def is_find(content: Content, gear: str) -> bool:
    return content.gear[gear].table in GEAR_TABLES


def gifts(power: Power) -> list[str]:
    """The conditions that it can give."""
    return [name for each in power.effects if isinstance(each, fx.Bestow) for name in each.one_of]


def refits(content: Content) -> list[str]:
    """The conditions that outlast a game."""
    return [n for power in content.power.values() if power.service == "refit" for n in gifts(power)]


def upgrades(run: Campaign, side: Side) -> list[Upgrade]:
    return [run.content.upgrade[name] for name in side.ship]


def unspent(side: Side) -> list[str]:
    """The ship's upgrades that have yet to do their work for this game."""
    return [n for n in dict.fromkeys(side.ship) if side.ship.count(n) > side.spent.count(n)]


def has_medic(run: Campaign, side: Side) -> bool:
    kits = (run.content.soldier[hand.soldier].gear for hand in side.force.soldiers)
    return any(run.content.gear[name].type == "medic_kit" for kit in kits for name in kit)


def is_robot(content: Content, member: Officer | Hand) -> bool:
    if isinstance(member, Officer):
        return False
    attributes = content.soldier[member.soldier].attributes
    return member.robot or any("robot" in content.attribute[name].grants for name in attributes)


def has_small_arms(content: Content, member: Officer | Hand) -> bool:
    """Plain ones, counting those that are built into a suit."""
    carried = crews.kit(content, member)
    names = (*carried, *(inner for name in carried for inner in content.gear[name].includes))
    return any(content.gear[n].type in SMALL_ARMS and not is_find(content, n) for n in names)


def can_gain(member: Officer | Hand, condition: str) -> bool:
    return condition not in member.conditions and len(member.conditions) < MOST_CONDITIONS


def most_specialists(run: Campaign, side: Side) -> int:
    return crews.MOST_SPECIALISTS + sum(each.specialists for each in upgrades(run, side))


def resale(run: Campaign, side: Side, lot: Lot, haggling: bool = False) -> int:
    worth = run.content.gear[lot.gear].sell if lot.gear else lot.worth
    pods = sum(each.goods_percent for each in upgrades(run, side)) * (lot.kind == "trade_goods")
    return worth * (100 + pods + run.circuit.haggle_percent * haggling) // 100


def too_dear(side: Side, price: int) -> str | None:
    if not price or price <= side.credits:
        return None
    if side.credits < 0:
        return f"Nothing can be spent until the debt of {-side.credits}cr is paid."
    return f"It costs {price}cr, and the crew has {side.credits}cr."


def treatment(run: Campaign, side: Side) -> int:
    return run.circuit.treatment_with_medic if has_medic(run, side) else run.circuit.treatment


def injury_fees(run: Campaign, side: Side, officer: Officer) -> int:
    discount = run.circuit.medic_discount * has_medic(run, side)
    due = (run.content.injury[n].fees[: officer.injuries.count(n)] for n in set(officer.injuries))
    return sum(max(0, fees[-1] - discount) for fees in due if fees)


class Fee(NamedTuple):
    place: int
    credits: int
    for_injuries: bool = False


def fees(run: Campaign, side: Side) -> Iterator[Fee]:
    """What is due before the next game."""
    for place, member in enumerate(side.members):
        spared = place in side.waived or place in side.benched
        if not spared and (upkeep := crews.upkeep(run.content, member)):
            yield Fee(place, upkeep)
    for place, officer in enumerate(side.officers):
        if not officer.untreated and (due := injury_fees(run, side, officer)):
            yield Fee(place, due, for_injuries=True)


def fees_due(run: Campaign, side: Side) -> int:
    return sum(each.credits for each in fees(run, side))
