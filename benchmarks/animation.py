"""How long a Round's animation holds up play, at normal speed.

    python -m benchmarks.animation [--games N] [--seed N]

The bot answers for the player, and the time of every frame that must be watched or skipped is
added to its Round. No clock is read.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from content import themes
from engine import rulebooks
from engine.kernel.rulebook import Options
from saves.home import Home
from saves.player.settings import Settings
from tui.battle.page import BattlePage
from tui.menus import launch, registry
from tui.toolkit.shell import Shell, Terminal

RULES = ("frontier", "hexwar", "weirdos", "heroes", "salvage")
MOST_SECONDS = 4


def seconds_by_round(shell: Shell, rules: str, seed: int) -> list[float]:
    launch.begin_battle(shell, rulebooks.load(rules), Options(seed))
    page = next(each for each in shell.pages if isinstance(each, BattlePage))
    in_play, round_of = page.in_play, registry.screens(rules).battle().round_of
    seconds: Counter[object] = Counter()
    while in_play.game.decision:
        in_play.answer([in_play.advice()])
        while frame := in_play.playback.frame:
            seconds.update({round_of(frame.state): page.delay() or 0})
            in_play.playback.advance()
    shell.close(page)
    return list(seconds.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4, help="of each rulebook")
    parser.add_argument("--seed", type=int, default=1, help="the first game's")
    arguments, worst = parser.parse_args(), 0.0
    if arguments.games < 1:
        parser.error("--games must be 1 or more")
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    with TemporaryDirectory() as home:
        shell = Shell(Home.under(Path(home)), Settings(speed="normal"), themes.load(), Terminal())
        for rules in RULES:
            rounds = [each for seed in seeds for each in seconds_by_round(shell, rules, seed)]
            worst = max(worst, *rounds)
            print(
                f"{rules:10}{len(rounds):4} Rounds, median {median(rounds):4.1f} s,"
                f" worst {max(rounds):4.1f} s"
            )
    print(f"{MOST_SECONDS} s or less: {'met' if worst <= MOST_SECONDS else 'missed'}")
    return int(worst > MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
