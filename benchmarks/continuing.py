"""What continuing a long campaign costs, beside continuing one of a single adventure.

    python -m benchmarks.continuing [--runs N]

The tactician plays a campaign of 14 adventures or more, and it is cut at its 1st and its 14th
Reckoning. Each is then opened with `posse play`, turn about, and timed until its screen is drawn.
"""

import argparse
import shutil
import sys
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from attrs import evolve

from benchmarks.pseudoterminal import Terminal, compiled
from engine.frontier.campaign.events import JobEnded
from engine.kernel.campaign import CampaignOptions
from saves.games import records
from saves.home import CAMPAIGN_FILE
from tui.commands import simulation

TARGET = 1.5
ADVENTURES = 14


def _long_campaign(out: Path) -> Path:
    trial = simulation.Trial("frontier", (), CampaignOptions(0, length="long"), "tactician", out)
    for seed in count(1):
        if (simulation.play(trial, seed).figures or {})["jobs"] >= ADVENTURES:
            break
    return out / f"frontier-{seed}"


def _cut(whole: Path, adventures: int) -> Path:
    folder = whole.with_name(f"after-{adventures}")
    folder.mkdir()
    for battle in sorted(whole.glob("battle-*.toml"))[:adventures]:
        shutil.copy(battle, folder)
    record = records.read(whole / CAMPAIGN_FILE)
    ends = [n for n, step in enumerate(record.steps) if JobEnded() in step.events]
    steps = record.steps[: ends[adventures - 1] + 1]
    records.write(folder / CAMPAIGN_FILE, evolve(record, steps=steps))
    return folder


def _seconds_to_continue(folder: Path) -> float:
    command = (sys.executable, "-m", "tui", "play", str(folder))
    with Terminal(command, {"POSSE_HOME": str(folder.parent)}) as game:
        game.wait_until(lambda: b"help" in game.output)
        return game.last_output - game.started


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=9)
    runs = parser.parse_args().runs
    with TemporaryDirectory() as home, compiled():
        # The Reckoning would otherwise be timed until its dice had all been shown.
        Path(home, "settings.toml").write_text('speed = "instant"\n')
        whole = _long_campaign(Path(home))
        folders = _cut(whole, 1), _cut(whole, ADVENTURES)
        times = [[_seconds_to_continue(each) for each in folders] for _ in range(runs + 1)][1:]
    short, long = map(median, zip(*times, strict=True))
    met = long <= TARGET * short
    print(f"after 1 adventure, median ms     {1000 * short:7.0f}")
    print(f"after {ADVENTURES} adventures, median ms   {1000 * long:7.0f}")
    print(
        f"ratio {long / short:.2f}; the target, {TARGET} or less, is {'met' if met else 'missed'}"
    )
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
