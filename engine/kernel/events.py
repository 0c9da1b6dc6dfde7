"""The events that every rulebook shares. A rulebook adds its own family beside them."""

from enum import StrEnum
from typing import Any, ClassVar

from attrs import frozen

from engine.kernel.decisions import Answer, Seat
from engine.kernel.schema import Tagged


class Event(Tagged):
    """A fact in the past tense. It holds no sentence and no clock time."""

    __slots__ = ()

    tag_key = "kind"
    variants: ClassVar[dict[str, Any]] = {}

    reveals: ClassVar[bool] = False
    """Whether a player learns something from it, so that it cannot be undone."""


@frozen
class Modifier:
    """A named part of a number: `rule` is the id of the rule or ability behind it."""

    rule: str
    by: int


@frozen
class Roll(Event):
    """Dice were thrown. The first `fixed` faces were set by a rule and used up no dice."""

    reveals = True

    sides: int
    purpose: str
    faces: tuple[int, ...]
    by: str = ""
    target_number: int | None = None
    modifiers: tuple[Modifier, ...] = ()
    fixed: int = 0


class Source(StrEnum):
    """Who gave an answer."""

    PERSON = "person"
    STANDING_ORDER = "standing_order"
    BOT = "bot"
    BATTLE = "battle"
    """A campaign was told how one of its battles went."""


@frozen
class Answered(Event):
    """A seat answered the decision put to it."""

    seat: Seat
    source: Source
    answer: Answer
