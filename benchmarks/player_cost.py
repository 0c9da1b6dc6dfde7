"""What one player costs a server: processor time for each key, memory, garbage and opening.

    python -m benchmarks.player_cost FOLDER [--players N] [--keys N] [--seed N]

Each player is part of the way along the Sundown Trail, at 120x40 with the usual settings. They
give the tactician's answers by the fewest keys, turn about in one process. After each key, every
animation frame is painted and the whole forecast is worked out. There is no network.

The saves and keys are slow to make, so they are kept in FOLDER until the game's rules change.
"""

import argparse
import gc
import json
import shutil
import sys
import tracemalloc
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count, islice, zip_longest
from pathlib import Path
from statistics import mean, quantiles
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any, TypeVar

from benchmarks import menu_typist
from benchmarks.pace import battle_page, in_mind
from benchmarks.typist import Typist
from content import themes
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.campaign import CampaignOptions
from engine.kernel.events import Source
from saves.games.campaigns import CampaignSession, new_campaign
from saves.games.session import Session
from saves.home import Home
from saves.player.settings import Settings
from tui.campaign.controller import CampaignController
from tui.commands.simulation import library
from tui.menus import launch
from tui.terminal.painter import Painter
from tui.toolkit.shell import Shell, Size, Terminal

T = TypeVar("T")
Seconds = defaultdict[str, float]

SIZE = Size(120, 40)
_THEMES = themes.load()
_KEYS_FILE = "keys.json"
_FRESH_PAGE = ""
"""Not a key. The keys for a campaign's page are found on a fresh one, so they need one too."""


class Player:
    def __init__(self, folder: Path, seconds: Seconds, size: Size = SIZE) -> None:
        """Open the game in a folder. The time that each part takes is added to `seconds`."""
        self.shell = Shell(Home.under(folder), Settings(), _THEMES, Terminal())
        self.shell.libraries[RULEBOOK.id] = library(RULEBOOK.id, ())
        self.seconds, self.size, self.sent = seconds, size, 0
        self._painter = Painter(size, self.shell.terminal)
        launch.resume(self.shell, self.shell.home.saves()[0])
        self.show("key")

    @property
    def campaign(self) -> CampaignController[Any]:
        return next(each for each in self.shell.pages if isinstance(each, CampaignController))

    def press(self, key: str) -> None:
        if key == _FRESH_PAGE:
            self.campaign.turn_page()
            return
        self._timed("key", partial(self.shell.press, key, self.size))
        self.show("key")

    def hurry(self) -> None:
        """Pass over every frame, unseen."""
        while self.shell.pages[-1].delay() is not None:
            self.shell.pages[-1].tick()

    def wait(self) -> None:
        """Play out every frame, and do all the work that is left for idle moments."""
        while self._timed("forecast", (page := self.shell.pages[-1]).wakes_in) is not None:
            part = "forecast" if page.delay() is None else "animation"
            self._timed(part, page.wake)
            self.show(part)

    def show(self, part: str) -> None:
        screen = self._timed(f"{part}: drawing", partial(self.shell.draw, self.size))
        paint = partial(self._painter.paint, screen, self.shell.styles)
        self.send(self._timed(f"{part}: painting", paint).encode())

    def send(self, data: bytes) -> None:
        self.sent += len(data)

    def _timed(self, part: str, act: Callable[[], T]) -> T:
        start = process_time()
        result = act()
        self.seconds[part] += process_time() - start
        return result


def ride_into_a_fight(folder: Path, seed: int) -> bool:
    """Save a run that bots have played into its third, fourth or fifth fight, if it got so far."""
    options = CampaignOptions(seed, length="sundown")
    path = new_campaign(Home.under(folder), RULEBOOK, library(RULEBOOK.id, ()), options)
    run = CampaignSession(Session(path))
    while run.game.decision:
        session = run.open_battle() or run.session
        is_last = run.rules.battle_due(run.game.state) == 3 + seed % 3
        for _ in range(seed * 7 % 40) if is_last else count():
            if decision := session.game.decision:
                advice = session.advice("tactician", decision.seat)
                session.answer(decision.seat, advice, Source.BOT)
            if session is run.session or not session.game.decision:
                break
        if session is not run.session:
            session.close()
            if is_last:
                break
    run.session.close()
    return bool(run.game.decision and session.game.decision)


def _typing(player: Player) -> Iterator[str]:
    """Keys for the tactician's answers, each of which is pressed once it has been given."""
    shell = player.shell
    player.hurry()
    while decision := player.campaign.decision:
        if (page := battle_page(shell)) is None:
            answer = player.campaign.run.session.advice("tactician", decision.seat)
            keys = [_FRESH_PAGE, *menu_typist.cheapest(player.campaign, answer, SIZE)]
        elif page.in_play.game.decision:
            keys = Typist(shell, page).cheapest(in_mind(page))[0]
        else:
            keys = ["enter"]
        for key in keys:
            yield key
            player.press(key)
            player.hurry()


def prepare(folder: Path, seed: int, most_keys: int) -> bool:
    """Make a player's save and keys, unless they are there. Gives False for a run that is lost."""
    if not folder.exists() and ride_into_a_fight(folder, seed):
        with TemporaryDirectory() as scratch:
            player = Player(shutil.copytree(folder, Path(scratch, "home")), defaultdict(float))
            keys: list[str] = []
            # The typist knows no keys for a few rare answers.
            with suppress(RuntimeError):
                keys.extend(islice(_typing(player), most_keys))
            player.shell.quit()
        (folder / _KEYS_FILE).write_text(json.dumps(keys))
    return (folder / _KEYS_FILE).exists()


def seat(folder: Path, scratch: Path, seconds: Seconds) -> tuple[Player, list[str], float]:
    """A player on a copy of a prepared folder, their keys, and the seconds that opening took."""
    copy = shutil.copytree(folder, scratch / folder.name)
    start = process_time()
    player = Player(copy, seconds)
    opening = process_time() - start
    player.wait()
    return player, json.loads((folder / _KEYS_FILE).read_text()), opening


def turn_about(players: Sequence[Player], keys: Sequence[list[str]]) -> list[float]:
    """Press everyone's keys, and give the seconds that each took with all that it set off."""
    costs = []
    for turn in zip_longest(*keys):
        for player, key in zip(players, turn, strict=True):
            before = sum(player.seconds.values())
            if key is not None:
                player.press(key)
            if key:
                player.wait()
            costs += [sum(player.seconds.values()) - before] if key else []
    return costs


def _time(folders: Sequence[Path], scratch: Path) -> None:
    seconds: Seconds = defaultdict(float)
    players, keys, openings = zip(*(seat(each, scratch, seconds) for each in folders), strict=True)
    seconds.clear()
    # Imports and the library leave garbage, but only once in a process.
    gc.collect()
    sent = sum(player.sent for player in players)
    costs = turn_about(players, keys)
    sent = sum(player.sent for player in players) - sent
    print(f"{len(players)} players, {len(costs)} keys")
    for part, spent in [*sorted(seconds.items()), ("all told", sum(costs))]:
        print(f"{part + ', ms a key':36}{1000 * spent / len(costs):9.2f}")
    centiles = quantiles(costs, n=100)
    print(f"{'median key, ms':36}{1000 * centiles[49]:9.2f}")
    print(f"{'95th percentile, ms':36}{1000 * centiles[94]:9.2f}")
    print(f"{'bytes a key':36}{sent / len(costs):9.0f}")
    print(f"{'opening, ms':36}{1000 * mean(openings[1:]):9.1f}")
    print(f"{'cyclic garbage, objects a key':36}{gc.collect() / len(costs):9.1f}")
    for player in players:
        player.shell.quit()


def _weigh(folders: Sequence[Path], scratch: Path) -> None:
    """What goes when the players do. That leaves out the caches that they share."""
    tracemalloc.start()
    unused: Seconds = defaultdict(float)
    players, keys, _ = zip(*(seat(each, scratch, unused) for each in folders), strict=True)
    turn_about(players, [each[:20] for each in keys])
    gc.collect()
    size, objects = tracemalloc.get_traced_memory()[0], len(gc.get_objects())
    for player in players:
        player.shell.quit()
    del players, player
    garbage = gc.collect()
    size, objects = size - tracemalloc.get_traced_memory()[0], objects - len(gc.get_objects())
    print(f"{'MB a player':36}{size / len(folders) / 1e6:9.2f}")
    print(f"{'tracked objects a player':36}{objects / len(folders):9.0f}")
    print(f"{'left in cycles by one who leaves':36}{garbage / len(folders):9.0f}")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--players", type=int, default=30)
    parser.add_argument("--keys", type=int, default=80, help="for each player")
    parser.add_argument("--seed", type=int, default=1, help="the first player's")
    given = parser.parse_args()
    if given.players < 2 or given.keys < 2:
        parser.error("--players and --keys must be 2 or more")
    homes = ((given.folder / f"{seed}-{given.keys}", seed) for seed in count(given.seed))
    ready = (home for home, seed in homes if prepare(home, seed, given.keys))
    folders = list(islice(ready, given.players))
    gc.collect()
    gc.disable()
    for measure in (_time, _weigh):
        with TemporaryDirectory() as scratch:
            measure(folders, Path(scratch))
    return 0


if __name__ == "__main__":
    sys.exit(main())
