"""How a boss or a wanted Hostile is shown before its fight."""

from typing import Annotated

from attrs import frozen

from engine.kernel.marks import Between, Matches

_Row = Annotated[str, Matches(r"[ -~]{0,32}", "up to 32 ASCII characters")]
_Words = Annotated[str, Between(0, 200)]


@frozen(kw_only=True)
class Entrance:
    """What the map shows of the Hostile that an Adventure is about."""

    portrait: Annotated[tuple[_Row, ...], Between(0, 10)] = ()
    """A large drawing. Without one, its figure's drawing is shown."""
    speech: _Words = ""
    """What it says as the Posse rides up."""
    question: _Words = ""
    """What the fight asks of a Posse, such as "Can you fight on the move?"."""
