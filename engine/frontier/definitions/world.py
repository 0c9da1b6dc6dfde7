"""Where battles are fought and what for: terrain, settings, adventures and their goals."""

from typing import Annotated, Any, ClassVar, Literal

from attrs import frozen

from engine.board.cells import Zone
from engine.board.mapgen import MapStyle
from engine.board.terrain import Terrain
from engine.frontier.definitions.effects import Effect
from engine.frontier.definitions.ids import AbilityId, HostileId, PropId, TerrainId
from engine.frontier.definitions.kit import Coin, Entry
from engine.kernel.schema import Between, Colour, Id, Name, Prose, Tagged

_Count = Annotated[int, Between(1, 40)]


@frozen(kw_only=True)
class Ground(Terrain):
    """Terrain, with what it does to a figure that enters it or is in it at `hazard_at`."""

    hazard: tuple[Effect, ...] = ()
    hazard_at: Literal["round_start", "round_end"] = "round_start"
    prop: PropId | None = None
    """Every cell of this terrain holds one of these."""


@frozen(kw_only=True)
class Complication(Entry):
    abilities: tuple[AbilityId, ...]


@frozen(kw_only=True)
class Setting(Entry):
    """`complications` is the tag of the complications that belong to it."""

    background: Colour
    map: MapStyle
    abilities: tuple[AbilityId, ...] = ()
    complications: Id | None = None


@frozen(kw_only=True)
class Goal(Tagged):
    """Something that must be true at the End of a Round."""

    tag_key = "goal"
    variants: ClassVar[dict[str, Any]] = {}

    text: Name


@frozen(kw_only=True)
class Activate(Goal):
    """So many of these props have been activated."""

    prop: PropId
    count: _Count


@frozen(kw_only=True)
class Destroy(Goal):
    """So many of these props have been destroyed."""

    prop: PropId
    count: _Count


@frozen(kw_only=True)
class Exit(Goal):
    """So many Pioneers a player have left the board from a zone."""

    zone: Zone
    count: _Count


@frozen(kw_only=True)
class Hold(Goal):
    """So many Pioneers a player stand in a zone, and outnumber the Hostiles there."""

    zone: Zone
    count: _Count


@frozen(kw_only=True)
class Survive(Goal):
    """This Round has been reached, and not every Pioneer has been Nixed."""

    round: _Count


@frozen(kw_only=True)
class Nix(Goal):
    """So many Hostiles a player have been Nixed in this Stage."""

    count: _Count


@frozen(kw_only=True)
class Placement:
    """One cell of a terrain, such as an objective, somewhere in a zone."""

    terrain: TerrainId
    zone: Zone


@frozen(kw_only=True)
class Stage:
    name: Name
    text: Prose = ""
    rounds: Annotated[int, Between(2, 20)] = 6
    camp: Zone
    """Where Pioneers deploy."""
    lairs: Annotated[tuple[Zone, ...], Between(1, 12)]
    """Where Hostiles deploy: each Group in the next zone."""
    entries: Annotated[tuple[Zone, ...], Between(0, 12)] = ()
    """Where reinforcements arrive, if not in the lairs."""
    groups: Annotated[int, Between(0, 8)] = 8
    """How many Groups start on the board. The rest wait in the Hideout."""
    placements: Annotated[tuple[Placement, ...], Between(0, 20)] = ()
    keep: tuple[Zone, ...] = ()
    """Terrain that stays as the Stage before left it."""
    goals: Annotated[tuple[Goal, ...], Between(1, 4)]
    abilities: tuple[AbilityId, ...] = ()


@frozen(kw_only=True)
class Accolades:
    """What a win is worth."""

    coin: Coin = 0
    rep: Annotated[int, Between(0, 100)] = 0


@frozen(kw_only=True)
class Adventure(Entry):
    """`complications` is the tag of the complications that belong to it."""

    stages: Annotated[tuple[Stage, ...], Between(1, 4)]
    accolades: Accolades = Accolades()
    hostiles: Annotated[tuple[HostileId, ...], Between(0, 4)] = ()
    """Groups that always take part. The rest are drawn by Rep."""
    abilities: tuple[AbilityId, ...] = ()
    complications: Id | None = None
