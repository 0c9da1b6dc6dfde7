"""A hexwar battle."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from attrs import frozen

from engine.board.board import Board
from engine.board.terrain import Terrain
from engine.hexwar.definitions import BattleGroup, Content, Mission, Unit
from engine.kernel.decisions import Seat
from engine.kernel.marks import Between
from engine.skirmish import state as shared
from engine.skirmish.state import FigureId


@frozen(kw_only=True)
class Setup(shared.Setup):
    forces: Annotated[tuple[BattleGroup, ...], Between(2, 2)]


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


@frozen(slots=False, kw_only=True)
class Figure(shared.Figure):
    unit: Unit
    wounds: int = 0

    @property
    def health_left(self) -> int:
        return self.unit.health - self.wounds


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
    tallies: tuple[Tally, ...] = (Tally(), Tally())

    @property
    def scenario(self) -> Mission:
        return self.content.scenario[self.setup.scenario]

    def tokens_left(self, seat: Seat) -> int:
        return sum(each.unit.tokens for each in self.force(seat) if not each.fate)
