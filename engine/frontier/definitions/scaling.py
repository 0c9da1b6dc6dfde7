"""What an effect's number can be multiplied by, written `per = { ... }`."""

from typing import Annotated, Literal

from attrs import frozen

from engine.frontier.definitions.conditions import Who
from engine.frontier.definitions.ids import CounterId, StatusId
from engine.kernel.marks import Between

LARGEST = 12
"""What a multiplied number comes to at most, either way."""


@frozen(kw_only=True)
class Per:
    """Multiplies an effect's number by one of `status`, `counter` and `of`, up to 12 in all.

    At 0 the effect does nothing. In a weapon's `triggers` and at `die_shows`, it is counted before
    the dice are thrown.
    """

    status: StatusId | None = None
    """The status whose stacks are counted."""
    counter: CounterId | None = None
    """The counter that is read."""
    of: Literal["wounds", "moxie"] | None = None
    """What else is counted."""
    who: Who = "self"
    """Whose they are."""
    every: Annotated[int, Between(1, 99)] = 1
    """How many it takes to count once."""
    most: Annotated[int, Between(1, LARGEST)] = LARGEST
    """The most times that it counts."""
