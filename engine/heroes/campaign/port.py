"""Getting ready for a game (Spending Renown, Guns for Hire, Useless Crews)."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from engine.heroes import crews
from engine.heroes.campaign import answers as say
from engine.heroes.campaign import events as ev
from engine.heroes.campaign.state import Campaign
from engine.heroes.definitions.crews import Crew, Member
from engine.heroes.kit import kit_of
from engine.heroes.queries.checks import D10
from engine.kernel.decisions import Answer, Seat
from engine.kernel.rules import Rule, Table, Throw, throw
from engine.skirmish.campaign.decisions import (
    Listed,
    Nominate,
    Onward,
    Take,
    choose,
    first_of,
    listed,
    stray,
)
from engine.skirmish.decisions import Offer

MOST_FIGURES = 20
"""That leaves room on a side for hired guns, relief, drones and allies."""
_MOST_TRAITS = 20
_MOST_GEAR = 8


def stand_ins(run: Campaign, seat: Seat) -> list[Member]:
    """Who fills in for the resting, for one game. This rule is ours."""
    name = run.circuit.stand_in
    if name is None or not run.needs_backing(seat):
        return []
    resting = (hand.member for hand in run.sides[seat].roster if hand.resting)
    return [
        crews.untrained(
            run.content,
            Member(name=name, role=e.role, guns=e.guns, close_weapon=e.close_weapon, hired=True),
        )
        for e in resting
    ]


def _fit(run: Campaign, seat: Seat) -> Crew:
    """Stand-ins come last, since a battle's report is matched to the roster in order."""
    side = run.sides[seat]
    own = (hand.member for hand in side.roster if not hand.resting)
    return evolve(side.crew, members=(*own, *stand_ins(run, seat)))


def is_outnumbered(run: Campaign, seat: Seat) -> bool:
    """A crew with nobody fit always is."""
    counts = [crews.figure_count(run.content, _fit(run, each)) for each in run.seats]
    return not counts[seat] or max(counts) - counts[seat] >= run.circuit.outnumbered_by


def fielded(run: Campaign, seat: Seat) -> Crew:
    crew, guns = _fit(run, seat), evolve(run.circuit.hired_guns, hired=True)
    return evolve(crew, members=(*crew.members, *([guns] if is_outnumbered(run, seat) else [])))


def price(run: Campaign, answer: Answer) -> int:
    roles = run.content.role
    match answer:
        case say.Hire(member):
            return roles[member.role].price
        case say.Train(place):
            return 2 * roles[run.side.roster[place].member.role].price
        case say.Rummage(table):
            return run.content.gear_table[table].price
    return 0


def _too_dear(run: Campaign, answer: Answer) -> str | None:
    cost, renown = price(run, answer), run.side.renown
    return f"It costs {cost} Renown, and the crew has {renown}." if cost > renown else None


def hire_fault(run: Campaign, seat: Seat, answer: say.Hire) -> str | None:
    """A recruit is built just as for a new crew."""
    content, crew, member = run.content, run.sides[seat].crew, answer.member
    if fault := stray(content, member):
        return fault
    larger = evolve(crew, members=(*crew.members, member))
    if not content.role[member.role].price:
        return f"No {content.role[member.role].name} is for hire."
    if crews.figure_count(content, larger) > MOST_FIGURES:
        return f"A crew can have {MOST_FIGURES} figures."
    return (
        first_of(crews.faults(content, evolve(larger, members=_bare(larger)), run.setup.size))
        or _too_dear(run, answer)
        or first_of(crews.member_faults(content, evolve(crew, grown=False), member))
    )


def _bare(crew: Crew) -> tuple[Member, ...]:
    return tuple(Member(name=each.name, role=each.role) for each in crew.members)


def design_fault(run: Campaign, seat: Seat, answer: say.Design) -> str | None:
    side = run.sides[seat]
    if answer.place not in range(len(side.roster)):
        return "Nobody has that place on the roster."
    member = evolve(side.roster[answer.place].member, summons=answer.summons)
    return stray(run.content, answer.summons) or first_of(
        crews.summons_faults(run.content, side.force, member)
    )


def restart_fault(run: Campaign, seat: Seat, answer: say.Restart) -> str | None:
    content, crew = run.content, answer.crew
    if fault := stray(content, crew):
        return fault
    followers = (each for each in crew.members if content.role[each.role].slot != "leader")
    trained = any(e.traits or (e.other_form and e.other_form.traits) for e in followers)
    if trained or crew.grown:
        return "Only the Leader of a crew that starts late has traits."
    return first_of(crews.faults(content, crew, run.setup.size))


def green(run: Campaign, crew: Crew) -> Crew:
    """As it would be if it started late."""

    def stripped(member: Member) -> Member:
        leads = run.content.role[member.role].slot == "leader"
        return member if leads else crews.untrained(run.content, member)

    return evolve(crew, members=tuple(map(stripped, crew.members)), grown=False)


def _recruits(run: Campaign) -> Iterator[say.Hire]:
    """The ready crews' members, under new names, and one of each role to build from nothing."""
    content, side = run.content, run.side
    name = run.fresh_name([hand.member.name for hand in side.roster])
    free = crews.trait_of(content, side.force).traits
    for role, entry in content.role.items():
        if entry.price and (entry.slot != "legend" or run.setup.size >= crews.WITH_A_LEGEND):
            for member in (m for crew in content.crew.values() for m in crew.members):
                traits = tuple(each for each in member.traits if each not in free)
                recruit = evolve(member, name=name, traits=traits)
                faults = crews.member_faults(content, evolve(side.force, grown=False), recruit)
                if member.role == role and not any(faults):
                    yield say.Hire(recruit)
            yield say.Hire(Member(name=name, role=role))


def _lessons(run: Campaign, place: int) -> Iterator[Offer]:
    content, side = run.content, run.side
    member = side.roster[place].member
    role = content.role[member.role]
    had = {*kit_of(content, member).abilities, *member.traits}
    had |= {*crews.trait_of(content, side.force).traits}
    for name, trait in content.trait.items() if role.price else ():
        taught = trait.kind in role.picks_from and trait.kind != "negative"
        if taught and name not in had and not (trait.powers and role.path == "none"):
            answer = say.Train(place, name)
            full = "It can learn no more." if len(member.traits) >= _MOST_TRAITS else None
            yield Offer(answer, full or _too_dear(run, answer))


def _carriers(run: Campaign, gear: str) -> list[int]:
    members = enumerate(hand.member for hand in run.side.roster)
    return [n for n, each in members if gear not in each.gear and len(each.gear) < _MOST_GEAR]


def _offers(run: Campaign) -> Iterator[Answer | Offer]:
    roster = run.side.roster
    yield Onward()
    yield from _recruits(run)
    for place in range(len(roster)):
        yield from _lessons(run, place)
    for place, hand in enumerate(roster):
        if usual := crews.usual_summons(run.content, run.side.force, hand.member):
            yield say.Design(place, hand.member.summons or crews.design_of(usual))
    for name, table in run.content.gear_table.items():
        if table.price and roster:
            yield Offer(say.Rummage(name), _too_dear(run, say.Rummage(name)))
    for place, hand in enumerate(roster):
        for gear in hand.member.gear:
            yield from (say.HandOver(gear, place, to) for to in _carriers(run, gear))
    for crew in run.content.crew.values() if run.chapters else ():
        if crew.size in (0, run.setup.size):
            yield say.Restart(green(run, crew))


def decision(run: Campaign) -> Listed:
    judged: Any = {say.Hire: hire_fault, say.Design: design_fault}
    judged |= {say.Restart: restart_fault} if run.chapters else {}
    return listed(run, "port", _offers(run), judged=judged)


def spend(table: Table[Campaign], answer: Answer) -> Rule[bool]:
    run, seat = table.state, table.state.turn
    match answer:
        case say.Hire(member):
            yield ev.Hired(seat, member, price(run, answer))
        case say.Train(place, trait):
            yield ev.Trained(seat, place, trait, price(run, answer))
        case say.Design(place, summons):
            yield ev.Designed(seat, place, summons)
        case say.Rummage():
            yield from _rummage(table, answer)
        case say.HandOver(gear, place, to):
            yield ev.Equipped(seat, to, gear, giver=place)
        case say.Restart(crew):
            yield ev.Restarted(seat, crew)
    return answer == Onward()


def _rummage(table: Table[Campaign], answer: say.Rummage) -> Rule[None]:
    run, seat = table.state, table.state.turn
    shelf = run.content.gear_table[answer.table]
    gear = shelf.result(sum((yield from throw(Throw(2, D10, "gear")))))
    if gear is None:
        gear = (yield from choose(run, "gear", (Take(row.gear) for row in shelf.rows))).entry
    yield ev.Found(seat, gear, price(run, answer))
    if carriers := _carriers(run, gear):
        chosen = yield from choose(table.state, "carrier", map(Nominate, carriers), about=gear)
        yield ev.Equipped(seat, chosen.place, gear)
