"""Bots playing many battles or campaigns, on as many cores as are wanted."""

import gc
import os
import signal
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache, partial
from math import sqrt
from multiprocessing import parent_process
from pathlib import Path
from statistics import fmean, median
from threading import Thread
from typing import Any, NamedTuple

from attrs import define, evolve, field, frozen

from content import packs
from engine import rulebooks
from engine.kernel.campaign import CampaignOptions
from engine.kernel.decisions import Seat
from engine.kernel.dice import key_from_seed
from engine.kernel.events import Source
from engine.kernel.game import Game, RunawayError, keyed_dice
from engine.kernel.game_rules import FILE_BOT, Bot
from engine.kernel.history import Step
from engine.kernel.playout import play_out, seated
from engine.kernel.rulebook import Options
from saves.errors import BotError
from saves.games import campaigns, records
from saves.games.records import Record
from saves.home import CAMPAIGN_FILE, unused
from tui.bots.files import FileBot
from tui.menus.registry import presenter_of

_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000
_MOST_JOBS_ON_WINDOWS = 61
"""Python refuses a larger pool there."""
_Z = 1.96
"""Standard deviations in a 95% interval."""


@frozen
class Trial:
    """What to play. Each game has its own seed, so no result depends on which process ran it."""

    rules: str
    mods: tuple[Path, ...]
    options: Options | CampaignOptions
    bot: str | Path
    """A built-in bot's name, or a user's file."""
    out: Path | None = None
    against: Path | None = None
    """The file that plays the computer's sides, if the options name `FILE_BOT`."""


class Result(NamedTuple):
    won: bool
    decisions: int
    events: int
    features: Mapping[str, Sequence[str]]
    """What the game had in it, such as its adventure, by the heading to list that under."""
    figures: Mapping[str, int] | None = None
    """What a campaign came to, such as its number of jobs."""


@cache
def library(rules: str, mods: tuple[Path, ...]) -> packs.Library:
    return packs.load(rulebooks.load(rules), mods)


def play(trial: Trial, seed: int) -> Result:
    try:
        if isinstance(trial.options, CampaignOptions):
            return _play_campaign(trial, evolve(trial.options, seed=seed))
        return _play_battle(trial, evolve(trial.options, seed=seed))
    except RunawayError as error:
        raise RunawayError(f"seed {seed}: {error}") from None
    except BotError as error:
        raise BotError(f"{error} (seed {seed})") from None


@define
class _Playing:
    """A game that bots are playing, with its steps and how many of them were real choices."""

    game: Game[Any]
    steps: list[Step] = field(factory=list)
    decisions: int = 0

    def note(self, step: Step | None) -> None:
        self.steps += [step] if step else []
        decision = self.game.decision
        self.decisions += decision is not None and not decision.is_forced()

    def result(self) -> Result:
        rules, state = self.game.rules, self.game.state
        won = 0 in (rules.winners(state) or ())
        return Result(won, self.decisions, len(self.game.history.events), rules.features(state))


def _fought(trial: Trial, content: Any, setup: Any, key: bytes) -> _Playing:
    rulebook = rulebooks.load(trial.rules)
    game = Game(rulebook, rulebook.start(content, setup), keyed_dice(key))
    battle = _Playing(game)

    @cache
    def bots(seat: Seat) -> Bot:
        name = rulebook.computer(game.start, seat)
        bot = (trial.against if name == FILE_BOT else name) or trial.bot
        if isinstance(bot, Path):
            # Each seat of each battle reads the file afresh, so its globals cannot link two games.
            return FileBot(bot).in_game(game, key)
        return seated(rulebook.bots()[bot], key)(seat)

    for step in play_out(game, bots):
        battle.note(step)
    return battle


def _keep(path: Path, record: Record, played: _Playing) -> None:
    state = played.game.state
    summary = record.summary(state, presenter_of(record).status(state))
    records.write(path, evolve(record, steps=played.steps), summary)


def _play_battle(trial: Trial, options: Options) -> Result:
    rulebook, loaded = rulebooks.load(trial.rules), library(trial.rules, trial.mods)
    setup, seed = rulebook.arrange(loaded.content, options), options.seed
    battle = _fought(trial, loaded.content, setup, key_from_seed(seed))
    if trial.out:
        path = unused(trial.out / f"{rulebook.id}-{seed}.toml")
        _keep(path, Record.new(rulebook, loaded, seed, setup), battle)
    return battle.result()


def _play_campaign(trial: Trial, options: CampaignOptions) -> Result:
    rulebook, loaded = rulebooks.load(trial.rules), library(trial.rules, trial.mods)
    rules, seed = rulebook.campaign(), options.seed
    setup = rules.arrange(loaded.content, options)
    record = Record.new(rulebook, loaded, seed, setup, game="campaign")
    path = unused(trial.out / f"{rulebook.id}-{seed}") / CAMPAIGN_FILE if trial.out else None
    run, battles = _Playing(record.game()), []
    game = run.game
    between_battles = trial.bot if trial.bot in rules.bots() else "tactician"
    bots = seated(rules.bots()[str(between_battles)], record.key, game)
    run.note(game.begin())
    while game.decision:
        seat = game.decision.seat
        if (number := rules.battle_due(game.state)) is None:
            run.note(game.answer(seat, bots(seat).choose(game.view(seat)), Source.BOT))
            continue
        due = campaigns.battle_record(record, game.state)
        battle = _fought(trial, due.content, due.setup, due.key)
        battles.append(battle.result())
        if path:
            records.write(campaigns.battle_file(path, number), evolve(due, steps=battle.steps))
        story = due.story(battle.game.history.events)
        report = rules.report(game.state, story, battle.game.state, aided=True)
        run.note(game.answer(seat, report, Source.BATTLE))
    if path:
        _keep(path, record, run)
    result = run.result()
    return result._replace(
        decisions=sum(each.decisions for each in (result, *battles)),
        events=sum(each.events for each in (result, *battles)),
        figures={
            "battles_won": sum(b.won for b in battles),
            **rules.fame(game.state).figures,
            **rules.tallies(game.history.events),
        },
    )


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
    """The results, in the order of the seeds. Raises `ChildProcessError` if a worker dies."""
    if jobs == 1:
        yield from (play(trial, seed) for seed in seeds)
        return
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_JOBS_ON_WINDOWS)
    pool = ProcessPoolExecutor(jobs, initializer=_follow_parent)
    try:
        yield from pool.map(partial(play, trial), seeds, chunksize=max(1, min(8, len(seeds) // 50)))
    except BrokenProcessPool:
        raise ChildProcessError(
            "a worker process was killed, perhaps for lack of memory; try fewer --jobs"
        ) from None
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


class Spread(NamedTuple):
    least: int
    median: float
    mean: float
    most: int

    @classmethod
    def of(cls, values: Sequence[int]) -> "Spread":
        return cls(min(values), median(values), round(fmean(values), 2), max(values))


@define
class Tally:
    games: int = 0
    wins: int = 0
    decisions: int = 0
    events: int = 0
    _headings: set[str] = field(factory=set)
    _played: Counter[tuple[str, str]] = field(factory=Counter)
    _won: Counter[tuple[str, str]] = field(factory=Counter)
    _figures: dict[tuple[str, str], list[int]] = field(factory=dict)

    def add_all(self, results: Iterable[Result]) -> None:
        for result in results:
            self.games += 1
            self.wins += result.won
            self.decisions += result.decisions
            self.events += result.events
            features = {
                (heading, name) for heading, names in result.features.items() for name in names
            }
            self._headings.update(result.features)
            self._played.update(features)
            for name, figure in (result.figures or {}).items():
                self._figures.setdefault(("won" if result.won else "lost", name), []).append(figure)
            self._won.update(features if result.won else ())

    def breakdown(self) -> dict[str, dict[str, Rate]]:
        """The win rate of the games that had each thing in them. A heading may have none."""
        rates: dict[str, dict[str, Rate]] = {heading: {} for heading in sorted(self._headings)}
        for (heading, name), games in sorted(self._played.items()):
            rates[heading][name] = Rate(self._won[heading, name], games)
        return rates

    def spreads(self) -> dict[str, dict[str, Spread]]:
        """Each figure of the campaigns that were won, and of those that were lost."""
        found: dict[str, dict[str, Spread]] = {}
        for (outcome, name), values in sorted(self._figures.items(), key=lambda each: each[0][0]):
            found.setdefault(outcome, {})[name] = Spread.of(values)
        return found
