"""Collecting a worker's garbage with as little waiting as memory allows.

A full collection stops every thread for as long as it takes to walk all the players' games. So
each second what is alive is frozen, and walked only in a lull or if memory has run away. Play makes
hardly any cycles, so nearly all garbage is freed at once.
"""

import gc
import sys

_THRESHOLDS = (5_000, 5, 10)
_SECONDS_OF_QUIET = 2
_BLOCKS_EACH = 60_000
"""About twice what a player needs, so that a crowd's arriving is not taken for garbage."""


class GarbagePolicy:
    def __init__(self) -> None:
        self.departures = 0
        self._blocks: int | None = None
        """Those in use after the last full collection, or None until it has taken over."""

    def take_over(self) -> None:
        gc.set_threshold(*_THRESHOLDS)
        self._blocks = sys.getallocatedblocks()
        gc.freeze()

    def consider(self, quiet_seconds: float, players: int) -> None:
        """To be called every second."""
        if self._blocks is None or (quiet_seconds > _SECONDS_OF_QUIET and not self.departures):
            return
        has_grown = sys.getallocatedblocks() > 2 * self._blocks + _BLOCKS_EACH * players
        if has_grown or quiet_seconds > _SECONDS_OF_QUIET:
            gc.unfreeze()
            gc.collect()
            self.departures, self._blocks = 0, sys.getallocatedblocks()
        gc.freeze()
