"""Hiring, buying and selling (Spending Loot, Improving the Ship)."""

from collections.abc import Iterator

from engine.kernel.decisions import Answer
from engine.kernel.rules import Rule, Table
from engine.salvage import crews
from engine.salvage.campaign import answers as say
from engine.salvage.campaign import events as ev
from engine.salvage.campaign import kitting, ledger, survival
from engine.salvage.campaign.state import FIRST_MATE, Campaign
from engine.salvage.definitions.crews import Hand
from engine.skirmish.campaign.decisions import Listed, Onward, listed
from engine.skirmish.decisions import Offer


def price(run: Campaign, answer: Answer) -> int:
    match answer:
        case say.Hire(soldier, created=False):
            return run.content.soldier[soldier].cost
        case say.Buy(gear):
            return run.content.gear[gear].cost
        case say.Install(upgrade):
            return run.content.upgrade[upgrade].cost
    return 0


def _priced(run: Campaign, answer: Answer, barred: str | None = None) -> Offer:
    return Offer(answer, barred or ledger.too_dear(run.side, price(run, answer)))


def _hires(run: Campaign) -> Iterator[Offer]:
    content, side = run.content, run.side
    most = ledger.most_specialists(run, side)
    no_bunk = crews.specialists(content, side.force) >= most
    for name, soldier in content.soldier.items():
        barred = None
        if len(side.force.soldiers) >= crews.MOST_SOLDIERS:
            barred = f"A crew has {crews.MOST_SOLDIERS} soldiers at most."
        elif soldier.specialist and no_bunk:
            barred = f"The ship has room for {most} specialists."
        yield _priced(run, say.Hire(name), barred)
        yield _priced(run, say.Hire(name, robot=True), barred)
        if side.robots and not any(content.gear[each].upkeep for each in soldier.gear):
            yield Offer(say.Hire(name, robot=True, created=True), barred)


def _offers(run: Campaign) -> Iterator[Answer | Offer]:
    side = run.side
    yield Onward()
    yield from kitting.offers(run)
    for lot in side.stores:
        yield say.Sell(lot)
        if side.haggles:
            yield say.Sell(lot, haggling=True)
        if lot.kind == "information":
            yield say.Exploit(lot)
        elif lot.kind == "secret":
            spent = "One is spent on this game already." if side.secret else None
            yield Offer(say.Exploit(lot), spent)
    yield from (_priced(run, say.Buy(name)) for name in side.market)
    for name, upgrade in run.content.upgrade.items():
        fitted = "The ship has all it can take." if side.ship.count(name) >= upgrade.most else None
        yield _priced(run, say.Install(name), fitted)
    yield from _hires(run)
    yield from map(say.Dismiss, [*(place for place, _ in side.hands), FIRST_MATE])


def decision(run: Campaign) -> Listed | None:
    """Before the first game, the crew is just as its player built it."""
    return listed(run, "port", _offers(run)) if run.chapters else None


def spend(table: Table[Campaign], answer: Answer) -> Rule[bool]:
    run, side = table.state, table.state.side
    match answer:
        case say.Sell(lot, haggling):
            yield ev.Sold(lot, ledger.resale(run, side, lot, haggling), haggling)
        case say.Exploit(lot):
            yield ev.Exploited(lot, run.circuit.information * (lot.kind == "information"))
        case say.Buy(gear):
            yield ev.Bought(gear, price(run, answer))
        case say.Install(upgrade):
            yield ev.Installed(upgrade, price(run, answer))
        case say.Hire(soldier, robot, created):
            name = run.fresh_name([each.name for each in side.members])
            yield ev.Hired(
                Hand(name=name, soldier=soldier, robot=robot), price(run, answer), created
            )
        case say.Dismiss(place):
            for gear in side.members[place].gear:
                if ledger.is_find(run.content, gear):
                    yield ev.Stowed(place, gear)
            yield ev.Left(place, "dismissed")
            if place == FIRST_MATE:
                yield from survival.appoint(table)
        case _:
            yield from kitting.carry_out(answer)
    return answer == Onward()
