"""A lesson as a battle."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, TypeVar

from engine.board.cells import Area
from engine.kernel.decisions import Answer, Decision
from engine.kernel.events import Event
from engine.teaching.definitions import Lesson

S = TypeVar("S")


class Scene(ABC, Generic[S]):
    lesson: Lesson
    content: Any
    """The packs' content, with whatever was made for this lesson."""
    setup: Any
    cast: Mapping[str, Sequence[str]]
    """The ids of the figures that each symbol of the drawing stands for."""

    @abstractmethod
    def opening(self) -> Iterator[Event]:
        """The events that take the place of making a map and deploying on it."""

    @abstractmethod
    def standing(self, decision: Decision) -> Answer | None:
        """The default orders, whatever the player's are, since the coaching describes those."""

    @abstractmethod
    def shows(self, signs: Iterable[Any], event: Event, after: S) -> bool:
        """Whether an event is one that these signs wait for."""

    @abstractmethod
    def area_of(self, state: S, figure: str) -> Area:
        """Where a figure stands, if it is on the board."""

    @abstractmethod
    def own_area(self, state: S) -> Area:
        """Where the player's figures stand."""

    @abstractmethod
    def is_won(self, state: S) -> bool: ...

    def is_passed_by(self, event: Event, after: S) -> bool:
        """Whether an event passes the lesson before its battle is won."""
        return False
