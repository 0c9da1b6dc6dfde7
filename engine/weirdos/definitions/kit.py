"""Weapons, equipment, powers and traits."""

from typing import Annotated, Literal

from attrs import frozen

from engine.kernel.marks import Between, Called, Id, Name
from engine.skirmish.definitions import Entry
from engine.weirdos.definitions.effects import Effect
from engine.weirdos.definitions.words import Aim, Boosts, Grant


@frozen(kw_only=True)
class Use:
    """One thing that an entry can do. A power's takes a Power action, and any other's Use Item."""

    name: Name | None = None
    """What the command is called, if not by the entry's name."""
    when: Literal["action", "initiative"] = "action"
    """Whether it is an action, or is offered free before each Initiative roll."""
    aim: Annotated[Aim, Called("aim")]
    """What it is aimed at."""
    range: Annotated[int, Between(1, 48)] | None = None
    """How many cells away that can be. A stick is 5, and 1 means touching."""
    sight: bool = True
    """Whether it needs a line of sight."""
    only_hurt: bool = False
    """Whether its target must be down or staggered."""
    in_contact: bool = False
    """Whether an item can be used while touching an enemy. A power always can."""
    roll: Literal["none", "unopposed", "opposed"] = "none"
    """The Will roll that it needs. An opposed one backfires if the target doubles it."""
    once_per: Literal["game", "round"] | None = None
    """Once a game for each figure that has it, or once a round for the whole warband."""
    effects: Annotated[tuple[Effect, ...], Between(1, 4)]
    """What happens, in order."""

    def does(self, kind: type[Effect]) -> bool:
        return any(isinstance(each, kind) for each in self.effects)


@frozen(kw_only=True)
class Discount:
    """A cut in price, which stops at 0."""

    tag: Id
    """What is cheaper: entries with this among their `tags`, or `speed`, or any `ranged_weapon`."""
    by: Annotated[int, Between(1, 25)]
    """The points that come off."""


@frozen(kw_only=True)
class Ability(Entry):
    """Anything that changes what a figure can do."""

    boosts: Boosts = ()
    """Changes to its numbers."""
    grants: tuple[Annotated[Grant, Called("grant")], ...] = ()
    """What it can do, or is."""
    uses: Annotated[tuple[Use, ...], Between(0, 4)] = ()
    """What can be done with it."""


@frozen(kw_only=True)
class Purchase(Ability):
    """An ability that is paid for."""

    cost: Annotated[int, Between(0, 25)]
    """Its points."""
    tags: tuple[Id, ...] = ()
    """Words by which a trait's discounts find it."""


@frozen(kw_only=True)
class RangedWeapon(Purchase):
    """A gun. None has a longest range, but for one that shoots a cone."""

    actions: Annotated[int, Between(1, 3)]
    """The most Shoot actions in an activation."""
    aim: Annotated[int, Between(0, 2)] = 0
    """The most Aim actions in an activation."""
    min_range: Annotated[int, Between(0, 24)] = 0
    """It cannot be aimed at anyone nearer than this many cells."""
    area: Literal["blast", "cone"] | None = None
    """Whom else it attacks: all within half a stick of the target, or in a wedge a stick long."""


@frozen(kw_only=True)
class CloseWeapon(Purchase):
    """What a figure fights with."""

    actions: Annotated[int, Between(1, 3)]
    """The most Fight actions in an activation."""
    reach: Annotated[int, Between(1, 12)] = 1
    """How many cells away it can strike. Beyond 1 it needs a line of sight."""


@frozen(kw_only=True)
class Equipment(Purchase):
    """Something that takes up a slot. A figure has one, and a leader two."""


@frozen(kw_only=True)
class Power(Purchase):
    """A psychic power. A figure can have any number."""


@frozen(kw_only=True)
class LeaderTrait(Ability):
    """A free ability that lasts until the leader is out of action."""

    shared: bool = False
    """Whether the whole warband has it, and not just the leader."""


@frozen(kw_only=True)
class WarbandTrait(Ability):
    """A free ability that every figure in a warband has."""

    discounts: Annotated[tuple[Discount, ...], Between(0, 12)] = ()
    """What the warband buys cheaply."""
