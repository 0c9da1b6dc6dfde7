"""What abilities, weapons, hazards and Orders can do, written `{ do = "..." }`."""

from typing import Annotated, Any, ClassVar, Literal

from attrs import frozen

from engine.board.cells import Zone
from engine.frontier.definitions.conditions import Condition, Crowd, Range, Who
from engine.frontier.definitions.ids import TerrainId, WeaponId
from engine.kernel.schema import Amount, Between, Id, Prose, Shift, Tagged

Skill = Literal["aim", "fight", "agility", "grit"]
Stat = Literal[Skill, "checks", "dodge", "speed", "armor", "shield", "dice"]
"""What a boost can change. `checks` is every skill; `dice` is the dice of an attack."""
Trait = Literal["flying", "keeps_moxie", "never_outnumbered"]
Period = Literal["activation", "round", "stage", "adventure"]
Priority = Literal[
    "nearest",
    "farthest",
    "most_wounded",
    "least_armored",
    "nearest_kin",
    "target_of_nearest_kin",
    "nearest_objective",
    "nearest_edge",
]


@frozen(kw_only=True)
class Effect(Tagged):
    """Something done to or by `who`, `times` times over."""

    tag_key = "do"
    variants: ClassVar[dict[str, Any]] = {}

    who: Who = "self"
    times: Annotated[int, Between(1, 6)] = 1


@frozen(kw_only=True)
class Wound(Effect):
    """Inflict Wounds, which Armor and Shield do not stop."""

    amount: Amount = 1


@frozen(kw_only=True)
class Heal(Effect):
    """Remove Wounds."""

    amount: Amount = 1


@frozen(kw_only=True)
class Stun(Effect):
    """Stun it."""


@frozen(kw_only=True)
class GainMoxie(Effect):
    """Give Moxie, within the limits for a Round and for a Pioneer."""

    amount: Amount = 1


@frozen(kw_only=True)
class GainOverwatch(Effect):
    """Give an Overwatch token."""


@frozen(kw_only=True)
class ChangeSpecial(Effect):
    """Raise or lower its Special value."""

    by: Shift


@frozen(kw_only=True)
class Boost(Effect):
    """Change a stat for the rest of a period, or for good in an `always` ability."""

    stat: Stat
    by: Shift
    lasts: Period = "round"


@frozen(kw_only=True)
class Grant(Effect):
    """Give a trait for the rest of a period, or for good in an `always` ability."""

    trait: Trait
    lasts: Period = "round"


@frozen(kw_only=True)
class RerollMisses(Effect):
    """In an `attack_rolled` ability, throw the failed dice again, except any 12."""


@frozen(kw_only=True)
class TakeMove(Effect):
    """Let a Pioneer make one Move now."""


@frozen(kw_only=True)
class Push(Effect):
    """Force it straight away from the ability's owner, or toward them if negative."""

    distance: Shift


@frozen(kw_only=True)
class Scatter(Effect):
    """Throw it in a random direction, by `distance` or else by a d12."""

    distance: Amount | None = None


@frozen(kw_only=True)
class Explode(Effect):
    """Set off a weapon's Blast where it stands, or last stood."""

    weapon: WeaponId


@frozen(kw_only=True)
class Check(Effect):
    """Have it check a skill, then do `passed` or `failed`."""

    skill: Skill
    modifier: Shift = 0
    passed: tuple[Effect, ...] = ()
    failed: tuple[Effect, ...] = ()


@frozen(kw_only=True)
class Activate(Effect):
    """Mark a prop as activated, and give its cell another terrain if one is named."""

    becomes: TerrainId | None = None


@frozen(kw_only=True)
class ForEach(Effect):
    """Do `effects` with each figure that fits as the target."""

    side: Crowd
    within: Range = 99
    in_sight: bool = False
    that: tuple[Condition, ...] = ()
    effects: tuple[Effect, ...]


@frozen(kw_only=True)
class Reinforce(Effect):
    """Deploy so many Hostiles a player from the Hideout, in `zones` or the Stage's own."""

    count: Amount
    zones: tuple[Zone, ...] = ()


@frozen(kw_only=True)
class Fail(Effect):
    """Lose the Adventure, for the reason given."""

    reason: Prose


@frozen(kw_only=True)
class Attack(Effect):
    """Attack the target with one of its own weapons, or whomever else it can."""

    with_: Id


@frozen(kw_only=True)
class Approach(Effect):
    """Move toward the target with care, stopping once an enemy is in sight `within` this."""

    within: Range = 0
    priority: tuple[Priority, ...] = ()


@frozen(kw_only=True)
class Blitz(Effect):
    """Rush at the target through anything, until in a Brawl."""

    priority: tuple[Priority, ...] = ()


@frozen(kw_only=True)
class Retreat(Effect):
    """Move as far from the target as it can."""
