"""What keys and starting cost in a real battle, beside an empty Textual app and Crawl (if any).

    python -m benchmarks.keys [--runs N]

They run at once in 120x40 pseudo-terminals of 256 colours, and take keys turn about. Only cursor
steps onto a cell that the figure can move to are counted, so each one redraws a path and its plan.
A Hostile phase is all from the key that ends the Posse's turn until the next is wanted. A held key
is 60 presses at 30 a second, and its lag is from the last of them to the last byte.
"""

import argparse
import random
import shutil
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from benchmarks.pseudoterminal import KEYS, Terminal, TerminalError, compiled

_POSSE = (sys.executable, "-m", "tui")
_EMPTY = (sys.executable, "-m", "benchmarks.empty_app")
_CRAWL = shutil.which("crawl") or shutil.which("crawl", path="/usr/games")
_A_FIGHTER = "-name p -species Minotaur -background Fighter -seed 1 -no-save"
_RADIUS = 4
_IDLE_SECONDS = 2

Samples = dict[str, list[float]]


class Row(NamedTuple):
    """Its target is a most, or with `floor` so many times that measure of the empty app."""

    label: str
    most: float
    floor: str = ""


ROWS = {
    "step": Row("cursor step, ms", 2.5, "step"),
    "target": Row("next target, ms", 5, "step"),
    "escape": Row("Esc, ms", 50),
    "title": Row("start to title, ms", 1.5, "start"),
    "start": Row("start to a new battle, ms", 1.6, "start"),
    "hostiles": Row("Hostile phase, ms", 150),
    "held": Row("lag after a held key, ms", 50),
    "idle_bytes": Row("idle, bytes", 0),
    "idle": Row("idle, % of a core", 1),
    "memory": Row("peak memory, MB", 80),
}


def spiral() -> Iterator[str]:
    """Keys that lead outward from the figure, so that no cell's plan has been seen before."""
    for leg in range(4 * _RADIUS):
        yield from [("up", "right", "down", "left")[leg % 4]] * (leg // 2 + 1)


def _start_up(terminal: Terminal, last_word: bytes) -> float:
    terminal.wait_until(lambda: last_word in terminal.output)
    seconds = terminal.last_output - terminal.started
    terminal.settle(0.3)
    return 1000 * seconds


def _footer(terminal: Terminal) -> str:
    return terminal.text.rpartition("\n")[2]


def _reach_the_posses_turn(game: Terminal) -> float:
    """Enter passes whatever is asked on the way. Gives the milliseconds that the game took."""
    spent = 0.0
    for _ in range(30):
        if "E end turn" in _footer(game):
            return spent
        spent += _milliseconds(game.press("enter", quiet=0.25))
    raise TerminalError(f"the Posse's turn never came:\n{game.text}")


def _milliseconds(seconds: float | None) -> float:
    return 1000 * (seconds or 0)


def _note_step(samples: Samples, seconds: float | None) -> None:
    if seconds:
        samples["step"].append(_milliseconds(seconds))


def _steps(game: Terminal, others: dict[str, Terminal], all_samples: dict[str, Samples]) -> None:
    jitter = random.Random(0)
    for count, key in enumerate(spiral()):
        # An uneven pause keeps the keys out of phase with the programs' frame timers.
        game.settle(jitter.uniform(0, 0.01))
        step = game.press(key)
        if _footer(game).lstrip().startswith("Enter move"):
            _note_step(all_samples["Posse"], step)
            for name, other in others.items():
                _note_step(all_samples[name], other.press("hl"[count % 2]))


def _held(game: Terminal) -> float:
    for count in range(60):
        game.send(KEYS[("right", "left")[count // 10 % 2]])
        pressed = perf_counter()
        while (left := pressed + 1 / 30 - perf_counter()) > 0:
            game.read(left)
    game.settle(0.3)
    return 1000 * max(0, game.last_output - pressed)


def _fighting(game: Terminal, samples: Samples) -> None:
    for _ in range(2):
        game.press("E")
        # That was the warning about actions unspent, which Enter overrules.
        spent = _milliseconds(game.press("enter", quiet=0.25))
        samples["hostiles"].append(spent + _reach_the_posses_turn(game))
        for figure in "1236":
            game.press(figure)
            game.press("f")
            if "Tab next" in _footer(game) and "Esc back" in _footer(game):
                samples["target"] += filter(None, (_milliseconds(game.press("\t")) for _ in "ab"))
                samples["escape"].append(_milliseconds(game.press("\x1b", quiet=0.1)))


def _idling(game: Terminal, samples: Samples) -> None:
    game.settle(1.2)
    output, used = len(game.output), game.cpu_seconds()
    game.read(_IDLE_SECONDS)
    samples["idle_bytes"].append(len(game.output) - output)
    samples["idle"].append(100 * (game.cpu_seconds() - used) / _IDLE_SECONDS)


def measure(home: Path, samples: dict[str, Samples]) -> None:
    """Start each program, and add to its samples."""
    (home / "settings.toml").write_text('speed = "instant"\n')
    shutil.rmtree(home / "battles", ignore_errors=True)
    env, ours = {"POSSE_HOME": str(home), "TEXTUAL_FPS": "240"}, samples["Posse"]
    with Terminal(_POSSE, env) as title:
        ours["title"].append(_start_up(title, b"quit"))
    with ExitStack() as running:
        others = {"empty app": running.enter_context(Terminal(_EMPTY, env))}
        samples["empty app"]["start"].append(_start_up(others["empty app"], b"ready"))
        if _CRAWL:
            command = (_CRAWL, "-dir", str(home / "crawl"), *_A_FIGHTER.split())
            crawl = Terminal((*command, "-extra-opt-first", "weapon=flail"), {"HOME": str(home)})
            others["Crawl"] = running.enter_context(crawl)
            samples["Crawl"]["start"].append(_start_up(crawl, b"Health"))
            crawl.press("x")
        game = running.enter_context(Terminal((*_POSSE, "play", "--seed", "1"), env))
        ours["start"].append(_start_up(game, b"help"))
        _reach_the_posses_turn(game)
        _steps(game, others, samples)
        ours["held"].append(_held(game))
        _fighting(game, ours)
        _idling(game, ours)
        for name, program in {"Posse": game, **others}.items():
            samples[name]["memory"].append(program.peak_megabytes())


def _fresh() -> dict[str, Samples]:
    names = ("Posse", "empty app", *(["Crawl"] if _CRAWL else []))
    return {name: defaultdict(list) for name in names}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--runs", type=int, default=3, help="times to start each program")
    samples = _fresh()
    with compiled(), TemporaryDirectory() as home:
        # A first run, which is not counted, fills each program's caches.
        for kept in (_fresh(), *[samples] * max(1, parser.parse_args(arguments).runs)):
            measure(Path(home), kept)

    print(f"{'medians':28}" + "".join(f"{name:>11}" for name in samples) + "   at most")
    missed = False
    for name, row in ROWS.items():
        figures = [median(each[name]) if each[name] else None for each in samples.values()]
        most = row.most * (median(samples["empty app"][row.floor]) if row.floor else 1)
        met = figures[0] is not None and figures[0] <= most
        cells = "".join(f"{'' if each is None else f'{each:.1f}':>11}" for each in figures)
        print(f"{row.label:28}{cells}{most:10.1f}  {'met' if met else 'missed'}")
        missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
