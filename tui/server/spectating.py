"""Spectators. They read a game's file as a replay does, so they have no means of changing it."""

from collections.abc import Sequence
from pathlib import Path
from time import monotonic

from content.files import BadFileError
from tui.menus.launch import viewer
from tui.replay.viewer import Viewer
from tui.server.messages import Errand
from tui.server.remote_shell import RemoteShell
from tui.server.room import Room
from tui.server.spoilers import is_spoiler
from tui.toolkit import text
from tui.toolkit.menu import show_message
from tui.toolkit.shell import Page, Size
from tui.toolkit.text import Line

SECONDS_BETWEEN_LOOKS = 2.0
"""A room wakes its spectators at each step. Looks are for the rest, such as a change of consent."""
_MOST_STEPS_BEHIND = 8
_CLOSED = "That game is no longer open to spectators."
_UNREADABLE = "That game cannot be read any more."


def watch(shell: RemoteShell, path: Path) -> None:
    """Raises `ElsewhereError` if the game is in another worker."""
    shell.server_state.need_room_here(Errand("watch", path))
    room = _live_room(shell, path)
    if room is None or not room.status:
        show_message(shell, "Watch", "Nobody is playing that game any more.")
    elif refusal := _refusal(shell, room):
        show_message(shell, "Watch", refusal)
    else:
        shell.open(SpectatorPage(shell, room))


def _live_room(shell: RemoteShell, path: Path) -> Room | None:
    return next((room for room in shell.server_state.rooms() if room.path == path), None)


def _refusal(shell: RemoteShell, room: Room) -> str | None:
    if not shell.server_state.is_watchable(room.seat_plan.players):
        return _CLOSED
    try:
        spoils = room.daily and is_spoiler(shell.home, room.rules, room.daily)
    except BadFileError:
        return _UNREADABLE
    return "That is a daily ride. You can watch it once you have ridden yours." if spoils else None


class SpectatorPage(Page):
    """A page under a replay that keeps it on the live game, and ends it if consent is withdrawn."""

    def __init__(self, shell: RemoteShell, room: Room) -> None:
        self._shell = shell
        self._room = room
        self._live = True
        """False while the spectator is looking back."""

    def opened(self) -> None:
        self._sit_in(self._room)
        self._turn_to(self._room.showing)

    def closed(self) -> None:
        self._shell.watched = None
        self._room.spectators.pop(self._shell, None)
        self._room.wake_others()

    def _sit_in(self, room: Room) -> None:
        self._room = self._shell.watched = room
        room.spectators[self._shell] = monotonic()
        room.wake_others()

    def _turn_to(self, path: Path) -> None:
        shell = self._shell
        try:
            page = viewer(shell, path, step=-1)
        except BadFileError:
            self._end(_UNREADABLE)
            return
        page.speed = "×2"
        del shell.pages[shell.pages.index(self) + 1 :]
        shell.open(page)

    def _end(self, words: str) -> None:
        self._shell.close(self)
        show_message(self._shell, "Watch", words)

    def look(self) -> None:
        """To be called before each drawing, and every `SECONDS_BETWEEN_LOOKS`."""
        # The game may have been left and taken up again, with a new partner, in another room.
        room = _live_room(self._shell, self._room.path)
        if room and room.status and room is not self._room:
            if refusal := _refusal(self._shell, room):
                self._end(refusal)
                return
            self._sit_in(room)
        top = self._shell.pages[-1]
        if not self._shell.server_state.is_watchable(self._room.seat_plan.players):
            self._end(_CLOSED)
        elif isinstance(top, Viewer):
            self._keep_up(top)

    def _keep_up(self, page: Viewer) -> None:
        behind = page.tape.steps - page.tape.step_of(page.at)
        self._live = not behind or (self._live and page.playing)
        if not self._live:
            return
        # A campaign's own replay would go into a battle at its first step.
        if page.path != self._room.showing and (not behind or page.tape.record.is_campaign):
            self._turn_to(self._room.showing)
        elif behind > _MOST_STEPS_BEHIND:
            page.go_to(page.tape.steps - _MOST_STEPS_BEHIND // 2)
        elif not behind:
            page.playing = False

    def uncovered(self) -> None:
        self._shell.close(self)

    def press(self, key: str) -> None:
        self._shell.close(self)

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        return text.padded([], *size)


def spectator_page_of(shell: RemoteShell) -> SpectatorPage | None:
    return next((page for page in shell.pages if isinstance(page, SpectatorPage)), None)
