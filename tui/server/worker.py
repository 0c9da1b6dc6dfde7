"""A worker process: it runs the pages of the terminals that the front gives it, or downloads."""

import logging
import multiprocessing
import os
import pickle
import signal
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import NamedTuple

from content.files import BadFileError
from engine import rulebooks
from saves.home import Home
from tui.server import log, messages
from tui.server.download_queue import DownloadQueue
from tui.server.garbage_collection import GarbagePolicy
from tui.server.limits import Limits
from tui.server.messages import (
    Call,
    Download,
    Finished,
    LiveGame,
    LiveGames,
    Moved,
    Play,
    Reply,
    ToFront,
    ToWorker,
)
from tui.server.player_thread import PlayerThread
from tui.server.state import Peers, ServerState
from tui.server.workers import Process
from tui.toolkit import cores

_log = logging.getLogger("posse")
_SECONDS_BETWEEN_REPORTS = 1.0
_SECONDS_FOR_A_REPLY = 10
_NICENESS_OF_DOWNLOADS = 15


class Worker(Peers):
    def __init__(self, state: ServerState, number: int, games: int, front: socket.socket) -> None:
        super().__init__(number, games)
        state.peers = self
        self.state = state
        self.threads: dict[int, PlayerThread] = {}
        self.garbage_policy = GarbagePolicy()
        self._front = front
        self._unsent: SimpleQueue[bytes | None] = SimpleQueue()
        self._downloads = DownloadQueue(state, self.send)
        self._calls = count()
        self._replies: dict[int, SimpleQueue[str | None]] = {}

    def run(self) -> None:
        """Serve until the front has gone."""
        stopped = Event()
        Thread(target=self._report, args=(stopped,), name="reports", daemon=True).start()
        Thread(target=self._write, name="writer", daemon=True).start()
        gone = suppress(EOFError, ConnectionError, pickle.UnpicklingError)
        with self._front, self._front.makefile("rb") as link, gone:
            while link.read(messages.LENGTH.size):
                self._take(pickle.load(link))
        stopped.set()
        self._unsent.put(None)

    def send(self, message: ToFront) -> None:
        """Any thread may. If the front has gone, `run` is about to end."""
        if isinstance(message, Finished | Moved) and message.channel in self.threads:
            del self.threads[message.channel]
            self.garbage_policy.departures += 1
        self._unsent.put(messages.packed(message))

    def _write(self) -> None:
        """Each write waits to get the interpreter back, so a crowd's paints must share them."""
        with suppress(OSError):
            while first := self._unsent.get():
                rest = [self._unsent.get() for _ in range(self._unsent.qsize())]
                self._front.sendall(b"".join([first, *filter(None, rest)]))
                if None in rest:
                    return

    def _take(self, message: ToWorker) -> None:
        match message:
            case Play():
                thread = PlayerThread(self.state, message, self.send)
                self.threads[message.channel] = thread
                thread.start()
            case Download():
                self._downloads.add(message)
            case LiveGames(worker, games):
                self.live_games = {**self.live_games, worker: games or ()}
            case Call():
                Thread(target=self._answer, args=(message,), daemon=True).start()
            case Reply(_, number, refusal):
                self._replies.get(number, SimpleQueue()).put(refusal)
            case _ if own := self.threads.get(message.channel):
                own.inbox.take(message)

    def _report(self, stopped: Event) -> None:
        told: Sequence[LiveGame] = ()
        while not stopped.wait(_SECONDS_BETWEEN_REPORTS):
            self.state.refresh()
            games = self.state.own_live_games()
            self.send(LiveGames(self.number, None if games == told else games))
            told = games
            self.garbage_policy.consider(self.state.work_queue.quiet_seconds, len(self.threads))

    def call(self, worker: int, job: Callable[[ServerState], None]) -> None:
        self._replies[number := next(self._calls)] = reply = SimpleQueue[str | None]()
        self.send(Call(worker, self.number, number, job))
        try:
            refusal = reply.get(timeout=_SECONDS_FOR_A_REPLY)
        except Empty:
            refusal = "The server is busy. Try again."
        del self._replies[number]
        if refusal:
            raise BadFileError(refusal)

    def _answer(self, call: Call) -> None:
        refusal = None
        try:
            call.job(self.state)
        except BadFileError as error:
            refusal = str(error)
        except Exception:
            _log.exception("worker %d met a fault", self.number)
            refusal = "Posse met a fault, which is in the host's log."
        self.send(Reply(call.caller, call.number, refusal))


class WorkerProcesses(NamedTuple):
    """What a server's worker processes are started with."""

    home: Home
    limits: Limits
    mods: Sequence[Path]
    games: int

    def start(self, number: int, front: socket.socket) -> Process:
        # A fork would copy the front's threads' locks, and its players' sockets.
        context = multiprocessing.get_context("spawn")
        process = context.Process(target=self._run, args=(number, front), name=f"worker {number}")
        with front:
            process.start()
        return process

    def _run(self, number: int, front: socket.socket) -> None:
        # Ctrl+C and systemd signal every process, but the front must say goodbye first.
        for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(ending, signal.SIG_IGN)
        log.start()
        BadFileError.private_folder = f"{self.home.data}{os.sep}"
        worker = Worker(ServerState(self.home, self.limits, self.mods), number, self.games, front)
        if number == self.games:
            os.nice(_NICENESS_OF_DOWNLOADS)
        else:
            if self.games == cores.count():
                # Only one thread runs at a time, and handing over to another core is slow.
                cores.keep_to(number)
            worker.state.library(self.home, rulebooks.load(rulebooks.DEFAULT))
        worker.garbage_policy.take_over()
        worker.run()
