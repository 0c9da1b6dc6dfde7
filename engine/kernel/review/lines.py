"""A line of play: some answers to a recorded choice, and the tactician's from there on."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from typing import Any

from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.kernel.forks import fork, spread_dice
from engine.kernel.game import Game
from engine.kernel.game_rules import Bot, View
from engine.kernel.review.rerun import Choice
from engine.kernel.review.work import Work
from engine.kernel.rulebook import Rulebook

_FORKING = 2
"""What it costs to make a fork and to value it, in answers."""


def play_line(
    rules: Rulebook[Any],
    choice: Choice,
    answers: Sequence[Answer],
    luck: tuple[str, int],
    horizon: Callable[[Any], bool],
    work: Work,
    bot: Callable[[Stream], Bot] | None = None,
) -> Generator[None, None, tuple[Game[Any], int]]:
    """The fork at the horizon, and how many of its events came before the choice.

    `luck` is a salt and a sample. Lines with the same luck meet the same dice.
    The answers are given for as long as they are legal. `bot` plays on in the tactician's place.
    """
    (salt, sample), view, opening = luck, choice.view, deque(answers)
    stream = Stream(salt.encode(), f"fork/{sample}")
    game = fork(rules, view, spread_dice(f"{salt}/{choice.at}", sample), stream)
    player, began = (bot or rules.bots()["tactician"])(stream), game.length
    work.done += _FORKING
    game.until = lambda state: not opening and horizon(state)

    def choose(now: View[Any]) -> Answer:
        assert now.decision is not None
        if opening and now.seat == view.seat and not now.decision.refusal(opening[0]):
            return opening.popleft()
        opening.clear()
        return player.choose(now)

    yield from work.play(game, choose)
    return game, began
