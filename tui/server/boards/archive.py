"""A log of finished games as one player may see it. Pages and downloads read it only from here."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import Generic

from engine.kernel.decisions import RefusedError
from saves.server.names import Names
from saves.server.players import PlayerId
from saves.server.runs import public_saves
from saves.server.runs.endings import log_endings
from saves.server.runs.log import F, GameLog, Listed
from tui.server.spoilers import spoiler_test

WITHHELD = "That is a daily ride. You can see it once you have ridden yours."


class Archive(Generic[F]):
    """It holds the games that had ended when it was made. Anything may raise `BadFileError`."""

    def __init__(self, log: GameLog[F], viewer: PlayerId) -> None:
        self.log = log
        self.players = log.players
        self.viewer = viewer
        log_endings(self.players)
        self.everything = log.listed()
        """With the spoilers, of which only the day's board may show a name and a score."""
        self._is_spoiler = spoiler_test(self.players.home(viewer))
        self._names = Names(self.players)
        self.name_of = cache(self._name_of)

    def withholds(self, game: Listed) -> bool:
        return bool(game.daily) and self._is_spoiler(game.rulebook, game.daily)

    def shown(self, games: Iterable[Listed]) -> Iterator[Listed]:
        """Without the spoilers, and the games of players who have been deleted."""
        return (game for game in games if game.players and not self.withholds(game))

    @cached_property
    def games(self) -> list[Listed]:
        """All that may be shown, the oldest first."""
        return list(self.shown(self.everything))

    def games_of(self, player: PlayerId) -> list[Listed]:
        return list(self.shown(each for each in self.everything if player in each.players))

    def game(self, number: int) -> tuple[Listed, F]:
        """Raises `RefusedError` if there is none, or it is a spoiler."""
        numbered = (each for each in reversed(self.everything) if each.number == number)
        for listed, game in self.log.in_full(numbered):
            if self.withholds(listed):
                raise RefusedError(WITHHELD)
            return listed, game
        raise RefusedError(f"There is no {self.log.noun} {number}.")

    def save(self, number: int) -> Path:
        """A game's save, to be read. Raises `RefusedError` if it cannot be."""
        return public_saves.save_of(self.players, self.viewer, self.game(number)[1])

    def _name_of(self, player: PlayerId) -> str:
        return self._names.shown(player) or "a stranger"
