"""What a host says to the players: the message of the day, and broadcasts."""

import logging
import secrets
from contextlib import suppress
from pathlib import Path
from time import time_ns

from content.files import LARGEST_FILE, BadFileError, decode, read_bytes
from saves.errors import saving
from saves.home import write_own, write_whole

LONGEST_MOTD = 2000
LONGEST_BROADCAST = 200
_log = logging.getLogger("posse.saves")


class Notices:
    def __init__(self, server: Path) -> None:
        self.motd_file = server / "motd.txt"
        self._broadcasts = server / "broadcasts"

    def motd(self) -> str:
        """The message of the day, cut to its limit. It is empty if its file cannot be read."""
        text = text_or_nothing(self.motd_file)
        if len(text) > LONGEST_MOTD:
            _log.warning("%s: only the first %d characters are shown", self.motd_file, LONGEST_MOTD)
        return text[:LONGEST_MOTD]

    def set_motd(self, text: str) -> None:
        """An empty one removes it. Raises `BadFileError`."""
        if text:
            write_own(self.motd_file, f"{text}\n".encode(errors="replace"))
            return
        with saving(self.motd_file, "deleted"):
            self.motd_file.unlink(missing_ok=True)

    def broadcast(self, words: str) -> None:
        """Leave a line for the server to take. Raises `BadFileError`."""
        write_whole(self._broadcasts / f"{time_ns()}-{secrets.token_hex(4)}", words.encode())

    def take_broadcasts(self) -> list[str]:
        """The oldest first. One that cannot be deleted is left, or it would never stop."""
        taken = []
        for file in sorted(self._broadcasts.glob("[0-9]*")):
            with suppress(BadFileError, OSError):
                words = read_text(file)
                file.unlink()
                taken.append(words[:LONGEST_BROADCAST])
        return taken


def read_text(file: Path) -> str:
    """A text file, with plain line ends and no blank lines around it. Raises `BadFileError`."""
    lines = decode(read_bytes(file, LARGEST_FILE), file).splitlines()
    return "\n".join(each.expandtabs().rstrip() for each in lines).strip("\n")


def text_or_nothing(file: Path) -> str:
    """For a file that a host may write. A fault in it is logged, and keeps nobody out."""
    try:
        return read_text(file) if file.exists() else ""
    except BadFileError as error:
        _log.warning("%s", error)
        return ""
