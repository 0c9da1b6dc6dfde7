"""The trail event between a town and the next job board."""

from collections.abc import Iterable

from engine.frontier.arranging import MOST_REP
from engine.frontier.campaign import answers as an
from engine.frontier.campaign import carrying, ledger, roster, story
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.decisions import Facing, Pausing
from engine.frontier.campaign.prerequisites import suits
from engine.frontier.campaign.rules import people, pieces
from engine.frontier.campaign.rules.stops import hear
from engine.frontier.campaign.state import OWNER, Campaign, Encounter, Phase, Pioneer, Sequel
from engine.frontier.definitions import trail_events as te
from engine.frontier.queries.stats import D12
from engine.kernel.decisions import Seat
from engine.kernel.rules import Rule, Table, Throw, draw, pick, throw


def leave_town(table: Table[Campaign]) -> Rule[None]:
    """Two Posses take it in turns to meet what comes. A sequel comes in place of the draw.

    In a land, only an event's own stop has a draw.
    """
    run = table.state
    if (yield from meet_sequel(run)):
        return
    if run.here and run.here.kind != "event":
        yield ev.PhaseBegun(Phase.ROAD)
        return
    seat = (len(run.chapters) - 1) % len(run.seats)
    for name in (yield from draw(story.open_events(run, seat), "trail_event")):
        yield from _meet(name, seat, story.subjects(run, seat, run.content.trail_event[name].needs))
        return
    yield ev.PhaseBegun(Phase.POSTING)


def try_out(table: Table[Campaign], name: str) -> Rule[None]:
    """Meet an event whatever its needs, with the counters as it would find them."""
    run = table.state
    needs = run.content.trail_event[name].needs
    for counter, value in needs.least_counters.items():
        yield ev.Counted(counter, value)
    if needs.rep_from:
        yield ev.RepChanged(OWNER, needs.rep_from)
    yield ev.CoinChanged(OWNER, max(map(te.price, run.content.trail_event[name].choices)), "kit")
    yield from _meet(name, OWNER, story.subjects(run, OWNER, needs) or run.deputies(OWNER))


def meet_sequel(run: Campaign) -> Rule[bool]:
    """Meet the first event that is due to follow and can come. Gives whether there was one."""
    for sequel in run.sequels:
        deputy = run.pioneers[sequel.deputy]
        seat = deputy.seat if deputy.seat in run.seats else OWNER
        if sequel.due <= len(run.chapters) and story.can_come(run, seat, sequel.event):
            subjects = story.subjects(run, seat, run.content.trail_event[sequel.event].needs)
            yield from _meet(sequel.event, seat, [deputy] if deputy in subjects else subjects)
            return True
    return False


def _meet(name: str, seat: Seat, subjects: list[Pioneer]) -> Rule[None]:
    deputy = yield from pick(subjects, "deputy")
    yield ev.Encountered(Encounter(name, seat, deputy.id))
    yield ev.PhaseBegun(Phase.TRAIL, seat)


def face(table: Table[Campaign]) -> Rule[None]:
    run, seat = table.state, table.state.turn
    if seat not in run.seats:
        yield ev.PhaseBegun(Phase.POSTING)
    elif isinstance(answer := (yield from hear(table, stop := Facing(run, seat))), an.Choose):
        yield ev.Chose(answer.place)
        yield from follow(table, stop.encounter, stop.event.choices[answer.place].effects)
        yield ev.PhaseBegun(Phase.AFTERMATH, seat)


def aftermath(table: Table[Campaign]) -> Rule[None]:
    run, seat = table.state, table.state.turn
    done = seat not in run.seats or (yield from hear(table, Pausing(run, seat)))
    if done and not (yield from meet_sequel(table.state)):
        yield ev.PhaseBegun(Phase.POSTING)


def follow(table: Table[Campaign], at: Encounter, effects: Iterable[te.Consequence]) -> Rule[None]:
    for effect in effects:
        if isinstance(effect, te.Attempt | te.Gamble):
            passed = yield from _try(table.state, at, effect)
            yield from follow(table, at, effect.passed if passed else effect.failed)
        elif isinstance(effect, te.Learn | te.Train | te.Injure | te.Cure | te.Rest | te.Leave):
            for pioneer in ledger.concerned(table.state, at, getattr(effect, "who", "deputy")):
                yield from _befall(table, pioneer, effect)
        elif isinstance(effect, te.Wound | te.Heal | te.ChangeFrak):
            yield from carrying.changes(table.state, at, effect)
        elif isinstance(effect, te.ChangeQuirk):
            for deputy in ledger.concerned(table.state, at, "deputy"):
                if deputy.quirk != effect.quirk and suits(table.state, deputy, effect.quirk):
                    yield ev.QuirkChanged(deputy.id, effect.quirk)
        elif isinstance(effect, te.GainTalent):
            for deputy in ledger.concerned(table.state, at, "deputy"):
                yield from pieces.gain_talent(table.state, deputy, effect.talent)
        elif isinstance(effect, te.Count | te.Follow | te.OfferJob):
            if story.is_news(table.state, effect):
                yield _turn_of_story(table.state, at, effect)
        else:
            yield from _happen(table, at.seat, effect)


def _turn_of_story(
    run: Campaign, at: Encounter, effect: te.Count | te.Follow | te.OfferJob
) -> ev.CampaignEvent:
    if isinstance(effect, te.Count):
        return ev.Counted(effect.counter, story.counted(run, effect))
    if isinstance(effect, te.Follow):
        return ev.SequelPromised(Sequel(effect.event, len(run.chapters) + effect.after, at.deputy))
    return ev.JobOffered(effect.adventure)


def _try(run: Campaign, at: Encounter, effect: te.Attempt | te.Gamble) -> Rule[bool]:
    if isinstance(effect, te.Gamble):
        request = Throw(1, D12, "gamble", target_number=effect.at_most)
    elif who := ledger.concerned(run, at, effect.who):
        check = ledger.check_of(run, who[0], effect)
        request = Throw(1, D12, effect.skill, str(who[0].id), check.number, check.modifiers)
    else:
        return False
    (rolled,) = yield from throw(request)
    return rolled <= (request.target_number or 0)


def _befall(table: Table[Campaign], pioneer: Pioneer, effect: te.Consequence) -> Rule[None]:
    match effect:
        case te.Learn():
            yield from people.learn(table, pioneer.id, effect.amount)
        case te.Train():
            yield ev.Trained(pioneer.id, effect.gain)
        case te.Injure():
            yield from people.injure(table, pioneer.id, effect.injury)
        case te.Cure() if pioneer.injuries:
            yield ev.Cured(pioneer.id, pioneer.injuries[0])
        case te.Rest():
            yield ev.RestChanged(pioneer.id, True)
        case te.Leave():
            yield from people.part(table, pioneer.id, "quit", effect.grudge)


def _happen(table: Table[Campaign], seat: Seat, effect: te.Consequence) -> Rule[None]:
    run, purse = table.state, table.state.purses[seat]
    match effect:
        case te.Say():
            yield ev.Told(effect.text)
        case te.ChangeCoin() if by := max(effect.by, -purse.coin):
            yield ev.CoinChanged(seat, by, "trail")
        case te.ChangeRep() if by := max(-purse.rep, min(effect.by, MOST_REP - purse.rep)):
            yield ev.RepChanged(seat, by)
        case te.Find():
            yield from _find(table, seat, effect)
        case te.Lose():
            yield from _lose(run, seat)
        case te.GainKeepsake():
            yield from pieces.gain_keepsake(run, seat, effect.keepsake, effect.tagged)
        case te.LoseKeepsake():
            yield from pieces.lose_keepsake(run, seat, effect.keepsake)
        case te.Join() if roster.has_room(run, seat):
            yield from _join(table, seat, effect)
        case te.Omen() if effect.ability not in run.omens:
            yield ev.OmenRead(effect.ability)
        case te.Build() if effect.improvement not in run.camp:
            yield ev.Built(effect.improvement)
        case te.GrowOutlaw() if run.outlaw and (by := max(effect.by, -run.outlaw.escapes)):
            yield ev.OutlawGrew(by)


def _find(table: Table[Campaign], seat: Seat, effect: te.Find) -> Rule[None]:
    named = ledger.named_wares(effect)
    for ware in named or (yield from draw(ledger.wares(table.state, salvage=True), "salvage")):
        yield ev.ItemGained(roster.new_item(table.state, seat, ware), "trail")


def _lose(run: Campaign, seat: Seat) -> Rule[None]:
    marshal = run.marshal(seat)
    safe = (marshal and marshal.id, "weapon")
    issued = [item for item in run.inventory(seat) if (item.holder, item.ware.kind) != safe]
    if items := run.spares(seat) or issued:
        yield ev.ItemGone((yield from pick(items, "loss")).id, "lost")


def _join(table: Table[Campaign], seat: Seat, effect: te.Join) -> Rule[None]:
    run = table.state
    if effect.deputy:
        applicant = people.applicant(run, effect.deputy, effect.rank)
        yield ev.Joined(roster.newcomer(run, seat, applicant), "trail")
    elif pioneer := (yield from people.stranger(table, seat, effect.rank)):
        yield ev.Joined(pioneer, "trail")
