"""The content of a hexwar pack."""

from collections.abc import Mapping
from typing import Annotated

from attrs import field, frozen

from engine.board.terrain import Terrain
from engine.kernel.marks import Between, Id, Name, Ref
from engine.kernel.spelling import Guesses
from engine.skirmish import definitions as shared
from engine.skirmish import teaching
from engine.skirmish.definitions import Entry, Force, Setting
from engine.skirmish.state import MOST_FIGURES

FactionId = Annotated[str, Ref("faction")]
UnitId = Annotated[str, Ref("unit")]
Stat = Annotated[int, Between(0, 10)]


@frozen(kw_only=True)
class Faction(Entry):
    """A people. A Battle Group takes all its units from one."""


@frozen(kw_only=True)
class Unit(Entry):
    """A stat sheet."""

    guesses = Guesses(
        tokens="cost price points",
        speed="s move movement",
        ballistic_skill="bs aim",
        melee_skill="ms fight",
        armour="a armor",
        health="h wounds",
        weapon_range="wr range",
        weapon_power="wp power",
    )

    faction: FactionId
    """Who fields it."""
    role: Name
    """What it is for, in a word or two."""
    tokens: Annotated[int, Between(1, 20)]
    """Its Token Cost."""
    speed: Stat
    """The tiles that it can move."""
    ballistic_skill: Stat = 0
    """The chance in ten that its shot hits, before modifiers."""
    melee_skill: Stat
    """Set against the enemy's, to hit in melee."""
    armour: Stat
    """Less the Weapon Power, the chance in ten that a hit does it no harm."""
    health: Annotated[int, Between(1, 10)]
    """The wounds that destroy it."""
    weapon_range: Annotated[int, Between(0, 48)] = 0
    """How far it shoots; with 0, it has no gun."""
    weapon_power: Annotated[int, Between(1, 10)]
    """Taken from the Armour of whatever it hits, by shot or in melee."""
    indirect: bool = False
    """Whether it can shoot at what it cannot see."""


@frozen(kw_only=True)
class BattleGroup(Force):
    """A side's units."""

    faction: FactionId
    """The faction of all of them."""
    units: Annotated[tuple[UnitId, ...], Between(0, MOST_FIGURES)]
    """Each is listed as often as it is fielded."""


@frozen(kw_only=True)
class Mission(shared.Scenario):
    """The last side with units wins it."""

    sides: Annotated[int, Between(2, 2)] = 2
    """How many sides it needs."""
    most_sides: Annotated[int, Between(2, 2)] = 2
    """How many sides it has room for."""
    zone_depth: Annotated[int, Between(3, 8)] = 3
    """How many columns each deployment zone has."""
    rounds: Annotated[int, Between(1, 99)] = 15
    """After this many, the side with more tokens left wins."""


@frozen(kw_only=True)
class Lesson(teaching.Lesson):
    """A tiny battle of the tutorial, with coaching. Winning it passes it."""

    forces: Annotated[tuple[BattleGroup, ...], Between(2, 2)]
    """The player's and then the rival's, drawn as "a", "b" and on. Neither need be legal."""


@frozen(kw_only=True)
class Content:
    guesses = Guesses(
        battle_group="force army group", scenario="mission", setting="map", terrain="tile"
    )

    battle_group: Mapping[Id, BattleGroup] = field(factory=dict)
    faction: Mapping[Id, Faction] = field(factory=dict)
    lesson: Mapping[Id, Lesson] = field(factory=dict)
    scenario: Mapping[Id, Mission] = field(factory=dict)
    setting: Mapping[Id, Setting] = field(factory=dict)
    terrain: Mapping[Id, Terrain] = field(factory=dict)
    unit: Mapping[Id, Unit] = field(factory=dict)
