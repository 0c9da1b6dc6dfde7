"""How a served player is joined to their games, some of which others have seats in."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from content.files import BadFileError
from engine.board.cells import Cell
from engine.kernel.decisions import Seat
from saves.games import rename_and_trash
from saves.games.rename_and_trash import SaveManager
from saves.games.session import Session
from saves.home import CAMPAIGN_FILE, Home, last_played
from saves.server import handover
from saves.server.players import PlayerId
from saves.server.seat_plans import SeatPlan
from tui.server.player_shell import PlayerShell
from tui.server.room import Room
from tui.server.state import ServerState
from tui.toolkit.seating import Orders, Seating

NOT_YOURS = "That game is not yours."
_NO_SEAT = -1
_Act = Callable[[ServerState, Room, PlayerId], None]


class Seats(Seating):
    def __init__(self, shell: PlayerShell) -> None:
        self._shell = shell

    def _room_of(self, path: Path) -> Room | None:
        own = (path, path.with_name(CAMPAIGN_FILE))
        return next((room for room in reversed(self._shell.rooms) if room.path in own), None)

    def holds(self, path: Path) -> bool:
        """Whether a save, or the campaign that it is a battle of, is one of the player's."""
        if path.is_relative_to(self._shell.home.data):
            return True
        own = (path, path.with_name(CAMPAIGN_FILE))
        return any(Path(plan.save) in own for plan in self.seat_plans())

    def copy_refusal(self, path: Path) -> str | None:
        return None if self._shell.rooms or self.holds(path) else NOT_YOURS

    def seat_plans(self, trashed: bool = False) -> list[SeatPlan]:
        me = self._shell.player
        held = self._shell.server_state.seat_plans.held_by(me)
        return [plan for plan in held if plan.member(me).trashed == trashed]

    def session(self, path: Path, orders: Orders) -> Session:
        if (room := self._room_of(path)) is None:
            if not self.holds(path):
                raise BadFileError(NOT_YOURS)
            room = self._shell.enter(path)
        return room.session(path)

    def seat(self, session: Session, deciding: Seat) -> Seat:
        room = self._room_of(session.path)
        assert room is not None
        own = room.seats_of(self._shell.player)
        return deciding if deciding in own else next(iter(own), _NO_SEAT)

    def pointed_at(self) -> Sequence[Cell]:
        return [remark.cell for remark in self._shell.remarks() if remark.cell]

    def saves(self, home: Home) -> list[Path]:
        me = self._shell.player
        held = self._shell.server_state.seat_plans.held_by(me)
        deleted = {Path(plan.save) for plan in held if plan.member(me).trashed}
        return _latest_first({*home.saves(), *(Path(plan.save) for plan in held)} - deleted)

    def trashed(self, home: Home) -> list[Path]:
        shared = (Path(plan.save) for plan in self.seat_plans(trashed=True))
        return _latest_first({*home.trash.saves(), *shared})

    def save_manager(self, home: Home) -> SaveManager:
        return _SharedSaveManager(self._shell)


def _latest_first(paths: set[Path]) -> list[Path]:
    return sorted(paths, key=lambda path: (last_played(path), path), reverse=True)


class _SharedSaveManager(SaveManager):
    """A shared game goes to one player's trash without moving, so the others still have it."""

    def __init__(self, shell: PlayerShell) -> None:
        super().__init__(shell.home)
        self._shell = shell

    def _in_its_room(self, act: _Act, path: Path) -> None:
        job = partial(_while_holding, act, self._shell.player, path)
        self._shell.server_state.where_room_is(path, job)

    def rename(self, path: Path, name: str) -> None:
        if not path.is_relative_to(self.home.data):
            raise BadFileError("only the game's owner can rename it")
        super().rename(path, name)

    def delete(self, path: Path) -> None:
        self._in_its_room(_delete, path)

    def recover(self, path: Path) -> None:
        if path.is_relative_to(self.home.trash.data):
            super().recover(path)
        else:
            self._in_its_room(_recover, path)

    def destroy(self, path: Path) -> None:
        if path.is_relative_to(self.home.trash.data):
            super().destroy(path)
        else:
            self._in_its_room(_destroy, path)


def _while_holding(act: _Act, me: PlayerId, path: Path, server_state: ServerState) -> None:
    """Act on a game's room, in which nobody can move meanwhile. Raises `BadFileError`."""
    room = server_state.hold_room(path)
    try:
        with room.lock:
            room.seat_plan = server_state.seat_plans.at(path) or room.seat_plan
            if me not in (room.seat_plan.owner, *room.seat_plan.players):
                raise BadFileError(NOT_YOURS)
            act(server_state, room, me)
            room.wake_others()
    finally:
        server_state.release_room(room)


def _delete(server_state: ServerState, room: Room, me: PlayerId) -> None:
    if room.seat_plan.others(me) or room.seat_plan.owner != me:
        room.amend(me, trashed=True)
    else:
        rename_and_trash.delete(server_state.players.home(me), room.path)


def _recover(server_state: ServerState, room: Room, me: PlayerId) -> None:
    room.amend(me, trashed=False)


def _destroy(server_state: ServerState, room: Room, me: PlayerId) -> None:
    home, owns = server_state.players.home(me), room.seat_plan.owner == me
    if me in room.shells or (owns and room.shells):
        raise BadFileError("It is being played just now. Try again later.")
    if owns and not room.seat_plan.others(me):
        rename_and_trash.destroy(home, rename_and_trash.delete(home, room.path))
    else:
        rest = handover.withdraw(server_state.players, server_state.seat_plans, room.seat_plan, me)
        room.seat_plan = room.seat_plan if owns else rest
