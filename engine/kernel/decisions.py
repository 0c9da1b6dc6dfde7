"""What a game asks its players, and how they answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, overload

from engine.kernel.marks import Tagged

T = TypeVar("T")
A = TypeVar("A", bound="Answer")

Seat = int
"""A place at the table, counted from 0. A person or a bot may sit in it."""

NOBODY: Seat = -1
"""The seat of an onlooker, who knows nobody's secrets, and of figures that no player has."""


class HasSubjects:
    """Lets any answer or event be asked for its figure, its target and its cell.

    A subclass's field hides the property of the same name. The properties are not fields, so they
    are never written to a file.
    """

    __slots__ = ()

    @property
    def figure(self) -> str:
        """The id of the figure that it is about, or "" if it names none."""
        return ""

    @property
    def target(self) -> str:
        """The id of what it is aimed at, or "" if it names nothing."""
        return ""

    @property
    def at(self) -> Any:
        """Its `Cell`, or None if it names none. The kernel lies below the board and its types."""
        return None


class Answer(Tagged, HasSubjects):
    """A player's choice, as plain data. Each rulebook has its own family."""

    __slots__ = ()

    tag_key = "verb"
    variants: ClassVar[dict[str, Any]] = {}

    secret: ClassVar[bool] = False
    """Whether other seats are not even told that it was given."""


class RefusedError(Exception):
    """An answer, an undo or a set-up that the rules do not allow. The message says why."""


class Verb(NamedTuple):
    """The first stage of a choice: a kind of answer, and the figure that would act."""

    kind: type[Answer]
    figure: str = ""


class LazyOptions(Sequence[A], Generic[A, T]):
    """An answer for each of many items, such as cells, made only when it is looked at."""

    def __init__(self, make: Callable[[T], A], items: Sequence[T]) -> None:
        self._make = make
        self._items = items

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[A]:
        return map(self._make, self._items)

    @overload
    def __getitem__(self, place: int) -> A: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[A]: ...
    def __getitem__(self, place: int | slice) -> A | Sequence[A]:
        if isinstance(place, slice):
            return LazyOptions(self._make, self._items[place])
        return self._make(self._items[place])


class Decision(ABC):
    """A choice that one seat must make.

    The screen, the bots and the server all choose in the same two stages, a verb and then
    one of its options, and `refusal` alone says what is legal.
    """

    seat: Seat

    @abstractmethod
    def verbs(self) -> Sequence[Verb]:
        """The kinds of answer worth a look. This is cheap, so a verb may have no options."""

    @abstractmethod
    def options(self, verb: Verb) -> Sequence[Answer]:
        """Every legal answer with this verb."""

    @abstractmethod
    def refusal(self, answer: Answer) -> str | None:
        """Why the answer is illegal, or None if it is legal."""

    def answers(self) -> Iterator[Answer]:
        """Every legal answer, worked out a verb at a time."""
        for verb in self.verbs():
            yield from self.options(verb)

    def is_forced(self) -> bool:
        """Whether there is just one legal answer."""
        return len(list(islice(self.answers(), 2))) < 2


class Advice(NamedTuple):
    """The answer that a standing order would give, and the chance that it gains."""

    answer: Answer
    gain: Fraction


class Question(Decision):
    """A choice that comes out of turn, and so may be left to a standing order."""

    @property
    @abstractmethod
    def topic(self) -> str:
        """Which standing order covers it."""

    @property
    @abstractmethod
    def declined(self) -> Answer:
        """The answer that spends nothing."""

    @abstractmethod
    def advice(self, threshold: Fraction) -> Advice:
        """The cheapest answer that gains `threshold`, or failing that the best one."""


class Menu(Question):
    """A question whose few answers can simply be listed."""

    @abstractmethod
    def choices(self) -> Sequence[Answer]:
        """Every legal answer, the one that declines first."""

    @property
    def declined(self) -> Answer:
        return self.choices()[0]

    def verbs(self) -> Sequence[Verb]:
        return [Verb(kind) for kind in dict.fromkeys(map(type, self.choices()))]

    def options(self, verb: Verb) -> Sequence[Answer]:
        return [choice for choice in self.choices() if type(choice) is verb.kind]

    def is_forced(self) -> bool:
        return len(self.choices()) < 2

    def refusal(self, answer: Answer) -> str | None:
        return None if answer in self.choices() else "That is not one of the choices."
