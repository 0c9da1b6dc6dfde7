"""Spectators. They read a game's file as a replay does, so they have no means of changing it."""

from collections.abc import Sequence
from functools import partial

from content.files import BadFileError
from tui import text
from tui.opening import replay
from tui.pages.menu import Item, Pick, tell
from tui.server.guest import Guest
from tui.server.room import Room
from tui.shell import Page, Size
from tui.text import Line, line


def _is_open(guest: Guest, room: Room) -> bool:
    try:
        return guest.venue.is_watchable(room)
    except BadFileError:
        return False


def choose_game(guest: Guest) -> None:
    def label(room: Room) -> Line:
        names = dict.fromkeys(guest.venue.name_of(each) for each in room.pact.players if each)
        return line(text.fit(line(" and ".join(names)), 22), " ", room.status)

    rooms = [room for room in guest.venue.rooms() if room.status and _is_open(guest, room)]
    if not rooms:
        tell(guest, "Watch", "Nobody who allows spectators is playing just now.")
        return
    menu = Pick(guest, "Watch", [Item(label(room), partial(_watch, guest, room)) for room in rooms])
    menu.width = 78
    guest.open(menu)


def _watch(guest: Guest, room: Room) -> None:
    if _is_open(guest, room):
        guest.open(Gallery(guest, room))
        replay(guest, room.path, step=-1)


class Gallery(Page):
    """It lies under the replay, and takes it away if a player stops allowing spectators."""

    def __init__(self, guest: Guest, room: Room) -> None:
        self._guest = guest
        self._room = room

    def nudged(self) -> None:
        # The game may have been left and taken up again, with a new partner, in another room.
        rooms = (each for each in self._guest.venue.rooms() if each.path == self._room.path)
        if not _is_open(self._guest, next(rooms, self._room)):
            self._guest.close(self)
            tell(self._guest, "Watch", "That game is no longer open to spectators.")

    def uncovered(self) -> None:
        self._guest.close(self)

    def press(self, key: str) -> None:
        self._guest.close(self)

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        return text.padded([], *size)
