"""How good an order looks, which decides where Tab goes first."""

from functools import cached_property

from engine.board.cells import holds
from engine.kernel.decisions import Answer
from engine.salvage import answers as say
from engine.salvage import forecasts
from engine.salvage.queries import sight, sites
from engine.salvage.state import Battle
from engine.salvage.tactician import prices
from engine.salvage.tactician.assignments import Assignment
from engine.skirmish.state import FigureId


class TabOrder:
    """The sort key for one figure's orders."""

    def __init__(self, battle: Battle, figure: FigureId) -> None:
        self._battle, self._figure = battle, battle.figures.get(figure)

    @cached_property
    def _assignment(self) -> Assignment:
        assert self._figure is not None
        return Assignment(self._battle, self._figure)

    def __call__(self, answer: Answer) -> float:
        battle, figure = self._battle, self._figure
        if figure is None or not figure.on_board:
            return 0
        if isinstance(answer, say.Move | say.Jump | say.Run | say.PowerMove):
            sheltered = holds(sight.shelter(battle.board), answer.at)
            unsafe = holds(sites.hazards(battle, figure), answer.at)
            return prices.progress(self._assignment, answer.at) + sheltered - 9 * unsafe
        if isinstance(answer, say.Shoot | say.Lob | say.Spray):
            shots = forecasts.shots(battle, figure, answer)
            shared_among = len(shots) if isinstance(answer, say.Shoot) else 1
            return prices.of_attacks(battle, figure.seat, shots) / shared_among
        if isinstance(answer, say.Pick):
            return battle.figures[answer.target].seat != figure.seat
        odds = forecasts.odds(battle, answer) if answer.target else None
        return float(list(odds.chances.values())[isinstance(answer, say.Fight) - 1]) if odds else 0
