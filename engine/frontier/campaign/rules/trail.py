"""The trail event between a town and the next job board."""

from collections.abc import Iterable

from engine.frontier.arranging import MOST_REP
from engine.frontier.campaign import answers as an
from engine.frontier.campaign import events as ev
from engine.frontier.campaign import ledger, roster
from engine.frontier.campaign.decisions import Facing, Pausing, unmet
from engine.frontier.campaign.rules import people
from engine.frontier.campaign.rules.stops import hear
from engine.frontier.campaign.state import Campaign, Encounter, Phase, Pioneer, Ware
from engine.frontier.definitions import trail_events as te
from engine.frontier.queries.stats import D12
from engine.kernel.decisions import Seat
from engine.kernel.rules import Rule, Table, Throw, draw, pick, throw


def leave_town(table: Table[Campaign]) -> Rule[None]:
    """Two Posses take it in turns to meet what comes."""
    run = table.state
    seat = (len(run.chapters) - 1) % len(run.seats)
    events = run.content.trail_event
    open_to = {name: each.weight for name, each in events.items() if _can_come(run, seat, name)}
    for name in (yield from draw(open_to, "trail_event")):
        deputy = yield from pick(_subjects(run, seat, events[name].needs), "deputy")
        yield ev.Encountered(Encounter(name, seat, deputy.id))
        yield ev.PhaseBegun(Phase.TRAIL, seat)
        return
    yield ev.PhaseBegun(Phase.POSTING)


def _subjects(run: Campaign, seat: Seat, needs: te.Needs) -> list[Pioneer]:
    fitting = (each for each in run.deputies(seat) if needs.discipline in (None, each.discipline))
    return [each for each in fitting if each.injuries or not needs.injured]


def _can_come(run: Campaign, seat: Seat, name: str) -> bool:
    event = run.content.trail_event[name]
    if name in run.encountered or unmet(run, seat, event.needs):
        return False
    effects = te.possible(effect for choice in event.choices for effect in choice.effects)
    met = {each.discipline for each in run.pioneers.values()}
    for deputy in (each.deputy for each in effects if isinstance(each, te.Join) and each.deputy):
        is_legend = run.content.deputy[deputy].grade == "legend"
        if ledger.is_locked(run, deputy) or (is_legend and deputy in met):
            return False
    return bool(_subjects(run, seat, event.needs))


def face(table: Table[Campaign]) -> Rule[None]:
    run, seat = table.state, table.state.turn
    if seat not in run.seats:
        yield ev.PhaseBegun(Phase.POSTING)
    elif isinstance(answer := (yield from hear(table, stop := Facing(run, seat))), an.Choose):
        yield ev.Chose(answer.place)
        yield from _follow(table, stop.encounter, stop.event.choices[answer.place].effects)
        yield ev.PhaseBegun(Phase.AFTERMATH, seat)


def aftermath(table: Table[Campaign]) -> Rule[None]:
    run, seat = table.state, table.state.turn
    if seat not in run.seats or (yield from hear(table, Pausing(run, seat))):
        yield ev.PhaseBegun(Phase.POSTING)


def _follow(table: Table[Campaign], at: Encounter, effects: Iterable[te.Consequence]) -> Rule[None]:
    for effect in effects:
        if isinstance(effect, te.Attempt | te.Gamble):
            passed = yield from _try(table.state, at, effect)
            yield from _follow(table, at, effect.passed if passed else effect.failed)
        elif isinstance(effect, te.Learn | te.Train | te.Injure | te.Cure | te.Rest | te.Leave):
            for pioneer in ledger.concerned(table.state, at, getattr(effect, "who", "deputy")):
                yield from _befall(table, pioneer, effect)
        else:
            yield from _happen(table, at.seat, effect)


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
        case te.Join() if roster.has_room(run, seat):
            yield from _join(table, seat, effect)
        case te.Omen() if effect.ability not in run.omens:
            yield ev.OmenRead(effect.ability)
        case te.Build() if effect.improvement not in run.camp:
            yield ev.Built(effect.improvement)
        case te.GrowOutlaw() if run.outlaw and (by := max(effect.by, -run.outlaw.escapes)):
            yield ev.OutlawGrew(by)


def _find(table: Table[Campaign], seat: Seat, effect: te.Find) -> Rule[None]:
    named = Ware.listed(filter(None, [effect.weapon]), filter(None, [effect.gear]))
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
