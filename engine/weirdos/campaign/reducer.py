"""How each event changes a warband."""

from attrs import evolve

from engine.kernel.reducing import Reducer
from engine.skirmish.campaign import events as shared
from engine.skirmish.campaign.state import replaced, without
from engine.weirdos.campaign import events as ev
from engine.weirdos.campaign.state import Campaign
from engine.weirdos.definitions.warbands import Weirdo

REDUCER = Reducer[Campaign](shared.REDUCER)


def _given(run: Campaign, seat: int, points: int) -> Campaign:
    return run.changed(seat, points=run.sides[seat].points + points)


def _mustered(run: Campaign, seat: int, roster: tuple[Weirdo, ...]) -> Campaign:
    return run.changed(seat, force=evolve(run.sides[seat].force, weirdos=roster))


def _settled(run: Campaign, seat: int, place: int, *new: Weirdo) -> Campaign:
    """A figure is replaced, or with nothing new removed, and has no recovery roll to come."""
    side = run.sides[seat]
    run = run.changed(seat, fallen=tuple(each for each in side.fallen if each != place))
    return _mustered(run, seat, replaced(side.roster, place, *new))


@REDUCER.to
def returned(run: Campaign, event: ev.Returned) -> Campaign:
    if any(place >= len(run.sides[event.seat].roster) for place in event.outing.fallen):
        raise ValueError("only those on the roster can have fallen")
    return run.changed(event.seat, fallen=event.outing.fallen)


@REDUCER.to
def recovered(run: Campaign, event: ev.Recovered) -> Campaign:
    return _settled(run, event.seat, event.place, run.sides[event.seat].roster[event.place])


@REDUCER.to
def altered(run: Campaign, event: ev.Altered) -> Campaign:
    if event.quirk not in run.content.quirk:
        raise KeyError(event.quirk)
    weirdo = run.sides[event.seat].roster[event.place]
    weirdo = evolve(weirdo, quirks=(*weirdo.quirks, event.quirk))
    return _settled(run, event.seat, event.place, weirdo)


@REDUCER.to
def died(run: Campaign, event: ev.Died) -> Campaign:
    run = run.changed(event.seat, buried=run.sides[event.seat].buried + 1)
    return _settled(_given(run, event.seat, event.refund), event.seat, event.place)


@REDUCER.to
def paid(run: Campaign, event: ev.Paid) -> Campaign:
    return _given(run, event.seat, event.pay + event.backing)


@REDUCER.to
def hired(run: Campaign, event: ev.Hired) -> Campaign:
    roster = (*run.sides[event.seat].roster, event.weirdo)
    return _mustered(_given(run, event.seat, -event.price), event.seat, roster)


@REDUCER.to
def refitted(run: Campaign, event: ev.Refitted) -> Campaign:
    return _settled(_given(run, event.seat, -event.price), event.seat, event.place, event.weirdo)


@REDUCER.to
def mended(run: Campaign, event: ev.Mended) -> Campaign:
    weirdo = run.sides[event.seat].roster[event.place]
    weirdo = evolve(weirdo, quirks=without(weirdo.quirks, event.quirk))
    return _settled(_given(run, event.seat, -event.price), event.seat, event.place, weirdo)
