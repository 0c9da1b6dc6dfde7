"""How fast the rules engine plays, beside catanatron, another engine in pure Python.

    uv run --group bench python -m benchmarks.throughput

The two take turns on one core and are timed by CPU time, so a busy machine slows both alike.
Games are whole, set-up included, and only a decision with two or more options counts.
"""

import gc
import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import mean
from time import process_time
from typing import Any, NamedTuple

import catanatron
import click

from content import packs
from engine import rulebooks
from engine.kernel.decisions import Decision
from engine.kernel.dice import key_from_seed
from engine.kernel.game import Game, keyed_dice
from engine.kernel.playout import play_out, seated
from engine.kernel.rulebook import Options

LEAST_RATIO = 0.25
MOST_SECONDS_AN_ADVENTURE = 1.5

_RULEBOOK = rulebooks.load("frontier")


class Run(NamedTuple):
    """One game: how many decisions counted, and the CPU time that it took."""

    decisions: int
    seconds: float


def rate(runs: Sequence[Run]) -> float:
    """Decisions a second."""
    return sum(run.decisions for run in runs) / sum(run.seconds for run in runs)


def catanatron_game(seed: int) -> Run:
    """A game between four of catanatron's random players."""
    start, decisions = process_time(), 0
    game = catanatron.Game([catanatron.RandomPlayer(color) for color in catanatron.Color], seed)
    while game.winning_color() is None and game.state.num_turns < catanatron.game.TURNS_LIMIT:
        decisions += len(game.state.playable_actions) > 1
        game.play_tick()
    return Run(decisions, process_time() - start)


def _decisions(content: Any, bot: str, seed: int) -> Iterator[Decision]:
    """Play an adventure to its end, giving each decision before the bot answers it."""
    key = key_from_seed(seed)
    setup = _RULEBOOK.arrange(content, Options(seed))
    game = Game(_RULEBOOK, _RULEBOOK.start(content, setup), keyed_dice(key))
    for _ in play_out(game, seated(_RULEBOOK.bots()[bot], key)):
        if game.decision:
            yield game.decision


def posse_game(content: Any, bot: str, seed: int) -> Run:
    """An adventure played by a bot. Telling which decisions count is timed with the rest."""
    start = process_time()
    decisions = sum(not decision.is_forced() for decision in _decisions(content, bot, seed))
    return Run(decisions, process_time() - start)


def interleaved(
    ours: Callable[[int], Run], theirs: Callable[[int], Run], games: int
) -> tuple[list[Run], list[Run]]:
    """Play a game of each for every seed. Seeds start at 1, since catanatron ignores a 0."""
    pairs = [(ours(seed), theirs(seed)) for seed in range(1, games + 1)]
    return [pair[0] for pair in pairs], [pair[1] for pair in pairs]


def _keep_to_one_core() -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def _row(measure: str, figure: str, target: str = "", met: bool = True) -> None:
    verdict = ("met" if met else "MISSED") if target else ""
    click.echo(f"{measure:<42}{figure:>8}   {target:<14}{verdict}".rstrip())


@click.command(help="Measure the engine's speed against its targets.")
@click.option("--games", type=click.IntRange(1), default=100, help="Random games of each engine.")
@click.option("--adventures", type=click.IntRange(1), default=10, help="Tactician adventures.")
def main(games: int, adventures: int) -> None:
    _keep_to_one_core()
    content = packs.load(_RULEBOOK).content
    # As the game does. Otherwise each engine pays for walking what the other has loaded.
    gc.freeze()

    ours, theirs = interleaved(partial(posse_game, content, "random"), catanatron_game, games)
    ratio = rate(ours) / rate(theirs)
    _row("catanatron 3.2.1 random, decisions/s", f"{rate(theirs):,.0f}")
    _row("posse random, decisions/s", f"{rate(ours):,.0f}")
    _row("ratio", f"{ratio:.3f}", f"{LEAST_RATIO} or more", ratio >= LEAST_RATIO)

    seconds = [posse_game(content, "tactician", seed).seconds for seed in range(1, adventures + 1)]
    most = MOST_SECONDS_AN_ADVENTURE
    for name, figure in (("mean", mean(seconds)), ("worst", max(seconds))):
        _row(
            f"tactician adventure, {name} CPU s", f"{figure:.2f}", f"{most} or less", figure <= most
        )


if __name__ == "__main__":
    main()
