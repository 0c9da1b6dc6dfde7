"""Collecting garbage with as little waiting as memory allows.

A full collection stops every thread for as long as it takes to walk all the players' games, so
Python starts fewer than usual, and what leavers left is collected when nobody is typing.
"""

import gc

_THRESHOLDS = (5_000, 5, 10)
"""Play makes cycles too: with no full collections at all, a busy player's memory nearly doubles."""
_SECONDS_OF_QUIET = 2
_MOST_DEPARTURES = 20
"""What a player leaves behind is in cycles, so a server that is never quiet must still look."""


class GarbagePolicy:
    def __init__(self) -> None:
        self.departures = 0

    def take_over(self) -> None:
        # What is loaded by now lasts as long as the server, so it need never be walked again.
        gc.freeze()
        gc.set_threshold(*_THRESHOLDS)

    def consider(self, now: float, last_key: float) -> None:
        quiet = now - last_key > _SECONDS_OF_QUIET
        if self.departures >= (1 if quiet else _MOST_DEPARTURES):
            self.departures = 0
            gc.collect()
