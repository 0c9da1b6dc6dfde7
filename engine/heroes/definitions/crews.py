"""Crews, and those who serve in them (Building Your Crew, Crew Traits)."""

from typing import Annotated, Literal

from attrs import field, frozen

from engine.heroes.definitions.words import (
    CloseWeaponId,
    CrewTraitId,
    Face,
    GearId,
    GearTableId,
    GunId,
    Path,
    PowerId,
    Renown,
    RoleId,
    Slot,
    TraitId,
    TraitKind,
    WeaponClass,
)
from engine.kernel.marks import Between, Name
from engine.kernel.spelling import Guesses
from engine.skirmish.definitions import Entry, Force

Traits = Annotated[tuple[TraitId, ...], Between(0, 40)]
_Few = Annotated[int, Between(0, 8)]


@frozen(kw_only=True)
class Loadout:
    """One way that a role may be armed. Either place may be left empty."""

    main: tuple[WeaponClass, ...]
    """What its main weapon may be."""
    sidearm: tuple[WeaponClass, ...] = ()
    """What its other weapon may be."""


@frozen(kw_only=True)
class Role(Entry):
    """What a member of a crew is, such as a Leader or a group of Grunts."""

    slot: Slot
    """The place that it takes in a crew."""
    picks: _Few = 0
    """How many traits it starts with."""
    picks_from: tuple[TraitKind, ...] = ("common", "negative")
    """The lists that it may take traits from."""
    traits: Traits = ()
    """The traits that it has free."""
    loadouts: Annotated[tuple[Loadout, ...], Between(0, 6)] = ()
    """The ways that it may be armed."""
    figures: Annotated[int, Between(1, 5)] = 1
    """How many figures share its card."""
    die: Annotated[int, Between(-2, 1)] = 0
    """The size of its die, in steps from a d10."""
    frail: bool = False
    """Whether any Wound puts it Out of Action, whatever its traits."""
    machine: bool = False
    """Whether it acts at the start of each turn, with no card. It never falls prone."""
    fixed: bool = False
    """Whether it never moves. An enemy that attacks it in Close Combat disables it."""
    third_action: Literal["never", "red", "black"] = "never"
    """The cards that give it three actions."""
    path: Path = "none"
    """Its school, if it takes a trait that gives powers."""
    price: Renown = 0
    """The Renown that hires one in a campaign. A new trait for it costs twice that."""


@frozen(kw_only=True)
class Form:
    """What a figure can do, and what it is armed with."""

    guesses = Guesses(guns="weapons weapon gun ranged", close_weapon="melee")

    traits: Traits = ()
    """Its own, negative ones too. Those of its role and its crew are left out."""
    guns: Annotated[tuple[GunId, ...], Between(0, 4)] = ()
    """The first starts in hand."""
    close_weapon: CloseWeaponId | None = None
    """Its Close Combat weapon."""


@frozen(kw_only=True)
class Summoned(Form):
    """The Grunts that a member summons. They are built as a new group of Grunts is."""

    name: Name
    """What players see."""


@frozen(kw_only=True)
class Member(Form):
    """One place on a crew's roster: a figure, or a group of Grunts."""

    name: Name
    """What players see."""
    role: RoleId
    """What it is."""
    other_form: Form | None = None
    """What it turns into, if it can shift its shape."""
    summons: Summoned | None = None
    """Who comes in place of the usual Grunts, if it can summon some."""
    gear: Annotated[tuple[GearId, ...], Between(0, 20)] = ()
    """What it has found or bought."""
    powers: Annotated[tuple[PowerId, ...], Between(0, 20)] = ()
    """Powers that it knows without a trait."""
    wounds: Annotated[int, Between(0, 5)] = 0
    """The Wounds that it brings to the game."""
    hired: bool = False
    """Whether it is only here for this game."""


@frozen(kw_only=True)
class Crew(Force):
    """A side's figures."""

    guesses = Guesses(members="figures units roster")

    trait: CrewTraitId | None = None
    """Its crew trait."""
    members: Annotated[tuple[Member, ...], Between(0, 24)] = ()
    """Its roster."""
    renown: Renown = 0
    """What it brings to spend on rerolls."""
    grown: bool = False
    """Whether a campaign has taken it past the limits of a new crew."""


@frozen(kw_only=True)
class Slots:
    """The places in a new crew. Grunts may take one of the Regulars'."""

    leader: Annotated[int, Between(0, 1)] = 1
    """For a Leader."""
    specialist: _Few = 1
    """For Specialists."""
    regular: _Few = 3
    """For Regulars."""
    grunts: _Few = 0
    """For groups of Grunts."""


@frozen(kw_only=True)
class Relief:
    """Figures that may answer a call for help."""

    name: Name
    """What the choice is called."""
    members: Annotated[tuple[Member, ...], Between(1, 4)]
    """Who comes."""


@frozen(kw_only=True)
class CrewTrait(Entry):
    """What sets a whole crew apart."""

    traits: Traits = ()
    """What every figure has."""
    slots: Slots = field(factory=Slots)
    """The places in the crew."""
    regular_picks: _Few = 0
    """Further traits for each Regular."""
    renown: Annotated[int, Between(0, 20)] = 0
    """Renown to spend in each game, which is not kept."""
    extra_cards: Annotated[int, Between(0, 3)] = 0
    """Cards that it is dealt and must then discard, while it has two figures."""
    gear_from: GearTableId | None = None
    """A table that it rolls on before each game."""
    relief: Annotated[tuple[Relief, ...], Between(0, 4)] = ()
    """Who may join before each game. Its player picks one."""
    relief_needs: Face = 5
    """The d10 roll that brings them."""
