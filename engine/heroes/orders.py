"""The decisions that are made on the board."""

from collections.abc import Iterable, Sequence

from attrs import frozen

from engine.board.cells import bit
from engine.heroes import answers as say
from engine.heroes.offers import OUT_OF_REACH, Offers
from engine.heroes.queries import activation
from engine.heroes.state import Battle
from engine.kernel.decisions import Answer
from engine.kernel.derived import lazy
from engine.skirmish.decisions import CellOffer, Directing, Offer, Orders, Place
from engine.skirmish.deploying import Deploying
from engine.skirmish.state import FigureId


@frozen(slots=False, kw_only=True)
class Commanding(Orders):
    """A card is on the table. The first order says who it activates."""

    battle: Battle

    @lazy
    def _figures(self) -> Sequence[FigureId]:
        return activation.choices(self.battle)

    def figures(self) -> Sequence[FigureId]:
        return self._figures

    def offers_to(self, figure: FigureId) -> Iterable[Offer]:
        battle = activation.supposing(self.battle, figure)
        return Offers(battle, battle.figures[figure])

    def offers_to_all(self) -> Iterable[Offer]:
        if activation.has_ace(self.battle, self.seat):
            yield Offer(say.Replan())

    def only_answer(self) -> Answer | None:
        """A figure that has begun its actions is not asked if it has no choice."""
        offers = [each for each in self.offers(self.battle.active) if not each.barred]
        if self.battle.active and len(offers) == 1 and len(offers[0].options()) == 1:
            return offers[0].options()[0]
        return None

    def why_idle(self, figure: FigureId) -> str:
        who = self.battle.figures[figure]
        if who.seat != self.seat or not who.on_board:
            return "That is not one of yours." if who.on_board else "It is out of the game."
        if who.done or who.kit.role.machine:
            return "It has had its turn." if who.done else "It acts as each turn begins."
        if who.card:
            return "Another of its group must finish first."
        busy = self.battle.play and self.battle.play.group
        return "It must wait for another card." if busy else "It goes where its team goes."


@frozen(slots=False, kw_only=True)
class Pointing(Directing):
    """Something that is under way needs a cell. `purpose` is a rule or an ability."""

    battle: Battle
    purpose: str
    optional: bool = True

    def offers_to(self, figure: FigureId) -> Iterable[Offer]:
        yield CellOffer(say.Point(figure), lambda: self.area, lambda _: OUT_OF_REACH)


@frozen(slots=False, kw_only=True)
class Placing(Deploying):
    """One figure has been set down, and may be put elsewhere. Being done leaves the rest be."""

    battle: Battle
    figure: FigureId

    def figures(self) -> Sequence[FigureId]:
        return [self.figure]

    def offers_to(self, figure: FigureId) -> Iterable[Offer]:
        free = self.zone & ~self.battle.occupied | bit(self.battle.figures[figure].at)
        yield CellOffer(Place(figure), lambda: free, self._why_not)

    def why_idle(self, figure: FigureId) -> str:
        return "The sides take turns to place one figure each."
