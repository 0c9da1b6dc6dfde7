"""Moving gear between a crew and its stores, in port or just before a game."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from engine.kernel.decisions import Answer
from engine.kernel.rules import Rule
from engine.salvage import crews
from engine.salvage.campaign import answers as say
from engine.salvage.campaign import events as ev
from engine.salvage.campaign.state import CAPTAIN, Campaign, Lot
from engine.salvage.definitions.crews import Hand
from engine.salvage.definitions.traits import Gear
from engine.salvage.definitions.words import SUITS
from engine.skirmish.campaign.decisions import first_of
from engine.skirmish.campaign.state import without
from engine.skirmish.decisions import Offer

_MOST_CARRIED = 10


def _fault(run: Campaign, place: int, **changes: Any) -> str | None:
    was: Any = run.side.members[place]
    member = evolve(was, **changes)
    if len(member.gear) > _MOST_CARRIED:
        return "It can carry no more."
    return first_of(crews.gear_faults(run.content, member, place == CAPTAIN))


def alike(one: Gear, other: Gear) -> bool:
    return one.type == other.type != "other" or (one.type in SUITS and other.type in SUITS)


def _ways_to_carry(run: Campaign, place: int, lot: Lot) -> Iterator[Offer]:
    """The ways to carry a lot: in a free slot, or in place of its like.

    Failing those, a find can displace anything.
    """
    shelf, held, new = run.content.gear, run.side.members[place].gear, lot.gear
    if place in run.side.issued:
        yield Offer(say.Equip(place, lot), "Its slot is filled from the ship for this game.")
        return
    fault = _fault(run, place, gear=(*held, new))
    any_will_do = bool(fault) and shelf[new].table != "general"
    swaps = [
        Offer(say.Equip(place, lot, old))
        for old in dict.fromkeys(held)
        if old != new
        and (any_will_do or alike(shelf[old], shelf[new]))
        and not _fault(run, place, gear=(*without(held, old), new))
    ]
    if not (fault and swaps):
        yield Offer(say.Equip(place, lot), fault)
    yield from swaps


def offers(run: Campaign) -> Iterator[Answer | Offer]:
    shelf, side = run.content.gear, run.side
    stored = [e for e in dict.fromkeys(side.stores) if e.gear and shelf[e.gear].carrier != "ship"]
    general = {name: each for name, each in shelf.items() if each.table == "general"}
    for place, member in enumerate(side.members):
        for lot in stored:
            yield from _ways_to_carry(run, place, lot)
        # Putting something down is never barred, or there might be no way to a legal kit.
        yield from (say.Stow(place, name) for name in member.gear)
        if isinstance(member, Hand):
            shotguns = (name for name, each in general.items() if each.type == "shotgun")
            for trade in (None, *shotguns):
                if trade != member.trade and not _fault(run, place, trade=trade):
                    yield say.Trade(place, trade)
        else:
            for name in general:
                yield from _ways_to_carry(run, place, Lot("gear", gear=name))


def carry_out(answer: Answer) -> Rule[None]:
    match answer:
        case say.Equip(place, lot, instead):
            if instead:
                yield ev.Stowed(place, instead)
            yield ev.Equipped(place, lot)
        case say.Stow(place, gear):
            yield ev.Stowed(place, gear)
        case say.Trade(place, trade):
            yield ev.Traded(place, trade)
