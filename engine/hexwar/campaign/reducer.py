"""How each event changes a side."""

from collections.abc import Container

from attrs import evolve

from engine.hexwar.campaign import events as ev
from engine.hexwar.campaign.state import Campaign
from engine.hexwar.definitions import Veteran
from engine.kernel.reducing import Reducer
from engine.skirmish.campaign import events as shared
from engine.skirmish.campaign.state import replaced

REDUCER = Reducer[Campaign](shared.REDUCER)


def _with(run: Campaign, seat: int, roster: tuple[Veteran, ...], supply: int = 0) -> Campaign:
    """A side with a new roster, and with a change to its Supply."""
    side = run.sides[seat]
    return run.changed(seat, force=evolve(side.force, veterans=roster), supply=side.supply + supply)


def _known(name: str, entries: Container[str]) -> str:
    """Check an id, since a damaged save may have one that the content lacks."""
    if name not in entries:
        raise KeyError(name)
    return name


@REDUCER.to
def returned(run: Campaign, event: ev.Returned) -> Campaign:
    if len(event.outing) != len(run.sides[event.seat].roster):
        raise ValueError("there must be a result for each unit")
    return run.changed(event.seat, outing=event.outing)


@REDUCER.to
def honoured(run: Campaign, event: ev.Honoured) -> Campaign:
    roster = run.sides[event.seat].roster
    honours = (*roster[event.place].honours, _known(event.honour, run.content.honour))
    veteran = evolve(roster[event.place], name=event.name, honours=honours)
    return _with(run, event.seat, replaced(roster, event.place, veteran), -event.price)


@REDUCER.to
def lost(run: Campaign, event: ev.Lost) -> Campaign:
    side = run.sides[event.seat]
    run = _with(run, event.seat, replaced(side.roster, event.place))
    return run.changed(event.seat, buried=side.buried + 1)


@REDUCER.to
def supplied(run: Campaign, event: ev.Supplied) -> Campaign:
    return _with(run, event.seat, run.sides[event.seat].roster, event.supply + event.relief)


@REDUCER.to
def hired(run: Campaign, event: ev.Hired) -> Campaign:
    recruit = Veteran(unit=_known(event.unit, run.content.unit))
    return _with(run, event.seat, (*run.sides[event.seat].roster, recruit), -event.price)


@REDUCER.to
def dismissed(run: Campaign, event: ev.Dismissed) -> Campaign:
    return _with(run, event.seat, replaced(run.sides[event.seat].roster, event.place), event.refund)
