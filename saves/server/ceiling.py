"""Stopping play that is far over quota, so that endless undoing cannot fill the disk."""

from collections import Counter

from content.files import BadFileError
from saves.format.journal import LARGEST_SAVE
from saves.server.players import PlayerId, Players

_ANSWERS_UNMEASURED = 1000


class Ceiling:
    """Measuring a player's folder walks all of it, so that is done once in many answers.

    The count is the owner's and not a game's, so that opening a game again does not restart it.
    """

    def __init__(self, players: Players) -> None:
        self._players = players
        self._unmeasured: Counter[PlayerId] = Counter()

    def count_answer(self, owner: PlayerId) -> None:
        """Raises `BadFileError` if no more may be saved in this player's games."""
        self._unmeasured[owner] += 1
        if self._unmeasured[owner] < _ANSWERS_UNMEASURED:
            return
        home = self._players.home(owner)
        if home.quota is not None and home.size() > 2 * home.quota + LARGEST_SAVE:
            raise BadFileError("This game's owner is far over quota, and must delete some games.")
        self._unmeasured[owner] = 0
