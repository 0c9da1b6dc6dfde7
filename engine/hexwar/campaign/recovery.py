"""After a battle: honours for the best survivors, a roll for each of the fallen, and Supply."""

from engine.hexwar.attacks import D10
from engine.hexwar.campaign import events as ev
from engine.hexwar.campaign import port
from engine.hexwar.campaign.state import Campaign
from engine.kernel.rules import Rule, Table, Throw, pick, throw


def recover(table: Table[Campaign]) -> Rule[None]:
    yield from _decorate(table)
    yield from _tend(table)
    yield _supplied(table.state)


def _decorate(table: Table[Campaign]) -> Rule[None]:
    run = table.state
    outing = run.side.outing
    open_to = {
        place: [name for name in run.content.honour if not port.why_no_honour(run, place, name)]
        for place, each in enumerate(outing)
        if each.kills and not each.fell
    }
    best = sorted(filter(open_to.get, open_to), key=lambda place: -outing[place].kills)
    for place in best[: run.circuit.decorated]:
        honour = yield from pick(open_to[place], "honour")
        yield port.honouring(table.state, place, honour)


def _tend(table: Table[Campaign]) -> Rule[None]:
    """From the foot of the roster up, so that a loss moves nobody who has yet to roll."""
    run = table.state
    for place in reversed([place for place, each in enumerate(run.side.outing) if each.fell]):
        # Somebody always gets home, or there would be no Battle Group to rebuild.
        if len(table.state.side.roster) > 1:
            (face,) = yield from throw(Throw(1, D10, "recovery"))
            if face > run.circuit.recovers_on:
                yield ev.Lost(run.turn, place)
                continue
        yield ev.Recovered(run.turn, place)


def _supplied(run: Campaign) -> ev.Supplied:
    """A side that did not win can always fill its ranks again. A winner may have to go short."""
    seat, circuit, limit = run.turn, run.circuit, run.setup.size
    supply = limit * circuit.supply_percent // 100
    if seat not in run.chapters[-1].tally.winners:
        supply = max(supply, run.room(seat) - run.side.supply)
    behind = max(map(run.wins, run.seats)) - run.wins(seat)
    return ev.Supplied(seat, supply, behind * limit * circuit.relief_percent // 100)
