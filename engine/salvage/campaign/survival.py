"""Who lives (Injury and Death), and who follows a dead officer (New Captain, New First Mate)."""

from typing import Any

from attrs import evolve

from engine.kernel.decisions import Seat
from engine.kernel.rules import Rule, Table, Throw, throw
from engine.salvage import crews
from engine.salvage.campaign import answers as say
from engine.salvage.campaign import events as ev
from engine.salvage.campaign import ledger, levels
from engine.salvage.campaign.state import CAPTAIN, FIRST_MATE, OFFICERS, Campaign
from engine.salvage.definitions.campaigns import Fate
from engine.salvage.definitions.crews import Officer
from engine.salvage.queries.stats import D20
from engine.skirmish.campaign.decisions import (
    Agree,
    Nominate,
    Onward,
    choose,
    first_of,
    roll_on,
    stray,
)
from engine.skirmish.decisions import Offer

_MOST_ALIKE = 2
"""Of one injury."""
_MOST_INJURIES = 24


def survive(table: Table[Campaign]) -> Rule[None]:
    haul = table.state.side.haul
    assert haul is not None
    fates: dict[int, Fate] = {}
    for place, wear in enumerate(haul.members):
        if wear.went_down and not wear.deserted:
            fates[place] = yield from _roll(table, place)
    yield from _second_opinion(table, fates)

    gone = []
    # From the bottom up: a death moves nobody who is still to come, and a dead medic treats nobody.
    for place, wear in reversed(list(enumerate(haul.members))):
        if wear.deserted:
            yield ev.Left(place, "deserted")
        elif place not in fates or (yield from _settle(table, place, fates[place])):
            continue
        gone.append(place)
    if table.state.games_left:
        yield from _succeed(table, CAPTAIN in gone, FIRST_MATE in gone)


def _roll(table: Table[Campaign], place: int) -> Rule[Fate]:
    run = table.state
    rows = run.circuit.officer_survival if place in OFFICERS else run.circuit.soldier_survival
    (face,) = yield from throw(Throw(1, D20, "survival", run.side.members[place].name))
    fate, higher = (ledger.row_for(rows, face + by).fate for by in (0, 1))
    if place == CAPTAIN and higher != fate:
        answer = yield from choose(run, "add_one", [Onward(), Agree()], about=(fate, higher))
        if answer == Agree():
            yield ev.Fated(place, higher, added_one=True)
            return higher
    yield ev.Fated(place, fate)
    return fate


def _second_opinion(table: Table[Campaign], fates: dict[int, Fate]) -> Rule[None]:
    run = table.state
    for name in run.side.ship if ledger.has_medic(run, run.side) else ():
        if run.content.upgrade[name].second_opinion:
            hurt = [n for n, fate in fates.items() if n not in OFFICERS and fate != "recovered"]
            offers = [Onward(), *map(Nominate, hurt)]
            answer = yield from choose(table.state, "second_opinion", offers, about=dict(fates))
            if isinstance(answer, Nominate):
                yield ev.ShipUsed(name)
                fates[answer.place] = yield from _roll(table, answer.place)


def _settle(table: Table[Campaign], place: int, fate: Fate) -> Rule[bool]:
    """Whether it is still with the crew."""
    if fate == "dead" or (fate == "injury" and not (yield from _injure(table, place))):
        yield ev.Left(place, "dead")
        return False
    if ransom := table.state.content.scenario[table.state.scenario].ransom:
        offers = [Onward(), Agree()]
        if (yield from choose(table.state, "ransom", offers, place=place, about=ransom)) != Agree():
            yield ev.Left(place, "abandoned")
            return False
        yield ev.Paid(ransom, "ransom", place)
    run = table.state
    if fate == "badly_wounded" and run.games_left:
        price = ledger.treatment(run, run.side)
        offers = [Onward(), Agree()] if place in OFFICERS else [Onward()]
        answer = yield from choose(run, "treatment", offers, place=place, about=price)
        yield ev.Paid(price, "treatment", place) if answer == Agree() else ev.Weakened(place)
    elif fate == "close_call":
        gear = run.side.members[place].gear
        if finds := tuple(name for name in gear if ledger.is_find(run.content, name)):
            yield ev.Stripped(place, finds)
    return True


def _injure(table: Table[Campaign], place: int) -> Rule[bool]:
    """Whether it lives. Leaving out what it has twice is the same as rolling again."""
    officer, injuries = table.state.side.members[place], table.state.content.injury
    if not isinstance(officer, Officer) or len(officer.injuries) >= _MOST_INJURIES:
        return True
    weights = {n: e.weight for n, e in injuries.items() if officer.injuries.count(n) < _MOST_ALIKE}
    if (name := (yield from roll_on(weights, "injury", officer.name))) is None:
        return True
    yield ev.Injured(place, name)
    return not (injuries[name].second_kills and name in officer.injuries)


def _succeed(table: Table[Campaign], captain_gone: bool, mate_gone: bool) -> Rule[None]:
    run = table.state
    if captain_gone:
        needed, barred = run.circuit.promotion_level, None
        if mate_gone or run.side.level(FIRST_MATE) < needed:
            barred = f"That takes a living first mate of level {needed}."
        crewed = (c for c in run.content.crew.values() if not any(crews.faults(run.content, c)))
        fresh = map(say.Restart, [run.setup.forces[run.turn], *crewed])
        judged: Any = {say.Restart: restart_fault}
        answer = yield from choose(run, "captain", [Offer(Agree(), barred), *fresh], judged=judged)
        if isinstance(answer, say.Restart):
            yield ev.Restarted(answer.crew)
            return
        yield ev.Promoted()
        yield from levels.catch_up(table, CAPTAIN, run.circuit.promotion_bonus)
    if captain_gone or mate_gone:
        yield from appoint(table)


def appoint(table: Table[Campaign]) -> Rule[None]:
    run = table.state
    name = run.fresh_name([each.name for each in run.side.members])
    known = (run.setup.forces[run.turn], *run.content.crew.values())
    offers = (say.Appoint(evolve(crew.first_mate, name=name)) for crew in known)
    answer = yield from choose(run, "first_mate", offers, judged={say.Appoint: mate_fault})
    yield ev.Appointed(answer.officer)
    yield from levels.catch_up(table, FIRST_MATE, table.state.side.level(CAPTAIN) - levels.MOST_GAP)


def restart_fault(run: Campaign, seat: Seat, answer: say.Restart) -> str | None:
    crew = evolve(answer.crew, seasoned=False)
    return stray(run.content, crew) or first_of(crews.faults(run.content, crew))


def mate_fault(run: Campaign, seat: Seat, answer: say.Appoint) -> str | None:
    content, officer = run.content, answer.officer
    if fault := stray(content, officer):
        return fault
    gear = tuple(name for name in officer.gear if not ledger.is_find(content, name))
    chosen: Any = {key: getattr(officer, key) for key in ("name", "background", "picks", "powers")}
    if officer != Officer(**chosen, gear=gear):
        return "A new first mate has only a background, powers and general gear."
    return first_of(crews.officer_faults(content, officer, captain=False)) or first_of(
        crews.gear_faults(content, officer, captain=False)
    )
