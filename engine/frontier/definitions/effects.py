"""What abilities, weapons, hazards and Orders can do, written `{ do = "..." }`."""

from typing import Annotated, Any, ClassVar, Literal

from attrs import frozen

from engine.board.cells import Zone
from engine.frontier.definitions.conditions import Condition, Crowd, Range, Who
from engine.frontier.definitions.conditions import Trait as Trait
from engine.frontier.definitions.ids import FamiliarId, TerrainId, WeaponId
from engine.kernel.schema import Amount, Between, Id, Name, Prose, Shift, Tagged

Skill = Literal["aim", "fight", "agility", "grit"]
Stat = Literal[Skill, "checks", "dodge", "speed", "armor", "shield", "dice"]
"""What a boost can change. `checks` is every skill; `dice` is the dice of an attack."""
Period = Literal["activation", "round", "stage", "adventure"]
Priority = Literal[
    "nearest",
    "farthest",
    "most_wounded",
    "least_armored",
    "most_moxie",
    "most_alone",
    "marshal",
    "nearest_kin",
    "nearest_friend",
    "most_wounded_friend",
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
class LoseMoxie(Effect):
    """Take Moxie away."""

    amount: Amount = 1


@frozen(kw_only=True)
class Recover(Effect):
    """End its Stun."""


@frozen(kw_only=True)
class Revive(Effect):
    """Stand the nearest Nixed Pioneer of its Posse up beside it, with `amount` Health."""

    amount: Annotated[int, Between(1, 12)] = 1


@frozen(kw_only=True)
class ChangeFrak(Effect):
    """Give FRAK to its player, or take some away."""

    by: Shift


@frozen(kw_only=True)
class ShiftInitiative(Effect):
    """Change the initiative die of its side, if that has not had its turn."""

    by: Shift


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
class TakeAction(Effect):
    """Let a Pioneer spend one Action Point now."""


@frozen(kw_only=True)
class Push(Effect):
    """Force it straight away from the ability's owner, or toward them if negative.

    With `into_peril`, it goes toward the nearest void or hazard within 6 instead, if there is one.
    """

    distance: Shift
    into_peril: bool = False


@frozen(kw_only=True)
class Scatter(Effect):
    """Throw it in a random direction, by `distance` or else by a d12."""

    distance: Amount | None = None


@frozen(kw_only=True)
class Explode(Effect):
    """Set off a weapon's Blast where it stands, or last stood."""

    weapon: WeaponId


@frozen(kw_only=True)
class Shell(Effect):
    """Mark its cell, scattered by `scatter`, for a weapon's Blast at the next Kaboom."""

    weapon: WeaponId
    scatter: Amount = 0


@frozen(kw_only=True)
class Lay(Effect):
    """Turn the ground within `radius` of it into a terrain, or into bare ground if none is named.

    Solid terrain takes the one free cell nearest to it instead, and brings its prop.
    """

    terrain: TerrainId | None = None
    radius: Annotated[int, Between(0, 6)] = 0


@frozen(kw_only=True)
class If(Effect):
    """Do `then` if every condition holds, and otherwise `else`."""

    if_: tuple[Condition, ...]
    then: tuple[Effect, ...] = ()
    else_: tuple[Effect, ...] = ()


@frozen(kw_only=True)
class Chance(Effect):
    """Roll a d12, and do `effects` if it shows `at_most` or less."""

    at_most: Annotated[int, Between(1, 11)]
    effects: tuple[Effect, ...]


@frozen(kw_only=True)
class Check(Effect):
    """Have it check a skill, then do `passed` or `failed`."""

    skill: Skill
    modifier: Shift = 0
    passed: tuple[Effect, ...] = ()
    failed: tuple[Effect, ...] = ()


@frozen(kw_only=True)
class Activate(Effect):
    """Mark a prop as activated. Its cell `becomes` another terrain, or the prop `vanishes`."""

    becomes: TerrainId | None = None
    vanishes: bool = False


@frozen(kw_only=True)
class Take(Effect):
    """Pick up a portable prop beside it: the target if that is one. It is dropped on a Nix."""


@frozen(kw_only=True)
class Recruit(Effect):
    """Put an ally or a ward on the board beside it."""

    familiar: FamiliarId


@frozen(kw_only=True)
class Spawn(Effect):
    """Put a small Hostile of its Group beside it, with no abilities, which is gone when Nixed."""

    name: Name
    health: Annotated[int, Between(1, 12)] = 1


@frozen(kw_only=True)
class ForEach(Effect):
    """Do `effects` with each figure that fits as the target, or with `pick` of them at random."""

    side: Crowd
    within: Range = 99
    in_sight: bool = False
    that: tuple[Condition, ...] = ()
    pick: Amount = 0
    effects: tuple[Effect, ...]


@frozen(kw_only=True)
class Reinforce(Effect):
    """Deploy so many Hostiles a player from the Hideout, in `zones` or the Stage's own.

    With `beside`, they come next to it instead, and `count` is not multiplied.
    """

    count: Amount
    beside: bool = False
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
    """Move with care toward the target or a `zone`, until an enemy is in sight `within` this."""

    within: Range = 0
    zone: Zone | None = None
    priority: tuple[Priority, ...] = ()


@frozen(kw_only=True)
class Blitz(Effect):
    """Rush at the target or a `zone` through anything, until in a Brawl."""

    zone: Zone | None = None
    priority: tuple[Priority, ...] = ()


@frozen(kw_only=True)
class Retreat(Effect):
    """Move as far from the target as it can."""


@frozen(kw_only=True)
class Emerge(Effect):
    """Appear on a random free cell `at` this distance from the target, or in contact for 0."""

    at: Annotated[int, Between(0, 24)] = 0
    priority: tuple[Priority, ...] = ()


def branches(effect: Effect) -> tuple[Effect, ...]:
    """The effects that one may go on to, with the same self and target."""
    match effect:
        case If():
            return effect.then + effect.else_
        case Chance():
            return effect.effects
        case Check():
            return effect.passed + effect.failed
    return ()
