"""The menu of a served game: who is in it, who may watch, and what to do about someone missing."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from content.files import BadFileError
from engine.kernel.decisions import Answer, Seat
from tui import keys
from tui.pages.menu import Item, Menu, Pick, cycled
from tui.server.room import Room
from tui.text import Line, Span, line

if TYPE_CHECKING:
    from tui.server.guest import Guest

_TIMERS = (0, 30, 60, 120, 300)


def watching_item(guest: "Guest", page: Menu) -> Item:
    def toggle(_: int) -> None:
        page.notice = guest.change_profile(watchable=not guest.profile.watchable) or ""

    return Item(
        "Spectators",
        adjust=toggle,
        value="welcome" if guest.profile.watchable else "not allowed",
        about=["A game can be watched only while all its players allow it."],
    )


class CompanyMenu(Menu):
    title = "Company"

    def __init__(self, guest: "Guest", room: Room) -> None:
        super().__init__(guest)
        self._guest = guest
        self._room = room

    def intro(self) -> Sequence[Line]:
        room = self._room
        rows = [self._seat_line(seat) for seat in range(len(room.pact.players))]
        if len(room.pact.players) > 1:
            rows += [line(Span(f"{b.keys[0]} ", "key"), b.meaning) for b in keys.COMPANY.values()]
        return [*rows, ()]

    def _seat_line(self, seat: Seat) -> Line:
        room, player = self._room, self._room.pact.players[seat]
        who = self._guest.venue.name_of(player) if player else f"open, by the code {room.pact.code}"
        away = " (away)" if player and player not in room.guests else ""
        note = " (the bot is standing in)" if seat in room.bots else away
        return line(f"Seat {seat + 1}: ", Span(who, "strong"), note)

    def _mute(self, step: int) -> None:
        self._guest.company.muted = not self._guest.company.muted

    def items(self) -> Sequence[Item]:
        room, company = self._room, self._guest.company
        items = [item for seat in range(len(room.pact.players)) for item in self._seat_items(seat)]
        if len(room.pact.players) > 1:
            items.append(
                Item("Chat", adjust=self._mute, value="muted" if company.muted else "shown")
            )
            items.append(self._timer_item())
        return [*items, watching_item(self._guest, self), Item("Back to the game", self.close)]

    def _seat_items(self, seat: Seat) -> Iterator[Item]:
        room, me = self._room, self._guest.player
        if (player := room.pact.players[seat]) in room.guests:
            return
        if seat in room.bots:
            yield Item(
                f"Wait for seat {seat + 1}", self._then_close(partial(room.bots.discard, seat))
            )
        else:
            about = ["It plays until someone takes the seat, or comes back to it."]
            hand_over = self._then_close(partial(room.bots.add, seat))
            yield Item(f"Hand seat {seat + 1} to the bot", hand_over, about=about)
        if not player:
            yield Item(
                f"Play seat {seat + 1} yourself", self._then_close(partial(room.take_seat, me))
            )
        elif room.pact.players[0] == me and (record := room.sessions[room.path].record).is_campaign:
            yield from [self._parting_item(seat)] if record.rulebook.campaign().parting() else []

    def _parting(self, seat: Seat) -> Answer | None:
        """The answer that takes an absent player's Posse out, if it can be given just now."""
        room, session = self._room, self._room.sessions[self._room.path]
        parting, decision = session.record.rulebook.campaign().parting(), session.game.decision
        if not (parting and decision and decision.seat == seat) or decision.refusal(parting):
            return None
        return None if room.pact.players[seat] in room.guests else parting

    def _parting_item(self, seat: Seat) -> Item:
        if self._parting(seat) is None:
            return Item("Go on alone", refusal="at their next choice between battles")

        def part() -> None:
            # They may have come back while the question was on screen.
            if parting := self._parting(seat):
                self._room.sessions[self._room.path].answer(seat, parting)

        items = [Item("Wait a while longer", lambda: None), Item("Go on", self._then_close(part))]
        about = [line("Their Posse leaves the campaign for good."), ()]
        return Item(
            "Go on alone", lambda: self.shell.open(Pick(self.shell, "Alone?", items, about))
        )

    def _timer_item(self) -> Item:
        room = self._room
        value = f"{room.pact.seconds} s" if room.pact.seconds else "off"
        about = ["The bot makes any decision that has waited this long."]
        if room.pact.players[0] != self._guest.player:
            about.append("Whoever started the game sets it.")
            return Item("Turn timer", value=value, refusal="not yours to set", about=about)

        def change(step: int) -> None:
            self._trying(partial(room.agree, seconds=cycled(_TIMERS, room.pact.seconds, step)))
            room.restart_clock()

        return Item("Turn timer", adjust=change, value=value, about=about)

    def _trying(self, act: Callable[[], object]) -> None:
        try:
            act()
        except BadFileError as error:
            self.notice = str(error)
        self._guest.wake_others(self._room)

    def _then_close(self, act: Callable[[], object]) -> Callable[[], None]:
        def choose() -> None:
            self._trying(act)
            if not self.notice:
                self.close()

        return choose
