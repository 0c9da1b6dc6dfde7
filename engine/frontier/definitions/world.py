"""Where battles are fought and what for: terrain, settings, adventures and their goals."""

from collections.abc import Mapping
from math import ceil
from statistics import mode
from typing import Annotated, Any, ClassVar, Literal

from attrs import field, frozen

from engine.board.cells import Cell, Zone
from engine.board.figure_drawing import FigureDrawing
from engine.board.mapgen import SIDE, MapStyle, Symbol
from engine.board.terrain import Terrain
from engine.frontier.definitions.effects import Effect, Priority
from engine.frontier.definitions.entrances import Entrance
from engine.frontier.definitions.ids import (
    AbilityId,
    FamiliarId,
    HostileId,
    PropId,
    SettingId,
    TerrainId,
)
from engine.frontier.definitions.kit import Coin, Entry
from engine.frontier.definitions.sheets import POSSE_SIZE, Gain
from engine.frontier.definitions.trail_needs import Needs
from engine.kernel.marks import Between, Colour, Id, Name, Prose, Tagged
from engine.kernel.spelling import Guesses

SHORTEST_SIDE = 6

_Count = Annotated[int, Between(1, 40)]
_Side = Annotated[int, Between(SHORTEST_SIDE, SIDE)]
_Riders = Annotated[int, Between(1, POSSE_SIZE)]


@frozen(kw_only=True)
class Ground(Terrain):
    """Terrain, with what it does to a figure that enters it or is in it at `hazard_at`."""

    hazard: tuple[Effect, ...] = ()
    """Effects in which both `self` and `target` are whoever is in it."""
    hazard_at: Literal["round_start", "round_end"] = "round_start"
    """When it strikes those who have stayed in it."""
    fades: bool = False
    """Whether it turns back into bare ground just before the next Kaboom."""
    prop: PropId | None = None
    """Every cell of this terrain holds one of these."""

    @property
    def is_hazard(self) -> bool:
        return bool(self.hazard) or super().is_hazard

    @property
    def is_feature(self) -> bool:
        return self.prop is not None or super().is_feature


@frozen(kw_only=True)
class Complication(Entry):
    """Rules that befall a battle, drawn by the tag of its Adventure or Setting.

    One of its `tags` must be the `complications` of an Adventure or a Setting.
    """

    abilities: tuple[AbilityId, ...]
    """Its rules."""


@frozen(kw_only=True)
class Setting(Entry):
    """A kind of map, and its rules."""

    background: Colour
    """The colour behind the map."""
    map: MapStyle
    """How its maps are made."""
    abilities: tuple[AbilityId, ...] = ()
    """Rules for every battle here."""
    complications: Id | None = None
    """The tag that its Complications are drawn by."""


@frozen(kw_only=True)
class Goal(Tagged):
    """Something that must be true at the End of a Round."""

    guesses = Guesses(
        nix="kill defeat",
        exit="escape reach",
        deliver="collect fetch carry",
        protect="defend",
        hold="defend capture",
        activate="use interact",
        count="amount number",
    )

    tag_key = "goal"
    variants: ClassVar[dict[str, Any]] = {}

    text: Name
    """What players see."""


@frozen(kw_only=True)
class Activate(Goal):
    """So many of these props have been activated."""

    prop: PropId
    """Which prop."""
    count: _Count
    """How many."""


@frozen(kw_only=True)
class Destroy(Goal):
    """So many of these props have been destroyed."""

    prop: PropId
    """Which prop."""
    count: _Count
    """How many."""


@frozen(kw_only=True)
class Exit(Goal):
    """So many Pioneers a player have left the board from a zone."""

    zone: Zone
    """Where they leave; it must touch an edge."""
    count: _Count
    """How many for each player."""


@frozen(kw_only=True)
class Hold(Goal):
    """So many Pioneers a player stand in a zone, and outnumber the Hostiles there."""

    zone: Zone
    """Where they stand."""
    count: _Count
    """How many for each player."""


@frozen(kw_only=True)
class Survive(Goal):
    """This Round has been reached, and not every Pioneer has been Nixed."""

    round: _Count
    """The Round to reach."""


@frozen(kw_only=True)
class Nix(Goal):
    """So many Hostiles a player have been Nixed in this Stage."""

    count: _Count
    """How many for each player."""


@frozen(kw_only=True)
class Hunt(Goal):
    """All the Stage's quarry has been Nixed, or everyone of one sheet."""

    hostile: HostileId | None = None
    """The sheet to hunt, whatever it becomes."""


@frozen(kw_only=True)
class Protect(Goal):
    """So many of these props still stand."""

    prop: PropId
    """Which prop."""
    count: _Count
    """How many."""


@frozen(kw_only=True)
class Deliver(Goal):
    """So many of these props are carried by Pioneers who are in a zone, or left from it."""

    prop: PropId
    """A portable prop."""
    zone: Zone
    """Where to bring them."""
    count: _Count
    """How many."""


@frozen(kw_only=True)
class Escort(Goal):
    """So many of these allies or wards are in a zone, or left from it."""

    familiar: FamiliarId
    """Who is escorted."""
    zone: Zone
    """Where to bring them."""
    count: _Count
    """How many."""


@frozen(kw_only=True)
class Gather(Goal):
    """So many Pioneers a player stand within range of one of these allies or wards."""

    familiar: FamiliarId
    """Whom to gather round."""
    within: _Count
    """The range."""
    count: _Count
    """How many for each player."""


Zoned = Exit | Hold | Deliver | Escort


@frozen(kw_only=True)
class Bonus:
    """An optional goal. It pays in a campaign whether or not the job is won."""

    goal: Goal
    """What must be true as the Stage ends. A `protect` counts only if the Stage is won."""
    by: _Count | None = None
    """If given, it must instead be true at the End of this Round or an earlier one."""
    coin: Coin = 0
    """The Coin paid."""
    rep: Annotated[int, Between(0, 100)] = 0
    """The Rep earned."""


@frozen(kw_only=True)
class SetPiece:
    """A drawing at a fixed place, such as a jail.

    "." is the Setting's bare ground, a digit is that raised, and a space leaves the map alone.
    """

    x: Annotated[int, Between(0, SIDE - 1)]
    """The column of its west edge."""
    y: Annotated[int, Between(0, SIDE - 1)]
    """The row of its north edge."""
    rows: Annotated[tuple[str, ...], Between(1, SIDE)]
    """The drawing, north first."""
    legend: Mapping[Symbol, TerrainId] = field(factory=dict)
    """The terrain of each symbol."""

    def marks(self) -> dict[Cell, str]:
        rows = enumerate(self.rows, self.y)
        drawn = ((Cell(x, y), mark) for y, row in rows for x, mark in enumerate(row, self.x))
        return {cell: mark for cell, mark in drawn if mark != " "}


@frozen(kw_only=True)
class StageDrawing:
    """A Stage's whole map. "." is the Setting's bare ground, and a digit raises it."""

    rows: tuple[str, ...]
    """North first. They set the size of the board, from 6x6 to 36x36."""
    legend: Mapping[Symbol, TerrainId] = field(factory=dict)
    """The terrain of each symbol."""
    alternatives: Annotated[tuple[tuple[str, ...], ...], Between(0, 8)] = ()
    """Other maps of the same size. The seed picks among these and `rows`."""
    mirror: Annotated[tuple[Literal["east_west", "north_south"], ...], Between(0, 2)] = ()
    """The ways in which the seed may flip the map. Zones and set pieces stay where they are."""

    def mirrorings(self, rows: tuple[str, ...]) -> list[SetPiece]:
        """One of its maps as drawn, and then in each way that it may be flipped."""
        ways = [rows]
        if "east_west" in self.mirror:
            ways += [tuple(row[::-1] for row in way) for way in ways]
        if "north_south" in self.mirror:
            ways += [way[::-1] for way in ways]
        return [SetPiece(x=0, y=0, rows=way, legend=self.legend) for way in ways]

    @property
    def pieces(self) -> list[SetPiece]:
        """Every map that it may give."""
        return [way for rows in (self.rows, *self.alternatives) for way in self.mirrorings(rows)]


@frozen(kw_only=True)
class Company:
    """Allies or wards who start a Stage in a zone."""

    familiar: FamiliarId
    """Who they are."""
    zone: Zone
    """Where they start."""
    count: Annotated[int, Between(1, 9)] = 1
    """How many."""


@frozen(kw_only=True)
class Quarry:
    """A named Hostile, made from any sheet, or that of the first, second or third Group.

    Its gain of Health is for each player. It never returns from the Hideout.
    """

    name: Name
    """What players see."""
    group: Annotated[int, Between(1, 3)] = 1
    """The Group whose sheet it has, not counting lone Hostiles."""
    hostile: HostileId | None = None
    """Its sheet, in place of a Group's. By default, the Adventure's lone Hostile of this `name`."""
    zone: Zone
    """Where it starts."""
    size: Annotated[int, Between(1, 3)] | None = None
    """Cells to a side, if not the sheet's."""
    drawing: FigureDrawing | None = None
    """How it looks on the board, if not as the sheet does."""
    gain: Gain = field(factory=Gain)
    """Changes to the sheet's Profile."""
    abilities: tuple[AbilityId, ...] = ()
    """Abilities on top of the sheet's."""


@frozen(kw_only=True)
class Placement:
    """One cell of a terrain, such as an objective, somewhere in a zone."""

    terrain: TerrainId
    """What is placed."""
    zone: Zone
    """Where it may be."""


@frozen(kw_only=True)
class Stage:
    """One map of an Adventure, and what must be done on it."""

    guesses = Guesses(rounds="turns", goals="objectives")

    name: Name
    """What players see."""
    text: Prose = ""
    """The briefing."""
    rounds: Annotated[int, Between(2, 20)] = 6
    """The Round limit."""
    camp: Zone
    """Where Pioneers deploy."""
    deploys: bool = True
    """Whether the players may rearrange the camp before the first Round."""
    orders_first: bool = False
    """Whether the Posse acts before every Group, whose dice only select their Orders.

    There is then no Audacious phase: a Pioneer may dare in the Posse's turn, before activating.
    """
    lairs: Annotated[tuple[Zone, ...], Between(1, 12)]
    """Where Hostiles deploy: each Group in the next zone."""
    entries: Annotated[tuple[Zone, ...], Between(0, 12)] = ()
    """Where reinforcements arrive, if not in the lairs."""
    marks_arrivals: bool = False
    """Whether `reinforce` marks cells, on which its Hostiles arrive as the next Round starts.

    A figure on a mark keeps that Hostile in the Hideout, and sets off `blocks_arrival`.
    """
    groups: Annotated[int, Between(0, 8)] = 8
    """How many Groups start on the board. The rest wait in the Hideout."""
    figures: Annotated[tuple[Annotated[int, Between(0, 12)], ...], Between(0, 5)] = ()
    """The most figures of the first Group, the second and so on that start, if not all.

    A Group that the list does not reach starts with none. With two players, the numbers grow in
    step with the Pioneers who ride.
    """
    width: _Side | None = None
    """The columns of a map that the Setting makes, if not 36."""
    height: _Side | None = None
    """The rows of a map that the Setting makes, if not 36."""
    drawing: StageDrawing | None = None
    """A map of its own, in place of the Setting's."""
    placements: Annotated[tuple[Placement, ...], Between(0, 20)] = ()
    """Single cells, each somewhere in a zone."""
    set_pieces: Annotated[tuple[SetPiece, ...], Between(0, 12)] = ()
    """Drawings at fixed places."""
    company: Annotated[tuple[Company, ...], Between(0, 3)] = ()
    """Allies, who go on to later Stages, or wards, who do not."""
    quarry: Annotated[tuple[Quarry, ...], Between(0, 3)] = ()
    """Named Hostiles."""
    priority: Annotated[tuple[Priority, ...], Between(0, 4)] = ()
    """What every Hostile goes for before the entries of its own Target Priority."""
    keep: tuple[Zone, ...] = ()
    """Terrain that stays as the Stage before left it."""
    goals: Annotated[tuple[Goal, ...], Between(1, 4)]
    """What must all be true at the End of a Round."""
    bonus: Annotated[tuple[Bonus, ...], Between(0, 3)] = ()
    """Optional goals."""
    ends_when: Annotated[tuple[Literal["goals_met", "cleared"], ...], Between(0, 2)] = ()
    """What skips the rest of a Round's turns.

    `goals_met`: an activation ends with every goal met. `cleared`: no Hostile is left or due, which
    also wins the Stage, unless something that a goal needs is lost.
    """
    abilities: tuple[AbilityId, ...] = ()
    """The Stage's own rules."""

    @property
    def every_goal(self) -> tuple[Goal, ...]:
        """Its goals, and then the optional ones."""
        return (*self.goals, *(each.goal for each in self.bonus))

    @property
    def bounds(self) -> Zone:
        """The whole board."""
        if self.drawing and (rows := self.drawing.rows):
            return Zone(0, 0, mode(map(len, rows)), len(rows))
        return Zone(0, 0, self.width or SIDE, self.height or SIDE)


@frozen(kw_only=True)
class Accolades:
    """What a win is worth."""

    coin: Coin = 0
    """The Coin paid."""
    rep: Annotated[int, Between(0, 100)] = 0
    """The Rep earned."""


@frozen(kw_only=True)
class Adventure(Entry):
    """A job of one to four Stages."""

    guesses = Guesses(accolades="reward rewards")

    stages: Annotated[tuple[Stage, ...], Between(1, 4)]
    """Its Stages, in order."""
    accolades: Accolades = Accolades()
    """What a win is worth."""
    riders: _Riders = POSSE_SIZE
    """How many Pioneers of a Posse ride: the Marshal, and then the first Deputies."""
    riders_each: _Riders | None = None
    """How many of each Posse ride when there are two players, if not `riders`.

    Numbers that are "for each player" grow only in step with the Pioneers who ride.
    """
    setting: SettingId | None = None
    """Where it is played. Otherwise a Setting is drawn."""
    needs: Needs = field(factory=Needs)
    """When it can be drawn. Chosen for a single battle, it starts with the counters it needs."""
    hostiles: Annotated[tuple[HostileId, ...], Between(0, 4)] = ()
    """Groups that always take part."""
    draws_hostiles: bool = True
    """Whether more Groups are drawn by Rep. If not, only its own `hostiles` take part."""
    abilities: tuple[AbilityId, ...] = ()
    """Rules for every Stage."""
    complications: Id | None = None
    """The tag that its Complications are drawn by."""
    entrance: Entrance | None = None
    """How it is announced, as a land's boss or on a Wanted poster."""

    def riders_for(self, players: int) -> int:
        """How many Pioneers ride for each player."""
        return self.riders if players == 1 else self.riders_each or self.riders

    def scaled(self, count: int, players: int) -> int:
        """A number that is given for one player, grown in step with the Pioneers who ride."""
        return ceil(count * players * self.riders_for(players) / self.riders)
