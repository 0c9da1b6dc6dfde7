"""What becomes of the hurt (Post Game, Luck), and our backing for a crew that did not win."""

from engine.heroes.campaign import events as ev
from engine.heroes.campaign.state import Campaign
from engine.heroes.queries.checks import D10
from engine.kernel.rules import Rule, Table, Throw, throw
from engine.skirmish.campaign.decisions import Nominate, Onward, Take, choose
from engine.skirmish.definitions import named, total

_MOST_SCARS = 2


def recover(table: Table[Campaign]) -> Rule[None]:
    run, seat = table.state, table.state.turn
    circuit, scored = run.circuit, run.chapters[-1].tally.scored
    harmed = []
    for place, hand in enumerate(run.sides[seat].roster):
        if hand.condition == "fit":
            continue
        parts = named(
            lost=circuit.for_losing * (scored[seat] < max(scored)),
            out_of_action=circuit.for_out_of_action * (hand.condition == "out_of_action"),
        )
        (face,) = yield from throw(Throw(1, D10, "post_game", hand.member.name, modifiers=parts))
        fate = circuit.fate(face + total(parts))
        yield ev.Fated(seat, place, fate)
        if run.content.fate[fate].harms:
            harmed.append(place)

    lucky = yield from choose(table.state, "luck", [Onward(), *map(Nominate, harmed)])
    if isinstance(lucky, Nominate):
        yield ev.Spared(seat, lucky.place)
    # From the bottom up, so that a death moves nobody who is still to come.
    for place in reversed(range(len(run.sides[seat].roster))):
        yield from _settle(table, place)
    deaths = table.state.sides[seat].buried - run.sides[seat].buried
    backing = circuit.backing + deaths * circuit.backing_per_death
    if backing and run.needs_backing(seat):
        yield ev.Backed(seat, backing)


def _settle(table: Table[Campaign], place: int) -> Rule[None]:
    run, seat = table.state, table.state.turn
    hand = run.sides[seat].roster[place]
    if hand.fate is None:
        return
    fate = run.content.fate[hand.fate]
    if fate.dies:
        yield ev.Died(seat, place)
        return
    yield ev.Tended(seat, place, fate.rests, fate.wounds)
    negative = [name for name, trait in run.content.trait.items() if trait.kind == "negative"]
    given = (*hand.member.traits, *run.content.role[hand.member.role].traits)
    fresh = [Take(name) for name in negative if name not in given]
    if fate.scars and fresh and sum(name in negative for name in hand.member.traits) < _MOST_SCARS:
        scar = yield from choose(table.state, "scar", fresh, place=place)
        yield ev.Trained(seat, place, scar.entry)
