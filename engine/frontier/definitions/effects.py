"""What abilities, weapons, hazards and Orders can do, written `{ do = "..." }`."""

from typing import Annotated, Any, ClassVar, Literal

from attrs import evolve, frozen

from engine.board.cells import Zone
from engine.frontier.definitions.conditions import Condition, Crowd, Range, Who
from engine.frontier.definitions.conditions import Trait as Trait
from engine.frontier.definitions.ids import FamiliarId, TerrainId, WeaponId
from engine.frontier.definitions.needs import (
    AIM_AT_A_CELL,
    ANY,
    FIGHTER,
    FIGURE,
    LED,
    POSSE,
    Moment,
    Needs,
    Sort,
    Word,
)
from engine.frontier.definitions.scaling import Per
from engine.kernel.marks import Amount, Between, Id, Name, Prose, Shift, Tagged
from engine.kernel.spelling import Guesses

Skill = Literal["aim", "fight", "agility", "grit"]
_OfAttacks = Literal[
    "dice", "lethal", "piercing", "range", "stray_range", "blast", "blast_dice", "uses"
]
_Allowance = Literal["actions", "dare", "most_moxie", "moxie_a_round", "frak_rerolls"]
Stat = Literal[Skill, "checks", "dodge", "speed", "push", "armor", "shield", _OfAttacks, _Allowance]
"""What a `boost` can change.

aim: Checks of Aim.
fight: Checks of Fight.
agility: Checks of Agility.
grit: Checks of Grit.
checks: Checks of all four skills.
dodge: Dodges alone.
speed: The length of a move.
push: The length of the pushes and pulls that it makes.
armor: What comes off all damage.
shield: What comes off ranged damage.
dice: The dice of an attack, but not of a Blast.
lethal: The damage of each Hit, which is at least 1.
piercing: More Armor and Cover that its attacks ignore. Less than 0 does nothing.
range: The longest range of each weapon that has one.
stray_range: Misses of an aimed shot that would hit nobody hit the nearest other enemy in its sight,
    if that is so near the target.
blast: The radius of its Blasts, from 1 to 6.
blast_dice: The automatic Hits of its Blasts.
uses: Uses of each weapon with a Limit, in an Adventure, that come first and are not counted.
actions: A Pioneer's Action Points, as its Standard activation begins.
dare: The check to dare.
most_moxie: The Moxie that it can hold, which is 6.
moxie_a_round: The Moxie that it can earn in a Round, which is 3.
frak_rerolls: The rerolls that its player can buy in a Round. Only the Posse's best counts.
"""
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
"""Whom or what a Hostile goes for.

nearest: The nearest enemy.
farthest: The farthest enemy.
most_wounded: The enemy with most Wounds, if any has one.
least_armored: The enemy with least Armor.
most_moxie: The enemy with most Moxie, if any has some.
most_alone: The enemy farthest from its friends.
nearest_kin: The nearest of its own Group.
nearest_friend: The nearest of its own side.
most_wounded_friend: The worst hurt of its own side.
target_of_nearest_kin: Whoever its nearest Brawling kin is fighting.
nearest_objective: The nearest objective prop, ward, or enemy with a load.
nearest_edge: The edge of the board.
marshal: The nearest Marshal, if one stands.
"""


@frozen(kw_only=True)
class Effect(Tagged, Word):
    """Something done to or by `who`, `times` times over."""

    guesses = Guesses(
        approach="move walk advance",
        blitz="move charge rush",
        retreat="move flee",
        take_move="move",
        wound="damage hurt harm",
        attack="shoot fire strike",
        heal="cure restore",
        boost="buff debuff modify",
        push="knockback pull",
        emerge="teleport",
        recruit="summon",
        spawn="summon",
        pick_up="take carry",
        who="target",
        with_="weapon",
        amount="damage value",
        by="amount value",
        lasts="duration",
        within="range radius",
    )

    tag_key = "do"
    variants: ClassVar[dict[str, Any]] = {}

    who: Who = "self"
    """Whom it is done to or by."""
    times: Annotated[int, Between(1, 6)] = 1
    """How many times it is done."""


@frozen(kw_only=True)
class Wound(Effect):
    """Inflict Wounds, which Armor and Shield do not stop."""

    needs = Needs(on_board=True, nonzero="amount")

    amount: Amount = 1
    """How many Wounds."""
    per: Per | None = None
    """What `amount` is multiplied by."""


@frozen(kw_only=True)
class Heal(Effect):
    """Remove Wounds."""

    needs = Needs(on_board=True, nonzero="amount")

    amount: Amount = 1
    """How many Wounds."""
    per: Per | None = None
    """What `amount` is multiplied by."""


@frozen(kw_only=True)
class Stun(Effect):
    """Stun it, unless it is a ward."""

    needs = Needs(LED | Sort.HOSTILE, on_board=True)


@frozen(kw_only=True)
class GainMoxie(Effect):
    """Give Moxie, within the limits for a Round and for a Pioneer."""

    needs = Needs(Sort.PIONEER, on_board=True, nonzero="amount")

    amount: Amount = 1
    """How much Moxie."""
    per: Per | None = None
    """What `amount` is multiplied by."""


@frozen(kw_only=True)
class LoseMoxie(Effect):
    """Take Moxie away."""

    needs = Needs(Sort.PIONEER, on_board=True, nonzero="amount")

    amount: Amount = 1
    """How much Moxie."""
    per: Per | None = None
    """What `amount` is multiplied by."""


@frozen(kw_only=True)
class Recover(Effect):
    """End its Stun."""

    needs = Needs(LED | Sort.HOSTILE, on_board=True)


@frozen(kw_only=True)
class Revive(Effect):
    """Stand the nearest Nixed Pioneer of its Posse up beside it, with `amount` Health."""

    needs = Needs(POSSE, on_board=True, remakes=True)

    amount: Annotated[int, Between(1, 12)] = 1
    """The Health that they stand up with."""


@frozen(kw_only=True)
class ChangeFrak(Effect):
    """Give FRAK to its player, or take some away."""

    needs = Needs(POSSE, on_board=True, nonzero="by")

    by: Shift
    """The change in FRAK."""


@frozen(kw_only=True)
class ShiftInitiative(Effect):
    """Change the initiative die of its side, if that has not had its turn."""

    needs = Needs(FIGHTER, on_board=True, moments=Moment.INITIATIVE | Moment.TURNS, nonzero="by")

    by: Shift
    """The change in the die."""


@frozen(kw_only=True)
class GainOverwatch(Effect):
    """Give an Overwatch token."""

    needs = Needs(LED, on_board=True)


@frozen(kw_only=True)
class ChangeSpecial(Effect):
    """Raise or lower its Special value."""

    needs = Needs(on_board=True, nonzero="by")

    by: Shift
    """The change in the value."""


@frozen(kw_only=True)
class Boost(Effect):
    """Change a stat for the rest of a period, or for good in an `always` ability."""

    needs = Needs(on_board=True, nonzero="by")

    stat: Stat
    """What changes."""
    by: Shift
    """The change."""
    lasts: Period = "round"
    """The period that it ends with."""
    per: Per | None = None
    """What `by` is multiplied by."""


@frozen(kw_only=True)
class Grant(Effect):
    """Give a trait for the rest of a period, or for good in an `always` ability."""

    needs = Needs(on_board=True)

    trait: Trait
    """What is given."""
    lasts: Period = "round"
    """The period that it ends with."""

    def narrowed(self, needs: Needs) -> Needs:
        only = {"suppressed": Sort.HOSTILE, "keeps_moxie": Sort.PIONEER}
        only |= {"dazed": Sort.HOSTILE, "distracted": Sort.HOSTILE}
        only |= {"dauntless": Sort.PIONEER, "pounces": LED}
        return evolve(needs, who=only.get(self.trait, FIGURE))


@frozen(kw_only=True)
class RerollMisses(Effect):
    """In an `attack_rolled` ability, throw the failed dice again, except any 12."""

    needs = Needs(ANY, during="an attack roll", outermost=True)


@frozen(kw_only=True)
class TakeMove(Effect):
    """Let a Pioneer make one Move now."""

    needs = Needs(LED, on_board=True, instead='Use "approach", "blitz" or "retreat".')


@frozen(kw_only=True)
class TakeAction(Effect):
    """Let a Pioneer spend one Action Point now."""

    needs = Needs(LED, on_board=True, instead='Use "attack".')


@frozen(kw_only=True)
class FreeAttack(Effect):
    """Have a Pioneer attack the target, or else any Hostile, as is likeliest to wound.

    It puts no friend at risk, and uses no Blast and no weapon with a limit.
    """

    needs = Needs(LED, on_board=True, instead='Use "attack".')


@frozen(kw_only=True)
class Push(Effect):
    """Force it straight away from the ability's owner, or toward them if negative.

    With `into_peril`, it goes toward the nearest void or hazard within 6 instead, if there is one.
    In an ability that is aimed at a cell, it goes away from that cell, or toward it.
    """

    needs = Needs(on_board=True, nonzero="distance")

    distance: Shift
    """How many cells."""
    into_peril: bool = False
    """Whether it seeks a void or a hazard."""

    def narrowed(self, needs: Needs) -> Needs:
        return evolve(needs, other=not self.into_peril)


@frozen(kw_only=True)
class Swap(Effect):
    """Have `self` and `target` change places, if they are of one size and neither is a prop."""

    needs = Needs(FIGHTER, on_board=True, other=True)


@frozen(kw_only=True)
class Leap(Effect):
    """Put it on the cell that the ability is aimed at, if there is room there."""

    needs = Needs(FIGHTER, on_board=True, during=AIM_AT_A_CELL)


@frozen(kw_only=True)
class Scatter(Effect):
    """Throw it in a random direction, by `distance` or else by a d12."""

    needs = Needs(FIGHTER, on_board=True)

    distance: Amount | None = None
    """How many cells."""


@frozen(kw_only=True)
class Explode(Effect):
    """Set off a weapon's Blast where it stands, or last stood."""

    needs = Needs()

    weapon: WeaponId
    """One that has a Blast."""


@frozen(kw_only=True)
class Hit(Effect):
    """Strike it with a weapon's dice as automatic Hits, as a stray shot does, past any Cover."""

    needs = Needs(on_board=True)

    weapon: WeaponId
    """Any weapon, which nobody need carry."""


@frozen(kw_only=True)
class Shell(Effect):
    """Mark its cell, scattered by `scatter`, for a weapon's Blast at the next Kaboom."""

    needs = Needs()

    weapon: WeaponId
    """One that has a Blast."""
    scatter: Amount = 0
    """How far the mark drifts."""


@frozen(kw_only=True)
class Lay(Effect):
    """Turn the ground within `radius` of it into a terrain, or into bare ground if none is named.

    Solid terrain takes the one free cell nearest to it instead, and brings its prop.
    """

    needs = Needs()

    terrain: TerrainId | None = None
    """What the ground becomes."""
    radius: Annotated[int, Between(0, 6)] = 0
    """How far it spreads."""


@frozen(kw_only=True)
class If(Effect):
    """Do `then` if every condition holds, and otherwise `else`."""

    needs = Needs(ANY)

    if_: tuple[Condition, ...]
    """Conditions that must all hold."""
    then: tuple[Effect, ...] = ()
    """What happens if they do."""
    else_: tuple[Effect, ...] = ()
    """What happens if not."""


@frozen(kw_only=True)
class Chance(Effect):
    """Roll a d12, and do `effects` if it shows `at_most` or less."""

    needs = Needs(ANY)

    at_most: Annotated[int, Between(1, 11)]
    """The highest face that counts."""
    effects: tuple[Effect, ...]
    """What happens then."""


@frozen(kw_only=True)
class Check(Effect):
    """Have it check a skill, then do `passed` or `failed`."""

    needs = Needs(on_board=True)

    skill: Skill
    """What is checked."""
    modifier: Shift = 0
    """Added to the skill."""
    passed: tuple[Effect, ...] = ()
    """What happens on a pass."""
    failed: tuple[Effect, ...] = ()
    """What happens on a failure."""


@frozen(kw_only=True)
class Activate(Effect):
    """Mark a prop as activated. Its cell `becomes` another terrain, or the prop `vanishes`."""

    needs = Needs(Sort.PROP, on_board=True)

    becomes: TerrainId | None = None
    """The terrain that its cell turns into."""
    vanishes: bool = False
    """Whether the prop is removed."""


@frozen(kw_only=True)
class PickUp(Effect):
    """Pick up a portable prop beside it: the target if that is one. It is dropped on a Nix."""

    needs = Needs(FIGHTER, on_board=True)


@frozen(kw_only=True)
class Recruit(Effect):
    """Put an ally or a ward on the board beside it."""

    needs = Needs(owner=~Sort.HOSTILE, instead='Whoever comes joins the player. Use "spawn".')

    familiar: FamiliarId
    """Who comes."""


@frozen(kw_only=True)
class Spawn(Effect):
    """Put a small Hostile of its Group beside it, with no abilities, which is gone when Nixed.

    There can be 4 for each player at once.
    """

    needs = Needs(Sort.HOSTILE, instead='Use "recruit".')

    name: Name
    """What players see."""
    health: Annotated[int, Between(1, 12)] = 1
    """Its Health."""


@frozen(kw_only=True)
class ForEach(Effect):
    """Do `effects` with each figure that fits as the target, or with `pick` of them at random."""

    needs = Needs()

    side: Crowd
    """Whom to look for."""
    within: Range = 99
    """The range; 0 means contact."""
    in_sight: bool = False
    """Whether they must be in line of sight."""
    that: tuple[Condition, ...] = ()
    """Tests in which `self` is the figure found, and `target` the one who looks."""
    pick: Amount = 0
    """How many to take at random, or 0 for all."""
    effects: tuple[Effect, ...]
    """What happens with each."""

    def narrowed(self, needs: Needs) -> Needs:
        return evolve(needs, who=ANY) if self.who == "self" else needs


@frozen(kw_only=True)
class Reinforce(Effect):
    """Deploy so many Hostiles a player from the Hideout, in `zones` or the Stage's own.

    With `beside`, they come next to it instead, and `count` is not multiplied.
    """

    needs = Needs(nonzero="count")

    count: Amount
    """How many come."""
    beside: bool = False
    """Whether they come next to it."""
    zones: tuple[Zone, ...] = ()
    """Where they arrive."""

    def narrowed(self, needs: Needs) -> Needs:
        return needs if self.beside else evolve(needs, who=ANY)


@frozen(kw_only=True)
class Fail(Effect):
    """Lose the Adventure when the Round ends, for the reason given."""

    needs = Needs(ANY)

    reason: Prose
    """What players are told."""


@frozen(kw_only=True)
class Attack(Effect):
    """Attack the target with one of its own weapons, or whomever else it can."""

    needs = Needs(FIGHTER, on_board=True, picks=True, weapon="with_")

    with_: Id
    """The id of a weapon on its sheet."""


@frozen(kw_only=True)
class Approach(Effect):
    """Move with care toward the target or a `zone`, until an enemy is in sight `within` this."""

    needs = Needs(FIGHTER, on_board=True, picks=True)

    within: Range = 0
    """The range at which it stops."""
    zone: Zone | None = None
    """Where to go, in place of a target."""
    priority: tuple[Priority, ...] = ()
    """How it picks a target, if not by its sheet."""


@frozen(kw_only=True)
class Blitz(Effect):
    """Rush at the target or a `zone` through anything, until in a Brawl."""

    needs = Needs(FIGHTER, on_board=True, picks=True)

    zone: Zone | None = None
    """Where to go, in place of a target."""
    priority: tuple[Priority, ...] = ()
    """How it picks a target, if not by its sheet."""


@frozen(kw_only=True)
class Retreat(Effect):
    """Move as far from the target as it can."""

    needs = Needs(FIGHTER, on_board=True, picks=True)


@frozen(kw_only=True)
class Emerge(Effect):
    """Appear on a random free cell `at` this distance from the target, or in contact for 0."""

    needs = Needs(FIGHTER, on_board=True, picks=True)

    at: Annotated[int, Between(0, 24)] = 0
    """The distance from the target."""
    priority: tuple[Priority, ...] = ()
    """How it picks a target, if not by its sheet."""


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
