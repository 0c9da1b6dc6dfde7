"""What opening a long replay and moving about in it cost, beside an empty Textual app.

    python -m benchmarks.replay [--runs N]

The tactician plays a siege of 80 Rounds with two very sturdy Posses, which is cut at its first
step, at 5,000 events and at 50,000. Each is opened in a 120x40 pseudo-terminal. What opening
"adds" is measured against the battle of one step.
"""

import argparse
import random
import sys
from collections import defaultdict
from itertools import accumulate
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from attrs import evolve

from benchmarks.pseudoterminal import Terminal, compiled
from engine.frontier.definitions.sheets import Gain, Past, Posse
from engine.frontier.definitions.world import Survive
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.playout import play_out, seated
from engine.kernel.rulebook import Options
from saves.games import records
from saves.games.records import Record
from tui.commands import simulation

SIZES = (0, 5_000, 50_000)
MOST_TIMES_THE_FLOOR = 5
MOST_SECONDS_ADDED = 0.3

_EMPTY = (sys.executable, "-m", "benchmarks.empty_app")
_STURDY = Past(gain=Gain(health=12, armor=12, shield=12))
_PRESSES = 30


def _sturdy(posse: Posse) -> Posse:
    deputies = tuple(evolve(each, past=_STURDY) for each in posse.deputies)
    return evolve(posse, marshal=evolve(posse.marshal, past=_STURDY), deputies=deputies)


def siege() -> Record:
    library = simulation.library(RULEBOOK.id, ())
    content = library.content
    setup = RULEBOOK.arrange(content, Options(1, "hold_the_line", players=2, harder=("groups",)))
    job = content.adventure[setup.adventure]
    goal = Survive(text="Hold out", round=20)
    stage = evolve(job.stages[1], rounds=20, goals=(goal,), abilities=job.abilities * 3)
    content = evolve(content, adventure={setup.adventure: evolve(job, stages=(stage,) * 4)})
    setup = evolve(setup, posses=tuple(map(_sturdy, setup.posses)))
    record = Record.new(RULEBOOK, evolve(library, content=content), setup.seed, setup)
    game, steps = record.game(), []
    for step in play_out(game, seated(RULEBOOK.bots()["tactician"], record.key)):
        steps.append(step)
        if len(game.history.events) >= max(SIZES):
            return evolve(record, steps=steps)
    raise AssertionError(f"the siege ended after only {len(game.history.events)} events")


def cut(whole: Record, events: int, folder: Path) -> Path:
    totals = accumulate(len(step.events) for step in whole.steps)
    steps = next(count for count, total in enumerate(totals, start=1) if total >= events)
    records.write(path := folder / f"{events}.toml", evolve(whole, steps=whole.steps[:steps]))
    return path


def _measure(save: Path, samples: dict[str, list[float]], jitter: random.Random) -> None:
    env = {"POSSE_HOME": str(save.parent), "TEXTUAL_FPS": "240"}
    with Terminal(_EMPTY, env) as floor:
        floor.wait_until(lambda: b"ready" in floor.output)
        with Terminal((sys.executable, "-m", "tui", "replay", str(save)), env) as viewer:
            viewer.wait_until(lambda: b"help" in viewer.output)
            samples["open"].append(viewer.last_output - viewer.started)
            viewer.settle(0.3)

            def press(measure: str, key: str) -> None:
                viewer.settle(jitter.uniform(0, 0.01))
                for name, took in ((measure, viewer.press(key)), ("floor", floor.press("right"))):
                    samples[name] += [took] if took else []

            for _ in range(_PRESSES if save.stem != "0" else 0):
                # A click on the timeline.
                press("jump", f"\x1b[<0;{jitter.randrange(3, 100)};39M")
                press("forward", "right")
                press("back", "left")
                press("back", "left")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs, jitter = parser.parse_args().runs, random.Random(0)
    samples = {size: defaultdict[str, list[float]](list) for size in SIZES}
    with TemporaryDirectory() as home, compiled():
        whole = siege()
        saves = {size: cut(whole, size, Path(home)) for size in SIZES}
        _measure(saves[0], defaultdict(list), jitter)
        for size in SIZES * runs:
            _measure(saves[size], samples[size], jitter)

    print(f"{'events':>8}{'opening adds, s':>18}{'empty app, ms':>16}  times the empty app")
    met = True
    for size in SIZES[1:]:
        figure = {name: median(times) for name, times in samples[size].items()}
        added = figure["open"] - median(samples[0]["open"])
        ratios = {name: figure[name] / figure["floor"] for name in ("forward", "back", "jump")}
        listed = "  ".join(f"{name} {ratio:.1f}" for name, ratio in ratios.items())
        print(f"{size:8,}{added:18.2f}{1000 * figure['floor']:16.1f}  {listed}")
        met &= added <= MOST_SECONDS_ADDED * size / SIZES[1]
        met &= max(ratios.values()) <= MOST_TIMES_THE_FLOOR
    print(f"The targets are {'met' if met else 'missed'}.")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
