"""A trail with lands: entering each, riding from stop to stop, and the campfire."""

from collections.abc import Iterator

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import events as ev
from engine.frontier.campaign import maps, roster
from engine.frontier.campaign.reports import Result
from engine.frontier.campaign.road_decisions import Camping, Travelling
from engine.frontier.campaign.rules import feud, people, trail
from engine.frontier.campaign.rules.stops import hear
from engine.frontier.campaign.state import OWNER, Campaign, Phase, Road
from engine.kernel.decisions import Seat
from engine.kernel.rules import Rule, Table

_PHASES = {
    "town": Phase.ARRIVING,
    "event": Phase.LEAVING,
    "campfire": Phase.CAMPFIRE,
    "cache": Phase.REWARD,
}


def travel(table: Table[Campaign]) -> Rule[None]:
    yield from feud.sight(table.state)
    run = table.state
    if run.road is None or not run.road.ways:
        yield from _enter_land(table, run.road.number + 1 if run.road else 0)
        return
    if (yield from trail.meet_sequel(run)):
        return
    if offer := _offer(run, run.road):
        yield offer
        return
    # Even a lone road is asked, so that no stop comes upon a player unannounced.
    match answer := (yield from hear(table, Travelling(run, OWNER))):
        case an.Heal():
            yield ev.Healed(answer.pioneer, 1, "frak")
        case an.Choose():
            yield from _reach(table, answer.place)


def _offer(run: Campaign, road: Road) -> ev.FightOffered | None:
    """Put the oldest offered job in place of an ordinary fight that can be reached next."""
    fights = {at: road.ahead[at].job for at in road.ways if road.ahead[at].kind == "fight"}
    posted = any(job and job.adventure in run.offers for job in fights.values())
    if posted or not (run.offers and fights):
        return None
    return ev.FightOffered(min(fights), maps.offered_job(run, run.offers[0]))


def _enter_land(table: Table[Campaign], number: int) -> Rule[None]:
    yield ev.LandEntered(maps.road(table.state, number))
    for seat in table.state.seats:
        yield from _recover(table.state, seat)
        yield from people.volunteers(table, seat, table.state.volunteers)
        yield from people.fill_saddles(table, seat)


def _recover(run: Campaign, seat: Seat) -> Iterator[ev.RestChanged]:
    return (ev.RestChanged(each.id, False) for each in run.laid_up(seat))


def _reach(table: Table[Campaign], place: int) -> Rule[None]:
    yield ev.StopReached(place)
    here = table.state.here
    assert here is not None
    if here.job is None:
        yield ev.PhaseBegun(_PHASES[here.kind])
        return
    yield from feud.nurse_grudges(table)
    yield ev.PhaseBegun(Phase.OUTFIT)
    for seat in table.state.seats:
        yield from people.fill_saddles(table, seat)


def campfire(table: Table[Campaign]) -> Rule[None]:
    """Each Posse rests or trains. One that is whole is not asked."""
    run, seat = table.state, table.state.turn
    if seat not in run.seats:
        yield ev.PhaseBegun(Phase.ROAD)
        return
    is_whole = not (run.hurt(seat) or run.laid_up(seat))
    match an.Train() if is_whole else (yield from hear(table, Camping(run, seat))):
        case an.Rest():
            for pioneer in run.hurt(seat):
                yield ev.Healed(pioneer.id, pioneer.wounds, "rest")
            yield from _recover(run, seat)
            yield from people.fill_saddles(table, seat)
            yield ev.PhaseBegun(Phase.CAMPFIRE, seat + 1)
        case an.Train():
            yield ev.PhaseBegun(Phase.REWARD, seat)


def after_reward(run: Campaign, seat: Seat) -> ev.PhaseBegun:
    """Where the run goes once a seat has had its reward."""
    if run.here and run.here.kind == "campfire":
        return ev.PhaseBegun(Phase.CAMPFIRE, seat + 1)
    if seat + 1 in run.seats:
        return ev.PhaseBegun(Phase.REWARD, seat + 1)
    return ev.PhaseBegun(Phase.ROAD)


def carry_on(table: Table[Campaign], result: Result) -> Rule[None]:
    """Keep a fight's Wounds and FRAK. Whoever was Nixed comes back with half their Health."""
    run = table.state
    for deeds in result.deeds:
        pioneer = run.pioneers[deeds.pioneer]
        health = roster.sheet(run, pioneer).profile.health
        wounds = max(0, min(health // 2 if deeds.fall else deeds.hurt, health - 1))
        if wounds != pioneer.wounds and not pioneer.gone:
            yield ev.WoundsCarried(pioneer.id, wounds)
    if result.frak:
        yield ev.FrakCarried(result.frak)


def regroup(run: Campaign) -> Iterator[ev.Healed]:
    """A Posse that has lost a fight falls back, and sees to its hurt."""
    for pioneer in (each for seat in run.seats for each in run.hurt(seat)):
        if healed := min(pioneer.wounds, run.trail.failure_heals):
            yield ev.Healed(pioneer.id, healed, "regrouping")
