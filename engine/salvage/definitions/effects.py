"""What powers, gear and scenarios do, written `{ do = "..." }`.

An effect works on a target, which is a figure, a loot token or a cell, and does nothing without the
kind that it needs. Any choice falls to the user's player, or to the player whom the rule is for.
"""

from typing import Annotated, Any, ClassVar, Literal

from attrs import frozen

from engine.kernel.marks import Amount, Between, Id, Prose, Shift, Tagged
from engine.salvage.definitions.words import (
    ConditionId,
    CreatureId,
    GearId,
    Inches,
    Marks,
    Stat,
    TableId,
    TargetNumber,
    TerrainId,
)


@frozen(kw_only=True)
class Effect(Tagged):
    """Something that happens."""

    tag_key = "do"
    variants: ClassVar[dict[str, Any]] = {}

    if_: Marks = ()
    """What must all be true of the target figure."""
    unless: Marks = ()
    """What must not be."""


Effects = Annotated[tuple[Effect, ...], Between(0, 6)]


@frozen(kw_only=True)
class Site:
    """A part of the board."""

    of: Literal["terrain", "here", "centre", "loot", "rival_loot", "board", "half"] = "terrain"
    """What it lies around: the `terrain` listed, the target cell (`here`), the `centre`, any `loot`
    or what rivals placed, the whole `board`, or the `half` that the target cell is in."""
    terrain: Annotated[tuple[TerrainId, ...], Between(0, 8)] = ()
    """The kinds of terrain."""
    within: Inches = 0
    """How far out it reaches."""
    shape: Literal["measured", "round", "square"] = "measured"
    """Whether that is `measured` like a range, `round` like a template, or `square`."""
    beyond: Inches | None = None
    """What is this near is left out."""


@frozen(kw_only=True)
class Resist(Effect):
    """The target makes a Stat Roll, and suffers the `effects` if it fails, or if nobody holds
    it."""

    stat: Stat = "will"
    """What it rolls."""
    number: TargetNumber
    """The Target Number."""
    effects: Effects
    """What failing brings."""


@frozen(kw_only=True)
class Bestow(Effect):
    """The target gains a condition, in place of any other of these."""

    one_of: Annotated[tuple[ConditionId, ...], Between(1, 8)]
    """The user chooses, if there are several."""
    sole: bool = False
    """Whether whoever had it from this user before loses it."""
    others: Annotated[int, Between(0, 3)] = 0
    """How many more of the user's crew may be given it too."""


@frozen(kw_only=True)
class Heal(Effect):
    """The target regains lost Health."""

    amount: Amount
    """The most that it regains."""
    once_a_turn: bool = False
    """Whether a figure can gain from this gear only once in a turn."""


@frozen(kw_only=True)
class Cure(Effect):
    """The target is rid of poison."""

    fully: bool = False
    """Whether it is also no longer stunned, nor wounded until it is next hurt."""


@frozen(kw_only=True)
class Drain(Effect):
    """The target loses Health, and the user regains as much."""

    amount: Amount
    """How much."""


@frozen(kw_only=True)
class Desert(Effect):
    """The target leaves its crew for good, and is an uncontrolled creature."""


@frozen(kw_only=True)
class Stun(Effect):
    """The target is stunned."""


@frozen(kw_only=True)
class Poison(Effect):
    """The target is poisoned."""


@frozen(kw_only=True)
class Fell(Effect):
    """The target is reduced to 0 Health."""


@frozen(kw_only=True)
class Strike(Effect):
    """The user shoots the target, or lays flame templates, with a weapon that never jams."""

    weapon: GearId
    """The weapon."""
    by_target: bool = False
    """Whether it is the target that fires, at anyone in the weapon's range."""
    templates: Annotated[int, Between(1, 3)] = 1
    """How many templates a flame lays."""


@frozen(kw_only=True)
class Lob(Effect):
    """A grenade of the user's, or of a neighbour in its group activation, lands where it is
    aimed."""


@frozen(kw_only=True)
class Hazard(Effect):
    """The target suffers an attack from nobody, against its Fight and with no cover."""

    bonus: Shift = 0
    """What the attack adds to its die."""
    shooting: bool = False
    """Whether it is a shooting attack, which can stun."""
    throws_from: Site | None = None
    """If so, the target is thrown away from here as far as the damage, and takes only half."""


@frozen(kw_only=True)
class Carry(Effect):
    """The target is moved where the user likes. Nobody can force combat on it, unless it is
    the user and its own gear that moves it."""

    distance: Inches | None = None
    """How far; with none, its Move, or half that after another move."""
    way: Literal["air", "ground", "sight", "up"] = "air"
    """Through the `air`; straight along the `ground`, perhaps off a drop; to anywhere in the user's
    `sight`; or `up` onto higher ground beside it."""
    keep_off: Annotated[int, Between(0, 2)] = 0
    """It cannot end this near an enemy. Unless this is 0, it cannot end in harm's way either."""
    unless_fumbled: TargetNumber | None = None
    """The Target Number of a Shoot Roll that the target must pass first."""


@frozen(kw_only=True)
class Blow(Effect):
    """The target is swept along, over anything low, toward the side of the board picked before."""

    distance: Inches | None = None
    """How far; with none, as far as it failed its roll by."""


@frozen(kw_only=True)
class Hasten(Effect):
    """The target has another action in this activation."""


@frozen(kw_only=True)
class Rally(Effect):
    """The target may activate in this phase, over and above the usual three."""


@frozen(kw_only=True)
class Exhaust(Effect):
    """The target has no more actions in this turn."""


@frozen(kw_only=True)
class Cancel(Effect):
    """One ongoing Line of Sight power on the target ends."""


@frozen(kw_only=True)
class Disarm(Effect):
    """One of the target's weapons is destroyed for this game."""


@frozen(kw_only=True)
class Jam(Effect):
    """All of the target's firearms jam."""


@frozen(kw_only=True)
class Summon(Effect):
    """A creature joins the user's crew, next to the user, who can have one at a time."""

    creature: CreatureId
    """What comes."""


@frozen(kw_only=True)
class Revive(Effect):
    """A fallen soldier, not a robot, is back next to the user with 1 Health, once in a game."""


@frozen(kw_only=True)
class Unlock(Effect):
    """The target token is unlocked."""


@frozen(kw_only=True)
class Drop(Effect):
    """The target's loot is dropped."""

    thrown: Inches = 0
    """How far the user may then move it."""


@frozen(kw_only=True)
class Hand(Effect):
    """The target's loot goes to another of its crew whom the user can see."""

    distance: Inches
    """How far apart the two may be."""


@frozen(kw_only=True)
class Tamper(Effect):
    """The target token is changed."""

    lock: TargetNumber | None = None
    """What it now takes to unlock."""
    weightless: bool = False
    """Whether it now slows nobody."""


@frozen(kw_only=True)
class Shunt(Effect):
    """The central token, if nobody has picked it up, goes to another cell beside some terrain."""

    to: Site
    """Where it may go."""
    distance: Inches
    """How far."""


@frozen(kw_only=True)
class Screen(Effect):
    """A cloud or a wall rises at the target cell."""

    name: Id
    """What it is called."""
    radius: Amount = 0
    """A cloud's; with 0, it is a wall six cells long."""
    solid: bool = False
    """Whether it stops moves and shots, and not sight. A shot at it breaks it on 19 or 20."""
    clears: Annotated[int, Between(0, 20)] = 0
    """It is gone on this or less, at the end of each later turn."""
    at_once: bool = False
    """Whether that is rolled in the turn that it rises, too."""


@frozen(kw_only=True)
class Spawn(Effect):
    """Uncontrolled creatures arrive."""

    creature: CreatureId
    """What comes."""
    count: Annotated[int, Between(1, 6)] = 1
    """How many, together."""
    where: Literal["here", "site", "edge", "corner", "spare_edge"] = "edge"
    """As near as can be to the target cell (`here`); on the `site` or in a `corner`, where the
    player likes; anywhere on the `edge`; or in the middle of a `spare_edge` that no crew started
    on."""
    site: Site | None = None
    """For `site`."""
    keep_off: Amount = 0
    """On a site, it cannot be placed this near another figure."""
    optional: bool = False
    """Whether the player may decline."""
    stock: Amount = 0
    """How many each player can place in a game; with 0, any number."""
    damage: Amount = 0
    """What it has suffered already."""


@frozen(kw_only=True)
class Each(Effect):
    """Figures on a site become the target of some effects."""

    site: Site
    """Where they are."""
    pick: Literal["all", "chosen", "fresh"] = "all"
    """`all` of them, one `chosen` by the player, or one chosen `fresh`: not as in the last turn."""
    prompt: Prose = ""
    """What the player who chooses is told."""
    creature: CreatureId | None = None
    """If so, only these."""
    effects: Effects
    """What happens to each. Its `if` and `unless` say who can be picked."""


@frozen(kw_only=True)
class At(Effect):
    """Cells of a site become the target of some effects."""

    site: Site
    """Where they are."""
    pick: Literal["all", "random", "chosen"] = "random"
    """`all` of them up to eight, some at `random`, or one `chosen` by the player."""
    count: Annotated[int, Between(1, 8)] = 1
    """How many at random."""
    prompt: Prose = ""
    """What the player who chooses is told."""
    effects: Effects
    """What happens at each."""


@frozen(kw_only=True)
class Wind(Effect):
    """A direction is picked at random, for whatever the effects `blow`."""

    to_edge: bool = False
    """If so, a half of the board is picked to be the target, and one of the edges that it has."""
    effects: Effects
    """What then happens."""


@frozen(kw_only=True)
class Turret(Effect):
    """Each creature of a kind shoots at the nearest figure that it can see, of any side."""

    creature: CreatureId
    """What shoots."""


@frozen(kw_only=True)
class Consult(Effect):
    """A die is rolled on a table."""

    table: TableId
    """The table."""
    plus_turn: bool = False
    """Whether the number of the turn is added."""
    plus: Shift = 0
    """What else is added."""
    same_die: bool = False
    """Whether to use the die of the table that led here, and roll none."""


@frozen(kw_only=True)
class Reshape(Effect):
    """One terrain becomes another. Whoever and whatever is then in the way is moved aside."""

    terrain: TerrainId
    """What changes."""
    to: TerrainId
    """What it becomes."""
    within: Inches | None = None
    """If so, only this near the target cell."""
    most: Annotated[int, Between(1, 400)] = 400
    """The most cells that change, nearest first."""


@frozen(kw_only=True)
class Flag(Effect):
    """The scenario remembers something."""

    name: Id
    """What its rules call it."""


@frozen(kw_only=True)
class Timer(Effect):
    """A countdown starts, and is a flag while it runs. It ticks at the end of each later turn."""

    name: Id
    """What the scenario's rules call it."""
    turns: Annotated[int, Between(1, 30)]
    """How long it runs."""
    again: Amount = 0
    """What it loses if it is running already."""


@frozen(kw_only=True)
class Lights(Effect):
    """The lights go down, or come back up."""

    sight: Annotated[int, Between(1, 60)]
    """How far anyone can see while they are down."""


@frozen(kw_only=True)
class Earn(Effect):
    """The target's crew earns one of the scenario's rewards."""

    reward: Id
    """Its key in the scenario's `rewards`."""
