"""Bots playing many battles, on as many cores as are wanted."""

import gc
import os
import signal
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from math import sqrt
from multiprocessing import parent_process
from pathlib import Path
from threading import Thread
from typing import Any, NamedTuple

from attrs import define, evolve, field, frozen

from content import packs
from engine import rulebooks
from engine.kernel.dice import key_from_seed
from engine.kernel.game import Game, RunawayError, keyed_dice
from engine.kernel.playout import play_out, seated
from engine.kernel.rulebook import Options
from saves import records
from saves.home import unused

_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000
_Z = 1.96
"""Standard deviations in a 95% interval."""


@frozen
class Trial:
    """What to play. Each game has its own seed, so no result depends on which process ran it."""

    rules: str
    mods: tuple[Path, ...]
    options: Options
    bot: str
    out: Path | None = None


class Result(NamedTuple):
    won: bool
    decisions: int
    events: int
    features: Mapping[str, Sequence[str]]
    """What the game had in it, such as its adventure, by the heading to list that under."""


@cache
def library(rules: str, mods: tuple[Path, ...]) -> packs.Library:
    return packs.load(rulebooks.load(rules), mods)


def play(trial: Trial, seed: int) -> Result:
    rulebook, loaded = rulebooks.load(trial.rules), library(trial.rules, trial.mods)
    setup, key = (
        rulebook.arrange(loaded.content, evolve(trial.options, seed=seed)),
        key_from_seed(seed),
    )
    game: Game[Any] = Game(rulebook, rulebook.start(loaded.content, setup), keyed_dice(key))
    steps, decisions = [], 0
    try:
        for step in play_out(game, seated(rulebook.bots()[trial.bot], key)):
            steps.append(step)
            decisions += game.decision is not None and not game.decision.is_forced()
    except RunawayError as error:
        raise RunawayError(f"seed {seed}: {error}") from None
    if trial.out:
        record = evolve(records.Record.new(rulebook, loaded, seed, setup), steps=steps)
        records.write(unused(trial.out / f"{rulebook.id}-{seed}.toml"), record)
    won = 0 in (rulebook.winners(game.state) or ())
    return Result(won, decisions, len(game.history.events), rulebook.features(game.state))


def _follow_parent() -> None:
    """Make a worker leave Ctrl+C to its parent, and not outlive it however that ends."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A game makes little garbage that is in a cycle, so a worker seldom needs to look for any.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    Thread(target=watch, daemon=True).start()


def play_all(trial: Trial, seeds: range, jobs: int) -> Iterator[Result]:
    """The results, in the order of the seeds."""
    if jobs == 1:
        yield from (play(trial, seed) for seed in seeds)
        return
    pool = ProcessPoolExecutor(jobs, initializer=_follow_parent)
    try:
        yield from pool.map(partial(play, trial), seeds, chunksize=max(1, min(8, len(seeds) // 50)))
    finally:
        pool.shutdown(cancel_futures=True)


class Rate(NamedTuple):
    wins: int
    games: int

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest near 0% and 100%."""
        share, pull = self.wins / self.games, _Z**2 / self.games
        middle = (share + pull / 2) / (1 + pull)
        spread = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return max(0.0, middle - spread), min(1.0, middle + spread)


@define
class Tally:
    games: int = 0
    wins: int = 0
    decisions: int = 0
    events: int = 0
    _played: Counter[tuple[str, str]] = field(factory=Counter)
    _won: Counter[tuple[str, str]] = field(factory=Counter)

    def add_all(self, results: Iterable[Result]) -> None:
        for result in results:
            self.games += 1
            self.wins += result.won
            self.decisions += result.decisions
            self.events += result.events
            features = {
                (heading, name) for heading, names in result.features.items() for name in names
            }
            self._played.update(features)
            self._won.update(features if result.won else ())

    def breakdown(self) -> dict[str, dict[str, Rate]]:
        """The win rate of the games that had each thing in them."""
        rates: dict[str, dict[str, Rate]] = {}
        for (heading, name), games in sorted(self._played.items()):
            rates.setdefault(heading, {})[name] = Rate(self._won[heading, name], games)
        return rates
