"""How much trouble a planner takes, and what it spends its Command Points on."""

from typing import NamedTuple


class Style(NamedTuple):
    breadth: int
    """How many times the usual number of cells it weighs."""
    looks_ahead: bool
    """Whether it deploys by hand, keeps its best for last, fears guns that must move to see it,
    and counts heads at the objectives."""
    hands: int
    """How many figures it sends for each box."""
    dodge: float
    """What is at stake in a Dodge, as a multiple of the figure's worth."""
    hustle: float
    """What a Command Point must gain, spent on a Move."""
    haste: float
    """What the pull that takes a gun toward the enemy is multiplied by."""
    tempo: float
    """What an attack is multiplied by if its target has yet to act."""


QUICK = Style(breadth=1, looks_ahead=False, hands=1, dodge=1.4, hustle=1.5, haste=1, tempo=1)
"""The tactician's."""
THOROUGH = Style(breadth=4, looks_ahead=True, hands=2, dodge=2.5, hustle=3, haste=0.5, tempo=1.35)
"""The strategist's."""
