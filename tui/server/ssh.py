"""The listening server and its connections. Whatever is not allowed here, asyncssh refuses."""

import asyncio
import logging
import os
from collections.abc import Collection
from contextlib import suppress
from time import time
from typing import Any

import asyncssh
from attrs import evolve

from content.files import BadFileError
from saves.server.players import PlayerId, key_id
from saves.server.status import Status
from tui.server.authenticator import Authenticator, host_key
from tui.server.channel import Channel
from tui.server.roll import Roll, take_roll
from tui.server.state import ServerState
from tui.server.turning_away import NO_KEY, NOT_LISTED, Refusal, as_lines
from tui.server.workers import Workers
from tui.toolkit.text import CONTROL_CHARACTERS

_log = logging.getLogger("posse")
_SECONDS_BETWEEN_ROUNDS = 1.0
_SECONDS_TO_SAY_GOODBYE = 2.0
_SECONDS_BETWEEN_KEEPALIVES = 30
_SECONDS_OF_WARNING = 120
_SECONDS_TO_HEAR_A_REASON = 10
_MOST_AWAITING_A_REASON = 20


class Connection(asyncssh.SSHServer):
    def __init__(self, server: "Server") -> None:
        self.address = ""
        self.key: asyncssh.SSHKey | None = None
        """Set once the client has proved that it holds the key."""
        self.key_id = self.fingerprint = ""
        self.channel: Channel | None = None
        self.leaving = False
        self._server = server
        self._loop = asyncio.get_running_loop()
        self.active_at = self._loop.time()
        self._warned = False
        self._refusal: str | None = None
        self._ban: str | None = None
        """What its key's player is told, who has proved who they are and gets no further."""
        self._tried_a_key = self._advised = False
        self._offered: asyncssh.SSHKey | None = None
        self._link: asyncssh.SSHServerConnection | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._link, self.address = conn, (conn.get_extra_info("peername") or [""])[0]
        server = self._server
        self._refusal = server.roll.ban_on(self.address) or server.crowding(self.address)
        if self._refusal is None:
            self._server.connections.append(self)
            self._loop.call_later(self._server.state.limits.login_seconds, self._cut_off_if_silent)
            return
        _log.info("%s was turned away: %s", self.address, self._refusal)
        # A client shows a reason only once the handshake is done, which is too dear in a flood.
        self._server.turned_away.add(self)
        flood = len(self._server.turned_away) > _MOST_AWAITING_A_REASON
        self._loop.call_later(0 if flood else _SECONDS_TO_HEAR_A_REASON, self._cut_off)

    def connection_lost(self, exc: Exception | None) -> None:
        self._link = None
        self._server.turned_away.discard(self)
        if self.key:
            _log.info("%s left", self.key_id)
        if self.channel is None:
            self._forget()

    def _forget(self) -> None:
        """Drop the channel once its work has ended. Until then, it counts toward the limits."""
        self.channel = None
        if self._link is None and self in self._server.connections:
            self._server.connections.remove(self)

    def begin_auth(self, username: str) -> bool:
        if self._link and self._refusal and self._server.roll.ban_on(self.address):
            # OpenSSH shows only ASCII in the reason for a disconnect.
            self._link.send_auth_banner(as_lines(self._refusal))
            self._link.disconnect(asyncssh.DISC_HOST_NOT_ALLOWED_TO_CONNECT, "Banned.")
        elif self._link and self._refusal:
            self._link.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, self._refusal)
        return True

    def kbdint_auth_supported(self) -> bool:
        """It admits nobody. A client tries it once it has run out of keys, and is then advised."""
        return not self._advised

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        if self._link and not self._advised:
            self._advised = True
            advice = [NO_KEY] * (not self._tried_a_key) + [NOT_LISTED] * self._server.has_a_list
            self._link.send_auth_banner(as_lines("\n".join(advice)))
        return False

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """The signature is checked next, with no other request in between."""
        admitted = not self._refusal and self._server.admits(key, self.address)
        self._offered, self._tried_a_key = key if admitted else None, True
        if not admitted:
            _log.info("%s offered %s, which is not admitted", self.address, key.get_fingerprint())
        return admitted

    def auth_completed(self) -> None:
        assert self._offered is not None
        # A ban's reason is for its player alone, and anyone can offer their public key.
        own = key_id(self._offered.get_fingerprint())
        if ban := self._server.roll.ban_on(self.address, own):
            _log.info("%s was turned away from %s: %s", own, self.address, ban)
            self._ban, self.leaving = ban, True
            self._loop.call_later(_SECONDS_TO_HEAR_A_REASON, self._cut_off)
            return
        self.key, self.key_id, self.fingerprint = (
            self._offered,
            own,
            self._offered.get_fingerprint(),
        )
        _log.info("%s came in from %s with %s", own, self.address, self.fingerprint)
        self._server.make_room_for(self)

    def session_requested(self) -> Channel | Refusal | bool:
        if ban := self._ban:
            self._ban = None
            return Refusal(ban)
        if self.channel or self.leaving:
            return False
        server, key = self._server, self.key_id
        self.channel = Channel(
            server.workers, server.state.limits, key, server.owner(key), self._touched, self._forget
        )
        return self.channel

    def _touched(self) -> None:
        self.active_at, self._warned = self._loop.time(), False

    def tell(self, words: str) -> None:
        """Show a line on the player's screen."""
        if self.channel:
            self.channel.tell(words)

    def mind_idleness(self) -> None:
        if self.channel and self.channel.is_waiting:
            return
        allowed = self._server.state.limits.idle_seconds
        left = self.active_at + allowed - self._loop.time()
        if left < 0:
            self.show_out("You were idle for too long. Your game is saved.")
        elif left < min(_SECONDS_OF_WARNING, allowed / 2) and not self._warned:
            self._warned = True
            self.tell(f"Are you there? Press a key, or be disconnected in {left:.0f} seconds.")

    def show_out(self, words: str) -> None:
        if not self.leaving:
            self.leaving = True
            _log.info("%s was shown out: %s", self.key_id or self.address, words)
            playing = self.channel if self.channel and self.channel.play else None
            if playing:
                playing.end(words)
            self._loop.call_later(_SECONDS_TO_SAY_GOODBYE if playing else 0, self._cut_off)

    def _cut_off(self) -> None:
        if self._link:
            self._link.abort()

    def _cut_off_if_silent(self) -> None:
        if self._link and not self._link.get_extra_info("client_version"):
            self._cut_off()


class Server:
    def __init__(self, state: ServerState, authenticator: Authenticator, workers: Workers) -> None:
        self.state = state
        self.workers = workers
        self.connections: list[Connection] = []
        self.turned_away: set[Connection] = set()
        self._authenticator = authenticator
        self.has_a_list = authenticator.has_a_list
        self.roll = self._read_files([], [])
        self._listener: asyncssh.SSHAcceptor | None = None
        self._status = Status(pid=os.getpid(), started=int(time()), connections=0, workers=())

    async def listen(self, host: str, port: int) -> asyncssh.SSHAcceptor:
        """Start accepting connections. Raises `BadFileError` or `OSError`."""
        self._listener = await asyncssh.listen(
            host,
            port,
            server_factory=lambda: Connection(self),
            server_host_keys=[host_key(self.state.players.folder / "host_key")],
            keepalive_interval=_SECONDS_BETWEEN_KEEPALIVES,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            config=None,
            **self._login_limits(),
        )
        self.workers.begin()
        return self._listener

    def _login_limits(self) -> dict[str, Any]:
        limits = self.state.limits
        return {
            "login_timeout": limits.login_seconds + limits.prompt_seconds,
            # asyncssh drops without a word, so its limit is where `Connection` gives up on words.
            "max_startups": limits.connections + _MOST_AWAITING_A_REASON,
            "max_auth_tries": limits.login_tries,
        }

    def crowding(self, address: str) -> str | None:
        limits = self.state.limits
        if len(self.connections) >= limits.connections:
            return "The server is full. Try again later."
        alike = sum(each.address == address for each in self.connections)
        crowded = alike >= limits.connections_per_address
        return "There are too many connections from your address." if crowded else None

    def owner(self, key: str) -> PlayerId:
        return self.roll.owner(key)

    def admits(self, key: asyncssh.SSHKey, address: str) -> bool:
        held = self.owner(key_id(key.get_fingerprint())) in self.roll.held
        return not held and self._authenticator.admits(key, address)

    def make_room_for(self, newcomer: Connection) -> None:
        """A key's oldest connections give way, since they are the likeliest to be dead."""
        alike = [
            each for each in self.connections if each.key_id == newcomer.key_id and not each.leaving
        ]
        for each in alike[: -self.state.limits.connections_per_key]:
            each.show_out("This key has too many connections.")

    def _read_files(self, online: Collection[PlayerId], keys: Collection[str]) -> Roll:
        self.state.refresh()
        self._authenticator.reload()
        return take_roll(self.state.players, online, keys)

    async def keep_order(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_ROUNDS)
            present, limits = [each for each in self.connections if each.key], self.state.limits
            online = {self.owner(each.key_id) for each in present}
            keys = {each.fingerprint for each in present}
            try:
                self.roll = await asyncio.to_thread(self._read_files, online, keys)
            except (OSError, ValueError) as error:
                _log.warning("the server's files cannot be read: %s", error)
                self.roll = self.roll.without_orders()
            if self._listener and self.state.limits != limits:
                _log.info("the limits have changed")
                self._listener.update(**self._login_limits())
            await self._store_status()
            if self.roll.broadcasts:
                words = f"From the host: {' '.join(self.roll.broadcasts)}"
                _log.info("%r was broadcast", words)
                for each in self.connections:
                    each.tell(words.translate(CONTROL_CHARACTERS))
            for each in self.connections:
                if dismissal := self._dismissal(each):
                    each.show_out(dismissal)
                else:
                    each.mind_idleness()

    def _dismissal(self, connection: Connection) -> str | None:
        """Why a connection must be closed, by the latest roll."""
        key, address = connection.key_id, connection.address
        if connection.key is None:
            return None
        if key in self.roll.unlinked:
            return "This key has been unlinked, and is a stranger here now."
        if not self.admits(connection.key, address):
            return "This key is no longer admitted."
        if self.owner(key) in self.roll.kicked:
            return "The host has disconnected you. Your game is saved."
        return self.roll.ban_on(address, key)

    async def _store_status(self) -> None:
        now = evolve(self._status, connections=len(self.connections), workers=self.workers.status())
        if now != self._status:
            with suppress(BadFileError):
                await asyncio.to_thread(now.store, self.state.players.folder)
                self._status = now

    async def shut_down(self) -> None:
        for each in self.connections:
            each.show_out("The server is shutting down. Your game is saved.")
        deadline = asyncio.get_running_loop().time() + _SECONDS_TO_SAY_GOODBYE + 1
        while self.connections and asyncio.get_running_loop().time() < deadline:
            await asyncio.sleep(0.05)
        await self.workers.stop()
        self._read_files([], [])
