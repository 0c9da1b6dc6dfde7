"""How a served player is joined to their games, some of which others have seats in."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from content.files import BadFileError
from engine.board.cells import Cell
from engine.kernel.decisions import Seat
from saves.games import manage
from saves.games.manage import Shelf
from saves.games.session import Session
from saves.home import CAMPAIGN_FILE, Home, last_played
from saves.server import handover
from saves.server.seat_plans import SeatPlan
from tui.server.room import Room
from tui.toolkit.seating import Orders, Seating

if TYPE_CHECKING:
    from tui.server.remote_shell import RemoteShell

NOT_YOURS = "That game is not yours."
_NO_SEAT = -1


class Seats(Seating):
    def __init__(self, guest: "RemoteShell") -> None:
        self._guest = guest

    def _room_of(self, path: Path) -> Room | None:
        own = (path, path.with_name(CAMPAIGN_FILE))
        return next((room for room in reversed(self._guest.rooms) if room.path in own), None)

    def holds(self, path: Path) -> bool:
        """Whether a save, or the campaign that it is a battle of, is one of the player's."""
        if path.is_relative_to(self._guest.home.data):
            return True
        own = (path, path.with_name(CAMPAIGN_FILE))
        return any(Path(pact.save) in own for pact in self.pacts())

    def pacts(self, trashed: bool = False) -> list[SeatPlan]:
        me = self._guest.player
        held = self._guest.venue.pacts.held_by(me)
        return [pact for pact in held if pact.member(me).trashed == trashed]

    def session(self, path: Path, orders: Orders) -> Session:
        if (room := self._room_of(path)) is None:
            if not self.holds(path):
                raise BadFileError(NOT_YOURS)
            room = self._guest.enter(path)
        return room.session(path)

    def seat(self, session: Session, deciding: Seat) -> Seat:
        room = self._room_of(session.path)
        assert room is not None
        own = room.seats_of(self._guest.player)
        return deciding if deciding in own else next(iter(own), _NO_SEAT)

    def pointed_at(self) -> Sequence[Cell]:
        return [remark.cell for remark in self._guest.company.remarks() if remark.cell]

    def saves(self, home: Home) -> list[Path]:
        me = self._guest.player
        held = self._guest.venue.pacts.held_by(me)
        deleted = {Path(pact.save) for pact in held if pact.member(me).trashed}
        return _latest_first({*home.saves(), *(Path(pact.save) for pact in held)} - deleted)

    def trashed(self, home: Home) -> list[Path]:
        shared = (Path(pact.save) for pact in self.pacts(trashed=True))
        return _latest_first({*home.trash.saves(), *shared})

    def shelf(self, home: Home) -> Shelf:
        return _SharedShelf(self._guest)


def _latest_first(paths: set[Path]) -> list[Path]:
    return sorted(paths, key=lambda path: (last_played(path), path), reverse=True)


class _SharedShelf(Shelf):
    """A shared game goes to one player's trash without moving, so the others still have it."""

    def __init__(self, guest: "RemoteShell") -> None:
        super().__init__(guest.home)
        self._guest = guest
        self._me = guest.player

    @contextmanager
    def _holding(self, path: Path) -> Iterator[Room]:
        """The game's room, in which nobody can move meanwhile. Raises `BadFileError`."""
        venue = self._guest.venue
        room = venue.book(path)
        try:
            with room.lock:
                room.pact = venue.pacts.at(path) or room.pact
                if self._me not in (room.pact.owner, *room.pact.players):
                    raise BadFileError(NOT_YOURS)
                yield room
                self._guest.wake_others(room)
        finally:
            venue.give_up(room)

    def rename(self, path: Path, name: str) -> None:
        if not path.is_relative_to(self.home.data):
            raise BadFileError("only the game's owner can rename it")
        super().rename(path, name)

    def delete(self, path: Path) -> None:
        with self._holding(path) as room:
            if room.pact.others(self._me) or room.pact.owner != self._me:
                room.amend(self._me, trashed=True)
            else:
                super().delete(path)

    def recover(self, path: Path) -> None:
        if path.is_relative_to(self.home.trash.data):
            super().recover(path)
            return
        with self._holding(path) as room:
            room.amend(self._me, trashed=False)

    def destroy(self, path: Path) -> None:
        if path.is_relative_to(self.home.trash.data):
            super().destroy(path)
            return
        venue = self._guest.venue
        with self._holding(path) as room:
            owns = room.pact.owner == self._me
            if self._me in room.guests or (owns and room.guests):
                raise BadFileError("It is being played just now. Try again later.")
            if owns and not room.pact.others(self._me):
                manage.destroy(self.home, manage.delete(self.home, path))
            else:
                rest = handover.withdraw(venue.players, venue.pacts, room.pact, self._me)
                room.pact = room.pact if owns else rest
