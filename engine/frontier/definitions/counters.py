"""Numbers that a pack keeps: on a figure, for a battle, or for a whole run."""

from typing import Annotated, Literal

from attrs import frozen

from engine.frontier.definitions.conditions import Condition
from engine.frontier.definitions.effects import Effect
from engine.frontier.definitions.ids import CounterId
from engine.frontier.definitions.needs import ANY, Needs
from engine.frontier.definitions.scaling import Per
from engine.kernel.marks import Between, Name, Prose, Shift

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


@frozen(kw_only=True)
class Count(Effect):
    """Change a counter, between 0 and its `most`. `who` matters only for one on figures."""

    needs = Needs(ANY)

    counter: CounterId
    """What changes."""
    by: Shift = 1
    """The change."""
    afresh: bool = False
    """Whether it goes back to 0 first, so that it is set to `by`."""
    per: Per | None = None
    """What `by` is multiplied by."""


@frozen(kw_only=True)
class Counter(Condition):
    """A counter is from `at_least` to `at_most`. `who` matters only for one on figures."""

    needs = Needs(ANY, span=("at_least", "at_most"))

    counter: CounterId
    """What is read."""
    at_least: Tally = 1
    """The least value."""
    at_most: Tally = 999
    """The greatest value."""
