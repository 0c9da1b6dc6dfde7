"""Who in a worker may use the processor next: keys at once, then forecasts, then searches.

A worker's threads share one core. Left to themselves they would share it evenly, and a key would
wait on every forecast. So a piece of `Page.work` begins only while nothing else is running.
"""

from collections.abc import Callable
from threading import Lock
from time import monotonic
from typing import NamedTuple

from saves.server.players import PlayerId

SECONDS_OF_A_STALL = 0.25
"""Whatever has run for longer, perhaps on a slow disk, is no longer waited for."""
_SHARE_OF_SEARCHES = 0.15
"""Of the time that keys leave, while forecasts want all of it."""
_BUSY = 0.5
"""The share of a second spent on anything but searches, above which frames are dropped."""


class Ticket(NamedTuple):
    """One terminal. It is woken when it should ask for its turn again."""

    player: PlayerId
    wake: Callable[[], None]


class WorkQueue:
    """Any thread may use it."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._running: dict[Ticket, float] = {}
        self._forecasts: dict[Ticket, bool] = {}
        """Each with whether it is only a detail, which everyone's main figures come before."""
        self._searches: dict[PlayerId, Ticket] = {}
        """A player has one place here, however many terminals."""
        self._searcher: Ticket | None = None
        self._search_due = 0.0
        self._changed_at = self._second_began = monotonic()
        self._worked = self._load = 0.0

    @property
    def is_busy(self) -> bool:
        return self._load > _BUSY

    @property
    def quiet_seconds(self) -> float:
        return 0 if self._running else monotonic() - self._changed_at

    def begin(self, ticket: Ticket) -> None:
        """Start on something that waits for no turn, such as a key."""
        with self._lock:
            self._running[ticket] = self._count_time()

    def take_turn(self, ticket: Ticket, searches: bool, is_detail: bool = False) -> bool:
        """Begin a piece of work and give True, or else keep a place for it."""
        with self._lock:
            if searches:
                self._forecasts.pop(ticket, None)
                self._searches.setdefault(ticket.player, ticket)
            else:
                self._forecasts[ticket] = is_detail
            if (first := self._first()) != ticket:
                if first:
                    first.wake()
                return False
            self._drop(ticket)
            self._running[ticket] = self._count_time()
            self._searcher = ticket if searches else self._searcher
            return True

    def end(self, ticket: Ticket, keeps_place: bool = False) -> None:
        """Finish what was begun, if anything, and let the next have its turn."""
        with self._lock:
            now = self._count_time()
            began = self._running.pop(ticket, now)
            if ticket == self._searcher:
                self._searcher = None
                self._search_due = began + min(now - began, SECONDS_OF_A_STALL) / _SHARE_OF_SEARCHES
            if not keeps_place:
                self._drop(ticket)
            if first := self._first():
                first.wake()

    def _drop(self, ticket: Ticket) -> None:
        self._forecasts.pop(ticket, None)
        if self._searches.get(ticket.player) == ticket:
            del self._searches[ticket.player]

    def _first(self) -> Ticket | None:
        """Who may begin now. One that is stuck on something else is passed over."""
        now = monotonic()
        if any(now < began + SECONDS_OF_A_STALL for began in self._running.values()):
            return None
        forecasts = sorted(self._forecasts, key=self._forecasts.__getitem__)
        forecast, search = (
            next((each for each in waiting if each not in self._running), None)
            for waiting in (forecasts, self._searches.values())
        )
        return (search or forecast) if now >= self._search_due else (forecast or search)

    def _count_time(self) -> float:
        now = monotonic()
        if self._running.keys() - {self._searcher}:
            self._worked += now - self._changed_at
        self._changed_at = now
        if now >= self._second_began + 1:
            self._load = self._worked / (now - self._second_began)
            self._worked, self._second_began = 0, now
        return now
