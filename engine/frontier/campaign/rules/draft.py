"""Drafting a Posse, and the nicknames that its Deputies earn."""

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import draft, roster
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.draft import Drafting
from engine.frontier.campaign.reports import Deeds
from engine.frontier.campaign.rules import people, trail
from engine.frontier.campaign.rules.stops import hear
from engine.frontier.campaign.state import OWNER, Campaign, Phase, Ware
from engine.kernel.decisions import Seat
from engine.kernel.rules import Rule, Table


def pick(table: Table[Campaign]) -> Rule[None]:
    """Hear one answer. Seats take turns to pick, and then each sees its Posse."""
    if (seat := table.state.turn) not in table.state.seats:
        # A partner may have ridden off in the middle of the first seat's picks.
        yield ev.PhaseBegun(Phase.DRAFT if Drafting(table.state, OWNER).count else Phase.POSTING)
        return
    match answer := (yield from hear(table, stop := Drafting(table.state, seat))):
        case an.Choose():
            yield from _take(table, stop, answer.place)
            yield from _pass_the_turn(table.state, seat)
        case an.RollTheLot():
            luck = draft.stream(table.state, f"lot/{seat}")
            while (stop := Drafting(table.state, seat)).count:
                yield from _take(table, stop, luck.below(stop.count))
            yield from _pass_the_turn(table.state, seat)
        case an.Onward():
            yield ev.PhaseBegun(Phase.DRAFT, seat + 1)


def _pass_the_turn(run: Campaign, seat: Seat) -> Rule[None]:
    in_order = (*run.seats[seat + 1 :], *run.seats[: seat + 1])
    if (turn := next((each for each in in_order if Drafting(run, each).count), OWNER)) != seat:
        yield ev.PhaseBegun(Phase.DRAFT, turn)


def _take(table: Table[Campaign], stop: Drafting, place: int) -> Rule[None]:
    run, seat = stop.run, stop.seat
    if stop.step == "marshal":
        name = draft.marshals(run)[place]
        entry, founder = run.content.marshal[name], draft.founder(run, seat, name)
        yield ev.MarshalDrafted(seat, name)
        yield ev.Joined(founder, "muster")
        for ware in Ware.listed(entry.weapons, entry.gear):
            yield ev.ItemGained(roster.new_item(table.state, seat, ware, founder.id), "kit")
    elif stop.step == "deputy":
        yield ev.Joined(roster.newcomer(run, seat, draft.applicants(run, seat)[place]), "muster")
        yield from people.fill_saddles(table, seat)
    else:
        name, at = draft.bargains(run, seat)[place], draft.encounter(run, seat)
        yield ev.BargainStruck(seat, name)
        yield from trail.follow(table, at, run.content.bargain[name].effects)


def earn_nickname(run: Campaign, deeds: Deeds) -> Rule[None]:
    pioneer = run.pioneers[deeds.pioneer]
    taken = {each.nickname for each in run.pioneers.values()}
    for name, each in run.content.nickname.items():
        earned = deeds.done.get(each.deed, 0) >= each.at_least and each.name not in taken
        if earned and not (pioneer.is_marshal or pioneer.nickname):
            yield ev.Nicknamed(pioneer.id, name)
            return
