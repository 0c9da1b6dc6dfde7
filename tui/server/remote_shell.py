"""A served player's shell. Only its own thread runs it, inside `holding_rooms`."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from attrs import evolve

from content.files import BadFileError
from engine.kernel.rulebook import Rulebook
from saves.server.players import PlayerId
from tui.menus.launch import status_of_game
from tui.menus.saved_games import SavedGames
from tui.replay.viewer import Viewer
from tui.server.absence import tell_what_was_missed
from tui.server.party_menu import PartyMenu
from tui.server.party_overlay import PartyOverlay
from tui.server.room import Room
from tui.server.seating import NOT_YOURS, Seats
from tui.server.state import ServerState
from tui.toolkit import player_files
from tui.toolkit.menu import show_message
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Page, Shell, Size, Terminal
from tui.toolkit.text import Line
from tui.toolkit.text_input import TextInput

_log = logging.getLogger("posse")
_ASIDES = (PartyMenu, Reader)
_NO_PICTURES = "For a picture, give ssh the command: get NAME --picture"


class RemoteShell(Shell):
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
        self.player = player
        self.profile = server_state.players.profile(player)
        self.wake = wake
        self.dismiss = dismiss
        self.rooms: list[Room] = []
        """The last is the one on screen. There are several if a game was branched from within."""
        self.overlay = PartyOverlay(self)
        self.seating = self.seats = Seats(self)
        self._departing = False
        self._held = ExitStack()
        self._seen: object = None
        self._seen_by_others: object = None

    def reload(self, rulebook: Rulebook[Any]) -> None:
        self.use(rulebook, *self.server_state.library(self.home, rulebook))

    def change_profile(self, **changes: Any) -> str | None:
        """Gives the reason if it could not be saved."""
        try:
            profile = evolve(self.server_state.players.profile(self.player), **changes)
            self.server_state.players.store(self.player, profile)
        except BadFileError as error:
            return str(error)
        self.profile = profile
        return None

    # Rooms

    @contextmanager
    def holding_rooms(self) -> Iterator[None]:
        """Hold its rooms still, with its pages up to date."""
        with self._held:
            for room in self.rooms:
                self._held.enter_context(room.lock)
            try:
                self._seen_by_others = self._outlook()
                if not (self.ousted or self._departing):
                    self.catch_up()
                yield
            finally:
                self._tidy()

    def catch_up(self) -> None:
        """Tell the pages if the game has moved on since they last looked."""
        for room in self.rooms:
            room.drop_parted_seats()
        if (outlook := self._outlook()) != self._seen:
            self._seen = outlook
            if self.rooms and not self.rooms[-1].seats_of(self.player):
                self._close_parted_game(self.rooms[-1])
                return
            # The game goes on beneath whatever is being read.
            lifted: list[Page] = []
            while self.rooms and self.pages and isinstance(self.pages[-1], _ASIDES):
                lifted.insert(0, self.pages.pop())
            for page in list(self.pages):
                if page in self.pages:
                    page.nudged()
            self.pages += lifted

    def _close_parted_game(self, room: Room) -> None:
        for page in [each for each in self.pages if each.session is room.sessions.get(room.path)]:
            self.close(page)
            show_message(self, "Parted ways", "Your Posse has left that campaign.")

    def depart(self) -> None:
        """The line has gone. If that was in a game, coming back leads straight to it."""
        self._departing = True
        with self.holding_rooms():
            try:
                self.quit()
            finally:
                self.pages.clear()

    def _outlook(self) -> object:
        return [(room.progress(), room.seat_plan.players) for room in self.rooms]

    def _tidy(self) -> None:
        shown = [page.session.path for page in self.pages if page.session]
        for room in [each for each in self.rooms if each.path not in shown]:
            self._leave(room)
        for room in () if self.ousted else self.rooms:
            room.drop_parted_seats()
            room.sweep()
            room.note_presence(self.player)
            tell_what_was_missed(self, room)
            if self._outlook() != self._seen_by_others:
                room.status = status_of_game(room.sessions[room.path])
                room.showing = pending[0].path if (pending := room.pending()) else room.path
                self.wake_others(room)
        playing = str(self.rooms[-1].path) if self.rooms else ""
        if playing != self.profile.playing and not (self._departing or self.ousted):
            # If this cannot be saved, the game is still there under Continue.
            self.profile = evolve(self.profile, playing=playing)
            self.change_profile(playing=playing)

    def wake_others(self, room: Room) -> None:
        for other in room.shells.values():
            if other is not self:
                other.wake()

    def enter(self, path: Path, code: str = "") -> Room:
        """Take their seat, or with the game's code a free one. Raises `BadFileError`.

        An older connection of theirs is put out of it.
        """
        room = self.server_state.hold_room(path)
        self._held.enter_context(room.lock)
        self.rooms.append(room)
        try:
            room.session(path)
            invited = code and code == room.seat_plan.code
            if not (room.seats_of(self.player) or (invited and room.take_seat(self.player))):
                raise BadFileError("That game has no seat for you.")
        except BadFileError:
            self._leave(room)
            raise
        if (stale := room.shells.get(self.player)) and stale is not self:
            stale.dismiss("You have taken up this game on another connection.")
        room.admit(self)
        self.wake_others(room)
        _log.info("%s sat down at %s", self.player, path)
        return room

    def _leave(self, room: Room) -> None:
        self.rooms.remove(room)
        if room.shells.get(self.player) is self and room not in self.rooms:
            del room.shells[self.player]
            room.note_presence(self.player, leaving=True)
        room.sweep()
        self.wake_others(room)
        self.server_state.release_room(room)

    @property
    def ousted(self) -> bool:
        """Whether a newer connection has its seat, so that it must do nothing more."""
        return any(room.shells.get(self.player) is not self for room in self.rooms)

    def open(self, page: Page) -> None:
        """No page may save a picture out of reach, copy a stranger's game, or pass the quota."""
        if isinstance(page, Viewer):
            page.actions["picture"] = partial(setattr, page, "notice", _NO_PICTURES)
            if not (self.rooms or self.seats.holds(page.path)):
                page.actions["branch"] = partial(setattr, page, "notice", NOT_YOURS)
        elif isinstance(page, TextInput) and isinstance(below := self.pages[-1], SavedGames):
            try:
                self.home.need_room()
            except BadFileError as error:
                below.notice = str(error)
                return
        super().open(page)

    # The overlay is drawn over every page, and has first call on the keys

    @property
    def takes_text(self) -> bool:
        return self.overlay.is_typing or super().takes_text

    def paste(self, pasted: str) -> None:
        if self.overlay.is_typing:
            self.overlay.paste(pasted)
        else:
            super().paste(pasted)

    def press(self, key: str, size: Size) -> None:
        if self.overlay.press(key):
            return
        before = list(self.pages)
        super().press(key, size)
        if key == "?" and self.rooms and self.pages[:-1] == before:
            self.overlay.add_keys_to(self.pages[-1])

    def draw(self, size: Size) -> list[Line]:
        return self.overlay.draw(super().draw(size), size)
