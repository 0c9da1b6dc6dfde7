"""The front's side of its workers: starting them, passing messages, and replacing one that dies."""

import asyncio
import logging
import pickle
import socket
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Protocol

from saves.server.status import WorkerStatus
from tui.server import messages
from tui.server.messages import Call, ForChannel, LiveGames, Reply, ToFront, ToWorker

_log = logging.getLogger("posse")
_SECONDS_OF_SILENCE = 60
"""A worker reports every second, so one that says nothing for this long is stuck."""
_SECONDS_BETWEEN_STARTS = 1.0


class Process(Protocol):
    @property
    def pid(self) -> int | None: ...

    def kill(self) -> None: ...

    def join(self) -> None: ...


Start = Callable[[int, socket.socket], Process]
"""Starts the worker of that number, which is given that end of a pair of sockets to keep."""


class Client(Protocol):
    """An SSH session, as the workers see it."""

    worker: int

    def hear(self, message: ForChannel) -> None: ...

    def lose_worker(self) -> None: ...


class Workers:
    """`count` workers run games, and the one after them makes downloads. It runs on the loop."""

    def __init__(self, games: int, start: Start) -> None:
        self.count = self.downloader = games
        self.clients: dict[int, Client] = {}
        self._processes: dict[int, Process] = {}
        self._start = start
        self._numbers = count()
        self._writers: dict[int, asyncio.StreamWriter] = {}
        self._unsent: list[list[bytes]] = [[] for _ in range(games + 1)]
        """What is held for each worker while it is being replaced."""
        self._live: dict[int, LiveGames] = {}
        self._tasks: list[asyncio.Task[None]] = []

    def begin(self) -> None:
        self._tasks = [asyncio.create_task(self._keep(each)) for each in range(self.count + 1)]

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def status(self) -> list[WorkerStatus]:
        terminals = Counter(client.worker for client in self.clients.values())
        return [
            WorkerStatus(
                pid=process.pid or 0,
                job="downloads" if number == self.downloader else "games",
                terminals=terminals[number],
            )
            for number, process in sorted(self._processes.items())
        ]

    def add(self, client: Client) -> int:
        self.clients[channel := next(self._numbers)] = client
        return channel

    def send(self, worker: int, message: ToWorker) -> None:
        if (writer := self._writers.get(worker)) is None:
            self._unsent[worker].append(messages.packed(message))
        elif not writer.is_closing():
            writer.write(messages.packed(message))

    async def _keep(self, worker: int) -> None:
        loop = asyncio.get_running_loop()
        while True:
            next_start = loop.time() + _SECONDS_BETWEEN_STARTS
            try:
                await self._run(worker)
            except OSError as error:
                _log.warning("worker %d cannot be started: %s", worker, error)
            else:
                _log.error("worker %d has died, and another takes its place", worker)
            self._share(LiveGames(worker, ()))
            for client in [each for each in self.clients.values() if each.worker == worker]:
                client.lose_worker()
            await asyncio.sleep(next_start - loop.time())

    async def _run(self, worker: int) -> None:
        """Run one process to its end. Once this returns, it holds no lock on any save."""
        ours, theirs = socket.socketpair()
        reader, writer = await asyncio.open_connection(sock=ours)
        process = None
        try:
            self._processes[worker] = process = self._start(worker, theirs)
            self._writers[worker] = writer
            writer.writelines([*map(messages.packed, self._live.values()), *self._unsent[worker]])
            with suppress(asyncio.IncompleteReadError, ConnectionError, TimeoutError):
                await self._listen(reader)
        finally:
            self._writers.pop(worker, None)
            writer.transport.abort()
            if process:
                process.kill()
                await asyncio.to_thread(process.join)
            self._unsent[worker].clear()

    async def _listen(self, reader: asyncio.StreamReader) -> None:
        loop = asyncio.get_running_loop()
        async with asyncio.timeout(_SECONDS_OF_SILENCE) as silence:
            while True:
                (length,) = messages.LENGTH.unpack(await reader.readexactly(messages.LENGTH.size))
                message: ToFront = pickle.loads(await reader.readexactly(length))
                if isinstance(message, LiveGames):
                    silence.reschedule(loop.time() + _SECONDS_OF_SILENCE)
                    self._share(message)
                elif isinstance(message, Call | Reply):
                    self.send(message.worker, message)
                elif client := self.clients.get(message.channel):
                    client.hear(message)

    def _share(self, live: LiveGames) -> None:
        if live.games is not None:
            self._live[live.worker] = live
            for worker in self._writers.keys() - {live.worker, self.downloader}:
                self.send(worker, live)
