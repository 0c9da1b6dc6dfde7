"""The strategist's search for one answer, made in slices so that a screen stays alive."""

from typing import Any

from engine.kernel.strategist import Search


class Thinking:
    def __init__(self, search: Search[Any]) -> None:
        self.search = search
        self.progress = 0.0
        """The share of the search's budget that is spent."""
        self._slices = search.run()

    def advance(self) -> bool:
        """Play one more fork. False if none was left, and the search has its answer."""
        progress = next(self._slices, None)
        self.progress = 1 if progress is None else progress
        return progress is not None
