"""The content of a weirdos pack."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from attrs import field, frozen

from engine.board.terrain import Terrain
from engine.kernel.schema import Between, Called, Guesses, Id, Name, Ref
from engine.skirmish import definitions as shared
from engine.skirmish.definitions import Entry, Force
from engine.weirdos.vocabulary import Boosts, Discount, Grant, Use

Dice = Literal["2d6", "2d8", "2d10"]
"""The dice of an attribute."""

ABILITY_KINDS = (
    "ranged_weapon",
    "close_weapon",
    "equipment",
    "power",
    "leader_trait",
    "warband_trait",
)


def sides_of(dice: str) -> int:
    """Of "2d8", 8, and of "none", 0."""
    return int(dice.partition("d")[2] or 0)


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


@frozen(kw_only=True)
class Weirdo:
    """A figure as it is bought."""

    guesses = Guesses(
        speed="spd", defence="defense def", firepower="fp", prowess="prw", will="willpower"
    )

    name: Name
    """What players see."""
    count: Annotated[int, Between(1, 20)] = 1
    """How many of them there are."""
    speed: Annotated[int, Between(1, 3)] = 1
    """How many of its three actions can be Moves."""
    defence: Dice = "2d6"
    """Rolled against shots and blows."""
    firepower: Literal["none", "2d8", "2d10"] = "none"
    """Rolled to shoot."""
    prowess: Dice = "2d6"
    """Rolled to fight."""
    will: Dice = "2d6"
    """Rolled to recover, and to use and withstand powers."""
    ranged_weapon: Annotated[str, Ref("ranged_weapon")] | None = None
    """Its gun, which it has if and only if it has Firepower."""
    close_weapon: Annotated[str, Ref("close_weapon")]
    """What it fights with."""
    equipment: Annotated[tuple[Annotated[str, Ref("equipment")], ...], Between(0, 8)] = ()
    """What is in its slots."""
    powers: Annotated[tuple[Annotated[str, Ref("power")], ...], Between(0, 20)] = ()
    """Its psychic powers."""


@frozen(kw_only=True)
class Warband(Force):
    """A leader and the troops."""

    trait: Annotated[str, Ref("warband_trait")] | None = None
    """What they all have."""
    leader_trait: Annotated[str, Ref("leader_trait")] | None = None
    """What the leader brings."""
    weirdos: Annotated[tuple[Weirdo, ...], Between(0, 20)]
    """The leader comes first."""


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


@frozen(kw_only=True)
class Content:
    guesses = Guesses(
        warband="force army",
        ranged_weapon="weapon gun",
        close_weapon="weapon melee_weapon",
        equipment="gear item",
        power="psychic_power spell",
        leader_trait="trait",
        warband_trait="trait",
        scenario="mission",
        setting="map",
    )

    close_weapon: Mapping[Id, CloseWeapon] = field(factory=dict)
    equipment: Mapping[Id, Equipment] = field(factory=dict)
    leader_trait: Mapping[Id, LeaderTrait] = field(factory=dict)
    power: Mapping[Id, Power] = field(factory=dict)
    ranged_weapon: Mapping[Id, RangedWeapon] = field(factory=dict)
    scenario: Mapping[Id, Scenario] = field(factory=dict)
    setting: Mapping[Id, Setting] = field(factory=dict)
    terrain: Mapping[Id, Terrain] = field(factory=dict)
    warband: Mapping[Id, Warband] = field(factory=dict)
    warband_trait: Mapping[Id, WarbandTrait] = field(factory=dict)

    def abilities(self) -> Iterator[tuple[str, str, Ability]]:
        """Each with its kind and id. No two have the same id."""
        for kind in ABILITY_KINDS:
            for name, ability in getattr(self, kind).items():
                yield kind, name, ability
