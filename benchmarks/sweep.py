"""Every command and every screen, timed on usual and on large inputs, with the ten worst rows.

    python -m benchmarks.sweep [--seed N] [--inputs FOLDER] [--only WORDS] [--all]

Each runs in a 120x40 pseudo-terminal. A row's silence lasts until a command's first output, or
from a key until the first paint of the screen that it opens. The whole lasts until the command
ends, or its screen is drawn. Both are in processor time, which a busy machine disturbs least, and
the baseline is the start of an empty Textual app. The screens are those of each title menu, those
that keys open in a battle and a replay, and each kind of stop on the Sundown Trail.

Ten times the job may take 12 times the time and memory that the usual one adds to a run that has
nothing to do. Linux only.
"""

import argparse
import re
import secrets
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from benchmarks import sweep_inputs as sizes
from benchmarks.pseudoterminal import KEYS, Terminal, TerminalError, compiled
from content import themes
from engine import rulebooks
from saves.home import Home
from saves.mods import content_cache
from saves.player.settings import Settings
from tui.menus.title import Title
from tui.toolkit import shell, text

MOST_SILENCE = 0.5
MOST_TO_LIST_SAVES = 2.0
MOST_GROWTH = 12
_NOISE = {"seconds": 0.1, "megabytes": 2.0}
"""What the usual job is taken to add at the least, since less cannot be measured."""

_POSSE = (sys.executable, "-m", "tui")
_DRAWN = rb"help|quit|back|begin"
"""Every footer has one of these words, so a first frame has."""
_PATIENCE = 120
_IDLE_SECONDS = 0.02

_IMPORT_ALL = """
import importlib, pkgutil, tui
for module in pkgutil.walk_packages(tui.__path__, "tui."):
    module.name.endswith("__main__") or importlib.import_module(module.name)
"""

_COMMANDS = (
    "--help",
    "--version",
    "saves",
    "saves --salvage run",
    "verify run",
    "replay run --text",
    "replay run --json",
    "replay run --html out.html",
    "replay run --cast out.cast",
    "replay run --picture out.svg",
    "analyse battles/hexwar.toml",
    "simulate --games 2 --jobs 1",
    "simulate --rules hexwar --campaign --games 1",
    "odds --help",
    "odds frontier --attacker ranger --target scornid",
    *(f"odds {rules} --list" for rules in rulebooks.IDS),
    *(f"content --rules {rules}" for rules in rulebooks.IDS),
    "mod new new_pack",
    "mod check new_pack",
    "mod check new_pack --balance --games 1",
    "mod schema",
    "mod install new_pack",
    "mod list",
    "mod remove new_pack",
)
_ADMIN = (
    *("motd Howdy", "ban 0000000000000001", "bans", "unban 0000000000000001"),
    *("rename 0000000000000001 Ada", "kick Ada", "keys Ada", "delete Ada --yes"),
)
_BATTLE_KEYS = "?asv"
_REPLAY_KEYS = "?/faxdvr"


class Row(NamedTuple):
    label: str
    silence: float
    seconds: float
    wall: float = 0
    """The silence by the clock."""
    megabytes: float = 0


class Sweep:
    """Runs things in a scratch copy of the inputs, if their labels have the `only` words."""

    def __init__(self, folder: Path, only: str, tells_all: bool) -> None:
        self.folder, self._only, self._tells_all = folder, only, tells_all
        self.baseline = median(_empty_app() for _ in range(5))
        self.rows: list[Row] = []
        self.growth: list[tuple[Row, Row, Row]] = []
        """Of each job that is made larger: with nothing to do, as usual, and ten times over."""

    def _start(self, command: Sequence[str], home: str) -> Terminal:
        return Terminal(command, {"POSSE_HOME": home, "TEXTUAL_FPS": "240"}, folder=self.folder)

    def _note(self, row: Row) -> Row:
        self.rows.append(row)
        if self._tells_all:
            self.print(row)
        return row

    def print(self, row: Row) -> None:
        label, silence, seconds, wall, _ = row
        times = f"{silence / self.baseline:14.1f}{seconds / self.baseline:6.1f}"
        print(f"{label[:65]:66}{silence:7.2f}{wall:7.2f}{seconds:7.2f}{times}", flush=True)

    def command(self, words: str, home: str = "home", until: bytes = b"") -> Row | None:
        """Run it to its end, or until it has written something that matches."""
        if self._only not in (label := _label(f"posse {words}", home)):
            return None
        with self._start((*_POSSE, *words.split()), home) as program:
            return self._time(label, program, until)

    def _time(self, label: str, program: Terminal, until: bytes) -> Row:
        program.wait_until(lambda: program.output)
        silence, wall = program.cpu_seconds(), perf_counter() - program.started
        megabytes = 0.0
        while not (until and re.search(until, program.output)) and not program.has_ended():
            if perf_counter() > program.started + _PATIENCE:
                raise TerminalError(f"{label} never finished:\n{program.text}")
            with suppress(IndexError):
                # A process that has just ended has no memory to tell of.
                megabytes = program.peak_megabytes()
            program.drain(0.01)
        row = Row(label, silence, program.cpu_seconds(), wall, megabytes)
        if program.has_ended() and (until or program.process.wait()):
            raise TerminalError(
                f"{label} failed:\n{program.output[-500:].decode(errors='replace')}"
            )
        return self._note(row)

    def screens(self, words: str, opened: Mapping[str, Sequence[str]], home: str = "home") -> None:
        """Start a game, and open each screen by its keys. Esc leaves one."""
        labels = {name: _label(f"posse {words}: {name}", home) for name in opened}
        if not any(self._only in each for each in labels.values()):
            return
        # A game that an earlier row began would put Continue on the title.
        for games in ("battles", "campaigns"):
            shutil.rmtree(self.folder / "home" / games, ignore_errors=True)
        with self._start((*_POSSE, *words.split()), home) as game:
            game.wait_until(lambda: re.search(_DRAWN, game.output))
            for name, (*leading, last) in opened.items():
                game.send(b"".join(KEYS.get(key) or key.encode() for key in leading))
                _await_rest(game)
                before, pressed = game.cpu_seconds(), perf_counter()
                game.send(KEYS.get(last) or last.encode())
                if not game.read(20):
                    raise TerminalError(f"{labels[name]} opened nothing:\n{game.text}")
                spent = game.cpu_seconds() - before
                self._note(Row(labels[name], spent, spent, perf_counter() - pressed))
                game.press("\x1b", quiet=0.1)

    def larger(self, idle: Row | None, run: Callable[[int], Row | None]) -> None:
        usual, large = map(run, sizes.TIMES)
        if idle and usual and large:
            self.growth.append((idle, usual, large))


def _empty_app() -> float:
    with Terminal((sys.executable, "-m", "benchmarks.empty_app"), {}) as app:
        app.wait_until(lambda: b"ready" in app.output)
        return app.cpu_seconds()


def _await_rest(game: Terminal) -> None:
    """Wait until it hardly uses the processor, as while a player reads the screen."""
    for _ in range(_PATIENCE):
        used = game.cpu_seconds()
        game.settle(0.5)
        if game.cpu_seconds() - used < _IDLE_SECONDS:
            return


def _label(words: str, home: str) -> str:
    return " ".join(words.split()) + ("" if home == "home" else f", in {home}")


def _title_items(home: Path, rules: str) -> Iterator[tuple[str, Sequence[str]]]:
    """Each item of a title menu, with the keys that choose it."""
    own = shell.Shell(Home.under(home), Settings(), themes.load(), shell.Terminal())
    for place, item in enumerate(Title(own, rules).menu_items()):
        if item.label not in ("Continue", "Quit"):
            yield (
                text.plain(text.line(item.label)).partition(" " * 2)[0],
                ["\x1b[H", *["down"] * place, "enter"],
            )


def _warm_up(folder: Path) -> None:
    """Fill the caches of bytecode and of content, as a first start does."""
    subprocess.run((sys.executable, "-c", _IMPORT_ALL), check=True)
    for rules in rulebooks.IDS:
        content_cache.built_in(Home.under(folder / "home"), rulebooks.load(rules))


def _commands(sweep: Sweep) -> None:
    for words in _COMMANDS:
        sweep.command(words)
    for rules in rulebooks.IDS:
        sweep.command(f"replay battles/{rules}.toml --html out.html")
    sweep.command("analyse run", until=b"Step ")
    sweep.command("serve --open --port 0 --workers 1", until=b"listening on")
    sweep.command("--plain", until=b"Say a number")
    for words in _ADMIN:
        sweep.command(f"admin {words}", "server-10")


def _larger_jobs(sweep: Sweep) -> None:
    def unseen(words: str, home: str) -> Row | None:
        (sweep.folder / home / ".summaries").unlink(missing_ok=True)
        return sweep.command(words, home)

    def each(idle: Row | None, words: str, home: str = "home", usual: int = 1) -> None:
        """`{}` in the words or the home stands for the size."""
        sweep.larger(idle, lambda n: unseen(words.format(n * usual), home.format(n)))

    idle = sweep.command("saves", "empty")
    for words in ("saves", "saves --json", "saves victory hexwar"):
        each(idle, words, "saves-{}")
    each(idle, "saves", "old-{}")
    for words in ("verify {}.toml", "replay {}.toml --text", "replay {}.toml --json"):
        each(idle, words, usual=sizes.EVENTS)
    for words in ("mod check pack_{}", "content weapon --mod pack_{}"):
        each(idle, words)
    each(idle, "simulate --rules hexwar --bot random --jobs 1 --games {}", usual=3)
    for words in ("status", "players", "backup backup-{}.zip"):
        each(idle, f"admin {words}", "server-{}")
    each(idle, "admin restore backup-{}.zip", "restored-{}")


def _screens(sweep: Sweep) -> None:
    for rules in rulebooks.IDS:
        items = dict(_title_items(sweep.folder / "empty", rules))
        # Esc does not lead back from a game, so each of those has a start of its own.
        for name in [name for name in items if name.startswith(("New", "Daily"))]:
            sweep.screens(f"--rules {rules}", {name: items.pop(name)})
        sweep.screens(f"--rules {rules}", items)
        for words in ("play --seed 1", "tutorial"):
            sweep.command(f"{words} --rules {rules}", until=_DRAWN)
        in_battle = {key: ["enter"] * (key == "?") + [key] for key in _BATTLE_KEYS}
        sweep.screens(f"play --seed 1 --rules {rules}", in_battle)
        in_replay = {key: [key] for key in _REPLAY_KEYS}
        sweep.screens(f"replay battles/{rules}.toml --step -1", in_replay)
    for scene in sorted((sweep.folder / "scenes").iterdir()):
        sweep.command(f"play scenes/{scene.name}", until=_DRAWN)
    for save in ("run", *(f"{times * sizes.EVENTS}.toml" for times in sizes.TIMES)):
        sweep.command(f"replay {save}", until=_DRAWN)
        sweep.screens(f"replay {save}", {key: [key] for key in "fv"})
    items = dict(_title_items(sweep.folder / "empty", rulebooks.DEFAULT))
    for times in sizes.TIMES:
        (sweep.folder / f"saves-{times}/.summaries").unlink(missing_ok=True)
        sweep.command("", f"saves-{times}", until=_DRAWN)
        sweep.screens("", {"Saved games": items["Saved games"]}, f"saves-{times}")
        sweep.command(f"mod try pack_{times}", until=_DRAWN)
        for name in ("Almanac", "Set up a battle"):
            sweep.screens(f"--mod pack_{times}", {name: items[name]})


def _print_growth(growth: Sequence[tuple[Row, Row, Row]]) -> bool:
    """Whether every job keeps within its bounds."""
    print(f"\n{'At ten times the size':66}{'seconds':>22}{'MB':>22}")
    met = True
    for idle, usual, large in growth:
        cells = ""
        for measure, noise in _NOISE.items():
            none, one, ten = (getattr(each, measure) for each in (idle, usual, large))
            times = (ten - none) / max(one - none, noise)
            cells += f"{one:9.1f}{ten:7.1f}{f'x{times:.1f}':>6}"
            met &= times <= MOST_GROWTH
        print(f"{large.label[:65]:66}{cells}")
    return met


def _report(sweep: Sweep) -> bool:
    print(f"{len(sweep.rows)} rows, in seconds. The baseline is {sweep.baseline:.2f}.\n")
    print(f"{'The longest silences':66}{'silent':>7}{'clock':>7}{'whole':>7}{'times baseline':>20}")
    worst = sorted(sweep.rows, key=lambda row: -row.silence)
    for row in worst[:10]:
        sweep.print(row)
    listing = [row.seconds for row in sweep.rows if row.label == "posse saves, in saves-1"]
    targets = {
        "growth in step with the job": _print_growth(sweep.growth),
        f"no silence over {MOST_SILENCE} s": all(row.silence <= MOST_SILENCE for row in worst),
        f"{sizes.SAVES} unseen saves in {MOST_TO_LIST_SAVES} s": sum(listing) <= MOST_TO_LIST_SAVES,
    }
    print("", *(f"{'met' if met else 'missed':8}{name}" for name, met in targets.items()), sep="\n")
    return all(targets.values())


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="of the games")
    parser.add_argument("--inputs", type=Path, help="a folder to keep them in for the next run")
    parser.add_argument("--only", default="", help="the rows whose labels have these words")
    parser.add_argument("--all", action="store_true", help="print every row as it is measured")
    given = parser.parse_args(arguments)
    with compiled(), TemporaryDirectory() as scratch:
        if not (inputs := given.inputs or Path(scratch, "inputs")).exists():
            print(f"Playing the games of seed {given.seed}.", flush=True)
            sizes.make(inputs, given.seed)
        _warm_up(folder := sizes.scratch_copy(inputs, Path(scratch, "work")))
        sweep = Sweep(folder, given.only, given.all)
        for part in (_commands, _larger_jobs, _screens):
            part(sweep)
    return int(not _report(sweep))


if __name__ == "__main__":
    sys.exit(main())
