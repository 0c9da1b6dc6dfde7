"""What a crowd costs a server: key-to-paint time, memory for each player, and whether it leaks.

    python -m benchmarks.load [--players N] [--seconds N] [--churn N]

It starts `posse serve` on loopback. Each player has a key and a battle of their own in a 120x40
terminal, and presses two keys a second: cursor steps, aiming, moves and attacks, and ending turns,
after which the Hostiles play. One player is measured alone, and then the crowd. Linux only.
"""

import argparse
import asyncio
import os
import random
import re
import subprocess
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from itertools import chain, cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import asyncssh

from benchmarks.pseudoterminal import compiled
from engine import rulebooks
from engine.kernel.rulebook import Options
from saves.games.session import new_battle
from saves.home import Home
from saves.server.players import Players, Profile, key_id
from tui.commands import simulation

MOST_TIMES_ONE_PLAYER = 4
MOST_MEGABYTES_EACH = 5

_SECONDS_BETWEEN_KEYS = 0.5
_CALLERS = 20
_UP, _RIGHT, _LEFT = "\x1b[A", "\x1b[C", "\x1b[D"
_AN_ACTIVATION = (_UP, _RIGHT, _UP, _LEFT, "\r", "f", "\t", "\r", "e", "\t")
_A_ROUND = ("\r", "\r", *_AN_ACTIVATION * 4, "E", "\r")


def _enrol(folder: Path, number: int) -> asyncssh.SSHKey:
    """A player who is in the middle of a battle, so that connecting leads straight to it."""
    key, rulebook = asyncssh.generate_private_key("ssh-ed25519"), rulebooks.load(rulebooks.DEFAULT)
    players, player = Players(Home.under(folder)), key_id(key.get_fingerprint())
    library = simulation.library(rulebook.id, ())
    save = new_battle(players.home(player), rulebook, library, Options(number))
    players.store(player, Profile(name=f"Player {number}", playing=str(save.relative_to(folder))))
    return key


@contextmanager
def _server(folder: Path) -> Iterator[tuple[int, int]]:
    """Its process id and port."""
    (folder / "server" / "limits.toml").write_text("connections_per_address = 100\n")
    command = (sys.executable, "-m", "tui", "serve", "--open", "--port", "0")
    with (log := folder / "log").open("w") as errors:
        env = {**os.environ, "POSSE_HOME": str(folder), "PYTHONPATH": str(Path.cwd())}
        process = subprocess.Popen(command, env=env, stderr=errors)
    try:
        while not (port := re.search(r"listening on \S+ port (\d+)", log.read_text())):
            with suppress(subprocess.TimeoutExpired):
                raise SystemExit(f"the server ended with {process.wait(0.1)}:\n{log.read_text()}")
        yield process.pid, int(port[1])
    finally:
        process.terminate()
        process.wait()
        if "Traceback" in log.read_text():
            raise SystemExit(log.read_text())


def _megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmRSS:")[2].split()[0]) / 1024


class _Player(asyncssh.SSHClientSession[bytes]):
    def __init__(self) -> None:
        self.painted = asyncio.Event()
        self.seated = asyncio.Event()
        self.painted_at = 0.0

    def connection_made(self, chan: asyncssh.SSHClientChannel[bytes]) -> None:
        self._channel = chan

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if not self.painted.is_set():
            self.painted_at = perf_counter()
        self.painted.set()
        if b"Hostiles" in data:
            self.seated.set()

    async def play(self, seconds: float, jitter: random.Random) -> list[float]:
        """The time to each key's paint, which a server sends in one piece."""
        await asyncio.sleep(jitter.uniform(0, _SECONDS_BETWEEN_KEYS))
        times, end = [], perf_counter() + seconds
        # Each is at a point of their own in the Round, as strangers would be.
        onward = islice(cycle(_A_ROUND), jitter.randrange(2, len(_A_ROUND)), None)
        for key in chain(_A_ROUND[:2], onward):
            self.painted.clear()
            pressed = perf_counter()
            self._channel.write(key.encode())
            await asyncio.sleep(_SECONDS_BETWEEN_KEYS * jitter.uniform(0.9, 1.1))
            times += [self.painted_at - pressed] if self.painted.is_set() else []
            if perf_counter() > end:
                break
        return times


@asynccontextmanager
async def _seated(port: int, key: asyncssh.SSHKey) -> AsyncIterator[_Player]:
    async with asyncssh.connect(
        "127.0.0.1", port, client_keys=[key], known_hosts=None, agent_path=None, config=None
    ) as link:
        player = _Player()
        await link.create_session(
            lambda: player, term_type="xterm-256color", term_size=(120, 40), encoding=None
        )
        await asyncio.wait_for(player.seated.wait(), timeout=60)
        yield player


async def _crowd(
    port: int, pid: int, keys: list[asyncssh.SSHKey], seconds: float
) -> tuple[list[float], float]:
    """Everyone's times, and the server's memory while they are all still there."""
    jitter = random.Random(0)
    async with AsyncExitStack() as links:
        players = [await links.enter_async_context(_seated(port, key)) for key in keys]
        times = await asyncio.gather(*(each.play(seconds, jitter) for each in players))
        return [time for each in times for time in each], _megabytes(pid)


async def _churn(port: int, pid: int, keys: list[asyncssh.SSHKey], count: int) -> list[float]:
    sizes = []
    for key, _ in zip(cycle(keys), range(count)):
        async with _seated(port, key):
            sizes.append(_megabytes(pid))
    return sizes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--churn", type=int, default=200)
    given = parser.parse_args()
    with TemporaryDirectory() as name, compiled():
        alone, *keys = (_enrol(Path(name), number) for number in range(given.players + 1))
        # Others than the crowd, some of whom will have no battle left to come back to.
        callers = [_enrol(Path(name), given.players + 1 + number) for number in range(_CALLERS)]
        with _server(Path(name)) as (pid, port):
            one, before = asyncio.run(_crowd(port, pid, [alone], given.seconds))
            many, after = asyncio.run(_crowd(port, pid, keys, given.seconds))
            sizes = asyncio.run(_churn(port, pid, callers, given.churn))

    print(f"{'players':>8}{'keys':>8}{'median ms':>12}{'95th percentile ms':>21}")
    slowest = [quantiles(times, n=20)[-1] for times in (one, many)]
    for count, times, slow in zip((1, len(keys)), (one, many), slowest, strict=True):
        print(f"{count:8}{len(times):8}{1000 * median(times):12.1f}{1000 * slow:21.1f}")
    ratio, each, quarter = (
        slowest[1] / slowest[0],
        (after - before) / (len(keys) - 1),
        len(sizes) // 4,
    )
    print(f"95th percentile, times one player's  {ratio:6.1f}   target {MOST_TIMES_ONE_PLAYER}")
    print(f"MB for each connection               {each:6.1f}   target {MOST_MEGABYTES_EACH}")
    levels = ", ".join(f"{median(sizes[n * quarter : (n + 1) * quarter]):.0f}" for n in range(4))
    print(f"MB over {len(sizes)} connections made and dropped, by quarters: {levels}")
    return int(ratio > MOST_TIMES_ONE_PLAYER or each > MOST_MEGABYTES_EACH)


if __name__ == "__main__":
    sys.exit(main())
