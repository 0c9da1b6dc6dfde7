"""What a crowd costs a server: key-to-paint time, memory for each player, and whether it leaks.

    python -m benchmarks.load FOLDER [--players N ...] [--seconds N] [--workers N] [--no-looking]

It starts `posse serve` on loopback, and shares the machine with it. Each player is part of the way
along the Sundown Trail, at 120x40 with forecasts on and no hints left to see, and presses a key
every two seconds. The saves and orders are those of `benchmarks.player_cost`, kept in FOLDER and
dealt out in turn. Those orders take the fewest keys, so two cursor steps are put before each, which
`--no-looking` leaves out. Only keys that should change the screen are timed, and one with no answer
counts as two seconds. The players start at random over half as long again, which is not timed, so
that copies of one save are not in step. For a sample of them, "chances" is how often the letters
and the panels' forecast came before their next key, and "details" the forecast of every place too.

For each 30 players there is also a spectator, and for each 60 someone who asks for tip after tip.
Someone else logs in, opens a campaign and leaves every two seconds. A few players are measured
first, as the baseline, and each crowd has a server of its own. Linux only.
"""

import argparse
import asyncio
import compileall
import gc
import json
import os
import random
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from itertools import count, cycle, islice
from pathlib import Path
from statistics import fmean, median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import asyncssh
import pyte

from benchmarks import player_cost
from benchmarks.pace import battle_page
from saves.home import Home
from saves.player import settings
from saves.server.players import Players, Profile, key_id
from saves.server.status import Status

MOST_MILLISECONDS = 100
MOST_MEGABYTES_EACH = 3

_SECONDS_BETWEEN_KEYS = 2.0
_KEYS_EACH = 80
_FEW, _CALLERS, _SAMPLE = 5, 20, 20
_PLAYERS_A_SPECTATOR, _PLAYERS_AN_ASKER = 30, 60
_PENDING = re.compile(r"(^|[ )]) …( *│|  )")
_CHANCES = re.compile(r" ~?\d+/\d+│$")
_HURRY = "`"
"""It skips a show, and otherwise does nothing."""
_ARROWS = dict(zip(("up", "down", "right", "left"), "ABCD", strict=True))
_SENT = {
    "enter": "\r",
    "tab": "\t",
    "shift+tab": "\x1b[Z",
    "escape": "\x1b",
    **{name: f"\x1b[{code}" for name, code in _ARROWS.items()},
    **{f"shift+{name}": f"\x1b[1;2{code}" for name, code in _ARROWS.items()},
}


class Stroke(NamedTuple):
    sent: str
    is_timed: bool
    is_a_look: bool = False


class Visitor(NamedTuple):
    key: asyncssh.SSHKey
    script: Sequence[Stroke]


def _is_free_to_look(player: player_cost.Player) -> bool:
    """Whether a step left and a step back would leave everything as it is."""
    if (page := battle_page(player.shell)) is not player.shell.pages[-1] or not page:
        return False
    controls = page.controls
    is_idle = not (controls.command or controls.doubted or controls.resumed)
    return bool(controls.prompt) and is_idle and controls.cursor.x > 0


def _strokes(player: player_cost.Player, key: str, is_a_look: bool = False) -> Iterator[Stroke]:
    """A key, and one more to hurry a show that might swallow the next."""
    sent, seconds, pages = player.sent, 0.0, player.shell.pages
    player.press(key)
    if key:
        yield Stroke(_SENT.get(key, key), player.sent > sent, is_a_look)
    while (delay := pages[-1].delay()) is not None:
        seconds += delay
        pages[-1].tick()
    if seconds > _SECONDS_BETWEEN_KEYS / 2:
        yield Stroke(_HURRY, is_timed=False)
    player.show("animation")


def _script(folder: Path) -> list[Stroke]:
    if not (file := folder / "strokes.json").exists():
        with TemporaryDirectory() as scratch:
            player, keys, _ = player_cost.seat(folder, Path(scratch), defaultdict(float))
            script = list[Stroke]()
            for key in keys:
                for look in ("left", "right") if _is_free_to_look(player) else ():
                    script += _strokes(player, look, is_a_look=True)
                script += _strokes(player, key)
            player.shell.quit()
        file.write_text(json.dumps(script))
    return [Stroke(*each) for each in json.loads(file.read_text())]


def _enrol(host: Path, number: int, folder: Path | None, looks: bool) -> Visitor:
    """Connecting leads straight to a copy of the folder's campaign, if one is given."""
    key, players = asyncssh.generate_private_key("ssh-ed25519"), Players(Home.under(host))
    player, playing = key_id(key.get_fingerprint()), ""
    if folder:
        shutil.copytree(Home.under(folder).campaigns, players.home(player).campaigns)
        playing = str(players.home(player).saves()[0].relative_to(host))
    players.store(player, Profile(name=f"Player {number}", playing=playing, watchable=True))
    settings.store(players.home(player).settings, settings.Settings(hints=False))
    script = _script(folder) if folder else []
    return Visitor(key, [each for each in script if looks or not each.is_a_look])


class _Server(NamedTuple):
    port: int
    pids: Sequence[int]

    def megabytes(self) -> float:
        texts = (Path(f"/proc/{pid}/status").read_text() for pid in self.pids)
        return sum(int(each.partition("VmRSS:")[2].split()[0]) for each in texts) / 1024

    def seconds(self) -> list[float]:
        """Processor time so far: the load generator's, the front's and each worker's."""
        rows = (Path(f"/proc/{pid}/stat").read_text() for pid in (os.getpid(), *self.pids))
        ticks = (sum(map(int, row.rpartition(")")[2].split()[11:13])) for row in rows)
        return [each / os.sysconf("SC_CLK_TCK") for each in ticks]


@contextmanager
def _serving(host: Path, workers: int | None) -> Iterator[_Server]:
    limits = "connections = 5000\nconnections_per_address = 5000\n"
    (host / "server" / "limits.toml").write_text(limits)
    command = [sys.executable, "-m", "tui", "serve", "--open", "--port", "0"]
    command += ["--workers", str(workers)] if workers else []
    with (log := host / "log").open("w") as errors:
        env = {**os.environ, "POSSE_HOME": str(host), "PYTHONPATH": str(Path.cwd())}
        process = subprocess.Popen(command, env=env, stderr=errors)
    try:
        while not (status := Status.load(host / "server")):
            with suppress(subprocess.TimeoutExpired):
                raise SystemExit(f"the server ended with {process.wait(0.1)}:\n{log.read_text()}")
        (port,) = re.findall(r"listening on \S+ port (\d+)", log.read_text())
        games = [each.pid for each in status.workers if each.job == "games"]
        yield _Server(int(port), [process.pid, *games])
    finally:
        process.terminate()
        process.wait()
        if re.search("Traceback|has died", log.read_text()):
            raise SystemExit(log.read_text())


class _Terminal(asyncssh.SSHClientSession[bytes]):
    def __init__(self, sign: bytes) -> None:
        self.seated = asyncio.Event()
        self._sign = sign
        self._painted_at: float | None = None
        self._received: list[list[bytes]] = [[]]
        """What came between one key and the next."""

    def connection_made(self, chan: asyncssh.SSHClientChannel[bytes]) -> None:
        self._channel = chan

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._painted_at = self._painted_at or perf_counter()
        self._received[-1].append(data)
        if self._sign in data:
            self.seated.set()

    async def press(self, key: str, pause: float = _SECONDS_BETWEEN_KEYS) -> float:
        """The seconds to the key's paint, which a server sends in one piece."""
        self._painted_at, pressed = None, perf_counter()
        self._received.append([])
        self._channel.write(key.encode())
        await asyncio.sleep(pause * random.uniform(0.8, 1.2))
        return self._painted_at - pressed if self._painted_at else _SECONDS_BETWEEN_KEYS

    async def play(self, script: Sequence[Stroke], times: list[float], lead_in: float) -> None:
        await asyncio.sleep(random.uniform(0, lead_in))
        for stroke in script:
            seconds = await self.press(stroke.sent)
            times += [seconds] if stroke.is_timed else []

    @property
    def keys_pressed(self) -> int:
        return len(self._received) - 1

    def forecasts(self, since: int) -> Iterator[tuple[bool, bool]]:
        """For each later key at a decision in a fight: were the chances there, and the details?"""
        stream = pyte.ByteStream(screen := pyte.Screen(*player_cost.SIZE))
        for number, pieces in enumerate(self._received[:-1]):
            stream.feed(b"".join(pieces))
            if number >= since and "Round " in (rows := screen.display)[0] and "Enter" in rows[-1]:
                has_letters = bool(re.search("Esc|e end", rows[-1]))
                has_chances = has_letters and any(map(_CHANCES.search, rows))
                yield has_chances, has_chances and not any(map(_PENDING.search, rows))

    async def watch(self) -> None:
        for key in ("j", "j", "\r", "j" * random.randrange(1, 40), "\r"):
            await self.press(key)

    async def ask_for_tips(self) -> None:
        for key in cycle(("t", _HURRY)):
            await self.press(key)


@asynccontextmanager
async def _seated(server: _Server, visitor: Visitor) -> AsyncIterator[_Terminal]:
    async with asyncssh.connect(
        "127.0.0.1",
        server.port,
        client_keys=[visitor.key],
        known_hosts=None,
        agent_path=None,
        config=None,
    ) as link:
        terminal = _Terminal(b"Enter" if visitor.script else b"Watch")
        await link.create_session(
            lambda: terminal, term_type="xterm-256color", term_size=player_cost.SIZE, encoding=None
        )
        await asyncio.wait_for(terminal.seated.wait(), timeout=60)
        yield terminal


async def _call(server: _Server, callers: Sequence[Visitor], times: list[float]) -> None:
    for caller in cycle(callers):
        start = perf_counter()
        async with _seated(server, caller):
            times.append(perf_counter() - start)
            await asyncio.sleep(start + _SECONDS_BETWEEN_KEYS - perf_counter())


class _Crowd(NamedTuple):
    players: Sequence[Visitor]
    spectators: Sequence[Visitor] = ()
    askers: Sequence[Visitor] = ()
    callers: Sequence[Visitor] = ()


async def _measure(server: _Server, crowd: _Crowd, seconds: float) -> tuple[float, float]:
    """Print a row. Gives its 95th percentile in ms, and the server's MB with everyone there."""
    keys, logins = list[float](), list[float]()
    async with AsyncExitStack() as links:
        players, spectators, askers = [
            [await links.enter_async_context(_seated(server, each)) for each in visitors]
            for visitors in crowd[:3]
        ]
        lead_in, pairs = seconds / 2, zip(players, crowd.players, strict=True)
        jobs = [terminal.play(each.script, keys, lead_in) for terminal, each in pairs]
        jobs += [*(each.watch() for each in spectators), *(each.ask_for_tips() for each in askers)]
        # The generator's own collections would be timed as the server's.
        gc.freeze()
        playing = asyncio.gather(*jobs, _call(server, crowd.callers, logins))
        await asyncio.sleep(lead_in)
        del keys[:], logins[:]
        before, sample = server.seconds(), {each: each.keys_pressed for each in players[:_SAMPLE]}
        with suppress(TimeoutError):
            await asyncio.wait_for(playing, seconds)
        shares = [
            (now - then) / seconds for now, then in zip(server.seconds(), before, strict=True)
        ]
        megabytes = server.megabytes()
    ready = [each for terminal, since in sample.items() for each in terminal.forecasts(since)]
    chances, details = map(fmean, zip(*ready, strict=True))
    cuts = [1000 * each for each in quantiles(keys, n=100)]
    print(
        f"{len(players):7}{len(keys):7}{cuts[49]:8.0f}{cuts[94]:7.0f}{cuts[98]:7.0f}"
        f"{keys.count(_SECONDS_BETWEEN_KEYS):12}{chances:9.0%}{details:9.0%}"
        f"{1000 * median(logins or [0]):8.0f}  ",
        *(f"{each:.0%}" for each in shares),
    )
    return cuts[94], megabytes


async def _churn(server: _Server, callers: Sequence[Visitor], visits: int) -> list[float]:
    sizes = []
    for caller in islice(cycle(callers), visits):
        async with _seated(server, caller):
            sizes.append(server.megabytes())
    return sizes


def _run(folders: Iterator[Path], players: int, given: argparse.Namespace) -> bool:
    """Measure one crowd, and give whether it met the targets."""
    numbers = count()
    with TemporaryDirectory() as name:

        def enrol(many: int, plays: bool = True) -> list[Visitor]:
            games = (next(folders) if plays else None for _ in range(many))
            return [_enrol(Path(name), next(numbers), each, given.looking) for each in games]

        few, spectators = _Crowd(enrol(_FEW)), enrol(players // _PLAYERS_A_SPECTATOR, False)
        askers = enrol(players // _PLAYERS_AN_ASKER)
        crowd = _Crowd(enrol(players), spectators, askers, enrol(_CALLERS))
        with _serving(Path(name), given.workers) as server:
            _, before = asyncio.run(_measure(server, few, given.seconds / 3))
            slow, after = asyncio.run(_measure(server, crowd, given.seconds))
            sizes = asyncio.run(_churn(server, crowd.callers, given.churn))

    each = (after - before) / (players + len(spectators) + len(askers) - _FEW)
    print(f"        {each:.1f} MB for each connection, and {after:.0f} in all")
    if quarter := len(sizes) // 4:
        levels = (f"{median(sizes[n * quarter : (n + 1) * quarter]):.0f}" for n in range(4))
        print(f"        MB over {len(sizes)} connections made and dropped:", ", ".join(levels))
    return slow <= MOST_MILLISECONDS and each <= MOST_MEGABYTES_EACH


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--players", type=int, nargs="+", default=[300])
    parser.add_argument("--seconds", type=float, default=90)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--looking", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--campaigns", type=int, default=20, help="how many different ones")
    parser.add_argument("--seed", type=int, default=1, help="the first campaign's")
    parser.add_argument("--churn", type=int, default=200, help="connections to make and drop")
    given = parser.parse_args()
    homes = ((given.folder / f"{seed}-{_KEYS_EACH}", seed) for seed in count(given.seed))
    ready = (home for home, seed in homes if player_cost.prepare(home, seed, _KEYS_EACH))
    folders = cycle(list(islice(ready, given.campaigns)))
    # As in an installed game, no import waits for the compiler.
    for package in ("engine", "content", "saves", "tui"):
        compileall.compile_dir(package, quiet=1)
    print(
        f"Targets: a 95th percentile of {MOST_MILLISECONDS} ms, and {MOST_MEGABYTES_EACH} MB each"
    )
    print("players   keys  median   95th   99th  unanswered  chances  details   login   of a core")
    print(f"{'ms':>22}{'ms':>7}{'ms':>7}{'ms':>38}   generator, front, workers")
    met = [_run(folders, players, given) for players in given.players]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
