"""The Out of Game powers that only a campaign has a use for, and the ship's help with powers."""

from collections.abc import Iterator

from engine.kernel.decisions import Answer
from engine.kernel.events import Modifier
from engine.kernel.rules import Rule, Table, Throw, throw
from engine.salvage import crews
from engine.salvage.campaign import answers as say
from engine.salvage.campaign import events as ev
from engine.salvage.campaign import ledger
from engine.salvage.campaign.state import CAPTAIN, Campaign
from engine.salvage.definitions.traits import Power, Trait
from engine.salvage.queries.stats import D20
from engine.skirmish.campaign.decisions import Agree, Nominate, Onward, choose
from engine.skirmish.definitions import total


def _known(run: Campaign) -> Iterator[tuple[int, str, Power]]:
    for place, officer in enumerate(run.side.officers):
        for name in (*officer.powers, *officer.learnt):
            yield place, name, run.content.power[name]


def after_game(table: Table[Campaign]) -> Rule[None]:
    if table.state.side.haul:
        yield from _try_all(table, "after")


def before_game(table: Table[Campaign]) -> Rule[None]:
    """The battle offers the other powers, so the ship's help with those goes along with it."""
    yield from _try_all(table, "before")
    for upgrade in table.state.side.ship:
        run = table.state
        aid = run.content.upgrade[upgrade].aid
        if aid is None or upgrade not in ledger.unspent(run.side):
            continue
        helped = [
            Nominate(place)
            for place, name, power in _known(run)
            if _bonus(run.content.condition[aid], name)
            and not power.service
            and ledger.can_gain(run.side.members[place], aid)
        ]
        if helped:
            chosen = yield from choose(run, "aid", helped, about=upgrade)
            yield ev.ShipUsed(upgrade)
            yield ev.Bestowed(chosen.place, aid)


def _try_all(table: Table[Campaign], when: str) -> Rule[None]:
    for place, name, power in list(_known(table.state)):
        if not power.service or when not in power.when:
            continue
        leaves = power.service if power.service in ("haggle", "recruit") else None
        if not (leaves or _uses(table.state, power)):
            continue
        worked = yield from _roll(table, place, name)
        yield ev.PowerTried(place, name, worked, leaves if worked else None)
        if worked and not leaves:
            yield from _serve(table, name)


def _bonus(trait: Trait, power: str) -> int:
    return sum(each.activation for each in trait.tweaks if power in each.powers)


def _roll(table: Table[Campaign], place: int, name: str) -> Rule[bool]:
    run, content = table.state, table.state.content
    officer = run.side.officers[place]
    steady = (n for n in officer.gear if not (content.gear[n].per_game or content.gear[n].charges))
    parts = [Modifier(each, by) for each in steady if (by := _bonus(content.gear[each], name))]
    for upgrade in ledger.unspent(run.side):
        aid = content.upgrade[upgrade].aid
        if aid and (by := _bonus(content.condition[aid], name)):
            rolls = sum(bool(_bonus(content.condition[aid], each)) for _, each, _ in _known(run))
            offers = [Onward(), Agree()] if rolls > 1 else [Agree()]
            about = (upgrade, name)
            if (yield from choose(run, "help", offers, place=place, about=about)) == Agree():
                yield ev.ShipUsed(upgrade)
                parts.append(Modifier(upgrade, by))
    number = crews.activations(content, officer, place == CAPTAIN)[name]
    (face,) = yield from throw(Throw(1, D20, "power", officer.name, number, tuple(parts)))
    return face + total(parts) >= number


def _uses(run: Campaign, power: Power) -> list[Answer]:
    content, side, uses = run.content, run.side, list[Answer]()
    if power.service == "upkeep":
        uses += [say.Waive(fee.place) for fee in ledger.fees(run, side) if not fee.for_injuries]
    for place, member in enumerate(side.members):
        if power.service == "upkeep":
            fit = ledger.has_small_arms(content, member)
        else:
            refitted = any(name in member.conditions for name in ledger.gifts(power))
            fit = ledger.is_robot(content, member) and not refitted
        gifts = (name for name in ledger.gifts(power) if fit and ledger.can_gain(member, name))
        uses += [say.Bestow(place, name) for name in gifts]
    return uses


def _serve(table: Table[Campaign], name: str) -> Rule[None]:
    power = table.state.content.power[name]
    more = sum(each.upkeep_uses for each in ledger.upgrades(table.state, table.state.side))
    for _ in range(1 + more * (power.service == "upkeep")):
        offers = [Onward(), *_uses(table.state, power)]
        match (yield from choose(table.state, "service", offers, about=name)):
            case say.Waive(place):
                yield ev.Waived(place)
            case say.Bestow(place, condition):
                yield ev.Bestowed(place, condition)
