"""Whether swapping one discipline into the standard Posse moves the tactician's win rate.

    python -m benchmarks.balance [--seeds N]

Each discipline takes the place of the first ready Posse's last Deputy, and plays the same seeds
as that Posse does. The other balance figures come straight from `posse simulate`.
"""

import argparse
import sys
from math import sqrt
from statistics import mean, stdev

from attrs import evolve

from engine.frontier.definitions.sheets import Posse
from engine.kernel.rulebook import Options
from tui.commands import simulation
from tui.toolkit import cores

TARGET = 12.0
"""Points of win rate."""


def _wins(posse: Posse, seeds: range) -> list[bool]:
    trial = simulation.Trial("frontier", (), Options(0, forces=(posse,)), "tactician")
    return [result.won for result in simulation.play_all(trial, seeds, cores.count())]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=500)
    seeds = range(1, parser.parse_args().seeds + 1)
    content = simulation.library("frontier", ()).content
    standard: Posse = next(iter(content.posse.values()))
    *kept, last = standard.deputies
    usual = _wins(standard, seeds)
    print(f"{standard.name} wins {mean(usual):.1%} of {len(seeds)} with its {last.discipline}")
    missed = False
    for name, deputy in content.deputy.items():
        if deputy.grade != "standard" or name == last.discipline:
            continue
        wins = _wins(evolve(standard, deputies=(*kept, evolve(last, discipline=name))), seeds)
        changes = [100 * (new - old) for new, old in zip(wins, usual, strict=True)]
        margin = 1.96 * stdev(changes) / sqrt(len(changes))
        print(
            f"{name:12} {mean(wins):6.1%} {mean(changes):+6.1f} points, +/- {margin:.1f}",
            flush=True,
        )
        missed |= abs(mean(changes)) >= TARGET
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
