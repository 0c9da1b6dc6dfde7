"""How much the tactician weighs before it answers."""

from typing import NamedTuple


class Style(NamedTuple):
    targets_here: int
    targets_elsewhere: int
    vantages: int
    """For how many of the best walks of each length it works out what could be done on arrival."""
    minds_friends: bool
    """Whether a Hostile is the better target for the harm that it may do to the others."""
    picks_who_acts: bool
    """Whether it plans for every Pioneer, and starts with the one who can do most."""
    moxie_reserve: int
    """How much is held back for a Dodge rather than spent on an Audacious Action."""


QUICK = Style(4, 1, 3, minds_friends=False, picks_who_acts=False, moxie_reserve=1)
THOROUGH = Style(6, 2, 5, minds_friends=True, picks_who_acts=True, moxie_reserve=0)
"""Several times as slow. The strategist's search starts from its answer."""
