"""The events that every rulebook shares. A rulebook adds its own family beside them."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Any, ClassVar

from attrs import frozen

from engine.kernel.decisions import Answer, HasSubjects, Seat
from engine.kernel.marks import Between, Tagged

Number = Annotated[int, Between(-999, 999)]
"""A number in an event. It is bounded, since a number in a save can size a loop or a drawing."""
Count = Annotated[int, Between(0, 999)]


class Event(Tagged, HasSubjects):
    """A fact in the past tense. It holds no sentence and no clock time."""

    __slots__ = ()

    tag_key = "kind"
    variants: ClassVar[dict[str, Any]] = {}

    reveals: ClassVar[bool] = False
    """Whether a player learns something from it, so that it cannot be undone."""

    most: ClassVar[int] = 0
    """How many a save may hold, if each is slow to apply or makes the state larger."""

    def seen_by(self, seat: Seat) -> "Event | None":
        """The event as a seat may know it, or None. What is kept back comes out in a later one."""
        return self


@frozen
class Modifier:
    """A named part of a number: `rule` is the id of the rule or ability behind it."""

    rule: str
    by: Number


@frozen
class Roll(Event):
    """Dice were thrown. The first `fixed` faces were set by a rule and used up no dice."""

    reveals = True

    sides: Annotated[int, Between(1, 999)]
    purpose: str
    faces: Annotated[tuple[Count, ...], Between(0, 999)]
    by: str = ""
    target_number: Number | None = None
    modifiers: tuple[Modifier, ...] = ()
    fixed: Count = 0
    secret: bool = False
    """Whether nobody sees it while the game lasts, as when cards are shuffled."""

    def seen_by(self, seat: Seat) -> Event | None:
        return None if self.secret else self


class Source(StrEnum):
    """Who gave an answer."""

    PERSON = "person"
    STANDING_ORDER = "standing_order"
    BOT = "bot"
    BATTLE = "battle"
    """A campaign was told how one of its battles went."""
    PACKS = "packs"
    """A campaign was told that its packs have changed."""


@frozen
class Answered(Event):
    """A seat answered the decision put to it."""

    seat: Seat
    source: Source
    answer: Answer

    def seen_by(self, seat: Seat) -> Event | None:
        return None if self.answer.secret and seat != self.seat else self


@frozen
class Conceded(Event):
    """A seat gave up a game between rivals. This can come whoever's decision it is."""

    reveals = True

    seat: Seat


def seen_by(seat: Seat, events: Iterable[Event]) -> list[Event]:
    """The story as one seat knows it. It folds to the state that the seat sees."""
    return [seen for event in events if (seen := event.seen_by(seat))]
