"""The decisions that are put to a side."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from attrs import frozen

from engine.board.cells import Area, Cell, distance, holds
from engine.skirmish.decisions import CellOffer, Choice, Directing, Done, Offer, Orders
from engine.skirmish.state import NOWHERE, FigureId
from engine.weirdos import answers as say
from engine.weirdos import offers
from engine.weirdos.definitions.words import STICK
from engine.weirdos.queries import moves
from engine.weirdos.state import Battle


@frozen(slots=False, kw_only=True)
class Commanding(Orders):
    """The next action of the figure whose activation it is. If there is none, it begins one."""

    battle: Battle

    def figures(self) -> Sequence[FigureId]:
        now = self.battle.activation
        return [now.figure] if now else [each.id for each in self.battle.waiting(self.seat)]

    def why_idle(self, figure: FigureId) -> str:
        weirdo, now = self.battle.figures[figure], self.battle.activation
        if weirdo.seat != self.seat or weirdo.fate:
            return "It has left the battle." if weirdo.fate else "That is not one of yours."
        if now and not weirdo.activated:
            return f"{now.figure} must finish its activation first."
        return "It has been activated this round."

    def offers_to(self, figure: FigureId) -> Iterable[Offer]:
        return offers.in_activation(self.battle, self.battle.figures[figure])


@frozen(slots=False, kw_only=True)
class Controlling(Orders):
    """One action for a figure whose mind is controlled."""

    battle: Battle
    figure: FigureId

    def figures(self) -> Sequence[FigureId]:
        return [self.figure]

    def offers_to(self, figure: FigureId) -> Iterable[Offer]:
        return offers.under_control(self.battle, self.battle.figures[figure])


@frozen(slots=False, kw_only=True)
class Sending(Directing):
    """Where a figure goes because of a rule, `why`. If there is an `obstacle`, that goes."""

    battle: Battle
    why: str
    threat: FigureId = ""
    """Whom it is getting away from."""
    obstacle: Cell = NOWHERE

    def offers_to(self, figure: FigureId) -> Iterable[Offer]:
        yield CellOffer(say.Send(figure), lambda: self.area, self._why_not)

    def _why_not(self, cell: Cell) -> str:
        if self.obstacle != NOWHERE:
            return "It needs bare ground within a stick, and a clear line to it."
        return moves.why_not(self.battle, self.battle.figures[self.figure], cell)


@frozen(slots=False, kw_only=True)
class PlacingToken(Orders):
    """To be Done is to leave its place to a die."""

    battle: Battle
    area: Area

    def figures(self) -> Sequence[FigureId]:
        """The leader, who is not on the board yet."""
        return [self.battle.force(self.seat)[0].id]

    def offers_to(self, figure: FigureId) -> Iterable[Offer]:
        return ()

    def offers_to_all(self) -> Iterable[Offer]:
        yield CellOffer(say.PlaceToken(), lambda: self.area, self._why_not)
        yield Offer(Done())

    def _why_not(self, cell: Cell) -> str:
        battle = self.battle
        if not holds(battle.board.ground, cell):
            return "Nobody could stand there."
        if any(distance(each.at, cell) <= STICK for each in battle.lying()):
            return "That is within a stick of another token."
        if battle.scenario.goal == "loot":
            return "It must be over a stick from every edge, where anyone can walk to it."
        return "It must be within a stick of the midline, where anyone can walk to it."


@frozen
class Weighing(Choice):
    """A choice whose `gains` are changes to a chance that is `before` without it."""

    before: Fraction = Fraction(0)
    goal: Cell = NOWHERE
    """Where the figure is going, if it is about a Move."""
