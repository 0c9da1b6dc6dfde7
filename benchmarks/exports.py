"""What a replay's exports cost to write, beside its transcript, and how long a cast lasts.

    python -m benchmarks.exports [--battles N] [--campaigns N] [--seed N]

The tactician plays some full-size battles of each rulebook, and some runs of the Sundown Trail.
A new process writes each export, with no review stored, so a page's time includes its graph.
A time is that process's CPU time, from start to exit.
"""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.pseudoterminal import compiled
from engine import rulebooks
from saves.home import CAMPAIGN_FILE

MOST_PAGE_BYTES = 1_000_000
MOST_PAGE_SECONDS = 3

_OF_A_CAMPAIGN = ("--cast -", "--cast - --highlights", "--html -", "--html - --highlights")


def _posse(home: Path, *arguments: object) -> tuple[float, bytes]:
    """Run a command, and give its CPU time and its output."""
    command, before = (sys.executable, "-m", "tui", *map(str, arguments)), os.times()
    env = os.environ | {"POSSE_HOME": str(home)}
    output = subprocess.run(command, env=env, stdout=subprocess.PIPE, check=True).stdout
    after = os.times()
    user = after.children_user - before.children_user
    return user + after.children_system - before.children_system, output


def _measure(home: Path, name: str, saves: Sequence[Path], form: str) -> tuple[int, float]:
    """Print a row, and give the largest size and the longest time."""
    _posse(home, "replay", saves[0], *form.split(), "--to", 1)
    sizes, times, ratios, minutes = [], [], [], []
    for save in saves:
        seconds, output = _posse(home, "replay", save, *form.split())
        sizes.append(len(output))
        times.append(seconds)
        ratios.append(seconds / _posse(home, "replay", save, "--text")[0])
        if "--cast" in form:
            minutes.append(json.loads(output.splitlines()[-1])[0] / 60)
    print(
        f"{name:10}{form:22}{median(sizes) / 1000:10.0f}{max(sizes) / 1000:7.0f}"
        f"{median(times):10.2f}{max(times):7.2f}{median(ratios):14.1f}",
        f"{median(minutes):8.1f}{max(minutes):7.1f}" if minutes else "",
        flush=True,
    )
    return max(sizes), max(times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=8, help="of each rulebook; 0 for none")
    parser.add_argument("--campaigns", type=int, default=2, help="0 for none")
    parser.add_argument("--seed", type=int, default=1, help="of the first game")
    asked, met = parser.parse_args(), True
    print(f"{'':32} median kB   most  median s   most  times --text  minutes   most")
    with TemporaryDirectory() as folder, compiled():
        home = Path(folder)
        simulate = ("simulate", "--seed", asked.seed, "--jobs", 1, "--out", home)
        for rules in rulebooks.IDS if asked.battles else ():
            _posse(home, *simulate, "--rules", rules, "--games", asked.battles)
            size, seconds = _measure(home, rules, sorted(home.glob(f"{rules}-*.toml")), "--html -")
            met &= size <= MOST_PAGE_BYTES and seconds <= MOST_PAGE_SECONDS
        if asked.campaigns:
            _posse(home, *simulate, "--campaign", "--trail", "sundown", "--games", asked.campaigns)
            for form in _OF_A_CAMPAIGN:
                _measure(home, "sundown", sorted(home.glob(f"*/{CAMPAIGN_FILE}")), form)
    print(f"The targets are {'met' if met else 'missed'}.")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
