"""After a battle: what became of the fallen, what was earned, and whether the run goes on."""

from engine.frontier.arranging import MOST_REP
from engine.frontier.campaign import answers as an
from engine.frontier.campaign import events as ev
from engine.frontier.campaign import ledger, roster
from engine.frontier.campaign.decisions import Claiming, Pausing, Succeeding
from engine.frontier.campaign.reports import Deeds, Result
from engine.frontier.campaign.rules import draft, feud, people, road
from engine.frontier.campaign.rules.stops import hear
from engine.frontier.campaign.state import (
    OWNER,
    Campaign,
    Ending,
    Job,
    Phase,
    PioneerId,
    Spoil,
)
from engine.frontier.queries.stats import D12, total
from engine.kernel.decisions import Seat
from engine.kernel.rules import Rule, Table, Throw, draw, throw


def reckon(table: Table[Campaign]) -> Rule[None]:
    run = table.state
    job, result = run.job, run.result
    assert job is not None
    assert result is not None
    won = result.outcome.won
    yield from feud.remember(run, job, result)
    yield ev.JobEnded()
    for counter, value in result.counters.items():
        yield ev.Counted(counter, value)
    for pioneer in run.pioneers.values():
        if pioneer.resting and not pioneer.gone:
            yield ev.RestChanged(pioneer.id, False)
    for deeds in result.deeds:
        yield ev.Served(deeds)
        yield from draft.earn_nickname(table.state, deeds)
        yield from _use_up(table, deeds)
    for deeds in result.deeds:
        if deeds.fall:
            yield from _meet_fate(table, deeds.pioneer, won)
    yield from feud.settle(table.state, job, result)
    if not job.finale:
        for deeds in result.deeds:
            if not table.state.pioneers[deeds.pioneer].gone:
                yield from people.learn(table, deeds.pioneer, ledger.experience(run, deeds, won))
        for seat in run.seats:
            yield from _pay(table, seat, job, result)
    if run.road:
        yield from road.carry_on(table, result)
        if not (won or ending(table.state)):
            yield from road.regroup(table.state)
    # In a land, a clean win goes straight to its reward.
    clean = run.road and won and not job.finale and not any(each.fall for each in result.deeds)
    yield ev.PhaseBegun(Phase.SPOILS if clean else Phase.REVIEW)


def _use_up(table: Table[Campaign], deeds: Deeds) -> Rule[None]:
    """Issued Consumables stay spent. A discipline's own kit is restocked, like any ammunition."""
    for item in table.state.carried(deeds.pioneer):
        entry, used = item.ware.entry(table.state.content), deeds.used.get(item.ware.id, 0)
        if entry.consumable and 0 < entry.limit <= used:
            yield ev.ItemGone(item.id, "used_up")
        elif entry.consumable and used > item.used:
            yield ev.ItemWorn(item.id, used)


def _meet_fate(table: Table[Campaign], fallen: PioneerId, won: bool) -> Rule[None]:
    run = table.state
    pioneer = run.pioneers[fallen]
    modifiers = ledger.fate_modifiers(run, pioneer.seat, won)
    (face,) = yield from throw(Throw(1, D12, "fate", str(fallen), modifiers=modifiers))
    fate = ledger.fate_on(run, face + total(modifiers))
    yield ev.FateMet(fallen, fate)
    match run.content.fate[fate].lot:
        case "rests" if not pioneer.is_marshal:
            yield ev.RestChanged(fallen, True)
        case "injured":
            yield from people.injure(table, fallen)
        case "left_for_dead" | "dies" if pioneer.is_marshal and not pioneer.grave:
            yield ev.GravelyHurt(fallen)
            yield from people.injure(table, fallen)
        case "left_for_dead" if not pioneer.is_marshal:
            yield from people.part(table, fallen, "left_for_dead", grudge=True)
        case "left_for_dead" | "dies":
            yield from people.part(table, fallen, "dead")


def _pay(table: Table[Campaign], seat: Seat, job: Job, result: Result) -> Rule[None]:
    run, won = table.state, result.outcome.won
    terms, purse = ledger.terms(run, seat), run.purses[seat]
    if won:
        yield ev.CoinChanged(seat, job.coin, "job")
    elif earned := ledger.consolation(run, job, result):
        yield ev.CoinChanged(seat, earned, "job")
    if extra := sum(bonus.coin for bonus in result.bonuses):
        yield ev.CoinChanged(seat, extra, "bonus")
    if income := max(terms.income, -table.state.purses[seat].coin):
        yield ev.CoinChanged(seat, income, "income")
    rep = job.rep if won else ledger.scaled(job.rep, run.trail.failure_rep)
    rep += sum(bonus.rep for bonus in result.bonuses)
    if rep := min(rep, MOST_REP - purse.rep):
        yield ev.RepChanged(seat, rep)
    count = run.trail.salvage + terms.salvage if won else 0
    if wares := (yield from draw(ledger.wares(run, salvage=True), "salvage", count)):
        yield ev.SpoilOffered(Spoil(seat, wares=tuple(wares)))


def ending(run: Campaign) -> Ending | None:
    """How the run ends, if the last Reckoning has ended it."""
    last = run.chapters[-1]
    if last.job.finale:
        return "homestead" if last.result.outcome.won else "overrun"
    marshals = [run.marshal(seat) for seat in run.seats]
    if not all(marshals) and not any(each and each.founder for each in marshals):
        return "marshal_dead"
    if run.here:
        return "routed" if run.here.kind == "boss" and not last.result.outcome.won else None
    return "disgraced" if run.failures >= run.trail.failures else None


def review(table: Table[Campaign]) -> Rule[None]:
    if (yield from hear(table, Pausing(table.state, OWNER))):
        end = ending(table.state)
        yield ev.RunEnded(end) if end else ev.PhaseBegun(Phase.SPOILS)


def spoils(table: Table[Campaign]) -> Rule[None]:
    run = table.state
    if leaderless := [seat for seat in run.seats if not run.marshal(seat)]:
        yield from _succeed(table, leaderless[0])
    elif run.spoils:
        yield from _claim(table)
    elif run.road:
        yield ev.PhaseBegun(Phase.ROAD if run.failures else Phase.REWARD)
    else:
        yield ev.PhaseBegun(Phase.ARRIVING)


def _succeed(table: Table[Campaign], seat: Seat) -> Rule[None]:
    run = table.state
    if not run.deputies(seat):
        yield from people.volunteers(table, seat, 1)
    elif isinstance(answer := (yield from hear(table, Succeeding(run, seat))), an.Succeed):
        yield ev.TookTheBadge(answer.pioneer, roster.founder(run, seat).training)
        heir, was = table.state.pioneers[answer.pioneer], run.pioneers[answer.pioneer]
        for ware in roster.kept_with_the_badge(table.state, heir, was.discipline):
            yield ev.ItemGained(roster.new_item(table.state, seat, ware, heir.id), "kit")


def _claim(table: Table[Campaign]) -> Rule[None]:
    run, spoil = table.state, table.state.spoils[0]
    answer = yield from hear(table, Claiming(run, spoil.seat))
    if isinstance(answer, an.Choose) and spoil.wares:
        yield ev.ItemGained(roster.new_item(run, spoil.seat, spoil.wares[answer.place]), "salvage")
    elif isinstance(answer, an.Choose) and (marshal := run.marshal(spoil.seat)):
        yield ev.PerkGained(marshal.id, spoil.perks[answer.place])
    if answer:
        yield ev.SpoilSettled()
