"""What happens in a hexwar battle."""

from typing import Any, ClassVar

from attrs import frozen

from engine.hexwar.definitions import Total
from engine.hexwar.state import Phase
from engine.kernel.decisions import Seat
from engine.kernel.events import Count, Event
from engine.kernel.marks import Id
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


@frozen
class Scored(HexwarEvent):
    """`goal` is a place in the mission's list of goals, counted from 0."""

    seat: Seat
    goal: Count
    points: Total
