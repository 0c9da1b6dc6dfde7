"""How a player is joined to saved games. A server has its own way, which shares them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.board.cells import Cell
from engine.kernel.decisions import Seat
from engine.kernel.game import Standing
from engine.kernel.rulebook import Rulebook
from saves.home import Home

if TYPE_CHECKING:
    from engine.kernel.trace import Trace
    from saves.games.rename_and_trash import SaveManager
    from saves.games.session import Session, UsersBot

Orders = Callable[[Rulebook[Any]], Standing]


class Seating:
    """Everyone shares one keyboard, which answers for whoever must decide."""

    autoplayer: "UsersBot | str" = "tactician"
    """The bot that a player can hand a turn to."""
    against: "UsersBot | str" = ""
    """The bot for the seats that a save gives to a user's bot. A server never has one."""
    new_trace: "Callable[[], Trace] | None" = None
    """Gives a trace for each game that is opened. Only a sandbox has one."""

    def session(self, path: Path, orders: Orders) -> "Session":
        """Open a save for play. Raises `BadFileError`."""
        from saves.games.session import Session

        trace = self.new_trace() if self.new_trace else None
        return Session(path, orders, in_slices=True, against=self.against, trace=trace)

    def seat(self, session: "Session", deciding: Seat) -> Seat:
        """The seat that this player's answers come from, while that one must decide."""
        return deciding

    def own_seats(self, session: "Session") -> list[Seat]:
        """Those that are played from this keyboard."""
        people = range(session.game.rules.seats(session.game.state))
        return [seat for seat in people if self.seat(session, seat) == seat]

    def copy_refusal(self, path: Path) -> str | None:
        """Why this player may not play on in a copy of a game, or None if they may."""
        return None

    def pointed_at(self) -> Sequence[Cell]:
        return ()

    def saves(self, home: Home) -> list[Path]:
        """The player's games, the most recently played first."""
        return home.saves()

    def trashed(self, home: Home) -> list[Path]:
        return home.trash.saves()

    def save_manager(self, home: Home) -> "SaveManager":
        from saves.games.rename_and_trash import SaveManager

        return SaveManager(home)
