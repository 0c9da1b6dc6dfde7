"""Scenarios, and the ground that they are fought on."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import field, frozen

from engine.board import terrain
from engine.board.mapgen import Symbol
from engine.kernel.marks import Amount, Between, Id, Name, Prose
from engine.salvage.definitions.effects import Effects, Site
from engine.salvage.definitions.words import (
    CreatureId,
    Credits,
    LootKind,
    Marks,
    TargetNumber,
    TerrainId,
    TwistId,
)
from engine.skirmish import definitions as shared
from engine.skirmish.definitions import Entry

SIDE = 36
MOST_CREWS = 4

_Faces = Annotated[tuple[Annotated[int, Between(1, 20)], ...], Between(0, 20)]
_Crews = Annotated[int, Between(2, MOST_CREWS)]
_Offset = Annotated[tuple[Annotated[int, Between(-SIDE, SIDE)], ...], Between(2, 2)]

TargetPoint = Literal["none", "centre", "loot"]
"""Where creatures go when they see nobody: at random, to the `centre`, or to the nearest `loot`."""


@frozen(kw_only=True)
class Ground(terrain.Terrain):
    """A kind of ground or obstacle. Heavy cover is solid, and light cover is soft."""

    climb: Annotated[int, Between(0, 9)] = 0
    """The height to climb, if a linear barrier can be seen through and so has no `height`."""
    sheer: bool = False
    """Whether it reaches the roof, so that nobody climbs, flies or burrows past it."""
    water: Literal["none", "shallow", "deep"] = "none"
    """What water it is. Either kind should be rough."""
    burns: Amount = 0
    """The damage for entering it, or activating in it."""
    opens_to: TerrainId | None = None
    """If it is a shut door, what a creature beside it makes of it."""

    @property
    def is_hazard(self) -> bool:
        return bool(self.burns) or super().is_hazard


@frozen(kw_only=True)
class Fixture:
    """A drawing that is laid over the setting's map. A space leaves the map as it was."""

    rows: Annotated[tuple[Annotated[str, Between(1, 40)], ...], Between(1, 40)]
    """The drawing, north first, in the scenario's legend. A "." is the setting's bare ground."""
    at: Annotated[tuple[_Offset, ...], Between(1, 40)] = ((0, 0),)
    """Each place for its middle, as cells east and south of the board's centre."""
    stray: Amount = 0
    """How far from there it may be, each way."""
    pick: Amount = 0
    """How many of the places are picked at random; with 0, all are used."""
    crews: tuple[_Crews, ...] = ()
    """The numbers of crews that it is laid for; with none, any."""


@frozen(kw_only=True)
class LootPlan:
    """Where the loot goes."""

    central: Literal["rolled", "data", "physical", "hidden"] = "rolled"
    """The central token. One that is `hidden` is found by unlocking the place as physical loot."""
    placed: Annotated[tuple[LootKind, ...], Between(0, 3)] = ("data", "physical")
    """What each player places."""
    site: Site | None = None
    """Where one of each player's tokens must go."""
    all_on_site: bool = False
    """Whether they all must."""
    split: bool = False
    """Whether each player's tokens go on different sides of the board's middle."""


@frozen(kw_only=True)
class Trigger:
    """One of a scenario's special rules."""

    when: Literal[
        "terrain", "set_up", "initiative", "turn_start", "creatures", "turn_end", "unlock", "timer"
    ]
    """Once the `terrain` is laid, or all is `set_up`; at `initiative`, or then at `turn_start`;
    before the `creatures` act; at `turn_end`; after an `unlock`; or when a `timer` runs out."""
    who: Literal["primary", "each", "loser"] = "primary"
    """Whom it is for: the `primary` player, `each` in turn, or the `loser` of initiative."""
    faces: _Faces = ()
    """If so, only for a player whose initiative die shows one of these."""
    crews: tuple[_Crews, ...] = ()
    """If so, only with one of these numbers of crews."""
    first_turn: Amount = 0
    """It does nothing before this turn."""
    last_turn: Annotated[int, Between(0, 99)] = 99
    """Or after this one."""
    flag: Id | None = None
    """The timer that sets it off, or else a flag that must be set."""
    effects: Effects
    """What happens."""


@frozen(kw_only=True)
class Row:
    """A row of a table."""

    up_to: Annotated[int, Between(-20, 99)]
    """The highest roll that gives it. The last row takes all that are higher."""
    text: Prose = ""
    """What players are told."""
    who: Literal["roller", "each", "fewest"] = "roller"
    """Whom it is for: the `roller`, `each` player, or whoever has `fewest` figures."""
    unless_flag: Id | None = None
    """It does nothing once this flag is set."""
    effects: Effects = ()
    """What happens."""


@frozen(kw_only=True)
class EventTable(Entry):
    """A table that a d20 is rolled on."""

    rows: Annotated[tuple[Row, ...], Between(1, 40)]
    """Lowest first."""


@frozen(kw_only=True)
class Twist(Entry):
    """An optional rule."""

    rules: Annotated[tuple[Trigger, ...], Between(0, 4)]
    """What it adds to a scenario's."""
    target_point: TargetPoint = "none"
    """The Target Point, if the scenario has none."""


@frozen(kw_only=True)
class Lever:
    """What a figure can spend an action on, beside some terrain."""

    name: Name
    """What players see."""
    terrain: Annotated[tuple[TerrainId, ...], Between(1, 8)]
    """What it must be on or beside."""
    lock: LootKind | None = None
    """If so, it takes a roll, as to unlock such loot."""
    needs: Marks = ()
    """What must be true of the figure."""
    clear: bool = False
    """Whether the terrain must have nobody on it, and no enemy near."""
    unless_flag: Id | None = None
    """It cannot be done once this flag is set."""
    effects: Effects
    """What it does, with the figure and the terrain's cell as targets."""


@frozen(kw_only=True)
class Reward:
    """What a scenario gives a crew, over the usual."""

    name: Name
    """What it is for."""
    when: Literal["earned", "kill", "hurt", "exit", "fall", "find", "central", "unplaced"]
    """An effect says it is `earned`; the crew `kill`s or `hurt`s a creature; one of it `exit`s or
    `fall`s off; it `find`s the hidden token or secures the `central` one; or for each creature of a
    stock left `unplaced`."""
    creatures: Annotated[tuple[CreatureId, ...], Between(0, 12)] = ()
    """Which creatures; with none, any."""
    experience: Annotated[int, Between(0, 300)] = 0
    """For each time."""
    credits: Credits = 0
    """For each time."""
    times: Annotated[int, Between(1, 99)] = 99
    """How often a crew can earn it."""
    first_turn: Amount = 0
    """It cannot be earned before this turn."""
    flag: Id | None = None
    """A flag that must be set."""
    unless_flag: Id | None = None
    """A flag that must not be."""


@frozen(kw_only=True)
class Scenario(shared.Scenario):
    """A fight for loot, and the trouble that comes with it."""

    sides: _Crews = 2
    """How many crews it needs."""
    most_sides: _Crews = MOST_CREWS
    """How many crews it has room for."""
    weight: Annotated[int, Between(0, 20)] = 2
    """How often a campaign rolls it, against the rest."""
    legend: Mapping[Symbol, TerrainId] = field(factory=dict)
    """The terrain of each symbol in its fixtures."""
    fixtures: Annotated[tuple[Fixture, ...], Between(0, 12)] = ()
    """Its own ground. The later is laid over the earlier."""
    deployment: Literal["edges", "north_south", "stairs"] = "edges"
    """On any `edges`; on the `north_south` ones if there are two crews; or by corner `stairs`."""
    exits: Literal["any", "home", "opposite"] = "any"
    """A crew can leave by `any` edge, where it started (`home`), or `opposite` there."""
    loot: LootPlan = field(factory=LootPlan)
    """Where the loot goes."""
    target_point: TargetPoint = "none"
    """Where creatures go when they see nobody."""
    pen: Site | None = None
    """Creatures in here stay in, and heed nobody outside."""
    brink: TargetNumber | None = None
    """If so, the Move Roll not to fall, on reaching a void or an edge with no stairs."""
    thick_air: TargetNumber | None = None
    """If so, the Will Roll that whoever breathes must pass for each move after its first."""
    rules: Annotated[tuple[Trigger, ...], Between(0, 12)] = ()
    """Its special rules."""
    levers: Mapping[Id, Lever] = field(factory=dict)
    """What figures can work."""
    rewards: Mapping[Id, Reward] = field(factory=dict)
    """What it gives over the usual."""
    optional: Mapping[Literal["random_encounters", "unwanted_attention"], TwistId] = field(
        factory=dict
    )
    """What each of these optional rules means in it."""
    ransom: Credits = 0
    """In a campaign, what it costs to get back each figure that went down and lived."""
    second_roll: bool = False
    """Whether, in a campaign, a crew rolls twice for one token and keeps either."""
    weapon_swap: bool = False
    """Whether, in a campaign, a crew may take an advanced weapon for one token."""
    turns: Annotated[int, Between(1, 30)] = 30
    """After this many, carried loot is secured and the rest is lost."""
