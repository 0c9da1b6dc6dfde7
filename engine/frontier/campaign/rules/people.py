"""What befalls a Pioneer between battles, whether at a Reckoning, in town or on the trail."""

from attrs import evolve

from engine.frontier.campaign import draft, ledger, roster
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.state import (
    Applicant,
    Campaign,
    Parting,
    Pioneer,
    PioneerId,
    Spoil,
)
from engine.frontier.definitions.sheets import Rank
from engine.frontier.queries.stats import D12
from engine.frontier.recruiting import tagged
from engine.kernel.decisions import Seat
from engine.kernel.rules import Rule, Table, Throw, draw, throw

_PERKS_OFFERED = 3


def applicant(run: Campaign, discipline: str, rank: Rank, taken: tuple[str, ...] = ()) -> Applicant:
    """Someone with a name that nobody in the run has had. A Living Legend needs no other."""
    deputy = run.content.deputy[discipline]
    known = {*taken, *(each.name for each in run.pioneers.values())}
    names = [name for each in run.content.names.values() if each.weight for name in each.names]
    names = [name for name in names if name not in known] or names
    stream = run.stream(f"names/{len(run.chapters)}/{len(known)}")
    name = deputy.name if deputy.grade == "legend" or not names else stream.choice(names)
    found = Applicant(name, discipline, rank)
    return evolve(found, quirk=draft.quirk_for(run, found))


def stranger(table: Table[Campaign], seat: Seat, rank: Rank = "regular") -> Rule[Pioneer | None]:
    """A Deputy of a standard discipline, at random, who has yet to join."""
    for discipline in (yield from draw(ledger.disciplines(table.state, "standard"), "recruit")):
        return roster.newcomer(table.state, seat, applicant(table.state, discipline, rank))
    return None


def volunteers(table: Table[Campaign], seat: Seat, wanted: int) -> Rule[None]:
    """Make a Posse up to so many fit Deputies, so that one bad day does not doom the next."""
    for _ in range(wanted - sum(not each.resting for each in table.state.deputies(seat))):
        if roster.has_room(table.state, seat) and (pioneer := (yield from stranger(table, seat))):
            yield ev.Joined(pioneer, "volunteer")


def fill_saddles(table: Table[Campaign], seat: Seat) -> Rule[None]:
    """Give any empty saddles to the most experienced Deputies who are fit."""
    run = table.state
    idle = [each for each in run.posse(seat) if not (each.rides or each.resting)]
    idle.sort(key=lambda each: -each.experience)
    for pioneer in idle[: run.saddles - len(run.riders(seat))]:
        yield ev.Saddled(pioneer.id, True)


def part(
    table: Table[Campaign], pioneer: PioneerId, parting: Parting, grudge: bool = False
) -> Rule[None]:
    """Have a Pioneer leave. One who bears a grudge keeps what they were issued."""
    for item in () if grudge else table.state.carried(pioneer):
        yield ev.ItemIssued(item.id)
    yield ev.Left(pioneer, parting, grudge)


def chance(at_most: int, purpose: str) -> Rule[bool]:
    (face,) = yield from throw(Throw(1, D12, purpose, target_number=at_most))
    return face <= at_most


def injure(table: Table[Campaign], pioneer: PioneerId, injury: str | None = None) -> Rule[None]:
    """Give a Pioneer an injury, but never one that they have already."""
    run = table.state
    open_to = {injury: 1} if injury else ledger.weights(run.content.injury)
    open_to = {k: v for k, v in open_to.items() if k not in run.pioneers[pioneer].injuries}
    for drawn in (yield from draw(open_to, "injury", by=str(pioneer))):
        yield ev.Injured(pioneer, drawn)


def learn(table: Table[Campaign], pupil: PioneerId, experience: int) -> Rule[None]:
    run = table.state
    pioneer = run.pioneers[pupil]
    passed = range(pioneer.experience + 1, pioneer.experience + experience + 1)
    if not passed:
        return
    yield ev.Learned(pupil, experience)
    if not pioneer.is_marshal:
        ranks: tuple[Rank, ...] = ("veteran", "elite")
        for rank in ranks if run.trail.schooling.promotes else ():
            if roster.experience_for(run, rank) in passed:
                yield ev.Promoted(pupil, rank)
        return
    earned = ledger.weights(tagged(run.content.perk, "earned"))
    open_to = {name: weight for name, weight in earned.items() if name not in pioneer.perks}
    for _ in (step for step in run.trail.schooling.perks if step in passed):
        if perks := (yield from draw(open_to, "perk", _PERKS_OFFERED, str(pupil))):
            yield ev.SpoilOffered(Spoil(pioneer.seat, perks=tuple(perks)))
