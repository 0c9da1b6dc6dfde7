"""A review counts its work in answers and not in time, so that it always finds the same."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from engine.kernel.decisions import Answer
from engine.kernel.game import Game, RunawayError
from engine.kernel.game_rules import View

Pauses = Iterator[None]
"""A job that pauses often, so that a screen stays alive."""


class Work:
    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.done = 0

    @property
    def share(self) -> float:
        """How much of the budget is spent."""
        return self.done / self.budget

    def play(self, game: Game[Any], choose: Callable[[View[Any]], Answer]) -> Pauses:
        """Play a game on until it stops. One that runs away is left as it stands."""
        with suppress(RunawayError):
            while decision := game.decision:
                self.done += 1
                game.answer(decision.seat, choose(game.view(decision.seat)))
                yield
