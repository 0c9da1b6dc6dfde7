"""Luck: an action's real dice, against the same answers on other dice."""

from collections import deque
from collections.abc import Generator, Sequence
from typing import Any

from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.kernel.events import Answered, Roll
from engine.kernel.forks import SAMPLES, spread_dice
from engine.kernel.game import Game
from engine.kernel.game_rules import View
from engine.kernel.review.findings import Fortune
from engine.kernel.review.graph import Graph
from engine.kernel.review.rerun import Action, Rerun
from engine.kernel.review.work import Work
from engine.kernel.rulebook import Rulebook

_GLANCE = 2
_SHORTLIST = 8
_CLOSE_LOOK = 2 * SAMPLES
_LEAST_SWING = 0.04
_ALIKE = 0.1
"""Dice that come within this share of the real swing count as doing as much."""


class Fortunes:
    def __init__(self, rules: Rulebook[Any], rerun: Rerun, graph: Graph) -> None:
        self._rules, self._rerun, self._graph = rules, rerun, graph

    def find(self, most: int) -> Generator[None, None, list[Fortune]]:
        """The largest swings. No bot thinks for this, so it is quick and has no budget."""
        glimpsed = []
        for action in self._rerun.actions:
            if any(isinstance(e, Roll) for e in self._rerun.events[action.at : action.end]):
                glimpsed.append((abs((yield from self._weigh(action, _GLANCE)).swing), action))
        found = []
        for _, action in sorted(glimpsed, key=lambda each: -each[0])[:_SHORTLIST]:
            found.append((yield from self._weigh(action, _CLOSE_LOOK)))
        found.sort(key=lambda each: -abs(each.swing))
        return [each for each in found[:most] if abs(each.swing) >= _LEAST_SWING]

    def _weigh(self, action: Action, samples: int) -> Generator[None, None, Fortune]:
        real, others = self._graph.chance(action.after, action.at), []
        for sample in range(samples):
            others.append(self._graph.chance(self._on_other_dice(action, sample), action.at))
            yield
        swing = real - sum(others) / samples
        as_much = sum((each - real) * swing >= -_ALIKE * swing**2 for each in others)
        # The real dice count too, so that nothing that happened is called impossible.
        return Fortune(action.at, action.end, swing, (as_much + 1) / (samples + 1))

    def _on_other_dice(self, action: Action, sample: int) -> Any:
        """The state after the action. The tactician answers what the real dice never asked."""
        recorded: Sequence[Any] = self._rerun.events[action.at : action.end]
        given = deque(each for each in recorded if isinstance(each, Answered))
        tactician = self._rules.bots()["tactician"](Stream(b"review", "bot"))

        def choose(view: View[Any]) -> Answer:
            assert view.decision is not None
            if given and given[0].seat == view.seat and not view.decision.refusal(given[0].answer):
                return given.popleft().answer
            return tactician.choose(view)

        dice = spread_dice(f"review/{sample // SAMPLES}", sample % SAMPLES)
        game = Game(self._rules, action.before, dice)
        game.until = lambda _: game.length > 0
        game.begin()
        deque(Work(1).play(game, choose), maxlen=0)
        return game.state
