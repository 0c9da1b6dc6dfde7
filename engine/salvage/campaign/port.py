"""Hiring, buying and selling (Spending Loot, Improving the Ship)."""

from collections.abc import Iterator

from engine.kernel.decisions import Answer, Seat
from engine.kernel.rules import Rule, Table
from engine.kernel.spelling import unknown
from engine.salvage import crews
from engine.salvage.campaign import answers as say
from engine.salvage.campaign import events as ev
from engine.salvage.campaign import kitting, ledger, survival
from engine.salvage.campaign.state import FIRST_MATE, Campaign, Lot
from engine.salvage.definitions.crews import Hand, Soldier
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


def hire_fault(run: Campaign, seat: Seat, answer: say.Hire) -> str | None:
    content, side = run.content, run.sides[seat]
    if (soldier := content.soldier.get(answer.soldier)) is None:
        return unknown("soldier", answer.soldier, content.soldier)
    if answer.created and not (answer.robot and _can_create(run, soldier)):
        return "No such robot is waiting."
    if len(side.force.soldiers) >= crews.MOST_SOLDIERS:
        return f"A crew has {crews.MOST_SOLDIERS} soldiers at most."
    most = ledger.most_specialists(run, side)
    if soldier.specialist and crews.specialists(content, side.force) >= most:
        return f"The ship has room for {most} specialists."
    return ledger.too_dear(side, price(run, answer))


def _can_create(run: Campaign, soldier: Soldier) -> bool:
    return bool(run.side.robots) and not any(run.content.gear[each].upkeep for each in soldier.gear)


def _fresh_name(run: Campaign) -> str:
    return run.fresh_name([each.name for each in run.side.members])


def _hires(run: Campaign) -> Iterator[say.Hire]:
    name = _fresh_name(run)
    for kind, soldier in run.content.soldier.items():
        yield say.Hire(kind, name=name)
        yield say.Hire(kind, robot=True, name=name)
        if _can_create(run, soldier):
            yield say.Hire(kind, robot=True, created=True, name=name)


def _exploit_fault(run: Campaign, lot: Lot) -> str | None:
    if run.games_left == 1:
        return "It would pay off after the last game, which is too late. Sell it."
    spent = lot.kind == "secret" and run.side.secret
    return "One is spent on this game already." if spent else None


def _offers(run: Campaign) -> Iterator[Answer | Offer]:
    side = run.side
    yield Onward()
    yield from kitting.offers(run)
    for lot in side.stores:
        yield say.Sell(lot)
        if side.haggles:
            yield say.Sell(lot, haggling=True)
        if lot.kind in ("information", "secret"):
            yield Offer(say.Exploit(lot), _exploit_fault(run, lot))
    yield from (_priced(run, say.Buy(name)) for name in side.market)
    for name, upgrade in run.content.upgrade.items():
        fitted = "The ship has all it can take." if side.ship.count(name) >= upgrade.most else None
        yield _priced(run, say.Install(name), fitted)
    yield from _hires(run)
    yield from map(say.Dismiss, [*(place for place, _ in side.hands), FIRST_MATE])


def decision(run: Campaign) -> Listed | None:
    """Before the first game, the crew is just as its player built it."""
    return (
        listed(run, "port", _offers(run), judged={say.Hire: hire_fault}) if run.chapters else None
    )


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
        case say.Hire(soldier, robot, created, name):
            hand = Hand(name=name or _fresh_name(run), soldier=soldier, robot=robot)
            yield ev.Hired(hand, price(run, answer), created)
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
