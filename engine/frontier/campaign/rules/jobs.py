"""From the muster to the battle: the job board, the outfitting and the ride."""

from collections.abc import Mapping

from engine.frontier import arranging, recruiting
from engine.frontier.campaign import answers as an
from engine.frontier.campaign import draft, ledger, maps, roster, story
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.decisions import Choosing, Outfitting, Retrying, Riding
from engine.frontier.campaign.rules import feud, people
from engine.frontier.campaign.rules.stops import hear
from engine.frontier.campaign.rules.trail import try_out
from engine.frontier.campaign.state import (
    OWNER,
    Applicant,
    Campaign,
    Founding,
    Job,
    Phase,
    Pioneer,
    Ware,
)
from engine.frontier.definitions.kit import Entry
from engine.frontier.definitions.trail import Knobs, Risk
from engine.kernel.decisions import Seat
from engine.kernel.dice import Stream
from engine.kernel.rules import Rule, Table

_RECENT = 3
"""A Setting is not posted again for so many jobs."""


def muster(table: Table[Campaign]) -> Rule[None]:
    run = table.state
    drafts = run.trail.draft and bool(draft.marshals(run)) and not run.setup.opening
    for seat, founding in enumerate(run.setup.foundings):
        yield ev.PosseFormed(draft.UNNAMED if drafts else founding.posse.name)
        if not drafts:
            yield from _found(table, seat, founding)
        yield from _pack(table, seat, founding)
    if opening := run.setup.opening:
        yield from try_out(table, opening)
    else:
        yield ev.PhaseBegun(Phase.DRAFT if drafts else Phase.POSTING)


def _found(table: Table[Campaign], seat: Seat, founding: Founding) -> Rule[None]:
    marshal = founding.posse.marshal
    founder = Pioneer(
        id=len(table.state.pioneers) + 1,
        seat=seat,
        name=marshal.name,
        training=marshal.training,
        perks=marshal.perks,
        backstory=founding.backstory,
        founder=True,
        rides=True,
    )
    yield ev.Joined(founder, "muster")
    for each in founding.posse.deputies:
        applicant = Applicant(each.name, each.discipline, each.rank)
        yield ev.Joined(roster.newcomer(table.state, seat, applicant), "muster")
    for ware in Ware.listed(marshal.weapons, marshal.gear):
        yield ev.ItemGained(roster.new_item(table.state, seat, ware, founder.id), "kit")


def _pack(table: Table[Campaign], seat: Seat, founding: Founding) -> Rule[None]:
    if founding.kit:
        kit = table.state.content.starting_kit[founding.kit]
        yield ev.CoinChanged(seat, kit.coin, "kit")
        for ware in Ware.listed(kit.weapons, kit.gear):
            yield ev.ItemGained(roster.new_item(table.state, seat, ware), "kit")


def post(table: Table[Campaign]) -> Rule[None]:
    run = table.state
    if run.trail.lands:
        yield ev.PhaseBegun(Phase.ROAD)
        return
    yield from feud.nurse_grudges(table)
    for seat in run.seats:
        yield from people.fill_saddles(table, seat)
    yield ev.JobsPosted(_jobs(run))
    yield ev.PhaseBegun(Phase.BOARD)


def _jobs(run: Campaign) -> tuple[Job, ...]:
    """The seed makes them, and not the dice, so that everyone who shares one sees much the same."""
    content, done = run.content, [chapter.job for chapter in run.chapters]
    risks: list[Risk | None] = list(run.trail.jobs)
    if run.rep >= run.trail.goal:
        risks[0] = None
    jobs: list[Job] = []
    offered, adventures = _offered(run, risks), content.adventure
    open_to = {k: v for k, v in adventures.items() if story.can_be_posted(run, v.needs)}
    for place, risk in enumerate(risks):
        stream = run.stream(f"jobs/{len(done)}/{place}")
        posted = [*run.offers, *(job.adventure for job in jobs)]
        drawn = _fresh(open_to or adventures, stream, posted, [job.adventure for job in done])
        adventure = offered.get(place, drawn) if risk else run.trail.finale
        recent = [job.setting for job in (*jobs, *done[-_RECENT:])]
        setting = adventures[adventure].setting or _fresh(content.setting, stream, recent)
        jobs.append(_job(run, adventure, setting, risk, stream))
    return tuple(jobs)


def _offered(run: Campaign, risks: list[Risk | None]) -> dict[int, str]:
    """Jobs on offer by their places on the board, the oldest nearest the middle."""
    places = (place for place, risk in enumerate(risks) if risk)
    nearest = sorted(places, key=lambda place: abs(place - len(risks) // 2))
    return dict(zip(nearest, run.offers, strict=False))


def _fresh(entries: Mapping[str, Entry], stream: Stream, *stale: list[str]) -> str:
    """Draw an entry that is on none of the lists or, failing that, only on the later ones."""
    for count in range(len(stale), -1, -1):
        seen = [name for names in stale[:count] for name in names]
        if name := recruiting.draw({k: v for k, v in entries.items() if k not in seen}, stream):
            return name
    return next(iter(entries))


def _job(run: Campaign, adventure: str, setting: str, risk: Risk | None, stream: Stream) -> Job:
    """Draw up a job. One with no risk is the finale."""
    content, trail, entry = run.content, run.trail, run.content.adventure[adventure]
    level = run.level
    knobs = (level.jobs if risk else level.finale) if level else Knobs()
    lands = arranging.categories(
        run.rep + knobs.rep + (risk.rep_shift if risk else 0), knobs.groups
    )
    # A Posse's first game has no Complication.
    plain = not run.chapters or (risk and not risk.complication)
    twists = {} if plain else arranging.complications(content, adventure, setting)
    return Job(
        adventure=adventure,
        setting=setting,
        complication=recruiting.draw(twists, stream),
        groups=arranging.draw_groups(content, entry, lands, stream),
        risk=risk.name if risk else "",
        coin=ledger.scaled(entry.accolades.coin, trail.coin * risk.coin // 100) if risk else 0,
        rep=ledger.scaled(entry.accolades.rep, trail.rep * risk.rep // 100) if risk else 0,
        extra_rounds=knobs.rounds,
        finale=risk is None,
        seed=maps.map_seed(run, stream),
    )


def board(table: Table[Campaign]) -> Rule[None]:
    answer = yield from hear(table, Choosing(table.state, OWNER))
    if isinstance(answer, an.Choose):
        yield ev.JobTaken(answer.place)
        yield ev.PhaseBegun(Phase.OUTFIT)


def outfit(table: Table[Campaign]) -> Rule[None]:
    run, seat = table.state, table.state.turn
    if seat not in run.seats:
        yield from _ride_out(table)
        return
    for pioneer in run.posse(seat):
        if pioneer.rides and pioneer not in run.riders(seat):
            yield ev.Saddled(pioneer.id, False)
    run = table.state
    if _is_settled(run, seat) or (yield from hear(table, Outfitting(run, seat))):
        yield ev.PhaseBegun(Phase.OUTFIT, seat + 1)


def _is_settled(run: Campaign, seat: Seat) -> bool:
    """Whether a Posse has nothing to choose. At a job board, that is so only of a new one."""
    riders, posse, spares = run.riders(seat), run.posse(seat), run.spares(seat)
    if not run.road:
        return len(riders) == len(posse) == run.saddles and not (spares or run.chapters)
    idle = any(each not in riders and not each.resting for each in posse)
    bars = (roster.carrying_refusal(run, each, item.ware) for each in riders for item in spares)
    return not idle and all(bars)


def _ride_out(table: Table[Campaign]) -> Rule[None]:
    run = table.state
    assert run.job is not None
    invaded = yield from feud.joins(run, run.job)
    yield ev.RodeOut(run.battles + 1, invaded)


def ride(table: Table[Campaign]) -> Rule[None]:
    answer = yield from hear(table, Riding(table.state, OWNER))
    if isinstance(answer, an.Report):
        yield ev.BattleFought(answer.result)
        forgiven = table.state.setup.forgiving and not answer.result.outcome.won
        yield ev.PhaseBegun(Phase.SETBACK if forgiven else Phase.RECKONING)


def setback(table: Table[Campaign]) -> Rule[None]:
    run = table.state
    answer = yield from hear(table, Retrying(run, OWNER))
    if isinstance(answer, an.Retry):
        yield ev.RodeOut(run.battles + 1, run.invaded)
    elif answer:
        yield ev.PhaseBegun(Phase.RECKONING)
