"""What a cursor step costs in a real battle, beside an empty Textual app.

    python -m benchmarks.keys [--runs N]

Both run at once in 120x40 pseudo-terminals of 256 colours, and take keys turn about. Only steps
onto a cell that the figure can move to are counted, so each one redraws a path and its plan.
The exit status is 1 if the median step takes more than three times the empty app's.
"""

import argparse
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from attrs import define, field

from benchmarks.pseudoterminal import Paint, Terminal, TerminalError, compiled

TARGET = 3.0

_POSSE = (sys.executable, "-m", "tui", "play", "--seed", "1")
_EMPTY = (sys.executable, "-m", "benchmarks.empty_app")
_FRAMES_A_SECOND = "240"
_RADIUS = 4


@define
class Samples:
    starts: list[float] = field(factory=list)
    steps: list[Paint] = field(factory=list)
    megabytes: list[float] = field(factory=list)

    def milliseconds(self) -> list[float]:
        return [1000 * step.seconds for step in self.steps]


_ROWS: dict[str, Callable[[Samples], float]] = {
    "step, median ms": lambda samples: median(samples.milliseconds()),
    "step, 95th percentile ms": lambda samples: quantiles(samples.milliseconds(), n=20)[-1],
    "step, median bytes": lambda samples: median(step.size for step in samples.steps),
    "start-up, median ms": lambda samples: 1000 * median(samples.starts),
    "peak memory, MB": lambda samples: max(samples.megabytes),
}


def _spiral() -> Iterator[str]:
    """Keys that lead outward from the figure, so that no cell's plan has been seen before."""
    for leg in range(4 * _RADIUS):
        yield from [("up", "right", "down", "left")[leg % 4]] * (leg // 2 + 1)


def _start_up(terminal: Terminal, last_word: bytes) -> float:
    terminal.wait_until(lambda: last_word in terminal.output)
    seconds = terminal.last_output - terminal.started
    terminal.settle(0.3)
    return seconds


def _footer(terminal: Terminal) -> str:
    return terminal.text.rpartition("\n")[2]


def _reach_the_posses_turn(game: Terminal) -> None:
    """Enter passes deployment, the Audacious phase and whatever the Hostiles make it ask."""
    for _ in range(20):
        if "m move" in _footer(game) and "E end turn" in _footer(game):
            return
        game.press("enter", quiet=0.3)
    raise TerminalError(f"the Posse's turn never came:\n{game.text}")


def measure(home: Path, posse: Samples, empty: Samples, jitter: random.Random) -> None:
    """Start both programs, and add to their samples."""
    (home / "settings.toml").write_text('speed = "instant"\n')
    env = {"POSSE_HOME": str(home), "TEXTUAL_FPS": _FRAMES_A_SECOND}
    with Terminal(_EMPTY, env) as floor:
        empty.starts.append(_start_up(floor, b"ready"))
        with Terminal(_POSSE, env) as game:
            posse.starts.append(_start_up(game, b"help"))
            _reach_the_posses_turn(game)
            for key in _spiral():
                # An uneven pause keeps the keys out of phase with the programs' frame timers.
                game.settle(jitter.uniform(0, 0.01))
                step, baseline = game.press(key), floor.press(key)
                if step and baseline and _footer(game).lstrip().startswith("Enter move"):
                    posse.steps.append(step)
                    empty.steps.append(baseline)
            if not posse.steps:
                raise TerminalError(f"no step reached a cell to move to:\n{game.text}")
            posse.megabytes.append(game.peak_megabytes())
        empty.megabytes.append(floor.peak_megabytes())


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--runs", type=int, default=3, help="times to start both programs")
    posse, empty, jitter = Samples(), Samples(), random.Random(0)
    runs = max(1, parser.parse_args(arguments).runs)
    with compiled():
        for samples in [(Samples(), Samples()), *[(posse, empty)] * runs]:
            with TemporaryDirectory() as home:
                measure(Path(home), *samples, jitter)

    print(f"{f'{len(posse.steps)} cursor steps':26}{'Posse':>9}{'empty app':>11}{'ratio':>8}")
    for name, figure in _ROWS.items():
        ours, floor = figure(posse), figure(empty)
        print(f"{name:26}{ours:9.1f}{floor:11.1f}{ours / floor:8.2f}")
    met = median(posse.milliseconds()) <= TARGET * median(empty.milliseconds())
    print(f"The target, a step within {TARGET:g} times the floor, is {'met' if met else 'missed'}.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
