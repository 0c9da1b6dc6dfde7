"""The file of finished runs. Any process may append to it, and each reads every line only once."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from io import BytesIO
from sys import intern
from threading import RLock
from typing import Any, BinaryIO, NamedTuple

from attrs import asdict, evolve

from content.convert import ConversionError, plain_codec
from content.files import BadFileError, reason
from saves.errors import saving
from saves.home import Home, changing, sync_file, write_whole
from saves.server.players import PlayerId, Players
from saves.server.runs.run import Run, of_halls

_DAMAGE = (ValueError, LookupError, TypeError, RecursionError, ConversionError)


class Listed(NamedTuple):
    """As much of a run as is kept in memory, which is what boards sort and count by."""

    number: int
    offset: int
    players: tuple[PlayerId, ...]
    winners: tuple[PlayerId, ...]
    rulebook: str
    trail: str
    daily: str
    ranked: bool
    unaided: bool
    won: bool
    level: int
    score: tuple[int, ...]


class RunLog:
    """Any thread may use it. A damaged line is passed over. Each method raises `BadFileError`."""

    def __init__(self, players: Players) -> None:
        self.path = players.folder / "runs.jsonl"
        self._players = players
        self._lock = RLock()
        self._start_over()

    def _start_over(self) -> None:
        self._listed: list[Listed] = []
        self._ids: set[str] = set()
        self._length = 0
        self._last_line = b""

    def listed(self) -> list[Listed]:
        """Every run so far, the oldest first."""
        if not self.path.exists() and any(self._players.folder.glob("players/*/halls/*.toml")):
            with changing(self.path):
                self._begin_from_halls()
        with self._lock:
            self._catch_up()
            return list(self._listed)

    def __contains__(self, run_id: str) -> bool:
        with self._lock:
            self._catch_up()
            return run_id in self._ids

    def lines(self, runs: Iterable[Listed]) -> Iterator[tuple[Listed, bytes]]:
        """The line of each run. One that has moved since it was listed is left out."""
        with self._opened() as file:
            for each in runs:
                file.seek(each.offset)
                line = file.readline()
                with suppress(*_DAMAGE):
                    if json.loads(line)["number"] == each.number:
                        yield each, line

    def runs(self, runs: Iterable[Listed]) -> Iterator[tuple[Listed, Run]]:
        """Each run in full."""
        return ((each, run) for each, line in self.lines(runs) if (run := _parsed(line)))

    def append(self, run: Run) -> None:
        """Add a run and sync it, unless it is there already."""
        with changing(self.path):
            self._begin_from_halls()
            with saving(self.path), self.path.open("ab+") as file:
                with self._lock:
                    self._catch_up()
                    self._mend_end(file)
                    self._catch_up()
                    if run.id in self._ids:
                        return
                    number = self._listed[-1].number + 1 if self._listed else 1
                file.write(_line(evolve(run, number=number)))
                sync_file(file)

    def forget(self, player: PlayerId) -> None:
        """Take a player out of their runs. The lines stay, so that no number is used twice."""

        def without(line: bytes) -> bytes:
            if player.encode() not in line or (run := _parsed(line)) is None:
                return line
            return _line(evolve(run, players=tuple(p for p in run.players if p.id != player)))

        with changing(self.path), self._opened() as file:
            if lines := [without(line) for line in file]:
                write_whole(self.path, b"".join(lines))

    def _begin_from_halls(self) -> None:
        """A server that has no log yet, as one from 1.0, may still have had runs."""
        if not self.path.exists():
            runs = (evolve(run, number=n) for n, run in enumerate(of_halls(self._players), 1))
            write_whole(self.path, b"".join(map(_line, runs)))

    def _mend_end(self, file: BinaryIO) -> None:
        """Finish a last line that lacks only its line break, and cut off one that is torn."""
        file.seek(self._length)
        if _parsed(rest := file.read()):
            file.write(b"\n")
            file.flush()
        elif rest:
            file.truncate(self._length)

    def _catch_up(self) -> None:
        with self._opened() as file:
            file.seek(self._length - len(self._last_line))
            if file.read(len(self._last_line)) != self._last_line:
                self._start_over()
                file.seek(0)
            for line in file:
                if not line.endswith(b"\n"):
                    break
                with suppress(*_DAMAGE):
                    self._take(json.loads(line))
                self._length += len(line)
                self._last_line = line

    def _take(self, run: dict[str, Any]) -> None:
        """The codec would check more, and take several times as long over a large log."""
        players = tuple([intern(each["id"]) for each in run["players"]])
        winners = tuple([intern(each["id"]) for each in run["players"] if each["won"]])
        practice = run["daily"] and not run["ranked"]
        listed = Listed(
            int(run["number"]),
            self._length,
            players,
            players if winners == players else winners,
            intern(run["rulebook"]),
            intern(run["trail"]),
            intern(run["daily"]),
            bool(run["ranked"]),
            not (run["bot"] or run["branch"] or run["mods"] or run["forgiving"] or practice),
            bool(run["won"]),
            int(run["level"]),
            tuple(map(int, run["score"])),
        )
        self._ids.add(run["id"])
        self._listed.append(listed)

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        try:
            with self.path.open("rb") if self.path.exists() else BytesIO() as file:
                yield file
        except OSError as error:
            raise BadFileError(f"{self.path}: cannot be read: {reason(error)}") from None


def log_of(players: Players) -> RunLog:
    """This process's one reader of a server's log."""
    return _log_of(players.host)


@lru_cache(4)
def _log_of(host: Home) -> RunLog:
    return RunLog(Players(host))


def _line(run: Run) -> bytes:
    return json.dumps(asdict(run), separators=(",", ":")).encode() + b"\n"


def _parsed(line: bytes) -> Run | None:
    try:
        return plain_codec().read(json.loads(line), Run)
    except _DAMAGE:
        return None
