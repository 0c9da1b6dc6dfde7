"""Spectators. They read a game's file as a replay does, so they have no means of changing it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from content.files import BadFileError
from saves.games import records
from saves.games.dailies import Daily, day_of
from tui.campaign.controller import today
from tui.menus.launch import viewer
from tui.replay.viewer import Viewer
from tui.server.remote_shell import RemoteShell
from tui.server.room import Room
from tui.toolkit import text
from tui.toolkit.menu import Dialog, Item, show_message
from tui.toolkit.shell import Page, Size
from tui.toolkit.text import Line, line

SECONDS_BETWEEN_LOOKS = 0.5
_MOST_STEPS_BEHIND = 8
_UNREADABLE = "That game cannot be read any more."


def _is_open(shell: RemoteShell, room: Room) -> bool:
    try:
        return shell.server_state.is_watchable(room)
    except BadFileError:
        return False


def choose_game(shell: RemoteShell) -> None:
    def label(room: Room) -> Line:
        names = dict.fromkeys(
            shell.server_state.name_of(each) for each in room.seat_plan.players if each
        )
        return line(text.fit(line(" and ".join(names)), 22), " ", room.status)

    rooms = [room for room in shell.server_state.rooms() if room.status and _is_open(shell, room)]
    if not rooms:
        show_message(shell, "Watch", "Nobody who allows spectators is playing just now.")
        return
    menu = Dialog(
        shell, "Watch", [Item(label(room), partial(_watch, shell, room)) for room in rooms]
    )
    menu.width = 78
    shell.open(menu)


def _watch(shell: RemoteShell, room: Room) -> None:
    try:
        spoils = _would_spoil_a_daily(shell, room)
    except BadFileError:
        show_message(shell, "Watch", _UNREADABLE)
        return
    if spoils:
        show_message(
            shell, "Watch", "That is a daily ride. You can watch it once you have ridden yours."
        )
    elif _is_open(shell, room):
        shell.open(SpectatorPage(shell, room))


def _would_spoil_a_daily(shell: RemoteShell, room: Room) -> bool:
    """Whether a game shows the jobs and maps of a ride that the spectator can yet be ranked for."""
    record = records.read(room.path)
    if shell.player in room.seat_plan.players or not (day := day_of(record)):
        return False
    daily = Daily(shell.home, record.rulebook, day)
    return bool(daily.ranked_attempt()) or (day == today() and not daily.was_tried())


class SpectatorPage(Page):
    """A page under a replay that keeps it on the live game, and ends it if consent is withdrawn."""

    def __init__(self, shell: RemoteShell, room: Room) -> None:
        self._shell = shell
        self._room = room
        self._live = True
        """False while the spectator is looking back."""

    def opened(self) -> None:
        self._turn_to(self._room.showing)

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
        rooms = (each for each in self._shell.server_state.rooms() if each.path == self._room.path)
        self._room = next(rooms, self._room)
        top = self._shell.pages[-1]
        if not _is_open(self._shell, self._room):
            self._end("That game is no longer open to spectators.")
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
