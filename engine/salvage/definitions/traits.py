"""All that a figure can have: attributes, conditions, injuries, gear and powers."""

from typing import Annotated, Literal

from attrs import frozen

from engine.kernel.marks import Amount, Between, Id, Shift
from engine.salvage.definitions.effects import Effects
from engine.salvage.definitions.words import (
    Boosted,
    Circumstance,
    ConditionId,
    Credits,
    GearId,
    GearType,
    Grant,
    Inches,
    Marks,
    PowerId,
    Stat,
    TargetNumber,
)
from engine.skirmish import definitions as shared
from engine.skirmish.definitions import Entry


@frozen(kw_only=True)
class Boost(shared.Boost):
    """A change to one number."""

    stat: Boosted
    """What changes."""
    if_: tuple[Circumstance, ...] = ()
    """Circumstances that must all hold."""
    unless: tuple[Circumstance, ...] = ()
    """Circumstances of which none may hold."""
    most: Annotated[int, Between(0, 30)] | None = None
    """It cannot take the stat above this."""
    group: Id | None = None
    """Of the boosts in one group, only the best counts. Cover is in the group `cover`."""


@frozen(kw_only=True)
class Tweak:
    """A change to the use of some powers."""

    powers: Annotated[tuple[PowerId, ...], Between(1, 8)]
    """Which."""
    activation: Amount = 0
    """What it adds to the Activation Roll."""
    strain: Amount = 0
    """What it takes off the Strain."""
    strength: Amount = 0
    """What it adds to the Health healed, the damage absorbed or the attack's bonus."""
    resist: Amount = 0
    """What it adds to the Target Number of the roll to resist."""
    bestows: ConditionId | None = None
    """What it gives to whatever is summoned."""
    use: Literal["rolled", "certain", "free", "lent"] = "rolled"
    """The power is `rolled` for as usual; is `certain`, and earns nothing; is a `free` action; or
    is `lent` to one who lacks it, adding Will, with no Exertion, and breaking the gear on a 1."""


@frozen(kw_only=True)
class Trait(Entry):
    """What changes the figure that has it."""

    boosts: Annotated[tuple[Boost, ...], Between(0, 8)] = ()
    """Changes to its numbers."""
    grants: Annotated[tuple[Grant, ...], Between(0, 12)] = ()
    """Rules that it follows."""
    includes: Annotated[tuple[GearId, ...], Between(0, 4)] = ()
    """Gear that comes with it, in no slot."""
    immune_to: Annotated[tuple[PowerId, ...], Between(0, 12)] = ()
    """Powers that cannot target it."""
    tweaks: Annotated[tuple[Tweak, ...], Between(0, 4)] = ()
    """Changes to its powers. Gear with a limit gives a choice of one, after the die."""


@frozen(kw_only=True)
class Attribute(Trait):
    """Part of what a creature or a soldier is."""


@frozen(kw_only=True)
class Condition(Trait):
    """What a power or some gear leaves on a figure, until the game ends or something ends it."""

    ends_on: tuple[Literal["stun", "combat", "small_arms", "activating", "finishing"], ...] = ()
    """Being `stun`ned or in `combat`, a shot with `small_arms`, next `activating`, or
    `finishing`."""
    absorbs: Amount = 0
    """It ends once it has absorbed this much damage from shots."""
    halves: bool = False
    """Whether it halves the next damage from a shot, and then ends."""
    escape: TargetNumber | None = None
    """A Will Roll against this, after each of the figure's activations, ends it."""
    goods: Credits = 0
    """The Trade Goods that the crew gains if the figure gets away."""


@frozen(kw_only=True)
class Injury(Trait):
    """An officer's lasting injury. A second of one kind counts again."""

    weight: Annotated[int, Between(0, 20)] = 1
    """How many faces of the injury table it has."""
    fees: Annotated[tuple[Credits, ...], Between(0, 2)] = ()
    """What treating it costs before each game, for one and for two."""
    untreated: Annotated[tuple[Amount, ...], Between(0, 2)] = ()
    """The starting Health lost if that is not paid, for one and for two."""
    second_kills: bool = False
    """Whether a second is the end of the officer."""


@frozen(kw_only=True)
class Ability(Entry):
    """What a figure can do to a target."""

    aim: Literal["self", "figure", "loot", "cell", "ongoing"] = "self"
    """What it is aimed at: it`self`, a `figure`, `loot`, a `cell`, or an `ongoing` power."""
    range: Inches = 24
    """How far off that can be. Touch is 1."""
    sight: bool = True
    """Whether it must be seen."""
    only: Marks = ()
    """What must all be true of the target."""
    never: Marks = ()
    """What must not be."""
    needs: Marks = ()
    """What must all be true of the user."""
    effects: Effects = ()
    """What it does."""


@frozen(kw_only=True)
class Power(Ability):
    """What an officer can try to activate."""

    activation: Annotated[int, Between(1, 30)]
    """The Activation Number, for a captain to whom it is a core power."""
    strain: Amount = 0
    """The damage that it does to its user when it works."""
    when: Annotated[tuple[Literal["game", "before", "after"], ...], Between(1, 3)] = ("game",)
    """It is used in the `game`, or tried once `before` or `after` it."""
    line_of_sight: bool = False
    """Whether it is of that category, so that what it leaves can be cancelled."""
    interference: bool = False
    """Whether worn armour counts against its Activation Roll."""
    power_move: bool = True
    """Whether it can follow a Power Move, and be followed by one when it works."""
    service: Literal["upkeep", "recruit", "haggle", "refit"] | None = None
    """What it does in a campaign: spare a suit's `upkeep`, `recruit` a robot, `haggle` over a sale,
    or make a `refit`, which is one of its conditions, last."""


@frozen(kw_only=True)
class Use(Ability):
    """A way to use some gear, which cannot be done in combat."""

    takes: Literal["action", "either", "move", "nothing"] = "action"
    """An `action`, `either` that or the move, a `move` action, or `nothing`."""


@frozen(kw_only=True)
class Weapon:
    """How some gear attacks."""

    shape: Literal["melee", "gun", "grenade", "flame"]
    """In `melee`, as a `gun` at one figure, as a `grenade` at a point, or with the `flame`
    template."""
    range: Inches = 0
    """How far it reaches."""
    damage: Shift = 0
    """Its damage modifier."""
    bonus: Shift = 0
    """What it adds to Fight in melee, to Shoot, or to a grenade's aim."""
    fixed: Shift | None = None
    """What it adds to the die in place of Shoot."""
    against_robots: Shift = 0
    """What it adds against a robot."""
    ignores: Literal["nothing", "light_and_heavy", "all"] = "nothing"
    """The worn armour that is no use against it."""
    rapid: bool = False
    """Whether it can split its fire, and has 2 more damage when it does not."""
    jams: bool = True
    """Whether a 1 jams it."""
    toxic: bool = False
    """Whether its damage poisons."""
    unerring: bool = False
    """Whether it can pick out one figure in a combat."""
    shoves: bool = False
    """Whether any damage stuns the target and pushes it back."""


@frozen(kw_only=True)
class Gear(Trait):
    """A weapon, a suit of armour or any other equipment."""

    type: GearType = "other"
    """Its class."""
    table: Literal[
        "general", "advanced_weapon", "technology_1", "technology_2", "artefact", "innate"
    ] = "general"
    """Where it comes from. `general` gear is free to officers, and `innate` gear is never
    carried."""
    weight: Annotated[int, Between(0, 100)] = 2
    """How often it comes up on that table, against the rest."""
    row: Id | None = None
    """A row of the table that it shares with other gear. Their weights add up, and whoever rolls
    it takes their pick."""
    cost: Credits = 0
    """Its price."""
    sell: Credits = 0
    """What it sells for."""
    upkeep: Credits = 0
    """What it costs before every game."""
    slots: Annotated[int, Between(0, 6)] = 1
    """The gear slots that it fills."""
    free_with: GearType | None = None
    """The first fills no slot, for a figure with gear of this class."""
    carrier: Literal["anyone", "officer", "ship"] = "anyone"
    """Who can carry it. What stays on the `ship` is in the crew's `hold`."""
    armour: Amount = 0
    """The Armour that it gives as a worn suit."""
    weapon: Weapon | None = None
    """How it attacks."""
    indestructible: bool = False
    """Whether no power can destroy it."""
    uses: Annotated[tuple[Use, ...], Between(0, 4)] = ()
    """What can be done with it."""
    per_game: Amount = 0
    """How often it works in a game; with 0, always."""
    charges: Amount = 0
    """How often it works before it is used up for good; with 0, always."""
    unasked: bool = False
    """Whether its tweak is used at the first chance, and is not a choice."""
    absorbs: bool = False
    """Whether each of its charges stops a point of damage from outside."""
    rescues: Stat | None = None
    """The Stat Roll that it can be added to, after the die."""
    rescues_by: Amount = 0
    """What it adds."""
    dose: ConditionId | None = None
    """What a charge of it gives to a figure before a game in a campaign."""
    fragile: Annotated[int, Between(0, 20)] = 0
    """If what its tweak improved is killed, it is destroyed on this or less."""
