"""Traits, weapons, gear and psionic powers."""

from typing import Annotated, Literal

from attrs import frozen

from engine.heroes.definitions.crews import Traits
from engine.heroes.definitions.effects import Effect
from engine.heroes.definitions.words import (
    Cells,
    Circumstance,
    Face,
    GearId,
    GunId,
    Knack,
    Path,
    Period,
    PowerId,
    Renown,
    RollKind,
    Stat,
    TraitKind,
    Trigger,
    WeaponClass,
)
from engine.kernel.marks import Between
from engine.kernel.spelling import Guesses
from engine.skirmish import definitions as shared
from engine.skirmish.definitions import Entry

Target = Literal["none", "friend", "friend_or_self", "enemy", "cell"]
"""What an entry is used on. An enemy or a cell must be in sight."""
Pattern = Literal["single", "blast", "thrown", "flame"]
"""How a gun is aimed.

single: At a figure.
blast: At a cell. A miss strays.
thrown: Toward a cell. It flies a d10 and `short` cells more.
flame: Along a cone that is `long` cells long, with a roll for each figure in it.
"""
Payload = Literal["wound", "jolt", "goo", "smoke", "daze"]
"""What a hit does.

wound: A Wound roll.
jolt: A Wound roll, on which Out of Action is only a Wound.
goo: Helpless, unless it passes a Hard task.
smoke: Nothing, but a blast leaves a cloud that blocks sight.
daze: Only the gun's `extra_shock`.
"""


@frozen(kw_only=True)
class Boost(shared.Boost):
    """A change to one number."""

    stat: Stat
    """What changes."""
    if_: tuple[Circumstance, ...] = ()
    """Circumstances that must all hold."""
    unless: tuple[Circumstance, ...] = ()
    """Circumstances of which none may hold."""
    per_enemy_marker: bool = False
    """Whether it counts once for each Wound and Shock that the enemy has."""


Boosts = Annotated[tuple[Boost, ...], Between(0, 12)]
Effects = Annotated[tuple[Effect, ...], Between(0, 6)]


@frozen(kw_only=True)
class Ability(Entry):
    """What traits, gear, powers and Close Combat weapons are made of."""

    guesses = Guesses(boosts="modifiers bonus", grants="flags", when="trigger on", uses="limit")

    boosts: Boosts = ()
    """The numbers that it changes."""
    grants: tuple[Knack, ...] = ()
    """The rules that it changes."""
    guns: Annotated[tuple[GunId, ...], Between(0, 4)] = ()
    """Guns that come with it, and are always in hand."""
    rerolls: tuple[RollKind, ...] = ()
    """The dice that a use of it rerolls."""
    spare_die: bool = False
    """Whether a use of it adds a die in Close Combat."""
    when: Trigger = "never"
    """When its effects happen."""
    effects: Effects = ()
    """What happens."""
    optional: bool = False
    """Whether its player is asked first."""
    needs: Face = 0
    """The task roll that its effects need; with 0, none."""
    risk: Annotated[int, Between(0, 10)] = 0
    """The chance in ten of the mishap. With `needs`, it comes on a total of this or less."""
    mishap: Effects = ()
    """What happens when it goes wrong."""
    actions: Annotated[int, Between(0, 3)] = 1
    """What using it takes. One that takes none can be used once a turn at most."""
    target: Target = "none"
    """What it is used on."""
    range: Cells = 1
    """How far off that may be."""
    uses: Annotated[int, Between(0, 9)] = 0
    """How often it works in each period; with 0, always, but a reroll once."""
    per: Period = "game"
    """The period."""


@frozen(kw_only=True)
class Trait(Ability):
    """Something that a figure is."""

    kind: TraitKind = "common"
    """Which list it is on. A negative trait pays for one more of another kind."""
    powers: Annotated[tuple[PowerId, ...], Between(0, 20)] = ()
    """It knows all of these that its role's path allows. Only a role with a path may take it."""


@frozen(kw_only=True)
class Gear(Ability):
    """Something that a figure has found or bought."""

    traits: Traits = ()
    """The traits that it gives."""
    replaces: Traits = ()
    """The traits that count for nothing beside it."""


@frozen(kw_only=True)
class Power(Ability):
    """A psionic power."""

    path: Path = "none"
    """The only school that teaches it, if there is one."""


@frozen(kw_only=True)
class CloseWeapon(Ability):
    """A Close Combat weapon. It is always ready."""


@frozen(kw_only=True)
class Gun(Entry):
    """A ranged weapon."""

    guesses = Guesses(kind="class type", long="range", jams_on="ammo_hog")

    kind: WeaponClass
    """What decides who may carry it."""
    short: Cells
    """Up to here, it hits on 5+."""
    long: Cells
    """Up to here, it hits on 8+."""
    pattern: Pattern = "single"
    """How it is aimed."""
    blast: Annotated[int, Between(0, 4)] = 0
    """How far its blast spreads from the centre: 1 for the small template, 2 for the large."""
    lobbed: bool = False
    """Whether it can be aimed at whatever a friend that `spots` can see."""
    payload: Payload = "wound"
    """What a hit does."""
    boosts: Boosts = ()
    """The numbers that it changes when it is fired."""
    burst: Literal["never", "empties", "free"] = "never"
    """Whether it can fire a Burst, and if that empties it. A flame is always a Burst."""
    splash: bool = False
    """Whether it also rolls against those near its target."""
    ignores_cover: bool = False
    """Whether cover is no help against it."""
    jams_on: Annotated[int, Between(0, 10)] = 1
    """It is Out of Ammo on a natural roll of this or less."""
    runs_dry: Annotated[int, Between(0, 10)] = 0
    """The chance in ten that it is then spent for the game. Limited Ammo is 10."""
    single_shot: bool = False
    """Whether every shot empties it."""
    counted: bool = False
    """Whether it has half a d10 of shots for each game, and no more."""


@frozen(kw_only=True)
class GearRow:
    """A row of a table of gear."""

    upto: Annotated[int, Between(2, 20)]
    """The highest total of two d10 that gives it."""
    gear: GearId
    """What is found."""


@frozen(kw_only=True)
class GearTable(Entry):
    """Random gear. A total past the last row is a free choice among them all."""

    rows: Annotated[tuple[GearRow, ...], Between(1, 19)]
    """From the lowest total up."""
    price: Renown = 0
    """The Renown that buys a roll in a campaign."""

    def result(self, total: int) -> str | None:
        return next((row.gear for row in self.rows if total <= row.upto), None)
