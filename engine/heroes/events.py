"""What happens in a heroes battle. `reducer` says how each event changes it."""

from typing import Annotated, Any, ClassVar, Literal

from attrs import frozen

from engine.board.cells import LARGEST_SIDE, Cell
from engine.heroes.cards import FACE_DOWN, Card
from engine.heroes.definitions.crews import Member
from engine.heroes.definitions.words import Period
from engine.heroes.state import Mark, Phase
from engine.kernel.decisions import Seat
from engine.kernel.events import Count, Event, Number
from engine.kernel.marks import Between, Id
from engine.skirmish.events import SkirmishEvent
from engine.skirmish.odds import Odds
from engine.skirmish.state import FigureId

Result = Literal["nothing", "shock", "wound", "out"]
Cells = Annotated[tuple[Cell, ...], Between(0, LARGEST_SIDE**2)]
_Radius = Annotated[int, Between(0, 4)]


class HeroesEvent(Event):
    __slots__ = ()

    variants: ClassVar[dict[str, Any]] = dict(SkirmishEvent.variants)


@frozen
class PhaseBegun(HeroesEvent):
    phase: Phase


@frozen
class OrderSet(HeroesEvent):
    """The sides rolled off to place their figures."""

    order: tuple[Seat, ...]


@frozen
class Dealt(HeroesEvent):
    reveals = True

    seat: Seat
    cards: Annotated[tuple[Card, ...], Between(0, 99)]

    def seen_by(self, seat: Seat) -> Event:
        return self if seat == self.seat else Dealt(self.seat, (FACE_DOWN,) * len(self.cards))


@frozen
class Discarded(HeroesEvent):
    seat: Seat
    card: Card

    def seen_by(self, seat: Seat) -> Event:
        return self if seat == self.seat else Discarded(self.seat, FACE_DOWN)


@frozen
class AcePlanned(HeroesEvent):
    """A side said what its next Ace will stand for, or with no card, that it will wait."""

    seat: Seat
    card: Card

    def seen_by(self, seat: Seat) -> Event | None:
        return self if seat == self.seat else None


@frozen
class RankCalled(HeroesEvent):
    """So nobody has a higher card left."""

    reveals = True

    rank: Annotated[str, Between(1, 1)]


@frozen
class CardPlayed(HeroesEvent):
    reveals = True

    seat: Seat
    card: Card
    stands_for: Card


@frozen
class Activated(HeroesEvent):
    """The card on the table went to this figure. Each of a group has an event."""

    figure: FigureId
    actions: Count


@frozen
class Acted(HeroesEvent):
    """A figure began something that takes so many actions."""

    figure: FigureId
    doing: Id
    actions: Count


@frozen
class Strode(HeroesEvent):
    """A move left so many cells unused, or overdrew them."""

    figure: FigureId
    spare: Number


@frozen
class Finished(HeroesEvent):
    figure: FigureId


@frozen
class CardSpent(HeroesEvent):
    """Everyone that the card on the table activated has finished."""


@frozen
class Used(HeroesEvent):
    """An ability came into play. If it is `quiet`, this only keeps count of something."""

    figure: FigureId
    what: Annotated[str, Between(1, 99)]
    per: Period = "turn"
    quiet: bool = False


@frozen
class Rerolled(HeroesEvent):
    """`using` is an ability, `card` or `renown`."""

    figure: FigureId
    using: Id


@frozen
class Marked(HeroesEvent):
    figure: FigureId
    mark: Mark
    on: bool = True


@frozen
class WatchSet(HeroesEvent):
    figure: FigureId
    on: bool = True


@frozen
class Launched(HeroesEvent):
    """An attack on a cell was declared at these odds."""

    figure: FigureId
    at: Cell
    using: Id
    odds: Odds


@frozen
class Covered(HeroesEvent):
    """A blast, a Burst or a flame fell on these cells."""

    using: Id
    cells: Cells


@frozen
class Hit(HeroesEvent):
    """The target may be a friend of the figure. With no figure, the scenario struck."""

    figure: FigureId
    target: FigureId


@frozen
class Missed(HeroesEvent):
    figure: FigureId
    target: FigureId = ""


@frozen
class Clashed(HeroesEvent):
    """Two totals were compared, in Close Combat or a contest of wills."""

    figure: FigureId
    target: FigureId
    total: Number
    against: Number
    winner: FigureId


@frozen
class Harmed(HeroesEvent):
    """What a Wound roll came to, before anything is done to soften it."""

    figure: FigureId
    result: Result
    cause: Id


@frozen
class ShockSet(HeroesEvent):
    figure: FigureId
    shock: Count


@frozen
class Wounded(HeroesEvent):
    figure: FigureId
    by: FigureId = ""


@frozen
class Healed(HeroesEvent):
    figure: FigureId


@frozen
class Tested(HeroesEvent):
    """How a task or a like roll came out."""

    figure: FigureId
    purpose: Id
    passed: bool


@frozen
class AmmoSet(HeroesEvent):
    """The Reload markers on a gun."""

    figure: FigureId
    gun: Id
    markers: Count


@frozen
class RoundsSet(HeroesEvent):
    figure: FigureId
    gun: Id
    rounds: Count


@frozen
class Drew(HeroesEvent):
    figure: FigureId
    gun: Id


@frozen
class Lost(HeroesEvent):
    """A weapon, a trait or a piece of gear is gone for the game."""

    figure: FigureId
    what: Id


@frozen
class Refitted(HeroesEvent):
    """It has a new sheet. `gained` is the gear or power that is new, if it did not change shape."""

    most = 999

    figure: FigureId
    sheet: Member
    gained: str = ""


@frozen
class Joined(HeroesEvent):
    """A figure that is on no roster came to a side. It has yet to be placed."""

    most = 300

    figure: FigureId
    seat: Seat
    sheet: Member
    group: FigureId


@frozen
class Teamed(HeroesEvent):
    """It helps another with a gun or a burden, on that one's card; or with nobody, it stops."""

    figure: FigureId
    serves: FigureId


@frozen
class Turned(HeroesEvent):
    """It was enthralled, or with no master, came to itself."""

    figure: FigureId
    master: FigureId


@frozen
class Restored(HeroesEvent):
    """A lost Grunt is whole again. It has yet to be placed."""

    figure: FigureId


@frozen
class Searched(HeroesEvent):
    """A token is now known to count, or not to. With no figure, it was the last one left."""

    figure: FigureId
    token: Id
    counts: bool


@frozen
class Towed(HeroesEvent):
    token: Id
    cells: Count


@frozen
class Armed(HeroesEvent):
    figure: FigureId
    token: Id


@frozen
class Traded(HeroesEvent):
    figure: FigureId
    target: FigureId


@frozen
class Delivered(HeroesEvent):
    figure: FigureId
    token: Id


@frozen
class TerrainChanged(HeroesEvent):
    most = 2000

    cells: Cells
    terrain: Id
    how: Id
    levelled: bool = False


@frozen
class Battered(HeroesEvent):
    """A door or a wall took a Wound."""

    at: Cell


@frozen
class TaskFailed(HeroesEvent):
    at: Cell
    for_good: bool


@frozen
class FireSet(HeroesEvent):
    structure: Cell
    markers: Count


@frozen
class SmokeSet(HeroesEvent):
    at: Cell
    radius: _Radius
    on: bool = True


@frozen
class ShootingBegun(HeroesEvent):
    """The locals have heard the first shot."""


@frozen
class RoomCleared(HeroesEvent):
    room: Cell


@frozen
class StormSet(HeroesEvent):
    on: bool


@frozen
class AlliesDue(HeroesEvent):
    groups: Count


@frozen
class ClockSet(HeroesEvent):
    last_turn: Count


@frozen
class Earned(HeroesEvent):
    seat: Seat
    renown: Count
    reason: Id
