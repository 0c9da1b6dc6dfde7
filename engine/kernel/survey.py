"""What the screen shows of a battle, in the terms that every rulebook shares, for users' bots."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeVar

from engine.kernel.decisions import Answer, Decision, Seat
from engine.kernel.game_rules import View

S = TypeVar("S")


class Weapon(NamedTuple):
    id: str
    name: str
    range: tuple[int, int]
    ready: bool
    stats: Mapping[str, int]


class Details(NamedTuple):
    """A figure's sheet, and how it stands just now."""

    stats: Mapping[str, int]
    weapons: Sequence[Weapon]
    abilities: Iterable[str]
    conditions: Iterable[str]
    actions: int
    moxie: int = 0


class Sight(NamedTuple):
    visible: bool
    cover: str
    obscured: bool = False


class Route(NamedTuple):
    """The cells that a move enters, and what it costs in the units of the figure's speed."""

    cells: Sequence[tuple[int, int]]
    cost: int


class Order(NamedTuple):
    """What a scripted enemy may be told to do this round."""

    id: str
    name: str
    text: str
    chance: Fraction


class Intention(NamedTuple):
    """One way that a scripted enemy may carry out an order."""

    order: str
    path: Sequence[tuple[int, int]]
    targets: Sequence[str]
    chance: float


class Matter(NamedTuple):
    """Whom a question concerns, and the chances of each of its answers."""

    figures: Sequence[str]
    chances: Mapping[Answer, Mapping[str, Fraction]]


def holding(**conditions: object) -> list[str]:
    """The names of the conditions that are true."""
    return [name for name, holds in conditions.items() if holds]


class Survey(ABC, Generic[S]):
    """Each state is as a seat sees it, each figure is on the board, and each answer is legal."""

    @abstractmethod
    def details(self, state: S, figure: str) -> Details: ...

    @abstractmethod
    def sight(self, state: S, viewer: str, target: str) -> Sight: ...

    @abstractmethod
    def route(self, state: S, answer: Answer) -> Route | None:
        """The way that a move would take. Other answers have none."""

    @abstractmethod
    def moved(self, state: S, figure: str, to: Any) -> S:
        """The state with a figure in another cell, as after a move that cost nothing."""

    @abstractmethod
    def supposing(self, view: View[S], figure: str, to: Any) -> tuple[S, Decision] | None:
        """The state and the decision with a figure `moved`. None if it is not given orders now."""

    @abstractmethod
    def matter(self, question: Decision) -> Matter: ...

    def narrowed(self, decision: Decision, figure: str) -> Decision | None:
        """The decision with only one figure left to act. None if it cannot be put that way."""
        return None

    def resources(self, state: S, seat: Seat) -> Mapping[str, int | tuple[str, ...]]:
        """What a side holds apart from its figures."""
        return {}

    def orders(self, state: S, figure: str) -> Sequence[Order]:
        return ()

    def intentions(
        self, view: View[S], answers: Sequence[Answer]
    ) -> Mapping[str, Sequence[Intention]]:
        """What each scripted enemy may do this round, if the seat gives `answers` and passes."""
        return {}
