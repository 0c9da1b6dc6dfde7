"""The ground, and what a battle is fought for (Terrain, Scenarios)."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

from attrs import field, frozen

from engine.board import terrain as board
from engine.board.cells import LARGEST_SIDE, Zone
from engine.heroes.definitions.crews import Member, Traits
from engine.heroes.definitions.words import Cells, Face, GunId, TerrainId
from engine.kernel.marks import Between, Id, Matches, Tagged
from engine.skirmish import definitions as shared
from engine.skirmish.definitions import Entry

_Side = Annotated[int, Between(16, LARGEST_SIDE)]
_Reward = Annotated[int, Between(0, 20)]
Zones = Annotated[tuple[Zone, ...], Between(1, 8)]

JokerEvent = Literal["none", "wander", "storm", "allies"]
"""What follows the activation that a Joker was played for.

none: Nothing.
wander: Each loose prop that `wanders` goes a d10 in any direction.
storm: A storm begins, or ends. It cuts sight to 12, and halves ranges.
allies: Each part that has `allies` gets them, at the start of the next turn.
"""


@frozen(kw_only=True)
class Terrain(board.Terrain):
    """A kind of ground or obstacle. Rough ground is half rate, and a ladder is stairs."""

    hurdle: Annotated[int, Between(0, 4)] = 0
    """The cells of movement that it costs to cross, on top of the step."""
    scalable: bool = False
    """Whether it is a high wall, which takes an action to cross."""
    thicket: bool = False
    """Whether it is area terrain, which covers, hides all but its edge, and bars mounts."""
    indoors: bool = False
    """Whether it is a room's floor, which hides all but those by an opening, and bars mounts."""
    water: Literal["none", "shallow", "deep"] = "none"
    """Deep water must be swum."""
    opened: TerrainId | None = None
    """What it becomes, if it is a door. One that can be walked through opens free."""
    lock: Face = 0
    """The task roll that opens it, if it is a locked door."""
    strength: Face = 0
    """The roll to beat to smash it; with 0, it cannot be."""
    flammable: bool = False
    """Whether it burns. All such cells that touch are one structure."""
    broken: TerrainId | None = None
    """What is left once it is smashed or burnt down, if not bare ground."""
    size: Annotated[int, Between(0, 4)] = 0
    """How big it is, if it is loose enough for a mind to throw."""


@frozen(kw_only=True)
class Prop(Entry):
    """Something that figures pick up, escort or haul. It cannot be harmed."""

    glyph: Annotated[str, Matches(r"[ -~]{2}", "two ASCII characters")]
    """How it is drawn."""
    starts_with: Id | None = None
    """The part that starts with one."""
    among: Annotated[tuple[Zone, ...], Between(0, 8)] = ()
    """Where others stand. Just one of them counts, and it must be searched for."""
    wanders: bool = False
    """Whether a Joker can move it, when nobody has it."""
    pace: Cells = 0
    """The most cells that it moves in a turn; with 0, any number."""
    team: bool = False
    """Whether two figures carry it on one card. One alone goes at half rate."""


@frozen(kw_only=True)
class Goal(Tagged):
    """A way to earn Renown."""

    tag_key = "by"
    variants: ClassVar[dict[str, Any]] = {}


@frozen(kw_only=True)
class Delivering(Goal):
    """Bring props to a place. The game ends when none that counts is left."""

    prop: Id
    """What is to be brought."""
    to: Zones
    """Where to."""
    renown: Annotated[tuple[_Reward, ...], Between(1, 2)]
    """What the first earns, and the second."""


@frozen(kw_only=True)
class Trading(Goal):
    """Spend two actions to hand a prop to a buyer within 2 cells. It pays once."""

    prop: Id
    """What is for sale."""
    buyers: Annotated[tuple[Id, ...], Between(1, 8)]
    """The parts that may buy it."""
    renown: _Reward = 5
    """What it earns."""


@frozen(kw_only=True)
class Demolishing(Goal):
    """Arm a prop next to a place. It goes off at the next King, Queen or Jack, to end the game."""

    prop: Id
    """The bomb."""
    at: Zone
    """What it must touch."""
    renown: _Reward = 5
    """What it earns."""


@frozen(kw_only=True)
class Capturing(Goal):
    """Be the only part standing in a place at the end of a turn, which ends the game."""

    zone: Zone
    """The place."""
    renown: _Reward = 5
    """What it earns."""


@frozen(kw_only=True)
class Outlasting(Goal):
    """Let time run out."""

    renown: _Reward = 5
    """What it earns."""


@frozen(kw_only=True)
class Part(Entry):
    """What a side plays in a scenario. Sides that play the same part are allies."""

    zones: Zones
    """Where it is placed."""
    goals: Annotated[tuple[Goal, ...], Between(0, 4)] = ()
    """How it earns Renown."""
    traits: Traits = ()
    """What all its figures have."""
    allies: Annotated[tuple[Member, ...], Between(0, 5)] = ()
    """One figure of each, on one card, comes in at any edge when a Joker brings allies."""
    strafes: bool = False
    """Whether it may call down a large blast at the end of each turn that has no storm."""


@frozen(kw_only=True)
class Fixture:
    """Terrain that a scenario lays over the map."""

    terrain: TerrainId
    """What is laid."""
    zone: Zone
    """Where."""


@frozen(kw_only=True)
class Scenario(shared.Scenario):
    """What a battle is fought for. The most Renown earned wins it."""

    width: _Side = 36
    """Of the board. With no parts and five sides or more, it is as large as a board can be."""
    height: _Side = 36
    """Of the board."""
    parts: Annotated[Mapping[Id, Part], Between(0, 8)] = field(factory=dict)
    """The sides take these in turn, from the one that the first side chooses.

    With none, each side is for itself.
    """
    props: Annotated[Mapping[Id, Prop], Between(0, 4)] = field(factory=dict)
    """What is there to be carried."""
    fixtures: Annotated[tuple[Fixture, ...], Between(0, 12)] = ()
    """Terrain that is always there."""
    renown: _Reward = 5
    """What the last side on the board earns. With goals, it gets only what they could still pay."""
    turns: Annotated[int, Between(1, 30)] = 12
    """The last turn, if there is no clock."""
    clock: Literal["never", "optional", "always"] = "never"
    """Whether a d10 after turn 6 sets the last turn. If optional, the `clock` rule decides."""
    jokers: Annotated[int, Between(0, 2)] = 0
    """How many are in the deck."""
    joker: JokerEvent = "none"
    """What one does."""
    locals: GunId | None = None
    """Once shooting has begun, the first to enter each room is shot at with this."""
    pads: Annotated[tuple[Zone, ...], Between(0, 2)] = ()
    """Two cells. Whoever steps on one goes on from the other."""
    straight_moves: bool = False
    """Whether each move must keep to one of the eight directions."""

    def parts_for(self, sides: int) -> list[str]:
        """The parts that are played. With too few sides, the last ones are left out."""
        return list(self.parts)[:sides]

    def cast(self, sides: int, first: str | None) -> tuple[str, ...]:
        """Each seat's part, if the first seat plays this one. With no parts, each is empty."""
        played = self.parts_for(sides) or [""]
        start = played.index(first) if first in played else 0
        return tuple(played[(start + seat) % len(played)] for seat in range(sides))
