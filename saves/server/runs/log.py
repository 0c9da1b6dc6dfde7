"""The logs of finished games. Any process may append, and each reads every line only once."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from io import BytesIO
from sys import intern
from threading import RLock
from typing import Any, BinaryIO, ClassVar, Generic, NamedTuple, TypeVar

from attrs import asdict, evolve

from content.convert import ConversionError, plain_codec
from content.files import BadFileError, reason
from saves.errors import saving
from saves.home import Home, changing, sync_file, write_whole
from saves.server.players import PlayerId, Players
from saves.server.runs.run import Finished, Run, SingleBattle, of_halls

F = TypeVar("F", bound=Finished)

_DAMAGE = (ValueError, LookupError, TypeError, RecursionError, ConversionError)


class Listed(NamedTuple):
    """As much of a game as is kept in memory. Those with defaults are what boards sort runs by."""

    number: int
    offset: int
    players: tuple[PlayerId, ...]
    winners: tuple[PlayerId, ...]
    rulebook: str
    daily: str
    trail: str = ""
    ranked: bool = False
    unaided: bool = True
    won: bool = False
    level: int = 0
    score: tuple[int, ...] = ()


class GameLog(Generic[F]):
    """Any thread may use it. A damaged line is passed over. Each method raises `BadFileError`."""

    noun: ClassVar[str]
    """What a line is of, as in the file's name and in `get run-52`."""
    entry_type: type[F]

    def __init__(self, players: Players) -> None:
        self.path = players.folder / f"{self.noun}s.jsonl"
        self.players = players
        self._lock = RLock()
        self._start_over()

    def _start_over(self) -> None:
        self._listed: list[Listed] = []
        self._ids: set[str] = set()
        self._length = 0
        self._last_line = b""

    def listed(self) -> list[Listed]:
        """Every game so far, the oldest first."""
        with self._lock:
            self._catch_up()
            return list(self._listed)

    def __contains__(self, game_id: str) -> bool:
        with self._lock:
            self._catch_up()
            return game_id in self._ids

    def lines(self, games: Iterable[Listed]) -> Iterator[tuple[Listed, bytes]]:
        """The line of each game. One that has moved since it was listed is left out."""
        with self._opened() as file:
            for each in games:
                file.seek(each.offset)
                line = file.readline()
                with suppress(*_DAMAGE):
                    if json.loads(line)["number"] == each.number:
                        yield each, line

    def in_full(self, games: Iterable[Listed]) -> Iterator[tuple[Listed, F]]:
        return ((each, game) for each, line in self.lines(games) if (game := self._parsed(line)))

    def append(self, game: F) -> None:
        """Add a game and sync it, unless it is there already."""
        with changing(self.path), saving(self.path), self.path.open("ab+") as file:
            with self._lock:
                self._catch_up()
                self._mend_end(file)
                self._catch_up()
                if game.id in self._ids:
                    return
                number = self._listed[-1].number + 1 if self._listed else 1
            file.write(_line(game, number=number))
            sync_file(file)

    def forget(self, player: PlayerId) -> None:
        """Take a player out of their games. The lines stay, so that no number is used twice."""

        def without(line: bytes) -> bytes:
            if player.encode() not in line or (game := self._parsed(line)) is None:
                return line
            return _line(game, players=tuple(each for each in game.players if each.id != player))

        with changing(self.path), self._opened() as file:
            if lines := [without(line) for line in file]:
                write_whole(self.path, b"".join(lines))

    def _mend_end(self, file: BinaryIO) -> None:
        """Finish a last line that lacks only its line break, and cut off one that is torn."""
        file.seek(self._length)
        if self._parsed(rest := file.read()):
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
                    listed = self._listing(game := json.loads(line))
                    self._ids.add(game["id"])
                    self._listed.append(listed)
                self._length += len(line)
                self._last_line = line

    def _listing(self, game: dict[str, Any], **more: Any) -> Listed:
        """The codec would check more, and take several times as long over a large log."""
        players = tuple([intern(each["id"]) for each in game["players"]])
        winners = tuple([intern(each["id"]) for each in game["players"] if each["won"]])
        return Listed(
            int(game["number"]),
            self._length,
            players,
            players if winners == players else winners,
            intern(game["rulebook"]),
            intern(game["daily"]),
            **more,
        )

    def _parsed(self, line: bytes) -> F | None:
        try:
            return plain_codec().read(json.loads(line), self.entry_type)
        except _DAMAGE:
            return None

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        try:
            with self.path.open("rb") if self.path.exists() else BytesIO() as file:
                yield file
        except OSError as error:
            raise BadFileError(f"{self.path}: cannot be read: {reason(error)}") from None


class RunLog(GameLog[Run]):
    noun = "run"
    entry_type = Run

    def listed(self) -> list[Listed]:
        if not self.path.exists() and any(self.players.folder.glob("players/*/halls/*.toml")):
            self._begin_from_halls()
        return super().listed()

    def append(self, game: Run) -> None:
        self._begin_from_halls()
        super().append(game)

    def _begin_from_halls(self) -> None:
        """A server that has no log yet, as one from 1.0, may still have had runs."""
        with changing(self.path):
            if not self.path.exists():
                runs = enumerate(of_halls(self.players), 1)
                write_whole(self.path, b"".join(_line(run, number=n) for n, run in runs))

    def _listing(self, game: dict[str, Any], **more: Any) -> Listed:
        practice = game["daily"] and not game["ranked"]
        aided = game["bot"] or game["branch"] or game["mods"] or game["forgiving"] or practice
        return super()._listing(
            game,
            trail=intern(game["trail"]),
            ranked=bool(game["ranked"]),
            unaided=not aided,
            won=bool(game["won"]),
            level=int(game["level"]),
            score=tuple(map(int, game["score"])),
        )


class BattleLog(GameLog[SingleBattle]):
    """Apart from the runs, so that each line of theirs is a campaign, and no board counts these."""

    noun = "battle"
    entry_type = SingleBattle


class Logs(NamedTuple):
    runs: RunLog
    battles: BattleLog


def logs_of(players: Players) -> Logs:
    """This process's one reader of each of a server's logs."""
    return _logs_of(players.host)


@lru_cache(4)
def _logs_of(host: Home) -> Logs:
    return Logs(RunLog(Players(host)), BattleLog(Players(host)))


def _line(game: Finished, **changes: Any) -> bytes:
    return json.dumps(asdict(evolve(game, **changes)), separators=(",", ":")).encode() + b"\n"
