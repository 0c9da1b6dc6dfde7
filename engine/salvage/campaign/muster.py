"""The last word before a game: upkeep and fees, doses, and the crew that is fielded."""

from collections.abc import Iterator

from attrs import evolve

from engine.kernel.decisions import Answer
from engine.kernel.rules import Rule, Table
from engine.salvage import crews
from engine.salvage.campaign import answers as say
from engine.salvage.campaign import events as ev
from engine.salvage.campaign import kitting, ledger
from engine.salvage.campaign.state import OFFICERS, Campaign, Side
from engine.salvage.definitions.crews import Crew, Hand
from engine.skirmish.campaign.decisions import Listed, Onward, listed
from engine.skirmish.decisions import Offer

_MOST_IN_THE_HOLD = 12


def fielded(run: Campaign, side: Side) -> Crew:
    content = run.content
    for place, name in side.benched.items():
        side = side.with_member(place, Hand(name=content.soldier[name].name, soldier=name))
    aboard = (e.gear for e in side.stores if e.gear and content.gear[e.gear].carrier == "ship")
    hold = [name for name in dict.fromkeys(aboard) if not content.gear[name].dose]
    known = (name for each in side.officers for name in (*each.powers, *each.learnt))
    settled = tuple(name for name in dict.fromkeys(known) if content.power[name].service)
    return evolve(side.force, hold=tuple(hold[:_MOST_IN_THE_HOLD]), settled=settled)


def _unready(run: Campaign) -> str | None:
    due = ledger.fees_due(run, run.side)
    if due > max(0, run.side.credits):
        return f"Upkeep and fees come to {due}cr, which the crew has not got."
    return next(crews.faults(run.content, fielded(run, run.side)), None)


def _offers(run: Campaign) -> Iterator[Answer | Offer]:
    content, side = run.content, run.side
    yield Offer(Onward(), _unready(run))
    for place, _, for_injuries in ledger.fees(run, side):
        if for_injuries:
            yield say.Forgo(place)
        elif place not in OFFICERS:
            yield from (say.Bench(place, name) for name in run.circuit.stand_ins)
    playing = [(n, each) for n, each in enumerate(side.members) if n not in side.benched]
    for lot in side.stores:
        dose = content.gear[lot.gear].dose if lot.gear else None
        for place, member in playing:
            if dose and ledger.can_gain(member, dose) and not ledger.is_robot(content, member):
                yield say.Dose(place, lot)
    for upgrade in ledger.unspent(side):
        issue = content.upgrade[upgrade].issues
        for place, member in playing[len(OFFICERS) :]:
            free = not member.gear and place not in side.issued
            fits = issue and free and ledger.can_gain(member, issue)
            if fits and ledger.has_small_arms(content, member):
                yield say.Issue(place, upgrade)
    yield from kitting.offers(run)


def decision(run: Campaign) -> Listed:
    return listed(run, "muster", _offers(run))


def prepare(table: Table[Campaign], answer: Answer) -> Rule[bool]:
    run = table.state
    match answer:
        case Onward():
            if due := ledger.fees_due(run, run.side):
                yield ev.Paid(due, "fees")
        case say.Forgo(place):
            yield ev.Forgone(place)
        case say.Bench(place, stand_in):
            yield ev.Benched(place, stand_in)
        case say.Dose(place, lot):
            yield ev.Dosed(lot)
            yield ev.Bestowed(place, run.content.gear[lot.gear].dose or "")
        case say.Issue(place, upgrade):
            yield ev.ShipUsed(upgrade)
            yield ev.Bestowed(place, run.content.upgrade[upgrade].issues or "", issued=True)
        case _:
            yield from kitting.carry_out(answer)
    return answer == Onward()
