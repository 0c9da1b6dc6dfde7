"""The log of runs as one player may see it. The pages and the downloads read it only from here."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path

from engine.kernel.decisions import RefusedError
from saves.server.names import Names
from saves.server.players import PlayerId, Players
from saves.server.runs import public_saves
from saves.server.runs.endings import log_endings
from saves.server.runs.log import Listed, log_of
from saves.server.runs.run import Run
from tui.server.spoilers import spoiler_test

WITHHELD = "That is a daily ride. You can see it once you have ridden yours."


class Archive:
    """It holds the runs that had ended when it was made. Anything may raise `BadFileError`."""

    def __init__(self, players: Players, viewer: PlayerId) -> None:
        self.players = players
        self.viewer = viewer
        log_endings(players)
        self.log = log_of(players)
        self.everything = self.log.listed()
        """With the spoilers, of which only the day's board may show a name and a score."""
        self._is_spoiler = spoiler_test(players.home(viewer))
        self._names = Names(players)
        self.name_of = cache(self._name_of)

    def withholds(self, run: Listed) -> bool:
        return bool(run.daily) and self._is_spoiler(run.rulebook, run.daily)

    def shown(self, runs: Iterable[Listed]) -> Iterator[Listed]:
        """Without the spoilers, and the runs of players who have been deleted."""
        return (run for run in runs if run.players and not self.withholds(run))

    @cached_property
    def runs(self) -> list[Listed]:
        """All that may be shown, the oldest first."""
        return list(self.shown(self.everything))

    def run(self, number: int) -> Run:
        """Raises `RefusedError` if there is none, or it is a spoiler."""
        numbered = (each for each in reversed(self.everything) if each.number == number)
        for listed, run in self.log.runs(numbered):
            if self.withholds(listed):
                raise RefusedError(WITHHELD)
            return run
        raise RefusedError(f"There is no run {number}.")

    def save(self, number: int) -> Path:
        """The campaign of a run, to be read. Raises `RefusedError` if it cannot be."""
        return public_saves.save_of(self.players, self.viewer, self.run(number))

    def _name_of(self, player: PlayerId) -> str:
        return self._names.shown(player) or "a stranger"
