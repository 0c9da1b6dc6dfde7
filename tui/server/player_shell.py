"""A served player's identity and rooms, which is all that the party's pages need of a shell."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any

from content.files import BadFileError
from engine.kernel.rulebook import Rulebook
from saves.server.players import PlayerId
from tui.server.messages import Errand
from tui.server.room import Remark, Room
from tui.server.state import ServerState
from tui.toolkit import player_files
from tui.toolkit.shell import Shell, Terminal

REMARK_SECONDS = 10
_SECONDS_TO_KEEP_A_NAME = 2
ANYONE = "*"
"""Stands for the code, where a seat is taken from the lobby."""
_log = logging.getLogger("posse")


class PlayerShell(Shell):
    """Other threads may call `wake`, to have it look at its room again, and `dismiss`."""

    def __init__(
        self,
        server_state: ServerState,
        player: PlayerId,
        terminal: Terminal,
        wake: Callable[[], None],
        dismiss: Callable[[str], None],
    ) -> None:
        home = server_state.players.home(player)
        settings, notices = player_files.read(home)
        super().__init__(home, settings, server_state.themes, terminal, server_state.mods)
        self.notices = notices
        self.server_state = server_state
        self.player = self.key = player
        """`key` is the id of the key that they connected with."""
        self._name, self._named_at = "", -inf
        self.profile = server_state.players.profile(player)
        self.wake = wake
        self.dismiss = dismiss
        self.rooms: list[Room] = []
        """The last is the one on screen. There are several if a game was branched from within."""
        self.watched: Room | None = None
        """The room whose game the player is watching."""
        self.chat_muted = False
        self._held = ExitStack()
        """The locks of its rooms, while its pages run."""

    @property
    def name(self) -> str:
        """As others are shown it. Every frame may ask, and the host may change it."""
        if monotonic() > self._named_at + _SECONDS_TO_KEEP_A_NAME:
            self._name, self._named_at = self.server_state.name_of(self.player), monotonic()
        return self._name

    def reload(self, rulebook: Rulebook[Any]) -> None:
        self.use(rulebook, *self.server_state.library(self.home, rulebook))

    def change_profile(self, **changes: Any) -> str | None:
        """Change the profile and save it. Gives the reason if it could not be saved."""
        try:
            self.profile = self.server_state.players.amend(self.player, **changes)
        except BadFileError as error:
            return str(error)
        return None

    def enter(self, path: Path, code: str = "") -> Room:
        """Take their seat, or with the game's code a free one. Raises `BadFileError`.

        An older connection of theirs is put out of it. If the room is another worker's, this raises
        `ElsewhereError`, which ends the shell.
        """
        self.server_state.need_room_here(Errand("play", path, code))
        room = self.server_state.hold_room(path)
        self._held.enter_context(room.lock)
        self.rooms.append(room)
        try:
            room.session(path)
            invited = (
                room.seat_plan.public if code == ANYONE else code and code == room.seat_plan.code
            )
            if not (room.seats_of(self.player) or (invited and room.take_seat(self.player))):
                raise BadFileError("That game has no seat for you.")
        except BadFileError:
            self._leave(room)
            raise
        if (stale := room.shells.get(self.player)) and stale is not self:
            stale.dismiss("You have taken up this game on another connection.")
        room.admit(self)
        room.wake_others(self)
        _log.info("%s sat down at %s", self.player, path)
        return room

    def _leave(self, room: Room) -> None:
        self.rooms.remove(room)
        if room.shells.get(self.player) is self and room not in self.rooms:
            del room.shells[self.player]
            room.note_presence(self.player, leaving=True)
        room.sweep()
        room.wake_others(self)
        self.server_state.release_room(room)

    @property
    def ousted(self) -> bool:
        """Whether a newer connection has its seat, so that it must do nothing more."""
        return any(room.shells.get(self.player) is not self for room in self.rooms)

    @property
    def shared_room(self) -> Room | None:
        """The room on screen, if its game has a seat for anyone else."""
        rooms = self.rooms
        return rooms[-1] if rooms and len(set(rooms[-1].seat_plan.players)) > 1 else None

    @property
    def is_waiting(self) -> bool:
        """Whether the game on screen waits for another person, or for one to join."""
        if not (room := self.shared_room) or not (pending := room.pending()):
            return False
        seat = pending[1].seat
        is_persons = seat < len(room.seat_plan.players) and seat not in room.bots
        return is_persons and seat not in room.seats_of(self.player)

    @property
    def has_the_turn(self) -> bool:
        room = self.shared_room
        pending = room and room.pending()
        return bool(room and pending and pending[1].seat in room.seats_of(self.player))

    @property
    def chat_room(self) -> Room | None:
        """The room on screen, if there is anyone in it to talk to."""
        room = self.rooms[-1] if self.rooms else None
        return self.watched or self.shared_room or (room if room and room.spectators else None)

    def remarks(self) -> list[Remark]:
        """The chat and pointing that are on show."""
        if not (room := self.watched or next(reversed(self.rooms), None)):
            return []
        # A spectator hears nothing that was said before they came, and sees no pointing.
        now, since = monotonic(), room.spectators.get(self, 0)
        recent = (each for each in room.remarks if since <= each.at > now - REMARK_SECONDS)
        return [each for each in recent if each.player == self.player or self._hears(each)]

    def _hears(self, remark: Remark) -> bool:
        if self.watched:
            return not remark.cell
        return self.profile.hears_spectators if remark.is_spectators else not self.chat_muted
