"""What figures carry and know: weapons, gear, perks and the abilities behind them."""

from typing import Annotated, Literal

from attrs import frozen

from engine.frontier.definitions.conditions import Condition, Crowd, Pattern, Range
from engine.frontier.definitions.effects import Effect, Period
from engine.frontier.definitions.ids import AbilityId, StatusId, TerrainId
from engine.kernel.marks import Amount, Between, Called, Id, Name, Prose
from engine.kernel.spelling import Guesses

Coin = Annotated[int, Between(0, 10_000)]
Face = Annotated[int, Between(1, 12)]
ActionCost = Annotated[int, Between(0, 2)]
MOST_BLAST = 6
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
    "die_shows",
    "hits",
    "misses",
    "wounds",
    "strays",
    "blasts",
    "detonates",
    "nixes",
    "attacked",
    "dodges",
    "blasted",
    "wounded",
    "nixed",
    "enemy_moved",
    "gunfire",
    "activation_start",
    "move_ended",
    "dare_passed",
    "dare_failed",
    "moxie_gained",
    "moxie_spent",
    "overwatch_set",
    "overwatch_spent",
    "frak_spent",
    "provokes",
    "healed",
    "enemy_activates",
    "friend_wounded",
    "friend_nixed",
    "blocks_arrival",
    "pushes",
    "pushed",
    "collides",
    "rammed",
    "slams",
    "inflicts",
    "gains_status",
]
"""When an ability fires. Unless it says otherwise, `self` is the owner and there is no `target`.

always: Holds all the time; only `boost` and `grant`. `target` is the other figure of an attack or
    Reaction.
aura: Holds while its owner stands; only `boost` and `grant`, which go to those covered. `target` is
    whoever is covered.
interact: As an action. `self` is the Pioneer. `target` is the figure picked, or itself.
used: As an action beside the prop that has it. `self` is the Pioneer. `target` is the prop.
stage_start: Once everyone has deployed.
round_start: As a Round begins.
initiative: Once the initiative dice are rolled.
round_end: After Kaboom.
activation_end: After its Standard activation and any Reactions.
attack_rolled: On seeing its attack dice. `self` is the attacker. `target` is the victim.
die_shows: After the damage, if an attack die of its own shows one of `faces`. Its `if` is tested
    before the throw. `target` is the victim, and a grenade has none.
hits: After a roll with a Hit, dodged or not. `self` is the attacker. `target` is the victim.
misses: After a roll with no Hit. `self` is the attacker. `target` is the victim.
wounds: After Hits of any kind that inflict a Wound. `self` is the attacker. `target` is the victim.
strays: After its stray shot hits someone, dodged or not. `target` is the victim.
blasts: For each figure that its Blast catches. `target` is the victim.
detonates: After its Blast has gone off.
nixes: On Nixing an enemy. `self` is the victor. `target` is the victim.
attacked: After a roll against it, if it still stands. `self` is the victim. `target` is the
    attacker.
dodges: After dodging at least one Hit, if it still stands. `target` is the attacker, if any.
blasted: After a Blast catches it, if it still stands. `target` is whoever set that off, if anyone.
wounded: On a Wound that does not Nix it. `self` is the victim. `target` is whoever caused it, if
    anyone.
nixed: On being Nixed. `self` is the victim. `target` is whoever caused it, if anyone.
enemy_moved: When an enemy anywhere ends a willing move. `target` is the mover.
gunfire: After anyone else's shot or missile, anywhere. `target` is the shooter.
activation_start: Just before its Standard activation, once its first action has been chosen.
move_ended: When it ends a willing move.
dare_passed: On passing the check to dare, before the Audacious Action.
dare_failed: On failing the check to dare, after any Stun and Wound.
moxie_gained: On earning Moxie, however much.
moxie_spent: Once for each time that it spent Moxie, when that action or Order is over.
overwatch_set: On taking the Overwatch action.
overwatch_spent: After an action that it paid for with Overwatch. `target` is the Hostile.
frak_spent: For each Pioneer whose player bought a reroll, when that action or Order is over.
    `target` is the Hostile whose dice they were.
provokes: Just before a Hostile reacts to it. `target` is the Hostile.
healed: On having Wounds removed in a Round.
enemy_activates: For a Pioneer, when a Hostile anywhere is about to follow its Order. `target` is
    the Hostile.
friend_wounded: On a Wound that does not Nix another of its side. `target` is the victim.
friend_nixed: When another of its side is Nixed. `target` is the victim.
blocks_arrival: On standing where a marked reinforcement was to arrive. `self` is the blocker.
pushes: After pushing or pulling someone, who moved or collided. `target` is whoever was pushed.
pushed: After being pushed or pulled, if still on the board. `target` is the pusher, if anyone.
collides: When a push ends against something. `self` is the pushed figure. `target` is the figure or
    prop that it met, or nobody for a wall or the edge. The pusher is credited with any harm.
rammed: When a pushed figure collides with it. `target` is the pushed figure. The pusher is credited
    with any harm.
slams: When its push ends in a collision: once with the pushed figure as `target`, and once with the
    figure or prop that it met.
inflicts: On giving another figure stacks of a status. `target` is their bearer.
gains_status: On gaining stacks of a status. `target` is whoever else inflicted them, if anyone.
"""


@frozen(kw_only=True)
class Entry:
    """What most content has. Random tables draw on entries by `tags` and `weight`."""

    guesses = Guesses(
        name="title",
        text="description desc flavor flavour",
        weight="rarity frequency",
        cost="price value coin",
        abilities="ability skills powers",
    )

    name: Name
    """What players see."""
    text: Prose = ""
    """A description for players."""
    tags: tuple[Id, ...] = ()
    """What draws on it. Only those of a weapon, gear, perk or complication matter."""
    weight: Annotated[int, Between(0, 100)] = 1
    """How often it is drawn, against the others; with 0, never."""


@frozen(kw_only=True)
class Limit:
    """How often an ability can be used."""

    uses: Annotated[int, Between(1, 12)] = 1
    """How many times."""
    per: Period
    """The period in which they are counted."""


@frozen(kw_only=True)
class Aim:
    """Whom an `interact` ability can be used on, in sight, or whom an `aura` covers."""

    side: Crowd
    """Whom it can be."""
    within: Range = 1
    """The range; 0 means contact."""
    or_self: bool = False
    """Whether its owner counts too."""
    that: tuple[Condition, ...] = ()
    """Tests in which `self` is the figure picked, and `target` the owner."""


@frozen(kw_only=True)
class CellAim:
    """The cells that an `interact` ability can be aimed at. The cell is then its `target`."""

    within: Annotated[int, Between(1, 12)]
    """The range."""
    in_sight: bool = True
    """Whether the cell must be in line of sight."""
    free: bool = False
    """Whether there must be room to stand on it."""


@frozen(kw_only=True)
class Ability:
    """Effects that follow a trigger, if every condition holds.

    An `interact` ability is an action of its owner. A `used` ability belongs to a prop, and is
    an action of a Pioneer beside it: the Pioneer is then `self`, and the prop the `target`.
    """

    guesses = Guesses(
        name="title",
        text="description desc",
        when="trigger on event",
        if_="condition conditions",
        effects="do",
        limit="uses cooldown",
        moxie="cost",
        always="passive",
        interact="action active",
        hits="hit on_hit",
        nixes="kill kills on_kill",
        nixed="death dies killed on_death",
        wounded="damaged hurt",
        round_start="turn_start",
        round_end="turn_end",
    )

    name: Name = ""
    """What players see. Only the ability of a Keepsake or a Talent can leave it out."""
    text: Prose = ""
    """The rule, in words."""
    tags: Annotated[tuple[Id, ...], Between(0, 24)] = ()
    """Labels. The computer takes an omen to be `good` or `bad` by them."""
    when: Annotated[Trigger, Called("trigger")]
    """The trigger."""
    status: StatusId | None = None
    """The one status that sets off `inflicts` or `gains_status`; without this, any does."""
    if_: tuple[Condition, ...] = ()
    """Conditions that must all hold."""
    effects: tuple[Effect, ...]
    """What happens, in order."""
    optional: bool = False
    """Whether its player is asked first."""
    limit: Limit | None = None
    """How often it can be used."""
    shared: bool = False
    """Whether it is the whole Posse's: all who have it share its limit, and what sets it off
    for several at once, such as a Round's start, fires it only for the first who can use it."""
    moxie: Annotated[int, Between(0, 6)] = 0
    """Its price in Moxie."""
    actions: ActionCost = 1
    """Its price in Action Points, for `interact` and `used`."""
    target: Aim | None = None
    """Whom an `interact` can pick in sight, or an `aura` covers."""
    cell: CellAim | None = None
    """Where an `interact` can be aimed, in place of a `target`."""
    in_brawl: bool = False
    """Whether it can be used as an action while Brawling."""
    faces: Annotated[tuple[Face, ...], Between(0, 24)] = ()
    """The faces that count, for `die_shows`."""
    each: bool = False
    """Whether `die_shows` fires for every such die, and not just once."""


@frozen(kw_only=True)
class DieTrigger:
    """Effects of low attack dice: once if any shows `at_most` or less, or for `each` that does."""

    at_most: Face
    """The highest face that counts."""
    each: bool = False
    """Whether it fires for every such die."""
    effects: tuple[Effect, ...]
    """What happens, with the attacker as `self`."""


@frozen(kw_only=True)
class Item(Entry):
    """What can be bought and carried."""

    guesses = Guesses(limit="uses charges")

    cost: Coin = 0
    """Its price in Coin."""
    limit: Amount = 0
    """Uses in an Adventure, or 0 for no limit."""
    consumable: bool = False
    """Whether it is used up for good."""


@frozen(kw_only=True)
class Weapon(Item):
    """A gun, blade or grenade.

    A `max_range` of 0 is for Brawls only, and a `min_range` of 0 serves in both.

    A Marshal can pick one tagged `primary` or `support`. One with a `cost` is sold in towns and
    found as salvage, but if it is tagged `rare` it is only found, late in a campaign.
    """

    guesses = Guesses(
        lethal="damage dmg power",
        max_range="range distance",
        dice="attacks shots",
        armor_piercing="ap pierce piercing penetration",
        reload="ammo clip magazine",
        blast="radius area aoe splash",
        triggers="effects abilities",
        cone="spread",
        beam="line",
    )

    min_range: Range = 0
    """The shortest range."""
    max_range: Range = 0
    """The longest range."""
    dice: Amount
    """Attack dice; 0 only if it leaves terrain."""
    actions: Annotated[int, Between(1, 2)] = 1
    """Its price in Action Points."""
    pattern: Pattern = "single"
    """The shape of its attack."""
    blast: Annotated[int, Between(0, MOST_BLAST)] = 0
    """The radius of a grenade or a missile."""
    delay: Annotated[int, Between(0, 3)] = 0
    """How many Kabooms its grenade sits out."""
    leaves: TerrainId | None = None
    """What its Blast turns the ground into."""
    armor_piercing: Amount = 0
    """How much Armor and Cover it ignores."""
    shield_phasing: Amount = 0
    """How much Shield it ignores."""
    lethal: Annotated[int, Between(1, 12)] = 1
    """Damage for each Hit."""
    reload: Amount = 0
    """Shots between reloads, or 0 if it needs none."""
    indirect: bool = False
    """Whether it needs no line of sight."""
    reach: bool = False
    """Whether it makes Brawl attacks out to its range."""
    split: bool = False
    """Whether its dice can be shared evenly between two targets."""
    triggers: tuple[DieTrigger, ...] = ()
    """Effects of low attack dice."""

    @property
    def brawls(self) -> bool:
        return self.reach or (self.min_range == 0 and not self.blast)

    @property
    def shoots(self) -> bool:
        return self.max_range > 0 and not self.reach


@frozen(kw_only=True)
class Gear(Item):
    """Carried abilities. Each use of one of its abilities counts toward its limit.

    A Marshal can pick gear tagged `support`. A `cost` and the tag `rare` work as for a weapon.
    """

    abilities: tuple[AbilityId, ...]
    """What it gives its carrier."""


@frozen(kw_only=True)
class Perk(Entry):
    """A Marshal's abilities.

    A new Marshal can have one tagged `starting`, and a campaign offers those tagged `earned`.
    """

    abilities: tuple[AbilityId, ...]
    """What it gives the Marshal."""


FISTICUFFS_ID = "fisticuffs"
FISTICUFFS = Weapon(name="Fisticuffs", dice=1)
