"""Each served game that ends gets one line in a log, whenever the server may be killed.

Before the last step is saved, a note in `server/endings` names the game. The note goes once the
line is written, so any that is left over says where to look. A log takes no game twice.
"""

from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from time import time
from typing import Any

from content.files import BadFileError
from engine.kernel.game import Standing
from engine.kernel.rulebook import Rulebook
from saves.games.session import Session
from saves.home import CAMPAIGN_FILE, naming, write_whole
from saves.server.players import Players
from saves.server.runs import run
from saves.server.runs.log import logs_of

_SECONDS_TO_SAVE = 600
"""After this long, a note's last step is taken never to have been saved."""


class LoggedSession(Session):
    """A served game. Trouble with the log never stops it, since the note has that tried again."""

    def __init__(
        self, path: Path, standing: Callable[[Rulebook[Any]], Standing] | None, players: Players
    ) -> None:
        self._players = players
        # A campaign's battles are part of its own line.
        self._needs_line = path.name == CAMPAIGN_FILE or path.parent.name == "battles"
        super().__init__(path, standing, in_slices=True)

    def _write(self) -> None:
        if self.game.decision or not self._needs_line:
            super()._write()
            return
        with suppress(BadFileError):
            if self.unsaved or not any(self.seal in log for log in logs_of(self._players)):
                name = self.path.relative_to(self._players.folder).as_posix().encode()
                note = _notes(self._players) / blake2b(name, digest_size=8).hexdigest()
                write_whole(note, name)
        super()._write()
        self._needs_line = False
        log_endings(self._players)


def log_endings(players: Players) -> None:
    """Log each game that has a note and is over. A failure is left for the next call."""
    for note in _notes(players).glob("[0-9a-f]" * 16):
        with suppress(BadFileError, OSError), naming(note.parent):
            _settle(players, note)


def _settle(players: Players, note: Path) -> None:
    """Raises `OSError` if another process has seen to the note meanwhile."""
    try:
        ended = run.of_save(players, players.folder / note.read_text("utf-8", "replace"))
    except BadFileError:
        ended = None
    if isinstance(ended, run.Run):
        logs_of(players).runs.append(ended)
    elif ended:
        logs_of(players).battles.append(ended)
    if ended or time() > note.stat().st_mtime + _SECONDS_TO_SAVE:
        note.unlink()


def _notes(players: Players) -> Path:
    return players.folder / "endings"
