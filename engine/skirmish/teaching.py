"""A lesson of a skirmish as it is written. Each rulebook narrows its `forces`."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import frozen

from engine.kernel.marks import Between
from engine.skirmish.definitions import Force, ScenarioId
from engine.teaching import definitions as shared

SYMBOLS = ("ABCDEFGH", "abcdefgh")
"""Of each side's figures, in the order of its force."""


@frozen(kw_only=True)
class Sign(shared.Sign):
    """Something that happens in a battle."""

    side: Literal["own", "rival"] | None = None
    """The side of the event's `figure`, or else its `seat`."""


Signs = Annotated[tuple[Sign, ...], Between(0, 6)]


@frozen(kw_only=True)
class Coaching(shared.Coaching):
    """One step of a lesson. With nothing to end it, it lasts until the lesson is passed."""

    until: Signs = ()
    """Any of these ends it."""


@frozen(kw_only=True)
class Lesson(shared.Lesson):
    """A tiny battle of the tutorial, with coaching. Winning it passes it."""

    scenario: ScenarioId
    """What it is fought for. The drawing takes the place of its set-up."""
    forces: Annotated[tuple[Force, ...], Between(2, 2)]
    """The player's and then the rival's, drawn as "a", "b" and on. Neither need be legal."""
    asks: bool = True
    """If false, whatever a standing order could answer is declined, to be taught another time."""
    passed_by: Signs = ()
    """Any of these passes it before it is won."""
    steps: Annotated[tuple[Coaching, ...], Between(1, 12)]
    """Its coaching, in order."""

    @property
    def things(self) -> Mapping[str, str]:
        """The sort of token that each of some symbols stands for."""
        return {}
