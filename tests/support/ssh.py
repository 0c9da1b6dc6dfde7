"""Servers on loopback, and real clients that use nothing of the user's own."""

import asyncio
import os
import queue
import re
import shutil
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from itertools import count
from types import SimpleNamespace

import pyte

from benchmarks.pseudoterminal import Terminal, TerminalError
from saves.home import Home
from saves.player import settings
from saves.server.players import Players, Profile, key_id
from tests.support.command_line import Outcome
from tui.server.authenticator import Authenticator, asyncssh, host_key
from tui.server.limits import Limits
from tui.server.ssh import Server
from tui.server.state import ServerState, worker_of
from tui.server.worker import Worker
from tui.server.workers import Workers

HOST = "127.0.0.1"
PATIENCE = 30
OPENSSH = all(map(shutil.which, ("ssh", "scp", "sftp"))) and "POSSE_NO_OPENSSH" not in os.environ


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)
    return found


class Loop:
    """An event loop on a thread of its own."""

    def __init__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def start(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop)

    def run(self, coroutine):
        return self.start(coroutine).result(PATIENCE)

    def call(self, act, *arguments):
        async def calling():
            return act(*arguments)

        return self.run(calling())

    def close(self):
        self.run(self._loop.shutdown_default_executor())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


class Site(ExitStack):
    """A server's folder, its players' keys, and whatever has been started on them."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.home = Home.under(folder / "home")
        self.players = Players(self.home)
        self.listed = folder / "authorized_keys"
        self.listed.write_text("")
        self.known_hosts = folder / "known_hosts"
        self._turns = count()
        self.client_loop = Loop()
        self.callback(self.client_loop.close)

    def key(self, name, listed=True, known=True):
        """A `known` key has chosen its name already. Gives the player's id.

        Keys belong to two workers in turn, so that the second player to a game must move.
        """
        worker, key = next(self._turns) % 2, None
        while not key or worker_of(key_id(key.get_fingerprint()), 2) != worker:
            key = asyncssh.generate_private_key("ssh-ed25519")
        key.write_private_key(self.folder / name)
        (self.folder / name).chmod(0o600)
        if listed:
            self.admit(name)
        player = key_id(key.get_fingerprint())
        if known:
            self.players.store(player, Profile(name=name))
            settings.store(self.players.home(player).settings, settings.Settings(speed="instant"))
        return player

    def admit(self, *names):
        with self.listed.open("ab") as file:
            for name in names:
                file.write(asyncssh.read_private_key(self.folder / name).export_public_key())

    def serve(self, workers=2, **limits):
        """In this process, workers and all, where a test can look at it."""

        def start(number, front):
            state = ServerState(self.home, Limits(**limits))
            self.workers[number] = worker = Worker(state, number, workers, front)
            thread = threading.Thread(target=worker.run, daemon=True)
            thread.start()
            return SimpleNamespace(pid=None, kill=lambda: None, join=thread.join)

        self.workers = {}
        loop = Loop()
        self.callback(loop.close)
        self.server = Server(
            ServerState(self.home, Limits(**limits)),
            Authenticator(self.listed),
            Workers(workers, start),
        )
        listener = loop.run(self.server.listen(HOST, 0))
        self.callback(lambda: loop.run(self.server.shut_down()))
        self.callback(loop.call, listener.close)
        self.callback(loop.start(self.server.keep_order()).cancel)
        self._listening(listener.get_port())

    def launch(self, **options):
        """As a host would. Gives the process."""
        command = [sys.executable, "-m", "tui", "serve", "--port", "0", "--workers", "2"]
        self.log = self.folder / "log"
        with self.log.open("w") as log:
            process = subprocess.Popen(
                [*command, "--authorized-keys", self.listed],
                env=os.environ | {"POSSE_HOME": str(self.home.data)},
                stderr=log,
                **options,
            )
        self.callback(process.wait)
        self.callback(process.kill)
        listening = re.compile(rf"listening on {HOST} port (\d+)\n")
        self._listening(int(eventually(lambda: listening.search(self.log.read_text()))[1]))
        return process

    def _listening(self, port):
        """The host key is noted once, so a server that changed it would not be trusted."""
        self.port = port
        if not self.known_hosts.exists():
            public = host_key(self.players.folder / "host_key").export_public_key().decode()
            self.known_hosts.write_text(f"* {public}")

    def openssh(self, program, name, user="anyone"):
        options = {
            "Port": self.port,
            "User": user,
            "IdentityFile": self.folder / name,
            "IdentitiesOnly": "yes",
            "IdentityAgent": "none",
            "UserKnownHostsFile": self.known_hosts,
            "GlobalKnownHostsFile": os.devnull,
            "StrictHostKeyChecking": "yes",
            "UpdateHostKeys": "no",
            "BatchMode": "yes",
            "KexAlgorithms": "curve25519-sha256",
        }
        return [program, "-F", os.devnull, *(f"-o{key}={each}" for key, each in options.items())]

    async def link(self, name, user="anyone", **options):
        return await asyncssh.connect(
            HOST,
            self.port,
            username=user,
            known_hosts=str(self.known_hosts),
            config=None,
            gss_host=None,
            **{"client_keys": [self.folder / name], "agent_path": None} | options,
        )

    def at_title(self, name):
        client = self.connect(name)
        client.wait_for("New battle")
        return client

    def connect(self, name, term="xterm-256color", user="anyone"):
        if OPENSSH:
            client = _OpenSsh([*self.openssh("ssh", name, user), HOST], {"TERM": term}, (80, 24))
        else:
            client = AsyncSsh(self, name, term, user)
        return self.enter_context(client)

    def run(self, name, command):
        """With no terminal. The outcome has bytes for its output."""
        if OPENSSH:
            return execute([*self.openssh("ssh", name), "-T", HOST, *command.split()])

        async def running():
            async with await self.link(name) as link:
                done = await link.run(command or None, encoding=None)
                return Outcome(done.exit_status, done.stdout, done.stderr.decode())

        try:
            return self.client_loop.run(running())
        except asyncssh.Error as error:
            return Outcome(255, b"", error.reason)


def partners(site):
    """Ada starts a battle for two, and Bo joins it by its code."""
    ada, bo = site.connect("Ada"), site.connect("Bo")
    ada.choose("Play together")
    ada.choose("Start a battle")
    ada.wait_for("with the code")
    bo.choose("Play together")
    bo.choose("Join by a code")
    bo.wait_for("The code")
    bo.send(re.search(r"with the code (\w+)", ada.text)[1].encode() + b"\r")
    bo.wait_for("Ada is deciding")
    return ada, bo


def execute(command, **variables):
    env = {"PATH": os.environ["PATH"], **variables}
    done = subprocess.run(command, input=b"", capture_output=True, timeout=PATIENCE, env=env)
    return Outcome(done.returncode, done.stdout, done.stderr.decode())


class _Client(Terminal):
    def choose(self, label):
        """Go down a menu to a row, and press Enter."""
        self.wait_for(label)
        while f"► {label}" not in (before := self.text):
            self.send(b"j")
            self.wait_until(lambda: self.text != before)
            self.settle(0.01)
        self.send(b"\r")

    def ending(self):
        """Wait for the session to end. Gives its status, and all that came after the game."""
        with suppress(TerminalError):
            while self.read(PATIENCE):
                pass
        return self._status(), self.output.rpartition(b"\x1b[?1049l")[2].decode()


class _OpenSsh(_Client):
    def _status(self):
        return self.process.wait(PATIENCE)

    def drop(self):
        self.process.kill()


class AsyncSsh(_Client):
    """The same, by asyncssh's client, which can also be made to stop reading."""

    def __init__(self, site, name, term="xterm-256color", user="anyone", **options):
        self.output = bytearray()
        self._screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)
        self._emulated = 0
        self._loop = site.client_loop
        self._arrived = arrived = queue.SimpleQueue()

        class Session(asyncssh.SSHClientSession):
            def data_received(self, data, datatype):
                arrived.put(data)

            def connection_lost(self, exc):
                arrived.put(None)

        async def opening():
            self._link = await site.link(name, user)
            self.channel, _ = await self._link.create_session(
                Session, term_type=term, term_size=(80, 24), encoding=None, **options
            )

        self._loop.run(opening())

    def __exit__(self, *_):
        self.drop()

    def drop(self):
        self._loop.call(self._link.abort)

    def _status(self):
        return self.channel.get_exit_status()

    def send(self, data):
        self._loop.call(self.channel.write, data)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._loop.call(self.channel.change_terminal_size, columns, rows)

    def read(self, timeout):
        try:
            data = self._arrived.get(timeout=timeout)
        except queue.Empty:
            return False
        if data is None:
            self._arrived.put(None)
            raise TerminalError(f"the session ended, leaving:\n{self.text}")
        self.output += data
        return True
