"""What figures carry and know: weapons, gear, perks and the abilities behind them."""

from typing import Annotated, Literal

from attrs import frozen

from engine.frontier.definitions.conditions import Condition, Crowd, Range
from engine.frontier.definitions.effects import Effect, Period
from engine.frontier.definitions.ids import AbilityId, TerrainId
from engine.kernel.schema import Amount, Between, Called, Id, Name, Prose

Coin = Annotated[int, Between(0, 10_000)]
Face = Annotated[int, Between(1, 12)]
ActionCost = Annotated[int, Between(0, 2)]
Pattern = Literal["single", "beam", "burst", "cone", "grenade", "missile"]
Trigger = Literal[
    "always",
    "aura",
    "interact",
    "used",
    "stage_start",
    "round_start",
    "initiative",
    "round_end",
    "activation_end",
    "attack_rolled",
    "hits",
    "nixes",
    "attacked",
    "wounded",
    "nixed",
    "enemy_moved",
    "gunfire",
]


@frozen(kw_only=True)
class Entry:
    """What most content has. Random tables draw on entries by `tags` and `weight`."""

    name: Name
    text: Prose = ""
    tags: tuple[Id, ...] = ()
    weight: Annotated[int, Between(0, 100)] = 1


@frozen(kw_only=True)
class Limit:
    uses: Annotated[int, Between(1, 12)] = 1
    per: Period


@frozen(kw_only=True)
class Aim:
    """Whom an `interact` ability can be used on, in sight, or whom an `aura` covers."""

    side: Crowd
    within: Range = 1
    or_self: bool = False
    that: tuple[Condition, ...] = ()


@frozen(kw_only=True)
class Ability:
    """Effects that follow a trigger, if every condition holds.

    An `interact` ability is an action of its owner. A `used` ability belongs to a prop, and is
    an action of a Pioneer beside it: the Pioneer is then `self`, and the prop the `target`.
    """

    name: Name
    text: Prose = ""
    when: Annotated[Trigger, Called("trigger")]
    if_: tuple[Condition, ...] = ()
    effects: tuple[Effect, ...]
    optional: bool = False
    limit: Limit | None = None
    moxie: Annotated[int, Between(0, 6)] = 0
    actions: ActionCost = 1
    target: Aim | None = None
    in_brawl: bool = False
    """Whether it can be used as an action while Brawling."""


@frozen(kw_only=True)
class DieTrigger:
    """Effects of low attack dice: once if any shows `at_most` or less, or for `each` that does."""

    at_most: Face
    each: bool = False
    effects: tuple[Effect, ...]


@frozen(kw_only=True)
class Item(Entry):
    cost: Coin = 0
    limit: Amount = 0
    """Uses in an Adventure, or 0 for no limit."""
    consumable: bool = False


@frozen(kw_only=True)
class Weapon(Item):
    """A `max_range` of 0 is for Brawls only, and a `min_range` of 0 serves in both."""

    min_range: Range = 0
    max_range: Range = 0
    dice: Amount
    actions: Annotated[int, Between(1, 2)] = 1
    pattern: Pattern = "single"
    blast: Annotated[int, Between(0, 6)] = 0
    delay: Annotated[int, Between(0, 3)] = 0
    """How many Kabooms its grenade sits out."""
    leaves: TerrainId | None = None
    """What its Blast turns the ground into."""
    armor_piercing: Amount = 0
    shield_phasing: Amount = 0
    lethal: Annotated[int, Between(1, 12)] = 1
    reload: Amount = 0
    indirect: bool = False
    reach: bool = False
    split: bool = False
    """Whether its dice can be shared evenly between two targets."""
    triggers: tuple[DieTrigger, ...] = ()

    @property
    def brawls(self) -> bool:
        return self.reach or (self.min_range == 0 and not self.blast)

    @property
    def shoots(self) -> bool:
        return self.max_range > 0 and not self.reach


@frozen(kw_only=True)
class Gear(Item):
    """Each use of one of its abilities counts toward its limit."""

    abilities: tuple[AbilityId, ...]


@frozen(kw_only=True)
class Perk(Entry):
    abilities: tuple[AbilityId, ...]


FISTICUFFS_ID = "fisticuffs"
FISTICUFFS = Weapon(name="Fisticuffs", dice=1)
