"""The computer player. It prices everything in figures: those it expects to put out, and to lose.

prices       what a figure, a shot and a fight are worth
assignments  where the scenario wants each figure
stands       what a cell is worth to stand on
position     what a whole battle is worth to each team
abilities    what using a trait, a piece of gear or a power is worth
hand         which figure gets a card, and what an Ace should be
plans        the best next order for one figure
replies      every other decision
"""

from functools import partial

from engine.heroes.orders import Commanding, Pointing
from engine.heroes.queries import activation
from engine.heroes.state import Battle
from engine.heroes.tactician import plans, position, replies
from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.kernel.game_rules import GameRules, View
from engine.kernel.strategist import Strategy, try_on_forks
from engine.skirmish.decisions import Choice, Done


class Tactician:
    def __init__(
        self, rules: GameRules[Battle], strategy: Strategy[Battle], stream: Stream
    ) -> None:
        self._rules, self._strategy, self._stream = rules, strategy, stream

    def choose(self, view: View[Battle]) -> Answer:
        match decision := view.decision:
            case Commanding():
                return plans.command(decision, self._stream, partial(self._trial, view))
            case Pointing():
                return replies.point(decision, self._stream)
            case Choice():
                return replies.choose(view.state, decision)
        # Each figure is set down in cover before anyone is asked.
        return Done()

    def _trial(self, view: View[Battle], answer: Answer) -> float:
        """What an order gains on forks, in figures, apart from what the card itself brings."""
        battle, value = view.state, partial(self._strategy.value, seat=view.seat)
        activated = activation.supposing(battle, answer.figure)
        gain = try_on_forks(self._rules, self._strategy, view, answer)
        gain -= value(activated) - value(battle)
        chance = position.chance(battle, view.seat)
        return gain * position.spread(battle) / max(0.02, chance * (1 - chance))
