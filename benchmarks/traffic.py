"""The bytes that a terminal is sent for a Round, a cursor step, and picking the next figure.

    python -m benchmarks.traffic FOLDER [--games N] [--seed N]

Each seed gives one whole Round of a full-size adventure, and one of a fight on the Sundown Trail.
Bots play up to it. Then the tactician's answers are given by the fewest keys, in 256 colours with
the usual settings. After each key, every animation frame and every piece of the forecast is
painted, as for a player who never types ahead. In brackets is what is left after `ssh -C`.

The cursor spirals out from where it starts, both when deploying and as the Posse's turn begins in
each Round. Only steps that show an order are counted. Then Tab goes round the figures.
These count the key's own paint, and in brackets all that follows too, if the player waits.

The saves and keys are slow to make, so they are kept in FOLDER until the game's rules change.
"""

import argparse
import json
import shutil
import sys
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count, islice
from math import nan
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from benchmarks.keys import spiral
from benchmarks.pace import battle_page, in_mind
from benchmarks.player_cost import Player, ride_into_a_fight
from benchmarks.typist import Typist
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.events import Source
from engine.kernel.rulebook import Options
from saves.games.session import Session, new_battle
from saves.home import Home
from tui.battle.briefing import BriefingPage
from tui.battle.page import BattlePage
from tui.commands.simulation import library
from tui.toolkit.shell import Size

Samples = defaultdict[str, list[int]]

SIZES = (Size(120, 40), Size(80, 24))
_MEANS = {"a Round, full-size": 65_000, "a Round, Sundown": 30_000}
_MEDIANS = {
    **{f"a cursor step, {where}": 200 for where in ("deploying", "full-size", "Sundown")},
    **{f"next figure, {where}": 1300 for where in ("full-size", "Sundown")},
}
_ASIDE = ", in brackets"
_STEPS, _TABS = 12, 4
_LATEST_ROUND = 6
_KEYS_FILE = "round.json"


class Remote(Player):
    """A player whose line is compressed as SSH does it, a packet at a time."""

    def __init__(self, folder: Path, size: Size) -> None:
        self._zlib, self.compressed = zlib.compressobj(), 0
        super().__init__(folder, defaultdict(float), size)

    def send(self, data: bytes) -> None:
        super().send(data)
        if data:
            self.compressed += len(self._zlib.compress(data) + self._zlib.flush(zlib.Z_SYNC_FLUSH))


def _deploying(folder: Path, seed: int) -> Path:
    return new_battle(Home.under(folder), RULEBOOK, library(RULEBOOK.id, ()), Options(seed))


def _full_size(folder: Path, seed: int) -> bool:
    """Save a battle that bots have played up to one of its Rounds, if it lasted so long."""
    with closing(Session(_deploying(folder, seed))) as session:
        return _play_until(session, 1 + seed % _LATEST_ROUND)


def _sundown(folder: Path, seed: int) -> bool:
    if not ride_into_a_fight(folder, seed):
        return False
    with _seated(folder, SIZES[0], in_place=True) as (_, page):
        return _play_until(page.in_play.session, page.in_play.game.state.round + 1)


def _play_until(session: Session, round_: int) -> bool:
    while (decision := session.game.decision) and session.game.state.round < round_:
        session.answer(decision.seat, session.advice("tactician", decision.seat), Source.BOT)
    return bool(decision)


@contextmanager
def _seated(
    folder: Path, size: Size, in_place: bool = False
) -> Iterator[tuple[Remote, BattlePage]]:
    """A player who has read the briefing, and put away the map that a battle opens on."""
    with TemporaryDirectory() as scratch:
        home = folder if in_place else shutil.copytree(folder, Path(scratch, "home"))
        player = Remote(home, size)
        if isinstance(player.shell.pages[-1], BriefingPage):
            player.press("enter")
        page = battle_page(player.shell)
        assert page is not None
        if player.shell.pages[-1] is page:
            player.press("escape")
        try:
            yield player, page
        finally:
            player.shell.quit()


def _round_of(page: BattlePage) -> object:
    return page.in_play.game.decision and page.in_play.stint


def _keys_for_a_round(folder: Path) -> Iterator[str]:
    with _seated(folder, SIZES[0]) as (player, page):
        first = _round_of(page)
        while _round_of(page) == first:
            for key in Typist(player.shell, page).cheapest(in_mind(page))[0]:
                yield key
                player.press(key)
                player.hurry()


def _prepared(folder: Path, start: Callable[[Path, int], bool], first: int) -> Iterator[Path]:
    for seed in count(first):
        home = folder / str(seed)
        if not home.exists() and start(home, seed):
            # The typist knows no keys for a few rare answers.
            with suppress(RuntimeError):
                (home / _KEYS_FILE).write_text(json.dumps([*_keys_for_a_round(home)]))
        if (home / _KEYS_FILE).exists():
            yield home


def _keys(folder: Path) -> list[str]:
    return list(json.loads((folder / _KEYS_FILE).read_text()))


def _note_round(samples: Samples, name: str, folder: Path, size: Size) -> None:
    with _seated(folder, size) as (player, page):
        player.wait()
        first, sent, compressed = _round_of(page), player.sent, player.compressed
        for key in _keys(folder):
            player.press(key)
            player.wait()
        if _round_of(page) == first:
            raise RuntimeError(f"{folder}: these keys no longer end the Round, so delete it")
        samples[name].append(player.sent - sent)
        samples[name + _ASIDE].append(player.compressed - compressed)


def _note_keys(
    samples: Samples, name: str, player: Player, keys: Iterable[str], counts: Callable[[], object]
) -> None:
    player.show("key")
    player.wait()
    for key in keys:
        sent = player.sent
        player.press(key)
        at_once = player.sent - sent
        player.wait()
        if at_once and counts():
            samples[name].append(at_once)
            samples[name + _ASIDE].append(player.sent - sent)


def _note_steps(samples: Samples, name: str, player: Player, page: BattlePage) -> None:
    steps = islice(spiral(), _STEPS)
    _note_keys(samples, name, player, steps, lambda: page.controls.plan().answers)


def _is_turn_beginning(page: BattlePage) -> bool:
    usable = {each.action for each in page.controls.commands() if not each.refusal}
    return {"move", "end_turn"} <= usable and not page.in_play.game.state.activation


def _note_turn(samples: Samples, where: str, folder: Path, size: Size) -> None:
    with _seated(folder, size) as (player, page):
        for key in _keys(folder):
            if _is_turn_beginning(page):
                _note_steps(samples, f"a cursor step, {where}", player, page)
                _note_keys(samples, f"next figure, {where}", player, ["tab"] * _TABS, lambda: True)
                break
            player.press(key)
            player.hurry()


def measure(full_size: Path, sundown: Path, size: Size, samples: Samples) -> None:
    for where, folder in (("full-size", full_size), ("Sundown", sundown)):
        _note_round(samples, f"a Round, {where}", folder, size)
        _note_turn(samples, where, folder, size)
    with TemporaryDirectory() as fresh:
        _deploying(Path(fresh), int(full_size.name))
        with _seated(Path(fresh), size, in_place=True) as (player, page):
            _note_steps(samples, "a cursor step, deploying", player, page)


def report(by_size: dict[Size, Samples]) -> bool:
    """Whether every target is met."""
    print(f"{'bytes':38}" + "".join(f"{f'{w}x{h}':>18}" for w, h in by_size) + "   at most")
    all_met = True
    for average, targets in ((mean, _MEANS), (median, _MEDIANS)):
        for name, most in targets.items():
            cells, met = "", True
            for samples in by_size.values():
                figure, aside = average(samples[name] or [nan]), samples[name + _ASIDE]
                cell = f"{figure:,.0f}" + (f" ({average(aside):,.0f})" if aside else "")
                cells, met = f"{cells}{cell:>18}", met and figure <= most
            label = f"{name}, {average.__name__}"
            print(f"{label:38}{cells}{most:10,}  {'met' if met else 'missed'}")
            all_met &= met
    return all_met


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1, help="the first game's")
    given = parser.parse_args()
    if given.games < 1:
        parser.error("--games must be 1 or more")
    full_size = _prepared(given.folder / "full-size", _full_size, given.seed)
    sundown = _prepared(given.folder / "sundown", _sundown, given.seed)
    by_size: dict[Size, Samples] = {size: defaultdict(list) for size in SIZES}
    for folders in islice(zip(full_size, sundown, strict=False), given.games):
        for size, samples in by_size.items():
            measure(*folders, size, samples)
    return int(not report(by_size))


if __name__ == "__main__":
    sys.exit(main())
