"""The lands of a trail that is ridden by a map, and not from a job board."""

from typing import Annotated

from attrs import frozen

from engine.frontier.definitions.ids import Abilities, HostileId, SettingId
from engine.frontier.definitions.kit import Entry
from engine.frontier.definitions.sheets import Gain
from engine.kernel.marks import Between, Id

DEEPEST_LAND = 7


@frozen(kw_only=True)
class Land(Entry):
    """A branching map with a boss at its end. Wounds and FRAK carry from fight to fight in it.

    It draws on Adventures by their tags, whatever their weight.
    """

    depth: Annotated[int, Between(0, DEEPEST_LAND)] = 5
    """How many stops come before the boss."""
    fights: Annotated[tuple[Id, ...], Between(1, 4)]
    """The tags that each of its fights has. If no Adventure has them all, the first is enough."""
    wanted: Annotated[tuple[Id, ...], Between(0, 4)] = ()
    """The tags of its Wanted posters. If no Adventure has them, an ordinary fight stands in."""
    bosses: Annotated[tuple[Id, ...], Between(0, 4)] = ()
    """The tags of its bosses, likewise. In the last land, the trail's `finale` stands in."""
    settings: Annotated[tuple[SettingId, ...], Between(1, 12)]
    """Where a fight is played, if it names no Setting."""
    hostiles: Annotated[tuple[HostileId, ...], Between(1, 24)]
    """The Groups for a fight that names none, and any that a harder level adds."""
    abilities: Abilities = ()
    """Rules for all its fights."""
    gain: Gain = Gain()
    """Changes to the Profile of every Hostile that is met in it."""
