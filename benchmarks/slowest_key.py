"""The longest that a key waits for its first paint, in each rulebook with the largest forces.

    python -m benchmarks.slowest_key [--games N] [--seed N] [--orders N] [RULES ...]

One player faces as many of the computer's sides as the rules allow, at the largest size, or on the
frontier leads two Posses at the highest Rep. They press Tab and an arrow, take the tactician's tip
without its being timed, and press Enter. All is saved, drawn and painted at 120x40, in one process.

A time is processor time and the wait for any syncs, so other programs hardly change it. A piece is
an animation frame or a slice of idle work, with its paint: a key that comes during one must wait.
"""

import argparse
import gc
import os
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from typing import Any, NamedTuple
from unittest import mock

from benchmarks.pace import battle_page
from benchmarks.player_cost import Player
from engine import rulebooks
from engine.frontier import arranging
from engine.kernel.rulebook import Options
from engine.skirmish.rulebook import Skirmish
from saves.games.session import new_battle
from saves.home import Home
from tui.battle.briefing import BriefingPage
from tui.battle.thinking import TipSearch
from tui.commands.simulation import library
from tui.terminal.launch import settle

RULES = ("frontier", "hexwar", "weirdos", "heroes", "salvage")
MOST_SECONDS = 0.1
_fsync = os.fsync


class Cost(NamedTuple):
    seconds: float
    syncs: int


def cost_of(act: Callable[[], None]) -> Cost:
    waits = []

    def sync(handle: int) -> None:
        idle = perf_counter() - process_time()
        _fsync(handle)
        waits.append(perf_counter() - process_time() - idle)

    with mock.patch("os.fsync", sync):
        start = process_time()
        act()
        return Cost(process_time() - start + sum(waits), len(waits))


def largest(rules: str, seed: int) -> Options:
    rulebook: Any = rulebooks.load(rules)
    if not isinstance(rulebook, Skirmish):
        return Options(seed, rep=arranging.MOST_REP, players=arranging.MOST_PLAYERS)
    sides = max(each.most_sides for each in library(rules, ()).content.scenario.values())
    return Options(seed, size=max(*rulebook.sizes, rulebook.largest_size), sides=sides)


def play(folder: Path, orders: int, keys: list[Cost], pieces: list[Cost]) -> None:
    player = Player(folder, defaultdict(float))
    shell, page = player.shell, battle_page(player.shell)
    assert page is not None
    page.tips = TipSearch(page.in_play, searches=False)
    settle()

    def wake() -> None:
        shell.pages[-1].wake()
        player.show("piece")

    def press(key: str) -> None:
        keys.append(cost_of(partial(player.press, key)))
        while shell.pages[-1].wakes_in() is not None:
            pieces.append(cost_of(wake))

    press("enter" if isinstance(shell.pages[-1], BriefingPage) else "right")
    for _ in range(orders):
        if not page.in_play.game.decision:
            break
        if shell.pages[-1] is page:
            press("tab")
            press("up")
        player.press("t")
        press("enter")
    shell.quit()
    gc.unfreeze()


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rules", nargs="*", default=RULES, help="by default, all")
    parser.add_argument("--games", type=int, default=4, help="of each rulebook")
    parser.add_argument("--seed", type=int, default=1, help="the first game's")
    parser.add_argument("--orders", type=int, default=60, help="the most in a game")
    given, worst = parser.parse_args(arguments), 0.0
    if min(given.games, given.orders) < 1 or not set(given.rules) <= set(RULES):
        parser.error(f"--games and --orders must be 1 or more, and RULES among {', '.join(RULES)}")
    print(f"{'ms':10}{'keys':>6}{'99 in 100':>11}{'slowest':>9}{'most syncs':>12}{'piece':>7}")
    for place, rules in enumerate(given.rules):
        keys: list[Cost] = []
        pieces: list[Cost] = []
        for game in range(given.games):
            options = largest(rules, given.seed + place * given.games + game)
            with TemporaryDirectory() as folder:
                home = Home.under(Path(folder))
                new_battle(home, rulebooks.load(rules), library(rules, ()), options)
                play(Path(folder), given.orders, keys, pieces)
        times = [1000 * each.seconds for each in keys]
        most = quantiles(times, n=100, method="inclusive")[-1]
        syncs, piece = max(each.syncs for each in keys), max(pieces, default=Cost(0, 0)).seconds
        print(f"{rules:10}{len(keys):6}{most:11.0f}{max(times):9.0f}{syncs:12}{1000 * piece:7.0f}")
        worst = max(worst, max(keys).seconds)
    print(f"{1000 * MOST_SECONDS:.0f} ms or less: {'met' if worst <= MOST_SECONDS else 'missed'}")
    return int(worst > MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
