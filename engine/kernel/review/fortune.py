"""Luck: an action's real dice, against the same answers on other dice."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import Any

from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.kernel.events import Answered, Conceded, Roll
from engine.kernel.forks import SAMPLES, spread_dice
from engine.kernel.game import Dice, Game
from engine.kernel.game_rules import View
from engine.kernel.review.findings import Fortune
from engine.kernel.review.graph import Graph
from engine.kernel.review.rerun import Action, Rerun
from engine.kernel.review.work import Work
from engine.kernel.rulebook import Rulebook

_SHORTLIST = 10
_GLANCE, _SECOND_LOOK, _CLOSE_LOOK = 2, SAMPLES // 2, 4 * SAMPLES
"""On how many other dice each action is played, then the shortlist, and then those to be shown."""
_LEAST_SWING = 0.04
_ALIKE = 0.1
"""Dice that come within this share of the real swing count as doing as much."""


class Fortunes:
    def __init__(self, rules: Rulebook[Any], rerun: Rerun, graph: Graph) -> None:
        self._rules, self._rerun, self._graph = rules, rerun, graph

    def find(self, most: int) -> Generator[None, None, list[Fortune]]:
        """The largest swings. No bot thinks for this, so it is quick and has no budget."""
        events = self._rerun.events
        actions = [
            each
            for each in self._rerun.actions
            if any(isinstance(event, Roll) for event in events[each.at : each.end])
            # What comes of a concession is no doing of the dice.
            and not any(isinstance(event, Conceded) for event in events[each.at : each.end])
        ]
        for samples, kept in ((_GLANCE, _SHORTLIST), (_SECOND_LOOK, most), (_CLOSE_LOOK, most)):
            weighed = []
            for action in actions:
                weighed.append(((yield from self.weigh(action, _other_dice(samples))), action))
            weighed = sorted(weighed, key=lambda each: -abs(each[0].swing))[:kept]
            actions = [action for _, action in weighed]
        return [each for each, _ in weighed if abs(each.swing) >= _LEAST_SWING]

    def weigh(self, action: Action, other_dice: Iterable[Dice]) -> Generator[None, None, Fortune]:
        real, others = self._graph.chance(action.after, action.at), []
        for dice in other_dice:
            others.append(self._graph.chance(self._played_on(dice, action), action.at))
            yield
        swing = real - sum(others) / len(others)
        as_much = sum((each - real) * swing >= -_ALIKE * swing**2 for each in others)
        # The real dice count too, so that nothing that happened is called impossible.
        return Fortune(action.at, action.end, swing, (as_much + 1) / (len(others) + 1))

    def _played_on(self, dice: Dice, action: Action) -> Any:
        """The state after the action. The tactician answers what the real dice never asked."""
        recorded: Sequence[Any] = self._rerun.events[action.at : action.end]
        given = deque(each for each in recorded if isinstance(each, Answered))
        tactician = self._rules.bots()["tactician"](Stream(b"review", "bot"))

        def choose(view: View[Any]) -> Answer:
            assert view.decision is not None
            if given and given[0].seat == view.seat and not view.decision.refusal(given[0].answer):
                return given.popleft().answer
            return tactician.choose(view)

        game = Game(self._rules, action.before, dice)
        game.until = lambda _: game.length > 0
        game.begin()
        deque(Work(1).play(game, choose), maxlen=0)
        return game.state


def _other_dice(samples: int) -> Iterator[Dice]:
    """Each look has dice of its own, so those that picked an action out do not also weigh it."""
    for sample in range(samples):
        yield spread_dice(f"review/{samples}/{sample // SAMPLES}", sample % SAMPLES)
