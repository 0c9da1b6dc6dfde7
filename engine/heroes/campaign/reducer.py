"""How each event changes a crew."""

from typing import Any

from attrs import evolve

from engine.heroes.campaign import events as ev
from engine.heroes.campaign.state import Campaign, Hand, Side
from engine.kernel.reducing import Reducer
from engine.skirmish.campaign import events as shared
from engine.skirmish.campaign.state import replaced, without

MOST_RENOWN = 999

REDUCER = Reducer[Campaign](shared.REDUCER)


def _hand(run: Campaign, seat: int, place: int, **changes: Any) -> Campaign:
    roster = run.sides[seat].roster
    return run.changed(seat, roster=replaced(roster, place, evolve(roster[place], **changes)))


def _member(run: Campaign, seat: int, place: int, **changes: Any) -> Campaign:
    return _hand(run, seat, place, member=evolve(run.sides[seat].roster[place].member, **changes))


def _paid(run: Campaign, seat: int, price: int) -> Campaign:
    return run.changed(seat, renown=run.sides[seat].renown - price)


@REDUCER.to
def returned(run: Campaign, event: ev.Returned) -> Campaign:
    side, outing = run.sides[event.seat], event.outing
    conditions = list(outing.conditions)
    roster = tuple(
        Hand(each.member)
        if each.resting
        else Hand(evolve(each.member, wounds=0), condition=conditions.pop(0))
        for each in side.roster
    )
    renown = min(side.renown + outing.earned - outing.spent, MOST_RENOWN)
    return run.changed(event.seat, roster=roster, renown=renown)


@REDUCER.to
def fated(run: Campaign, event: ev.Fated) -> Campaign:
    return _hand(run, event.seat, event.place, fate=event.fate)


@REDUCER.to
def spared(run: Campaign, event: ev.Spared) -> Campaign:
    return _hand(run, event.seat, event.place, fate=None, condition="fit")


@REDUCER.to
def tended(run: Campaign, event: ev.Tended) -> Campaign:
    run = _member(run, event.seat, event.place, wounds=event.wounds)
    return _hand(run, event.seat, event.place, resting=event.rests, fate=None, condition="fit")


@REDUCER.to
def died(run: Campaign, event: ev.Died) -> Campaign:
    side = run.sides[event.seat]
    return run.changed(
        event.seat, roster=replaced(side.roster, event.place), buried=side.buried + 1
    )


@REDUCER.to
def backed(run: Campaign, event: ev.Backed) -> Campaign:
    renown = min(run.sides[event.seat].renown + event.renown, MOST_RENOWN)
    return run.changed(event.seat, renown=renown)


@REDUCER.to
def hired(run: Campaign, event: ev.Hired) -> Campaign:
    roster = (*run.sides[event.seat].roster, Hand(event.member))
    return _paid(run, event.seat, event.price).changed(event.seat, roster=roster)


@REDUCER.to
def trained(run: Campaign, event: ev.Trained) -> Campaign:
    traits = (*run.sides[event.seat].roster[event.place].member.traits, event.trait)
    return _member(_paid(run, event.seat, event.price), event.seat, event.place, traits=traits)


@REDUCER.to
def designed(run: Campaign, event: ev.Designed) -> Campaign:
    return _member(run, event.seat, event.place, summons=event.summons)


@REDUCER.to
def found(run: Campaign, event: ev.Found) -> Campaign:
    return _paid(run, event.seat, event.price)


@REDUCER.to
def equipped(run: Campaign, event: ev.Equipped) -> Campaign:
    roster = run.sides[event.seat].roster
    if event.giver is not None:
        left = without(roster[event.giver].member.gear, event.gear)
        run = _member(run, event.seat, event.giver, gear=left)
    gear = (*roster[event.place].member.gear, event.gear)
    return _member(run, event.seat, event.place, gear=gear)


@REDUCER.to
def restarted(run: Campaign, event: ev.Restarted) -> Campaign:
    side = evolve(Side.of(event.crew), buried=run.sides[event.seat].buried)
    return evolve(run, sides=replaced(run.sides, event.seat, side))
