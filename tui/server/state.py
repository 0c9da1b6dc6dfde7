"""All that a server's players share: its rooms, its packs and its records."""

from collections.abc import Sequence
from pathlib import Path
from threading import Lock
from time import monotonic
from typing import Any

from content import packs, themes
from content.files import BadFileError
from engine.kernel.rulebook import Rulebook
from saves.home import Home
from saves.mods import installed
from saves.player import hall
from saves.server.players import PlayerId, Players
from saves.server.seat_plans import SeatPlans
from tui.server.limits import Allowance, Limits
from tui.server.room import Room

_MOST_LIBRARIES = 8
_GUESSES_A_SECOND = 2

Loaded = tuple[packs.Library, Sequence[str]]


class ServerState:
    """The rooms, packs and records of one server. Any thread may use it."""

    def __init__(self, host: Home, limits: Limits, fixed_mods: Sequence[Path] = ()) -> None:
        self.limits = limits
        self.mods = fixed_mods
        self.players = Players(host, limits.disk_kilobytes * 1000)
        self.seat_plans = SeatPlans(self.players.folder)
        self.themes = themes.load(fixed_mods)
        self._lock = Lock()
        self._loading = Lock()
        self._rooms: dict[Path, tuple[Room, int]] = {}
        self._libraries: dict[object, Loaded] = {}
        self._guesses = Allowance(_GUESSES_A_SECOND, monotonic())

    def hold_room(self, path: Path) -> Room:
        """A game's room, which lasts until every booking has been given up."""
        with self._lock:
            days = self.limits.absence_days
            room, count = self._rooms.get(path) or (
                Room(path, self.players, self.seat_plans, days),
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

    def is_watchable(self, room: Room) -> bool:
        seated = filter(None, room.seat_plan.players)
        return all(self.players.profile(player).watchable for player in seated)

    def name_of(self, player: PlayerId) -> str:
        try:
            return self.players.profile(player).name or "a stranger"
        except BadFileError:
            return "a stranger"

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
            return self._guesses.spend(1, monotonic())

    def leaderboard(self, rules: str) -> dict[str, list[tuple[PlayerId, hall.HallEntry]]]:
        """For each day that anyone rode, each player's ranked attempt, the best first."""
        days: dict[str, dict[PlayerId, hall.HallEntry]] = {}
        for player in self.players.ids():
            for entry in hall.load(self.players.home(player), rules):
                if entry.fame.ranked:
                    days.setdefault(entry.fame.daily, {}).setdefault(player, entry)
        return {
            day: sorted(rides.items(), key=lambda each: each[1].fame.score, reverse=True)
            for day, rides in days.items()
        }
