"""The course of a feud: who turns Outlaw, where they are sighted, and how a meeting ends."""

from attrs import evolve

from engine.frontier.campaign import draft, ledger, maps, outlaw, outlaw_speech, roster
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.reports import Result
from engine.frontier.campaign.rules import people
from engine.frontier.campaign.state import NOBODY, OWNER, Campaign, Job
from engine.kernel.rules import Rule, Table, pick


def nurse_grudges(table: Table[Campaign]) -> Rule[None]:
    """One who bears a grudge may turn Outlaw, if nobody has."""
    if table.state.outlaw:
        return
    yield from _recall_the_draft(table.state)
    run = table.state
    grudges = [each.id for each in run.pioneers.values() if each.grudge]
    if grudges and (yield from people.chance(run.trail.feud.turns, "grudge")):
        yield ev.TurnedOutlaw((yield from pick(grudges, "outlaw")))


def _recall_the_draft(run: Campaign) -> Rule[None]:
    """A Posse that has wronged nobody else has still turned somebody down."""
    nemesis = run.trail.feud.nemesis
    if nemesis is None or nemesis.passed_over is None or len(run.chapters) < nemesis.passed_over:
        return
    if run.outlaws_nixed or any(each.grudge for each in run.pioneers.values()):
        return
    if spurned := draft.passed_over(run):
        applicant = draft.stream(run, "grudge").choice(spurned)
        yield ev.PassedOver(evolve(roster.newcomer(run, OWNER, applicant), gone="passed_over"))


def joins(run: Campaign, job: Job) -> Rule[bool]:
    if (certain := outlaw.certainty(run, job)) is not None:
        return certain
    return (yield from people.chance(run.trail.feud.invades, "invasion"))


def sight(run: Campaign) -> Rule[None]:
    """Mark a hunted Outlaw on the map, once in each land."""
    if outlaw.is_hunted(run) and not outlaw.showdown_stop(run) and (found := maps.hideout(run)):
        yield ev.OutlawSighted(*found)


def remember(run: Campaign, job: Job, result: Result) -> Rule[None]:
    """Note a meeting with a nemesis, so that the next can speak of it, and in other words."""
    if run.outlaw and run.trail.feud.nemesis and result.outlaw != "absent":
        yield ev.OutlawMet(tuple(outlaw_speech.lines(run, job)))


def settle(run: Campaign, job: Job, result: Result) -> Rule[None]:
    if run.outlaw is None or result.outlaw == "absent":
        return
    nemesis, runs = run.trail.feud.nemesis, outlaw.will_run(run, job)
    if result.outlaw == "nixed" and not runs:
        yield ev.OutlawNixed()
        for item in run.carried(run.outlaw.pioneer):
            yield ev.ItemIssued(item.id)
        for seat in run.seats:
            yield ev.CoinChanged(seat, ledger.bounty(run), "bounty")
        return
    if nemesis and (result.outlaw == "nixed" or result.outlaw_victor is not None):
        yield ev.OutlawBeaten(result.outlaw_victor or NOBODY)
    elif nemesis is None or nemesis.grows is None or run.outlaw.escapes < nemesis.grows:
        yield ev.OutlawGrew()
