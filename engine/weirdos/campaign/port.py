"""Before a game, a warband spends points on recruits, refits and surgery."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from attrs import evolve

from engine.kernel.decisions import Answer, Seat
from engine.kernel.rules import Rule, Table
from engine.skirmish.campaign.decisions import Listed, Onward, listed, stray
from engine.skirmish.campaign.state import replaced
from engine.skirmish.decisions import Offer
from engine.weirdos import warbands
from engine.weirdos.campaign import events as ev
from engine.weirdos.campaign.answers import Hire, Mend, Refit
from engine.weirdos.campaign.state import Campaign
from engine.weirdos.definitions.warbands import Weirdo


def price(run: Campaign, answer: Answer) -> int:
    match answer:
        case Hire(weirdo):
            return run.cost_of(weirdo)
        case Refit(place, weirdo):
            return max(0, run.cost_of(weirdo) - run.cost_of(run.side.roster[place]))
        case Mend():
            return run.circuit.surgery
    return 0


def _too_dear(run: Campaign, answer: Answer) -> str | None:
    cost, points = price(run, answer), run.side.points
    return f"That takes {cost}, and the warband has {points} to spend." if cost > points else None


def _fault(run: Campaign, answer: Hire | Refit, roster: tuple[Weirdo, ...]) -> str | None:
    """Why a warband cannot have this roster. But for the total, the book's limits hold."""
    if answer.weirdo.count > 1:
        return "That must be one figure."
    faults = warbands.faults(run.content, evolve(run.side.force, weirdos=roster), run.setup.size)
    return stray(run.content, answer.weirdo) or next(faults, None) or _too_dear(run, answer)


def _hire_fault(run: Campaign, seat: Seat, answer: Hire) -> str | None:
    if answer.weirdo.quirks:
        return "A recruit has no knacks or scars."
    return _fault(run, answer, (*run.sides[seat].roster, answer.weirdo))


def _refit_fault(run: Campaign, seat: Seat, answer: Refit) -> str | None:
    roster = run.sides[seat].roster
    if answer.place not in range(len(roster)):
        return "Nobody has that place on the roster."
    if answer.weirdo.quirks != roster[answer.place].quirks:
        return "A refit changes no knacks or scars."
    return _fault(run, answer, replaced(roster, answer.place, answer.weirdo))


def kindred(run: Campaign) -> list[Weirdo]:
    """The troops that a side began with, then those of the ready warbands that have its trait."""
    first = run.setup.forces[run.turn]
    alike = (each for each in run.content.warband.values() if each.trait == first.trait)
    troops = (each for band in (first, *alike) for each in band.weirdos[1:])
    return list(dict.fromkeys(evolve(each, count=1, quirks=()) for each in troops))


def _improved(run: Campaign, weirdo: Weirdo) -> Iterator[Weirdo]:
    """A figure with one attribute a level higher, or with one more piece of equipment."""
    for name, costs in warbands.ATTRIBUTE_COSTS.items():
        raised: Any = {name: dict(pairwise(costs)).get(getattr(weirdo, name))}
        if raised[name]:
            yield evolve(weirdo, **raised)
    for name in run.content.equipment:
        yield evolve(weirdo, equipment=(*weirdo.equipment, name))


def _offers(run: Campaign) -> Iterator[Answer | Offer]:
    side = run.side
    yield Onward()
    yield from map(Hire, kindred(run))
    if blank := warbands.blank(run.content, run.fresh_name([e.name for e in side.roster])):
        yield Hire(blank)
    for place, weirdo in enumerate(side.roster):
        yield Refit(place, weirdo)
        for each in _improved(run, weirdo):
            if not any(warbands.faults_of(run.content, side.force, each, leader=not place)):
                yield Refit(place, each)
    for place, weirdo in enumerate(side.roster):
        scars = (Mend(place, name) for name in weirdo.quirks if run.content.quirk[name].scar)
        yield from (Offer(each, _too_dear(run, each)) for each in scars)


def decision(run: Campaign) -> Listed:
    return listed(run, "port", _offers(run), judged={Hire: _hire_fault, Refit: _refit_fault})


def spend(table: Table[Campaign], answer: Answer) -> Rule[bool]:
    seat, cost = table.state.turn, price(table.state, answer)
    match answer:
        case Hire(weirdo):
            yield ev.Hired(seat, weirdo, cost)
        case Refit(place, weirdo) if weirdo != table.state.side.roster[place]:
            yield ev.Refitted(seat, place, weirdo, cost)
        case Mend(place, quirk):
            yield ev.Mended(seat, place, quirk, cost)
    return answer == Onward()
