"""The content of a hexwar pack."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from attrs import evolve, field, frozen

from engine.board.terrain import Terrain
from engine.hexwar.goals import Goal, Round
from engine.kernel.marks import Between, Id, Name, Ref
from engine.kernel.spelling import Guesses
from engine.skirmish import definitions as shared
from engine.skirmish import teaching
from engine.skirmish.campaign import state as campaigns
from engine.skirmish.definitions import Entry, Force, Setting
from engine.skirmish.state import MOST_FIGURES

MOST_SIDES = 6
_HIGHEST_STAT, _LONGEST_RANGE, _MOST_HONOURS = 10, 48, 8

FactionId = Annotated[str, Ref("faction")]
UnitId = Annotated[str, Ref("unit")]
HonourId = Annotated[str, Ref("honour")]
Stat = Annotated[int, Between(0, _HIGHEST_STAT)]
Total = Annotated[int, Between(0, 99_999)]
"""Of points, tokens or Supply. At a large limit, it can be more than a `Count` holds."""
Percent = Annotated[int, Between(0, 100)]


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
    weapon_range: Annotated[int, Between(0, _LONGEST_RANGE)] = 0
    """How far it shoots; with 0, it has no gun."""
    weapon_power: Annotated[int, Between(1, 10)]
    """Taken from the Armour of whatever it hits, by shot or in melee."""
    indirect: bool = False
    """Whether it can shoot at what it cannot see."""


@frozen(kw_only=True)
class Honour(Entry):
    """What a unit gains in a campaign. It raises one stat, and takes up no tokens."""

    stat: Literal[
        "speed",
        "ballistic_skill",
        "melee_skill",
        "armour",
        "health",
        "weapon_range",
        "weapon_power",
    ]
    """What it raises. That stops at the stat's highest, and gives no gun to a unit with none."""
    by: Annotated[int, Between(1, 10)] = 1
    """How much."""

    def given(self, unit: Unit) -> Unit:
        if self.stat in ("ballistic_skill", "weapon_range") and not unit.weapon_range:
            return unit
        highest = _LONGEST_RANGE if self.stat == "weapon_range" else _HIGHEST_STAT
        raised: dict[str, Any] = {self.stat: min(getattr(unit, self.stat) + self.by, highest)}
        return evolve(unit, **raised)


@frozen(kw_only=True)
class Veteran:
    """One unit with a record of its own."""

    unit: UnitId
    """What it is."""
    name: Name | None = None
    """What it is called, after the name of its unit."""
    honours: Annotated[tuple[HonourId, ...], Between(0, _MOST_HONOURS)] = ()
    """What it has gained."""

    def sheet(self, content: "Content") -> Unit:
        unit = content.unit[self.unit]
        for name in self.honours:
            unit = content.honour[name].given(unit)
        return unit

    def title(self, content: "Content") -> str:
        return " ".join(filter(None, (content.unit[self.unit].name, self.name)))


@frozen(kw_only=True)
class BattleGroup(Force):
    """A side's units."""

    faction: FactionId
    """The faction of all of them."""
    units: Annotated[tuple[UnitId, ...], Between(0, MOST_FIGURES)]
    """Each is listed as often as it is fielded."""
    veterans: Annotated[tuple[Veteran, ...], Between(0, MOST_FIGURES)] = ()
    """More units, each with its own name and honours. They are numbered before the rest."""

    @property
    def members(self) -> tuple[Veteran, ...]:
        return (*self.veterans, *(Veteran(unit=name) for name in self.units))

    @property
    def fielded(self) -> tuple[str, ...]:
        """The id of every unit, veteran or not."""
        return (*(each.unit for each in self.veterans), *self.units)

    def tokens(self, content: "Content") -> int:
        return sum(content.unit[name].tokens for name in self.fielded)


@frozen(kw_only=True)
class Mission(shared.Scenario):
    """A mission. The last side with units wins it, unless points or time end it first."""

    guesses = Guesses(goals="goal objectives", points_to_win="target win", rounds="turns")

    sides: Annotated[int, Between(2, MOST_SIDES)] = 2
    """How many sides it needs."""
    most_sides: Annotated[int, Between(2, MOST_SIDES)] = 2
    """How many sides it has room for."""
    zone_depth: Annotated[int, Between(3, 8)] = 3
    """How many columns each deployment zone has or, with more than two sides, its radius."""
    rounds: Round = 15
    """After this many, the side with most points wins, or else the one with most tokens left."""
    goals: Annotated[tuple[Goal, ...], Between(0, 6)] = ()
    """What scores points."""
    points_to_win: Annotated[int, Between(0, 999)] = 0
    """The battle ends with the round in which a side has this many; with 0, points never end it."""


@frozen(kw_only=True)
class Lesson(teaching.Lesson):
    """A tiny battle of the tutorial, with coaching. Winning it passes it."""

    forces: Annotated[tuple[BattleGroup, ...], Between(2, 2)]
    """The player's and then the rival's, drawn as "a", "b" and on. Neither need be legal."""


@frozen(kw_only=True)
class Circuit(campaigns.Circuit):
    """A campaign: how long it is, and what carries over. It is scored in tokens destroyed."""

    recovers_on: Stat = 5
    """A destroyed unit fights again on a d10 of this or less."""
    decorated: Annotated[int, Between(0, MOST_FIGURES)] = 2
    """How many of a side's survivors earn an honour in a battle: those that destroyed most."""
    most_honours: Annotated[int, Between(0, _MOST_HONOURS)] = 2
    """How many honours one unit can have."""
    honour_price: Annotated[int, Between(1, 99)] = 3
    """The Supply that buys an honour."""
    supply_percent: Percent = 30
    """The Supply after each battle, as a share of the token limit.

    A side that did not win has more, if it needs more to fill its ranks.
    """
    relief_percent: Percent = 15
    """More Supply on top of that, for each win by which a side trails the leader."""


@frozen(kw_only=True)
class Content:
    guesses = Guesses(
        battle_group="force army group", scenario="mission", setting="map", terrain="tile"
    )

    battle_group: Mapping[Id, BattleGroup] = field(factory=dict)
    campaign: Mapping[Id, Circuit] = field(factory=dict)
    faction: Mapping[Id, Faction] = field(factory=dict)
    honour: Mapping[Id, Honour] = field(factory=dict)
    lesson: Mapping[Id, Lesson] = field(factory=dict)
    scenario: Mapping[Id, Mission] = field(factory=dict)
    setting: Mapping[Id, Setting] = field(factory=dict)
    terrain: Mapping[Id, Terrain] = field(factory=dict)
    unit: Mapping[Id, Unit] = field(factory=dict)
