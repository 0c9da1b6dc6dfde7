"""A hexwar battle."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, NamedTuple

from attrs import field, frozen

from engine.board.board import Board
from engine.board.cells import Cell
from engine.board.terrain import Terrain
from engine.hexwar.definitions import MOST_SIDES, BattleGroup, Content, Mission, Unit
from engine.hexwar.goals import Destroy, Fetch, Goal, SiteGoal
from engine.kernel.decisions import Seat
from engine.kernel.derived import derived
from engine.kernel.marks import Between
from engine.skirmish import state as shared
from engine.skirmish.state import FigureId

DESTROYED, ESCAPED = "destroyed", "escaped"


@frozen(kw_only=True)
class Setup(shared.Setup):
    forces: Annotated[tuple[BattleGroup, ...], Between(2, MOST_SIDES)]


class Phase(StrEnum):
    DEPLOYMENT = "deployment"
    INITIATIVE = "initiative"
    MOVEMENT = "movement"
    ACTION = "action"
    VICTORY = "victory"


class Tally(NamedTuple):
    """What a side has done to the enemy this round. The greater has the next initiative."""

    tokens: int = 0
    wounds: int = 0


class Site(NamedTuple):
    """One of a goal's places."""

    goal: SiteGoal
    at: Cell
    owner: Seat


@frozen(slots=False, kw_only=True)
class Figure(shared.Figure):
    unit: Unit
    wounds: int = 0
    leads: bool = False
    honours: tuple[str, ...] = ()
    """They are counted in `unit` already."""
    kills: int = 0
    """The enemy tokens that it has destroyed."""

    @property
    def health_left(self) -> int:
        return self.unit.health - self.wounds

    def bounty(self, goal: Goal) -> int:
        """What a goal gives for destroying it."""
        if not isinstance(goal, Destroy) or (goal.who == "leader" and not self.leads):
            return 0
        return goal.points * (self.unit.tokens if goal.per_token else 1)


@frozen(slots=False, kw_only=True)
class Battle(shared.Battle[Figure]):
    content: Content
    setup: Setup
    board: Board[Terrain]
    phase: Phase = Phase.DEPLOYMENT
    order: tuple[Seat, ...] = ()
    """Of initiative."""
    waiting: tuple[Seat, ...] = ()
    """Who has yet to finish this phase. It is the first one's turn."""
    acted: frozenset[FigureId] = frozenset()
    """In this phase."""
    watchers: tuple[FigureId, ...] = ()
    """Who is on Overwatch, in the order that they were set."""
    tallies: tuple[Tally, ...]
    points: tuple[int, ...]
    """By seat, as `tallies` are."""
    sites: Mapping[str, Site] = field(factory=dict)
    """As the mission began, by the id of each one's token."""

    @property
    def scenario(self) -> Mission:
        return self.content.scenario[self.setup.scenario]

    @property
    def survivors(self) -> list[Seat]:
        """The sides that can still win."""
        return [seat for seat in self.contenders if self.tokens_left(seat)]

    @derived("tokens")
    def open_sites(self) -> Mapping[str, Site]:
        """The sites that are on the board, each where it lies now."""
        return {each.id: self.sites[each.id]._replace(at=each.at) for each in self.lying()}

    @derived("tokens")
    def _loads(self) -> Mapping[FigureId, Fetch]:
        goals = ((each.carrier, self.sites[each.id].goal) for each in self.tokens.values())
        return {carrier: goal for carrier, goal in goals if carrier and isinstance(goal, Fetch)}

    @derived("setup")
    def bounties(self) -> Mapping[FigureId, int]:
        """The points for destroying each unit."""
        goals = self.scenario.goals
        return {each.id: sum(map(each.bounty, goals)) for each in self.figures.values()}

    def tokens_left(self, seat: Seat) -> int:
        """A unit that has escaped still counts."""
        return sum(each.unit.tokens for each in self.force(seat) if each.fate in ("", ESCAPED))

    def rank(self, seat: Seat) -> tuple[int, int]:
        """The greatest wins when the battle ends."""
        return self.points[seat], self.tokens_left(seat)

    def load(self, figure: Figure) -> Fetch | None:
        """The goal whose load a unit carries."""
        return self._loads.get(figure.id)

    def speed(self, figure: Figure) -> int:
        load = self.load(figure)
        return min(figure.unit.speed, load.speed) if load else figure.unit.speed
