"""What a battle is fought for, and where."""

from typing import Annotated, Literal

from attrs import frozen

from engine.kernel.marks import Between
from engine.skirmish import definitions as shared


@frozen(kw_only=True)
class Scenario(shared.Scenario):
    """What a battle is fought for, and for how long."""

    sides: Annotated[int, Between(2, 2)] = 2
    """How many sides it needs."""
    most_sides: Annotated[int, Between(2, 2)] = 2
    """How many sides it has room for."""
    goal: Literal["kills", "loot", "objectives"]
    """What is counted: points put out of action, loot carried off, or objectives held."""
    tokens_each: Annotated[int, Between(0, 4)] = 0
    """How many loot or objective tokens each side places, besides the one in the middle."""
    lift_roll: bool = False
    """Whether it takes an unopposed Will roll to pick up loot."""
    rounds: Annotated[int, Between(1, 20)] = 4
    """After this many rounds, a d6 says whether there is one more."""
    ends_on: Annotated[int, Between(1, 7)] = 5
    """The least face of that d6 that ends it at once."""


@frozen(kw_only=True)
class Setting(shared.Setting):
    """A kind of map."""

    edges: Literal["west_east", "north_south"] = "west_east"
    """The two edges that the sides deploy from."""
