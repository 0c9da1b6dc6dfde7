"""How each event changes a hexwar battle."""

from engine.hexwar import events as ev
from engine.hexwar.state import Battle, Phase, Tally
from engine.kernel.derived import fast_evolve
from engine.kernel.reducing import Reducer
from engine.skirmish import events as shared
from engine.skirmish.recruiting import replaced

REDUCER = Reducer[Battle](shared.REDUCER)


@REDUCER.to
def initiative_set(battle: Battle, event: ev.InitiativeSet) -> Battle:
    return fast_evolve(battle, order=event.order, tallies=(Tally(),) * len(battle.seats))


@REDUCER.to
def phase_begun(battle: Battle, event: ev.PhaseBegun) -> Battle:
    # Overwatch lasts to the end of the next Movement phase.
    watchers = () if event.phase is Phase.ACTION else battle.watchers
    waiting = battle.order if event.phase in (Phase.MOVEMENT, Phase.ACTION) else ()
    return fast_evolve(
        battle, phase=event.phase, waiting=waiting, acted=frozenset(), watchers=watchers
    )


@REDUCER.to
def passed(battle: Battle, event: ev.Passed) -> Battle:
    return fast_evolve(battle, waiting=tuple(seat for seat in battle.waiting if seat != event.seat))


@REDUCER.to
def acted(battle: Battle, event: ev.Acted) -> Battle:
    return fast_evolve(battle, acted=battle.acted | {event.figure})


@REDUCER.to
def watch_set(battle: Battle, event: ev.WatchSet) -> Battle:
    return fast_evolve(battle, watchers=(*battle.watchers, event.figure))


@REDUCER.to
def watch_ended(battle: Battle, event: ev.WatchEnded) -> Battle:
    return fast_evolve(
        battle, watchers=tuple(each for each in battle.watchers if each != event.figure)
    )


@REDUCER.to
def wounded(battle: Battle, event: ev.Wounded) -> Battle:
    victim, seat = battle.figures[event.figure], battle.figures[event.by].seat
    tallies = list(battle.tallies)
    if victim.seat != seat:
        tokens = victim.unit.tokens if victim.health_left == 1 else 0
        tallies[seat] = Tally(tallies[seat].tokens + tokens, tallies[seat].wounds + 1)
        battle = battle.changed(event.by, kills=battle.figures[event.by].kills + tokens)
    return fast_evolve(battle.changed(victim.id, wounds=victim.wounds + 1), tallies=tuple(tallies))


@REDUCER.to
def scored(battle: Battle, event: ev.Scored) -> Battle:
    if event.goal >= len(battle.scenario.goals):
        raise ValueError("the mission has no such goal")
    seat = battle.seats[event.seat]
    points = replaced(battle.points, seat, battle.points[seat] + event.points)
    return fast_evolve(battle, points=points)
