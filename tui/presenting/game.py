"""What it takes to put a game of any kind into words, and to step through it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from enum import IntEnum
from typing import Generic, NamedTuple, TypeVar

from engine.kernel.events import Event
from tui.presenting.log import Log
from tui.toolkit.text import Line, Span

S = TypeVar("S")


class Grain(IntEnum):
    """How far one step of a replay goes. In a campaign they are a roll, a choice, a stop, a job."""

    ROLL = 1
    ACTION = 2
    ACTIVATION = 3
    ROUND = 4


class Cue(NamedTuple):
    """What a kind of event means to a replay.

    A `quiet` one is never a step by itself. One with a `name` can be sought by it.
    """

    begins: Grain | None = None
    quiet: bool = False
    name: str = ""


class GamePresenter(ABC, Generic[S]):
    cues: Mapping[type[Event], Cue]
    """Any other kind of event belongs to the step that is under way."""

    @abstractmethod
    def status(self, state: S) -> str:
        """One line for a list of saves."""

    @abstractmethod
    def outline(self, state: S) -> tuple[str, str]:
        """What is being played and how far it has got, in a few words each, for a lobby."""

    @abstractmethod
    def log(self) -> Log[S]: ...

    @abstractmethod
    def landmark(self, before: S, event: Event) -> Span | None:
        """One character to mark on the timeline, for an event that has a cue."""

    def loser(self, before: S, event: Event) -> Span | None:
        """The side that has lost a figure in battle, for an event that has a cue."""
        return None

    @abstractmethod
    def moment(self, state: S) -> str:
        """Where a game has got to, as a player would type it to go there: "2.3"."""

    @abstractmethod
    def cast(self, state: S) -> Mapping[str, Line]:
        """Everyone whose doings can be sought, by id."""

    @abstractmethod
    def involved(self, event: Event) -> Collection[str]:
        """The ids of those who did something, or had it done to them."""

    def why(self, story: Sequence[tuple[S, Event]], earlier: Sequence[Event]) -> Sequence[Line]:
        """The workings of one step, from each of its events and the state before it."""
        return self.log().read(story)
