"""What the skirmishes' matchups share: a battle on the bare board, and what is found there."""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from engine.board.matchups import Matchup, Matchups, U
from engine.kernel.decisions import Answer, RefusedError
from engine.skirmish.decisions import Orders
from engine.skirmish.definitions import Force
from engine.skirmish.odds import Odds
from engine.skirmish.rulebook import Skirmish
from engine.skirmish.state import Battle, Figure, FigureId, figure_id

ATTACKER, TARGET = figure_id(0, 0), figure_id(1, 0)


class Priced(NamedTuple):
    """A legal order and its odds. `battle` has just the two figures on the board."""

    battle: Battle[Any]
    answer: Answer
    target: FigureId
    odds: Odds


class SkirmishMatchups(Matchups[U, Priced]):
    rulebook: ClassVar[Skirmish[Any]]
    scenario: ClassVar[str]
    """One that gives neither side any rule."""

    def battle(
        self,
        forces: Sequence[Force],
        matchup: Matchup,
        pair: tuple[FigureId, FigureId] = (ATTACKER, TARGET),
        figures: Sequence[Figure] = (),
    ) -> Any:
        """A battle with the pair in place. `figures` join those of the forces, or replace them."""
        ground = self.ground(matchup)
        setup = self.rulebook.setup_type(
            seed=0,
            scenario=self.scenario,
            setting=next(iter(self.content.setting)),
            size=self.rulebook.sizes[0],
            forces=tuple(forces),
            layout=ground.layout,
        )
        battle = self.rulebook.start(self.content, setup)
        for each in figures:
            battle = battle.with_figure(each)
        return battle.changed(pair[0], at=ground.attacker).changed(pair[1], at=ground.target)

    def priced(self, orders: Orders, answer: Answer, target: FigureId = TARGET) -> Priced:
        """An order as the screen would take it: refused, or previewed."""
        if refusal := orders.refusal(answer):
            raise RefusedError(refusal)
        return Priced(orders.battle, answer, target, self.odds(orders.battle, answer, target))

    def odds(self, battle: Any, answer: Answer, target: FigureId) -> Odds:
        if (odds := self.rulebook.odds(battle, answer)) is None:
            raise RefusedError("A roll for the ground comes first, so that attack has no odds.")
        return odds
