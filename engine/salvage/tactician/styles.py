"""How much trouble a planner takes, and what it is willing to risk."""

from typing import NamedTuple


class Style(NamedTuple):
    in_wings: bool
    """Whether it deploys in two wings, and not as it was set out."""
    more_places: int
    """How many cells of each area it weighs, beyond the usual few."""
    marks: int
    """How many targets it prices from each."""
    counts_fire: bool
    """Whether it works out each enemy's shot at each cell, which is most of a plan's time."""
    retires: bool
    """Whether the badly hurt, and a crew that is swamped, go home to fight another day."""
    least_caution: float
    """The share of its caution that it keeps, however long the battle drags on."""
    haste: float
    """What the pull toward loot, a quarry or the way out is multiplied by."""
    focus: float
    """How many times more it wants to shoot a carrier, and less a creature or the wounded."""


QUICK = Style(
    in_wings=False,
    more_places=0,
    marks=2,
    counts_fire=False,
    retires=True,
    least_caution=0.2,
    haste=1,
    focus=1,
)
"""The tactician's."""
THOROUGH = Style(
    in_wings=True,
    more_places=20,
    marks=6,
    counts_fire=True,
    retires=False,
    least_caution=0.9,
    haste=0.85,
    focus=1.4,
)
"""The strategist's. It plays for this battle alone."""
