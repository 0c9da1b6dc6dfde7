"""A salvage battle."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

from attrs import field, frozen

from engine.board.board import Board
from engine.board.cells import Area, Cell, area_of, union
from engine.kernel.decisions import NOBODY, Seat
from engine.kernel.derived import derived
from engine.kernel.marks import Between
from engine.salvage.definitions.content import Content
from engine.salvage.definitions.crews import Crew
from engine.salvage.definitions.scenarios import MOST_CREWS, SIDE, Ground, Scenario, Twist
from engine.salvage.definitions.traits import Boost, Condition, Gear, Trait
from engine.salvage.definitions.words import LootKind, Stat
from engine.skirmish import state as shared
from engine.skirmish.state import NOWHERE, FigureId

Home = Literal["north", "east", "south", "west", "northeast", "southeast", "southwest", "northwest"]
Rank = Literal["captain", "first_mate", "soldier", "creature"]

WOUNDED_AT = 4
LOCK = 14
DOWN = "down"
"""The fate of a figure at 0 Health. The others are `left`, `fell`, `shut_down` and `riding`."""


@frozen(kw_only=True)
class Setup(shared.Setup):
    forces: Annotated[tuple[Crew, ...], Between(2, MOST_CREWS)]

    @property
    def centre(self) -> Cell:
        """One of the board's middle four cells."""
        return Cell(SIDE // 2 - self.seed % 2, SIDE // 2 - self.seed // 2 % 2)


class Phase(StrEnum):
    EDGES = "edges"
    DEPLOYMENT = "deployment"
    LOOT = "loot"
    PREPARATION = "preparation"
    INITIATIVE = "initiative"
    CAPTAIN = "captain"
    FIRST_MATE = "first_mate"
    SOLDIER = "soldier"
    CREATURE = "creature"
    END = "end"


class Held(NamedTuple):
    id: str
    gear: Gear


class Lasting(NamedTuple):
    """A condition on a figure. `source` is the power or gear that `by` gave it with."""

    id: str
    condition: Condition
    source: str = ""
    by: FigureId = ""
    absorbs: int = 0
    gear: tuple[Held, ...] = ()


class Turn(NamedTuple):
    """What a figure has done in this turn."""

    begun: bool = False
    over: bool = False
    actions: int = 0
    dazed: bool = False
    """Whether it was stunned when it activated."""
    taken: int = 0
    deeds: int = 0
    """Actions that were neither moves nor in place of one."""
    moves: int = 0
    odd: bool = False
    """Whether its next diagonal step counts double."""
    moved: bool = False
    cleared: bool = False
    powered: bool = False
    power_move: Literal["", "made", "due"] = ""
    """It has `made` one and has yet to try the power, or has tried the power and is `due` one."""
    charged: bool = False
    startled: tuple[FigureId, ...] = ()
    """Whom it reached while they were stunned."""
    fired: bool = False
    surprised: tuple[FigureId, ...] = ()
    treated: tuple[str, ...] = ()
    """The gear that has healed it."""


@frozen(slots=False, kw_only=True)
class Figure(shared.Figure):
    home: Seat
    """Whose it is when nobody controls it."""
    rank: Rank
    kind: str
    """The id of its background, soldier or creature."""
    stats: Mapping[Stat, int]
    """Its actual stats. Health is what it started this game with."""
    health: int
    gear: tuple[Held, ...] = ()
    traits: tuple[tuple[str, Trait], ...] = ()
    """Its attributes and injuries."""
    conditions: tuple[Lasting, ...] = ()
    powers: Mapping[str, int] = field(factory=dict)
    """Their Activation Numbers."""
    robot: bool = False
    turn: Turn = field(factory=Turn)
    stunned: bool = False
    poisoned: bool = False
    patched: bool = False
    """Whether a medic has seen to it since it was last hurt."""
    jammed: tuple[str, ...] = ()
    used: tuple[str, ...] = ()
    """Its gear, once for each use in this game."""
    worn: tuple[str, ...] = ()
    """And for each charge used before it."""
    broken: tuple[str, ...] = ()
    """The gear that is gone for good."""
    tried: tuple[str, ...] = ()
    """Its powers, before the game."""
    downs: int = 0
    """How often it has been at 0 Health."""
    parted: tuple[FigureId, ...] = ()
    """Who cannot force combat on it unless it comes nearer."""
    master: FigureId = ""
    """Who summoned it."""
    rider: FigureId = ""
    """What has possessed it."""
    picked_in: int = -1
    """The last turn in which a scenario's event was aimed at it."""

    @derived("gear", "conditions")
    def kit(self) -> tuple[Held, ...]:
        return (*self.gear, *(held for each in self.conditions for held in each.gear))

    @derived("gear", "conditions")
    def sources(self) -> tuple[tuple[str, Trait], ...]:
        """All that gives the figure a trait, by id."""
        return (*self.traits, *self.kit, *(each[:2] for each in self.conditions))

    @derived("gear", "conditions")
    def grants(self) -> frozenset[str]:
        given = (word for _, trait in self.sources for word in trait.grants)
        return frozenset((*given, *(["robot"] if self.robot else [])))

    @derived("gear", "conditions")
    def boosts(self) -> Mapping[str, list[tuple[str, Boost]]]:
        """The figure's boosts, by stat."""
        found: dict[str, list[tuple[str, Boost]]] = {}
        for name, trait in self.sources:
            for boost in trait.boosts:
                found.setdefault(boost.stat, []).append((name, boost))
        return found

    @derived("gear", "conditions")
    def types(self) -> frozenset[str]:
        """The classes of its gear."""
        return frozenset(held.gear.type for held in self.kit)

    @property
    def health_left(self) -> int:
        return self.health

    @property
    def lost_health(self) -> int:
        return self.stats["health"] - self.health

    @property
    def wounded(self) -> bool:
        if self.health > WOUNDED_AT or self.patched or not self.lost_health:
            return False
        return not self.grants & {"robot", "never_wounded"}

    @property
    def active(self) -> bool:
        return self.turn.begun and not self.turn.over

    @property
    def is_officer(self) -> bool:
        return self.rank in ("captain", "first_mate")


class Loot(NamedTuple):
    kind: LootKind
    at: Cell
    """Nowhere, once it is carried or secured."""
    placed_by: Seat = NOBODY
    """Nobody places the central token."""
    hidden: bool = False
    lock: int = LOCK
    """The Target Number to unlock it, or 0 if it is unlocked."""
    weightless: bool = False
    lifted: bool = False
    """Whether it has ever been picked up."""
    carrier: FigureId = ""
    secured_by: Seat | None = None


class Veil(NamedTuple):
    """A cloud or a wall. If it is `solid` it stops moves and shots, and otherwise sight."""

    name: str
    area: Area
    solid: bool
    clears: int
    from_turn: int
    power: str


class Deed(NamedTuple):
    """Something that a crew did, and what a scenario or a bounty pays for it."""

    seat: Seat
    what: str
    experience: int = 0
    credits: int = 0


@frozen(slots=False, kw_only=True)
class Battle(shared.Battle[Figure]):
    content: Content
    setup: Setup
    board: Board[Ground]
    phase: Phase = Phase.EDGES
    homes: tuple[Home, ...] = ()
    """By seat."""
    order: tuple[Seat, ...] = ()
    """Of initiative, or before the first turn of deployment."""
    faces: tuple[int, ...] = ()
    """The initiative dice, by seat."""
    waiting: tuple[Seat, ...] = ()
    """Who has yet to finish this phase. It is the first one's part."""
    followers: tuple[FigureId, ...] | None = None
    """Who may activate with the officer. None until the part begins."""
    rallied: tuple[FigureId, ...] = ()
    """Who may as well, beyond the limit."""
    activated: tuple[FigureId, ...] = ()
    """In this part."""
    group: Literal["", "moving", "acting"] = ""
    loot: tuple[Loot, ...] = ()
    """The central token is the first."""
    unlocks: int = 0
    """Those that the scenario has yet to answer."""
    veils: tuple[Veil, ...] = ()
    flags: tuple[str, ...] = ()
    timers: tuple[tuple[str, int], ...] = ()
    """Each with the turn at whose end it runs out."""
    darkness: int | None = None
    """How far anyone can see, if the lights are down."""
    rerolls: tuple[int, ...] = ()
    """By seat."""
    placed: tuple[tuple[Seat, str], ...] = ()
    """The creatures that players have placed."""
    deeds: tuple[Deed, ...] = ()

    @property
    def scenario(self) -> Scenario:
        return self.content.scenario[self.setup.scenario]

    @property
    def twists(self) -> list[Twist]:
        chosen = self.scenario.optional.items()
        return [self.content.twist[name] for rule, name in chosen if rule in self.setup.optional]

    @derived("loot")
    def carried(self) -> Mapping[FigureId, int]:
        """Each carrier's token, by its place in `loot`."""
        return {each.carrier: number for number, each in enumerate(self.loot) if each.carrier}

    @derived("loot")
    def loose(self) -> Mapping[int, Loot]:
        return {number: each for number, each in enumerate(self.loot) if each.at != NOWHERE}

    @derived("veils")
    def fog(self) -> Area:
        return union(each.area for each in self.veils if not each.solid)

    @derived("veils")
    def barriers(self) -> Area:
        return union(each.area for each in self.veils if each.solid)

    @derived("figures")
    def sides(self) -> Mapping[Seat, Area]:
        """Where each side has figures that can fight."""
        found: dict[Seat, list[Cell]] = {}
        for each in self.present:
            if "inert" not in each.grants:
                found.setdefault(each.seat, []).append(each.at)
        return {seat: area_of(places) for seat, places in found.items()}

    def hostile_to(self, seat: Seat) -> Area:
        return sum(area for side, area in self.sides.items() if side != seat)

    def lying(self, sort: str = "") -> list[shared.Token]:
        tokens = (shared.Token(str(n), each.kind, each.at) for n, each in self.loose.items())
        return [each for each in tokens if sort in ("", each.sort)]

    def load(self, figure: Figure) -> Loot | None:
        number = self.carried.get(figure.id)
        return None if number is None else self.loot[number]

    def secured(self, seat: Seat) -> list[Loot]:
        return [each for each in self.loot if each.secured_by == seat]

    def is_set(self, flag: str | None) -> bool:
        return flag in self.flags or any(name == flag for name, _ in self.timers)
