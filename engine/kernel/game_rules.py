"""What battles and campaigns have in common: their rules, a seat's view, and bots."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from attrs import frozen

from engine.kernel.decisions import Answer, Decision, Seat
from engine.kernel.dice import Stream
from engine.kernel.events import Event, seen_by
from engine.kernel.rules import Rule, Table

S = TypeVar("S")

FILE_BOT = "file"
"""What a set-up calls a user's own bot, so that a save never holds a path to code."""


@frozen
class View(Generic[S]):
    """All that one seat may know. It holds no dice key, and can be pickled."""

    seat: Seat
    state: S
    decision: Decision | None
    serial: int
    """Names the decision, so that an answer which comes late can be told from a fresh one."""
    began: S
    """The state in which the action under way began."""
    since: Sequence[Event]
    """The events of that action, which lead from there to `state`."""


@frozen
class Guess(Generic[S]):
    """How a game might have come to a seat's view, with other seats' secrets made up."""

    began: S
    """A state from which the action under way can be played again."""
    since: Sequence[Event]
    """What the seat has seen from there on."""
    outcomes: Sequence[Event] = ()
    """What the action's secret dice led to. Each takes the place of the next event of its kind."""


class Bot(Protocol):
    def choose(self, view: View[Any]) -> Answer:
        """A legal answer to the view's decision."""


class GameRules(ABC, Generic[S]):
    """What the runner plays: a battle or a campaign. `S` is frozen, and changed only by `apply`."""

    revision: ClassVar[int]
    """Raised whenever the same answers and dice could give different events."""

    event_family: ClassVar[type[Event]]
    answer_family: ClassVar[type[Answer]]
    setup_type: ClassVar[type[Any]]

    @abstractmethod
    def start(self, content: Any, setup: Any) -> S:
        """The state before the first event."""

    @abstractmethod
    def apply(self, state: S, event: Event) -> S:
        """The state after an event. It never rolls, asks or consults a rule."""

    @abstractmethod
    def proceed(self, table: Table[S]) -> Rule[None]:
        """The rule for the next action, whatever the state says that is."""

    @abstractmethod
    def winners(self, state: S) -> frozenset[Seat] | None:
        """The seats that won, which may be none, or None while the game goes on."""

    @abstractmethod
    def bots(self) -> Mapping[str, Callable[[Stream], Bot]]:
        """Makers of computer players, by name."""

    @abstractmethod
    def features(self, state: S) -> Mapping[str, Sequence[str]]:
        """What a finished game had in it, by heading, for breaking down win rates."""

    def seats(self, state: S) -> int:
        """How many seats are for people. The computer's seats come after them."""
        return 1

    def computer(self, state: S, seat: Seat) -> str:
        """The name of the bot whose seat this is, if it is not a person's."""
        return ""

    def concession_refusal(self, state: S, seat: Seat) -> str | None:
        """Why a seat cannot concede a game that is not over, or None if it can."""
        return "Only a battle between rival sides can be conceded."

    def dropping_out(self, table: Table[S]) -> Rule[None] | None:
        """The action that takes a seat which has conceded out of a game that goes on, if due."""
        return None

    def keeps_secrets(self, state: S) -> bool:
        """Whether anything that has happened so far must still be kept from some seat."""
        return False

    def disclosed(self, seat: Seat, events: Sequence[Event], end: S) -> Sequence[Event]:
        """As much of a game's story as a seat may be told. Once it is over, that is all of it."""
        secret = self.keeps_secrets(end) and self.winners(end) is None
        return seen_by(seat, events) if secret else events

    def state_seen_by(self, seat: Seat, state: S) -> S:
        """The state without what the seat may not know."""
        return state

    def guess(self, view: View[S], stream: Stream) -> Guess[S]:
        """Where a fork starts. Rules that keep secrets or throw secret dice must override this."""
        return Guess(view.began, view.since)

    def fold(self, state: S, events: Iterable[Event]) -> S:
        for event in events:
            state = self.apply(state, event)
        return state
