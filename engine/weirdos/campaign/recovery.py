"""After a game: a roll for each of the fallen, a knack for the winner, and pay."""

from engine.kernel.rules import Rule, Table, Throw, pick, throw
from engine.skirmish.campaign.decisions import Nominate, Onward, choose
from engine.weirdos.campaign import events as ev
from engine.weirdos.campaign.state import Campaign
from engine.weirdos.definitions.warbands import Weirdo
from engine.weirdos.warbands import FEWEST_FIGURES


def recover(table: Table[Campaign]) -> Rule[None]:
    run = table.state
    won = run.turn in run.chapters[-1].tally.winners
    # From the bottom up, so that a death moves nobody who has yet to roll.
    for place in sorted(run.side.fallen, reverse=True):
        yield from _tend(table.state, place, won)
    yield ev.Paid(run.turn, run.circuit.pay, 0 if won else run.circuit.backing)
    if won:
        yield from _reward(table.state)


def _open_to(run: Campaign, weirdo: Weirdo, scar: bool) -> list[str]:
    """The scars, or the knacks, that a figure could take."""
    if len(weirdo.quirks) >= run.circuit.most_quirks:
        return []
    quirks = run.content.quirk.items()
    return [name for name, each in quirks if each.scar == scar and name not in weirdo.quirks]


def _tend(run: Campaign, place: int, won: bool) -> Rule[None]:
    seat, weirdo, fates = run.turn, run.side.roster[place], run.circuit.fates
    (face,) = yield from throw(Throw(1, len(fates), "recovery", weirdo.name))
    fate = fates[face - 1]
    # A warband must stay legal, and its traits go with its leader.
    if fate == "dead" and place and len(run.side.roster) > FEWEST_FIGURES:
        yield ev.Died(seat, place, run.cost_of(weirdo) // (2 if won else 1))
    elif fate != "recovered" and (quirks := _open_to(run, weirdo, scar=fate != "changed")):
        quirk = yield from pick(quirks, "knack" if fate == "changed" else "scar")
        yield ev.Altered(seat, place, quirk, cheated_death=fate == "dead")
    else:
        yield ev.Recovered(seat, place)


def _reward(run: Campaign) -> Rule[None]:
    """A knack is rolled, and the winner says who takes it."""
    open_to = [_open_to(run, each, scar=False) for each in run.side.roster]
    if not (knacks := [name for name in run.content.quirk if any(name in e for e in open_to)]):
        return
    knack = yield from pick(knacks, "knack")
    takers = (Nominate(place) for place, each in enumerate(open_to) if knack in each)
    chosen = yield from choose(run, "knack", [*takers, Onward()], about=knack)
    if isinstance(chosen, Nominate):
        yield ev.Altered(run.turn, chosen.place, knack)
