"""What happens in a weirdos battle."""

from typing import Annotated, Any, ClassVar, Literal

from attrs import frozen

from engine.board.cells import Cell
from engine.kernel.events import Count, Event, Modifier, Number
from engine.kernel.marks import Between, Id
from engine.skirmish import events as shared
from engine.skirmish.state import FigureId
from engine.weirdos.definitions.words import Boosts
from engine.weirdos.queries.tables import Result
from engine.weirdos.state import Action, Edge, Phase

Seat = Annotated[int, Between(0, 1)]
Spend = Literal["hustle", "power_up", "dodge", "first_strike", "overwatch", "regroup"]


class WeirdosEvent(Event):
    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = dict(shared.SkirmishEvent.variants)


@frozen
class PhaseBegun(WeirdosEvent):
    phase: Phase


@frozen
class TurnGiven(WeirdosEvent):
    """A side is next to place a token, or the first to activate."""

    seat: Seat


@frozen
class EdgeChosen(WeirdosEvent):
    """The side that chose deploys first."""

    seat: Seat
    edge: Edge


@frozen
class CommandGained(WeirdosEvent):
    """Whatever was left from the last round is lost."""

    seat: Seat
    points: Count


@frozen
class CommandSpent(WeirdosEvent):
    seat: Seat
    on: Spend
    figure: FigureId = ""


@frozen
class InitiativeBoosted(WeirdosEvent):
    seat: Seat
    part: Modifier


@frozen
class InitiativeWon(WeirdosEvent):
    seat: Seat


@frozen
class Activated(WeirdosEvent):
    figure: FigureId


@frozen
class Acted(WeirdosEvent):
    """The figure whose activation it is began an action that `takes` so many of its three."""

    figure: FigureId
    action: Action
    takes: Count = 1


@frozen
class ActivationEnded(WeirdosEvent):
    figure: FigureId


@frozen
class MoveCounted(WeirdosEvent):
    """It has one more movement token."""

    figure: FigureId


@frozen
class RoundCleared(WeirdosEvent):
    """Movement tokens, and all else that lasts a round, are gone."""


@frozen
class Contested(WeirdosEvent):
    """A total was set against the target's, or with no target against a plain 2d6."""

    figure: FigureId
    purpose: Id
    total: Number
    against: Number
    won: bool
    target: FigureId = ""


@frozen
class TableRead(WeirdosEvent):
    figure: FigureId
    total: Number
    result: Result


@frozen
class ConditionSet(WeirdosEvent):
    figure: FigureId
    down: bool
    staggered: bool


@frozen
class AttackLost(WeirdosEvent):
    """After a Dodge or a First Strike, it could not be made."""

    figure: FigureId


@frozen
class Used(WeirdosEvent):
    """`way` counts through the entry's uses."""

    figure: FigureId
    ability: Id
    way: Count = 0
    target: FigureId = ""
    once_per: Literal["game", "round"] | None = None


@frozen
class Backfired(WeirdosEvent):
    figure: FigureId
    ability: Id


@frozen
class Marked(WeirdosEvent):
    """It has boosts from an entry, for the round or for good."""

    figure: FigureId
    ability: Id
    boosts: Boosts
    lasting: bool = False


@frozen
class Swayed(WeirdosEvent):
    """It acts for this side now."""

    figure: FigureId
    seat: Seat


@frozen
class Revived(WeirdosEvent):
    """It is about to be placed, and can act from the next round."""

    figure: FigureId


@frozen
class ObstacleMoved(WeirdosEvent):
    """It changed places with the bare ground at `to`."""

    most = 500

    at: Cell
    to: Cell


@frozen
class LeaderLost(WeirdosEvent):
    seat: Seat


@frozen
class MoraleSet(WeirdosEvent):
    seat: Seat
    broken: bool
