"""What happens in a hexwar battle, and how it changes the battle."""

from typing import Any, ClassVar

from attrs import frozen

from engine.hexwar.state import Battle, Phase, Tally
from engine.kernel.decisions import Seat
from engine.kernel.derived import evolve
from engine.kernel.events import Event
from engine.kernel.reducing import Reducer
from engine.kernel.schema import Id
from engine.skirmish import events as shared
from engine.skirmish.state import FigureId


class HexwarEvent(Event):
    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = dict(shared.SkirmishEvent.variants)


@frozen
class InitiativeSet(HexwarEvent):
    """`reason` is what told the sides apart: `tokens`, `wounds` or `chance`."""

    order: tuple[Seat, ...]
    reason: Id


@frozen
class PhaseBegun(HexwarEvent):
    phase: Phase


@frozen
class Passed(HexwarEvent):
    """A side finished its part of a phase."""

    seat: Seat


@frozen
class Acted(HexwarEvent):
    """A unit has had its move, or its action, in this phase."""

    figure: FigureId


@frozen
class WatchSet(HexwarEvent):
    figure: FigureId


@frozen
class WatchEnded(HexwarEvent):
    """It fired, or was locked in melee."""

    figure: FigureId
    locked: bool = False


@frozen
class Hit(HexwarEvent):
    """The target may be a friend of the figure."""

    figure: FigureId
    target: FigureId


@frozen
class Wounded(HexwarEvent):
    figure: FigureId
    by: FigureId


REDUCER = Reducer[Battle](shared.REDUCER)


@REDUCER.to
def initiative_set(battle: Battle, event: InitiativeSet) -> Battle:
    return evolve(battle, order=event.order, tallies=(Tally(),) * len(battle.seats))


@REDUCER.to
def phase_begun(battle: Battle, event: PhaseBegun) -> Battle:
    # Overwatch lasts to the end of the next Movement phase.
    watchers = () if event.phase is Phase.ACTION else battle.watchers
    waiting = battle.order if event.phase in (Phase.MOVEMENT, Phase.ACTION) else ()
    return evolve(battle, phase=event.phase, waiting=waiting, acted=frozenset(), watchers=watchers)


@REDUCER.to
def passed(battle: Battle, event: Passed) -> Battle:
    return evolve(battle, waiting=tuple(seat for seat in battle.waiting if seat != event.seat))


@REDUCER.to
def acted(battle: Battle, event: Acted) -> Battle:
    return evolve(battle, acted=battle.acted | {event.figure})


@REDUCER.to
def watch_set(battle: Battle, event: WatchSet) -> Battle:
    return evolve(battle, watchers=(*battle.watchers, event.figure))


@REDUCER.to
def watch_ended(battle: Battle, event: WatchEnded) -> Battle:
    return evolve(battle, watchers=tuple(each for each in battle.watchers if each != event.figure))


@REDUCER.to
def wounded(battle: Battle, event: Wounded) -> Battle:
    victim, seat = battle.figures[event.figure], battle.figures[event.by].seat
    tallies = list(battle.tallies)
    if victim.seat != seat:
        tokens = victim.unit.tokens if victim.health_left == 1 else 0
        tallies[seat] = Tally(tallies[seat].tokens + tokens, tallies[seat].wounds + 1)
    return evolve(battle.changed(victim.id, wounds=victim.wounds + 1), tallies=tuple(tallies))
