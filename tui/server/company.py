"""What is drawn over a shared game: whose decision it is, and what the other players say."""

from collections.abc import Iterator, Sequence
from math import ceil
from time import monotonic
from typing import TYPE_CHECKING

from content.files import BadFileError
from engine.kernel.game import RunawayError
from engine.kernel.schema import name_fault
from tui import keys, text
from tui.battle.page import BattlePage
from tui.pages.entry import Entry
from tui.server.company_menu import CompanyMenu
from tui.server.limits import Allowance
from tui.server.room import Remark, Room
from tui.shell import Size, is_cramped
from tui.text import Line, Span, line

if TYPE_CHECKING:
    from tui.server.guest import Guest

_SECONDS_ON_SHOW = 10
_REMARKS_A_SECOND = 2
_SECONDS_OF_WARNING = 15
_LONGEST_REMARK = 120


class Company:
    def __init__(self, guest: "Guest") -> None:
        self.muted = False
        self._guest = guest
        self._typed: str | None = None
        """The line of chat being written. It is no page, so that no turn of the game closes it."""
        self._breath = Allowance(_REMARKS_A_SECOND, monotonic())

    @property
    def _room(self) -> Room | None:
        rooms = self._guest.rooms
        return rooms[-1] if rooms and len(set(rooms[-1].pact.players)) > 1 else None

    def remarks(self) -> list[Remark]:
        now, me = monotonic(), self._guest.player
        said = self._room.remarks if self._room else ()
        recent = (remark for remark in said if now < remark.at + _SECONDS_ON_SHOW)
        return [remark for remark in recent if remark.player == me or not self.muted]

    def press(self, key: str) -> bool:
        """Whether the key was for the company."""
        guest, room = self._guest, self._room
        if self._typed is not None and room:
            self._type(room, self._typed, key)
            return True
        top = guest.pages[-1] if guest.pages else None
        action = None if isinstance(top, Entry) else keys.action_of(key, keys.COMPANY)
        if action == "menu" and guest.rooms and not isinstance(top, CompanyMenu):
            guest.open(CompanyMenu(guest, guest.rooms[-1]))
        elif action == "talk" and room:
            self._typed = ""
        elif action == "point" and room and isinstance(top, BattlePage):
            self._say(room, Remark(guest.player, guest.profile.name, 0, cell=top.controls.cursor))
        elif action == "look" and isinstance(top, BattlePage):
            for cell in guest.seating.pointed_at()[-1:]:
                top.controls.put_cursor(cell)
        else:
            return False
        return True

    def _type(self, room: Room, typed: str, key: str) -> None:
        if key in ("enter", "escape", "ctrl+c"):
            self._typed = None
            if key == "enter" and typed.strip():
                self._say(room, Remark(self._guest.player, self._guest.profile.name, 0, typed))
        elif key == "backspace":
            self._typed = typed[:-1]
        elif len(key) == 1 and not name_fault(f"x{key}"):
            self._typed = (typed + key)[:_LONGEST_REMARK]

    def _say(self, room: Room, remark: Remark) -> None:
        if self._breath.spend(1, now := monotonic()):
            room.remarks.append(remark._replace(at=now))
            self._guest.wake_others(room)

    def delay(self) -> float | None:
        """Seconds until a remark fades, the timer needs redrawing, or the bot must answer."""
        waits = [remark.at + _SECONDS_ON_SHOW - monotonic() for remark in self.remarks()]
        if self._room and (left := self._room.seconds_to_bot()) is not None:
            waits.append(left - _SECONDS_OF_WARNING if left > _SECONDS_OF_WARNING else left % 1)
        return min(waits, default=None)

    def tick(self) -> None:
        if room := self._room:
            try:
                room.let_bot_play()
            except (BadFileError, RunawayError):
                # The pages will show that the game cannot go on, and the bot must not keep trying.
                room.bots.clear()
                room.restart_clock()

    def draw(self, screen: list[Line], size: Size) -> list[Line]:
        if (room := self._room) is None or is_cramped(size):
            return screen
        rows = [
            row for remark in self.remarks() for row in text.wrap(_said(remark), size.width - 2)
        ]
        if self._typed is not None:
            typed = line(Span("Say: ", "key"), self._typed, Span(" ", "cursor"))
            rows += text.wrap(typed, size.width - 2)
        bars = [text.under("chosen", line(" ", row, " ")) for row in rows]
        screen = text.overlay(screen, bars, 1, 2)
        if banner := list(self._banner(room)):
            on_top = self._guest.pages[-1]
            if not on_top.floats:
                screen[-1] = self._bar(banner, size.width)
        elif (left := room.seconds_to_bot()) is not None and left <= _SECONDS_OF_WARNING:
            clock = line(Span(f" {ceil(left)} s to decide ", "at_risk"))
            screen = text.overlay(screen, [clock], size.width - text.width_of(clock), 0)
        return screen

    def _banner(self, room: Room) -> Iterator[Span]:
        """Nothing, while the decision is this player's own."""
        guest, pending = self._guest, room.pending()
        if pending is None or (player := room.pact.players[pending[1].seat]) == guest.player:
            return
        if pending[1].seat in room.bots:
            yield Span("The bot is standing in.", "warning")
        elif not player:
            yield Span(f"Waiting for a partner to join with the code {room.pact.code}.", "warning")
        elif other := room.guests.get(player):
            yield Span(f"{_short(other.profile.name)} is deciding.", "partner")
        else:
            yield Span(f"{_short(guest.venue.name_of(player))} is away.", "warning")

    def _bar(self, banner: Sequence[Span], width: int) -> Line:
        hints = [(keys.key_for(action, keys.COMPANY), action) for action in ("talk", "point")]
        hints.append((keys.key_for("menu", keys.COMPANY), "company"))
        left = text.under("bar", line(" ", *banner, " "))
        return line(left, text.key_hints(hints, width - text.width_of(left)))


def _short(name: str) -> str:
    return text.plain(text.fit(line(name), 24)).strip()


def _said(remark: Remark) -> Line:
    name = Span(_short(remark.name), "partner")
    if remark.cell:
        look = f" ({keys.key_for('look', keys.COMPANY)} looks)"
        return line(name, f" points at {remark.cell.x},{remark.cell.y}", Span(look, "key"))
    return line(name, ": ", remark.words)
