"""A weirdos battle."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

from attrs import frozen

from engine.board.board import Board
from engine.board.cells import Cell
from engine.board.terrain import Terrain
from engine.kernel.decisions import Seat
from engine.kernel.derived import lazy
from engine.kernel.events import Modifier
from engine.kernel.marks import Between
from engine.skirmish import state as shared
from engine.skirmish.definitions import modifiers, total
from engine.skirmish.state import FigureId
from engine.weirdos.definitions.content import Content
from engine.weirdos.definitions.kit import Ability, CloseWeapon, RangedWeapon
from engine.weirdos.definitions.scenarios import Scenario
from engine.weirdos.definitions.warbands import Warband, Weirdo

ACTIONS = 3
DISENGAGE_ACTIONS = 2
TOP_SPEED = 3
OUT_OF_ACTION = "out_of_action"
ESCAPED = "escaped"
LOOT = "loot"
OBJECTIVE = "objective"

Edge = Literal["west", "east", "north", "south"]
Action = Literal[
    "move", "aim", "shoot", "fight", "disengage", "power", "item", "recover", "stand", "hustle"
]


class Scale(NamedTuple):
    """What goes with a size of game."""

    side: int
    command_points: int


EDGES: Mapping[str, tuple[Edge, Edge]] = {
    "west_east": ("west", "east"),
    "north_south": ("north", "south"),
}
SCALES = {75: Scale(24, 2), 125: Scale(36, 3)}


@frozen(kw_only=True)
class Setup(shared.Setup):
    forces: Annotated[tuple[Warband, ...], Between(2, 2)]


class Phase(StrEnum):
    TOKENS = "tokens"
    DEPLOYMENT = "deployment"
    COMMAND = "command"
    INITIATIVE = "initiative"
    ACTIVATION = "activation"
    MAINTENANCE = "maintenance"


@frozen(slots=False)
class Kit:
    """A figure's abilities, by id. It seldom changes, so it remembers what they add up to."""

    abilities: Mapping[str, Ability]

    @lazy
    def grants(self) -> frozenset[str]:
        return frozenset(word for each in self.abilities.values() for word in each.grants)

    @lazy
    def gun(self) -> RangedWeapon | None:
        return next((a for a in self.abilities.values() if isinstance(a, RangedWeapon)), None)

    @lazy
    def blade(self) -> CloseWeapon:
        return next(each for each in self.abilities.values() if isinstance(each, CloseWeapon))

    @lazy
    def _known(self) -> dict[tuple[str, ...], tuple[Modifier, ...]]:
        return {}

    def parts(self, stat: str, *facts: str) -> tuple[Modifier, ...]:
        if (key := (stat, *facts)) not in self._known:
            sources = ((name, each.boosts) for name, each in self.abilities.items())
            self._known[key] = modifiers(sources, stat, {*facts, *self.grants})
        return self._known[key]

    def without(self, *names: str | None) -> "Kit":
        kept = {name: each for name, each in self.abilities.items() if name not in names}
        return self if len(kept) == len(self.abilities) else Kit(kept)


@frozen(slots=False, kw_only=True)
class Figure(shared.Figure):
    owner: Seat
    """Its `seat` is another only while its mind is controlled."""
    weirdo: Weirdo
    kit: Kit
    cost: int
    leader: bool = False
    down: bool = False
    staggered: bool = False
    moved: int = 0
    """Its movement tokens."""
    activated: bool = False
    marks: tuple[str, ...] = ()
    """What is in its kit for this round only."""
    used: tuple[str, ...] = ()
    """What it could use once a game, and has."""
    slain: bool = False
    """Whether it has ever been out of action."""
    revived: bool = False

    @property
    def ready(self) -> bool:
        return not (self.down or self.staggered or self.fate)


class Side(NamedTuple):
    edge: Edge | None = None
    command_points: int = 0
    spent: tuple[str, ...] = ()
    """What it has spent them on this round, and what it has used that is once a round."""
    initiative: tuple[Modifier, ...] = ()
    """For its next roll only."""
    broken: bool = False
    leaderless: bool = False


class Activation(NamedTuple):
    figure: FigureId
    start: Cell
    left: int = ACTIONS
    taken: tuple[Action, ...] = ()

    @property
    def aim(self) -> int:
        """The Aim actions that wait for a shot."""
        since = self.taken[::-1]
        return since[: since.index("shoot") if "shoot" in since else None].count("aim")


@frozen(slots=False, kw_only=True)
class Battle(shared.Battle[Figure]):
    content: Content
    setup: Setup
    board: Board[Terrain]
    phase: Phase = Phase.TOKENS
    sides: tuple[Side, ...] = (Side(), Side())
    turn: Seat = 0
    """Who is next to place a token, deploy or activate."""
    activation: Activation | None = None

    @property
    def scenario(self) -> Scenario:
        return self.content.scenario[self.setup.scenario]

    @property
    def edges(self) -> tuple[Edge, Edge]:
        """The edges that the sides deploy from."""
        return EDGES[self.content.setting[self.setup.setting].edges]

    def activation_of(self, figure: Figure) -> Activation:
        """The one that it is in, or else the one that it would begin."""
        now = self.activation
        return now if now and now.figure == figure.id else Activation(figure.id, figure.at)

    def leader(self, seat: Seat) -> Figure | None:
        return next((f for f in self.figures.values() if f.leader and f.owner == seat), None)

    def waiting(self, seat: Seat) -> list[Figure]:
        """Who has yet to finish an activation this round."""
        return [each for each in self.friends(seat) if not each.activated]

    def speed(self, figure: Figure) -> int:
        """How many Move actions it has in an activation."""
        own = figure.weirdo.speed + total(figure.kit.parts("speed"))
        laden = max(1, min(own, TOP_SPEED) - len(self.carried_by(figure.id)))
        return min(TOP_SPEED, laden + self.activation_of(figure).taken.count("hustle"))


def rival(seat: Seat) -> Seat:
    return 1 - seat
