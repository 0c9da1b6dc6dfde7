"""Numbers that a pack keeps: on a figure, for a battle, or for a whole run."""

from typing import Annotated, Literal

from attrs import frozen

from engine.kernel.marks import Between, Name, Prose

Tally = Annotated[int, Between(0, 999)]


@frozen(kw_only=True)
class CounterEntry:
    """A number that starts at 0. `count` changes it, and `counter` tests it."""

    name: Name | None = None
    """What players see, once it is above 0. Without one, it is never shown."""
    text: Prose = ""
    """A description for players."""
    on: Literal["figure", "battle", "run"] = "battle"
    """Whether each figure has its own, the battle has one, or a campaign keeps it throughout."""
    most: Annotated[int, Between(1, 999)] = 999
    """The highest that it goes. With 1, it is a flag."""
