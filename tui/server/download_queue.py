"""Downloads wait their turn here, in a process that gives way to those that run games."""

import logging
from collections import defaultdict
from collections.abc import Callable
from threading import Lock, Semaphore, Thread

from content.files import BadFileError
from engine.kernel.decisions import RefusedError
from saves.server.players import PlayerId
from tui.server import downloads
from tui.server.messages import Download, Finished, Output, ToFront
from tui.server.state import ServerState

_log = logging.getLogger("posse")
_MOST_AT_ONCE = 3
"""More than one, so that a list of saves seldom waits for someone else's web page."""


class DownloadQueue:
    """A player's downloads are made one at a time. Their limit on connections bounds the rest."""

    def __init__(self, server_state: ServerState, send: Callable[[ToFront], None]) -> None:
        self._server_state = server_state
        self._send = send
        self._places = Semaphore(_MOST_AT_ONCE)
        self._turns: defaultdict[PlayerId, Lock] = defaultdict(Lock)

    def add(self, download: Download) -> None:
        Thread(target=self._make, args=(download,), daemon=True).start()

    def _make(self, download: Download) -> None:
        channel, key, words, to_terminal = download
        players = self._server_state.players
        try:
            player = players.owner(key)
            # Keys cost nothing to make, so those with no player share one place.
            known = players.home(player).data.is_dir()
            with self._turns[player if known else ""], self._places:
                data = downloads.fetch(self._server_state, player, words)
        except (RefusedError, BadFileError) as refusal:
            _log.info("%s was refused %r", key, " ".join(words)[:80])
            self._send(Finished(channel, str(refusal), 1))
        except Exception:
            _log.exception("%s met a fault", key)
            self._send(Finished(channel, "Posse met a fault, which is in the host's log.", 1))
        else:
            self._send(Output(channel, downloads.for_terminal(data) if to_terminal else data))
            self._send(Finished(channel, "", 0))
