"""Before a battle, a side spends Supply on units and honours."""

from collections.abc import Iterator

from engine.hexwar.campaign import events as ev
from engine.hexwar.campaign.answers import Dismiss, Drill, Hire
from engine.hexwar.campaign.state import Campaign
from engine.kernel.decisions import Answer
from engine.kernel.rules import Rule, Table
from engine.skirmish.campaign.decisions import Listed, Onward, listed
from engine.skirmish.decisions import Offer
from engine.skirmish.state import MOST_FIGURES


def decision(run: Campaign) -> Listed:
    return listed(run, "port", _offers(run))


def _offers(run: Campaign) -> Iterator[Offer]:
    side = run.side
    yield Offer(Onward())
    for name, unit in run.content.unit.items():
        if unit.faction == side.force.faction:
            yield Offer(
                Hire(name), _why_no_room(run, unit.tokens) or _why_too_dear(run, unit.tokens)
            )
    too_dear = _why_too_dear(run, run.circuit.honour_price)
    for place in range(len(side.roster)):
        for name in run.content.honour:
            yield Offer(Drill(place, name), why_no_honour(run, place, name) or too_dear)
    for place in range(len(side.roster)):
        yield Offer(Dismiss(place), None if len(side.roster) > 1 else "It is the last unit.")


def _why_no_room(run: Campaign, tokens: int) -> str | None:
    if len(run.side.roster) >= MOST_FIGURES:
        return f"A Battle Group has at most {MOST_FIGURES} units."
    over = tokens > run.room(run.turn)
    return f"That would go over the limit of {run.setup.size} tokens." if over else None


def _why_too_dear(run: Campaign, price: int) -> str | None:
    supply = run.side.supply
    return f"It costs {price} Supply, and you have {supply}." if price > supply else None


def why_no_honour(run: Campaign, place: int, honour: str) -> str | None:
    veteran = run.side.roster[place]
    if honour in veteran.honours:
        return "It has that already."
    if len(veteran.honours) >= run.circuit.most_honours:
        return "It has all the honours that a unit can."
    sheet = veteran.sheet(run.content)
    return "It would gain nothing." if run.content.honour[honour].given(sheet) == sheet else None


def honouring(run: Campaign, place: int, honour: str, price: int = 0) -> ev.Honoured:
    taken = [each.name for side in run.sides for each in side.roster if each.name]
    name = run.side.roster[place].name or run.fresh_name(taken)
    return ev.Honoured(run.turn, place, honour, name, price)


def spend(table: Table[Campaign], answer: Answer) -> Rule[bool]:
    run = table.state
    match answer:
        case Hire(unit):
            yield ev.Hired(run.turn, unit, run.content.unit[unit].tokens)
        case Drill(place, honour):
            yield honouring(run, place, honour, run.circuit.honour_price)
        case Dismiss(place):
            refund = run.content.unit[run.side.roster[place].unit].tokens
            yield ev.Dismissed(run.turn, place, refund)
    return isinstance(answer, Onward)
