"""Keeping up with a save that another copy of the game is writing."""

from pathlib import Path

from content.files import BadFileError, reason
from saves.format import journal
from saves.format.entries import Mark, read_on
from saves.games.records import Reading


class Follower:
    """Keeps up with a save that is being played, with no lock. Raises `BadFileError`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble: str | None = None
        """Why the file cannot be read just now. `record` is then the last that could be."""
        self._seen = self._stamp()
        self._mark: Mark | None = None
        self._read_afresh()
        self.record = self._reading.record

    def poll(self) -> bool:
        """Whether `record` has changed: steps were added, or the file is now another game."""
        if (stamp := self._stamp()) == self._seen:
            return False
        self._seen = stamp
        try:
            if not self._read_on():
                self._read_afresh()
        except BadFileError as error:
            self.trouble = str(error)
            return False
        except OSError as error:
            self.trouble = f"{self.path}: {reason(error)}"
            return False
        old, new, self.trouble = self.record, self._reading.record, None
        self.record = new
        return (old.header, old.steps) != (new.header, new.steps)

    def _stamp(self) -> tuple[int, ...]:
        try:
            status = self.path.stat()
        except OSError:
            return ()
        return status.st_ino, status.st_size, status.st_mtime_ns

    def _read_afresh(self) -> None:
        file = journal.read(self.path)
        with journal.uncollected():
            self._reading = Reading(file)
        # Only a seal vouches for all that comes before it.
        self._mark = file.mark if file.entries and file.format == journal.FORMAT else None

    def _read_on(self) -> bool:
        """False if the file does not simply go on from where it was."""
        mark, self._mark = self._mark, None
        if mark is None or not self.path.is_file():
            return False
        with self.path.open("rb") as file:
            file.seek(mark.length - len(mark.ending))
            if file.read(len(mark.ending)) != mark.ending:
                return False
            data = file.read(journal.LARGEST_SAVE)
            if file.tell() > journal.LARGEST_SAVE:
                return False
        more = read_on(self.path, mark, data)
        if more.damage:
            return False
        self._reading.take(more.entries)
        self._mark = more.mark
        return True
