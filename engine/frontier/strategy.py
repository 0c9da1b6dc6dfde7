"""What the strategist searches on the frontier: who acts next, and the tactician's best plans."""

from collections.abc import Callable, Sequence

from engine.frontier.decisions.turns import Acting
from engine.frontier.prospects import chance_to_win
from engine.frontier.state import Battle, Phase
from engine.frontier.tactician.bot import Tactician, by_urgency
from engine.kernel.decisions import Answer, Question, Seat
from engine.kernel.dice import Stream
from engine.kernel.game_rules import Bot, View
from engine.kernel.strategist import Strategy

_FIGURES = 3
_BETWEEN_ROUNDS = (Phase.START, Phase.RESTORE, Phase.SETUP)


class FrontierStrategy(Strategy[Battle]):
    budget = 120

    def __init__(self) -> None:
        self._tactician = Tactician(Stream(b"", "unused"))

    def candidates(self, view: View[Battle], stream: Stream) -> Sequence[Answer]:
        decision = view.decision
        if not isinstance(decision, Acting) or isinstance(decision, Question):
            return [self._tactician.choose(view)]
        figures = by_urgency(decision)[:_FIGURES]
        return [self._tactician.act(decision, each) for each in figures]

    def value(self, state: Battle, seat: Seat) -> float:
        return chance_to_win(state)

    def horizon(self, start: Battle) -> Callable[[Battle], bool]:
        return lambda battle: battle.phase in _BETWEEN_ROUNDS

    def policy(self, stream: Stream) -> Bot:
        return self._tactician
