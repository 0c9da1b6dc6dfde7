"""A served player's shell. Only its own thread runs it, inside `holding_rooms`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from attrs import evolve

from saves.server.players import PlayerId
from tui.server.absence import tell_what_was_missed
from tui.server.party_menu import PartyMenu
from tui.server.party_overlay import PartyOverlay
from tui.server.player_shell import PlayerShell
from tui.server.room import Room
from tui.server.seating import Seats
from tui.server.state import ServerState
from tui.toolkit.menu import show_message
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Page, Size, Terminal
from tui.toolkit.text import Line

_READ_OVER_A_GAME = (PartyMenu, Reader)


class RemoteShell(PlayerShell):
    """Keeps a player's pages in step with their rooms, and draws the party over them."""

    def __init__(
        self,
        server_state: ServerState,
        player: PlayerId,
        terminal: Terminal,
        wake: Callable[[], None],
        dismiss: Callable[[str], None],
    ) -> None:
        super().__init__(server_state, player, terminal, wake, dismiss)
        self.overlay = PartyOverlay(self)
        self.seating = self.seats = Seats(self)
        self._departing = False
        self._seen: object = None
        self._seen_by_others: object = None

    # Rooms

    @contextmanager
    def holding_rooms(self) -> Iterator[None]:
        """Lock the player's rooms, and bring their pages up to date."""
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

    @property
    def is_busy(self) -> bool:
        return self.server_state.work_queue.is_busy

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
            while self.rooms and self.pages and isinstance(self.pages[-1], _READ_OVER_A_GAME):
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
        """Close every page after a disconnection. From a game, coming back leads straight to it."""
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
                room.note_progress()
                room.wake_others(self)
        playing = str(self.rooms[-1].path) if self.rooms else ""
        if playing != self.profile.playing and not (self._departing or self.ousted):
            # If this cannot be saved, the game is still there under Continue.
            self.profile = evolve(self.profile, playing=playing)
            self.change_profile(playing=playing)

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
