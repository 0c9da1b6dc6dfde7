"""All that the players in one worker share: its rooms, its packs and its records."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import inf
from pathlib import Path
from threading import Lock
from time import monotonic
from typing import Any

from content import packs, themes
from content.files import BadFileError
from engine.kernel.rulebook import Rulebook
from saves.home import Home
from saves.mods import installed
from saves.server.ceiling import Ceiling
from saves.server.names import Names
from saves.server.players import PlayerId, Players
from saves.server.seat_plans import SeatPlans, owner_of
from tui.server.limits import LIMITS_FILE, Allowance, Limits, LimitsFile
from tui.server.messages import Errand, LiveGame
from tui.server.room import Listing, Room
from tui.server.work_queue import WorkQueue

_MOST_LIBRARIES = 8
_GUESSES_A_SECOND = 2
_SECONDS_LISTED = 30

Loaded = tuple[packs.Library, Sequence[str]]


def worker_of(player: PlayerId, workers: int) -> int:
    """Which worker runs the games that a player owns. An id is a hash, so they spread evenly."""
    return int(player, 16) % workers


class ElsewhereError(Exception):
    """The room that a player wants is in another worker, to which their terminal must move."""

    def __init__(self, worker: int, errand: Errand) -> None:
        super().__init__(worker, errand)
        self.worker, self.errand = worker, errand


class Peers:
    """What a worker knows of the others. By default it is the only one."""

    def __init__(self, number: int = 0, count: int = 1) -> None:
        self.number, self.count = number, count
        self.live_games: Mapping[int, Sequence[LiveGame]] = {}

    def call(self, worker: int, job: Callable[["ServerState"], None]) -> None:
        """Have another worker do a job, and wait for it. Raises `BadFileError` if the job does."""
        raise NotImplementedError


class ServerState:
    """Any thread may use it. Whatever workers share, apart from live games, is in files."""

    def __init__(self, host: Home, limits: Limits, fixed_mods: Sequence[Path] = ()) -> None:
        self.limits = limits
        self.mods = fixed_mods
        self.players = Players(host, limits.disk_kilobytes * 1000)
        self.names = Names(self.players)
        self.seat_plans = SeatPlans(self.players.folder)
        self.themes = themes.load(fixed_mods)
        self.peers = Peers()
        self.work_queue = WorkQueue()
        self._limits_file = LimitsFile(self.players.folder / LIMITS_FILE)
        self._ceiling = Ceiling(self.players)
        self._lock = Lock()
        self._loading = Lock()
        self._rooms: dict[Path, tuple[Room, int]] = {}
        self._libraries: dict[object, Loaded] = {}
        self._guesses = Allowance(_GUESSES_A_SECOND, -inf)

    def refresh(self) -> None:
        """Each process calls this every second."""
        if limits := self._limits_file.changed():
            self.limits, self.players.quota = limits, limits.disk_kilobytes * 1000

    def need_room_here(self, errand: Errand) -> None:
        """Raise `ElsewhereError` unless the errand's room belongs to this worker."""
        if (worker := worker_of(owner_of(errand.path), self.peers.count)) != self.peers.number:
            raise ElsewhereError(worker, errand)

    def where_room_is(self, path: Path, job: Callable[["ServerState"], None]) -> None:
        """Do a job, which must pickle, in the worker that a game's room belongs to."""
        if (worker := worker_of(owner_of(path), self.peers.count)) == self.peers.number:
            job(self)
        else:
            self.peers.call(worker, job)

    def hold_room(self, path: Path) -> Room:
        """A game's room, which lasts until each holder has released it."""
        with self._lock:
            days = self.limits.absence_days
            room, count = self._rooms.get(path) or (
                Room(path, self.players, self.seat_plans, self._ceiling, days),
                0,
            )
            self._rooms[path] = room, count + 1
            return room

    def release_room(self, room: Room) -> None:
        with self._lock:
            if count := self._rooms.pop(room.path)[1] - 1:
                self._rooms[room.path] = room, count

    def rooms(self) -> list[Room]:
        with self._lock:
            return [room for room, _ in self._rooms.values()]

    def own_live_games(self) -> list[LiveGame]:
        return [self._live_game(room) for room in self.rooms() if room.shells and room.status]

    def _live_game(self, room: Room) -> LiveGame:
        """A lobby of hundreds cannot wait for every profile, so each room's are read seldom."""
        players = room.seat_plan.players
        known = players, [shell.profile for shell in [*room.shells.values()]]
        if room.listed is None or room.listed.known != known or monotonic() > room.listed.until:
            names = " and ".join(dict.fromkeys(map(self.name_of, filter(None, players))))
            until = monotonic() + _SECONDS_LISTED
            room.listed = Listing(names, self.is_watchable(players), known, until)
        return room.as_live_game(room.listed)

    def live_games(self) -> list[LiveGame]:
        """Those of the other workers are up to a second old."""
        others = (game for games in self.peers.live_games.values() for game in games)
        return [*self.own_live_games(), *others]

    def is_watchable(self, players: Iterable[PlayerId]) -> bool:
        try:
            return all(self.players.profile(each).watchable for each in players if each)
        except BadFileError:
            return False

    def name_of(self, player: PlayerId) -> str:
        return self.names.shown(player) or "a stranger"

    def library(self, home: Home, rulebook: Rulebook[Any]) -> Loaded:
        """Players who have the same packs on share one copy of their content."""
        folders = installed.enabled(home, rulebook.id)
        key = (rulebook.id, *((each, each.stat().st_mtime_ns) for each in folders))
        if (found := self._libraries.get(key)) is None:
            with self._loading:
                own = installed.suited(self.mods, rulebook.id)
                found = self._libraries.get(key) or installed.load(home, rulebook, own)
                kept = list(self._libraries.items())[1 - _MOST_LIBRARIES :]
                self._libraries = dict([*kept, (key, found)])
        return found

    def may_guess(self) -> bool:
        """Codes are short, so tries at them are rationed among everyone."""
        with self._lock:
            # The clock runs slow, so that the workers share one ration between them.
            return self._guesses.spend(1, monotonic() / self.peers.count)
