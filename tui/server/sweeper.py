"""Collecting garbage without making everyone wait.

A full collection stops every thread for as long as it takes to walk all the players' games, so
Python is kept from starting one, and it is done when nobody is typing.
"""

import gc

_THRESHOLDS = (5_000, 5, 1_000_000)
_SECONDS_OF_QUIET = 2
_SECONDS_BETWEEN = 600
_MOST_DEPARTURES = 20
"""What a player leaves behind is in cycles, so a server that is never quiet must still look."""


class Sweeper:
    def __init__(self, now: float) -> None:
        self.departures = 0
        self._swept_at = now

    def take_over(self) -> None:
        # What is loaded by now lasts as long as the server, so it need never be walked again.
        gc.freeze()
        gc.set_threshold(*_THRESHOLDS)

    def consider(self, now: float, last_key: float) -> None:
        quiet = now - last_key > _SECONDS_OF_QUIET
        overdue = now - self._swept_at > _SECONDS_BETWEEN and last_key > self._swept_at
        if self.departures >= (1 if quiet else _MOST_DEPARTURES) or overdue:
            self.departures, self._swept_at = 0, now
            gc.collect()
