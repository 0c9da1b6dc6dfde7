"""The menu of a served game: who is in it, who may watch, and what to do about someone missing."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from content.files import BadFileError
from engine.kernel.decisions import Answer, Seat
from saves.games import records
from saves.server import solo_copies
from tui.menus.launch import open_save
from tui.server.player_shell import PlayerShell
from tui.server.room import Room
from tui.toolkit import keys, text
from tui.toolkit.menu import Dialog, Item, Menu, cycled, show_message
from tui.toolkit.text import Line, Span, counted, line

_TIMERS = (0, 30, 60, 120, 300)


def spectator_names(room: Room, most: int = 4) -> str:
    names = list(dict.fromkeys(each.name for each in list(room.spectators)))
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(text.shortened(each, 16) for each in names[:most]) + rest


def watching_item(shell: PlayerShell, page: Menu) -> Item:
    def toggle(_: int) -> None:
        page.notice = shell.change_profile(watchable=not shell.profile.watchable) or ""

    return Item(
        "Spectators",
        adjust=toggle,
        value="welcome" if shell.profile.watchable else "not allowed",
        about=["A game can be watched only while all its players allow it."],
    )


class PartyMenu(Menu):
    title = "Company"

    def __init__(self, shell: PlayerShell, room: Room) -> None:
        super().__init__(shell)
        self._shell = shell
        self._room = room

    def intro(self) -> Sequence[Line]:
        room = self._room
        rows = [self._seat_line(seat) for seat in range(len(room.seat_plan.players))]
        if len(room.seat_plan.players) > 1:
            rows += [line(Span(f"{b.keys[0]} ", "key"), b.meaning) for b in keys.PARTY.values()]
        if names := spectator_names(room):
            rows.append(line("Watching: ", text.name(names)))
        return [*rows, ()]

    def _seat_line(self, seat: Seat) -> Line:
        room, player = self._room, self._room.seat_plan.players[seat]
        who = (
            self._shell.server_state.name_of(player)
            if player
            else f"open, by the code {room.seat_plan.code}"
        )
        away = " (away)" if player and player not in room.shells else ""
        note = " (the bot is standing in)" if seat in room.bots else away
        return line(f"Seat {seat + 1}: ", text.name(who, "strong"), note)

    def _mute(self, step: int) -> None:
        self._shell.chat_muted = not self._shell.chat_muted

    def items(self) -> Sequence[Item]:
        room, muted = self._room, self._shell.chat_muted
        items = [
            item for seat in range(len(room.seat_plan.players)) for item in self._seat_items(seat)
        ]
        if room.seat_plan.others(self._shell.player) and room.pending():
            items.append(self._copy_item())
        if "" in room.seat_plan.players:
            items.append(self._public_item())
        if len(room.seat_plan.players) > 1:
            items.append(self._consent_item())
            items.append(Item("Chat", adjust=self._mute, value="muted" if muted else "shown"))
            items.append(self._timer_item())
            items.append(self._switch("Bell at your turn", "bell", "off", "on"))
        items.append(watching_item(self._shell, self))
        if self._shell.profile.watchable:
            items.append(self._switch("Spectators' chat", "hears_spectators", "muted", "shown"))
        return [*items, Item("Back to the game", self.close)]

    def _switch(self, label: str, field: str, *values: str) -> Item:
        is_on = getattr(self._shell.profile, field)

        def toggle(_: int) -> None:
            self.notice = self._shell.change_profile(**{field: not is_on}) or ""

        return Item(label, adjust=toggle, value=values[is_on])

    def _public_item(self) -> Item:
        room = self._room
        return Item(
            "Who may join",
            adjust=lambda _: self._trying(partial(room.agree, public=not room.seat_plan.public)),
            value="anyone" if room.seat_plan.public else "whoever has the code",
            about=["A seat for anyone is listed in the lobby while you are here."],
        )

    def _seat_items(self, seat: Seat) -> Iterator[Item]:
        room, me = self._room, self._shell.player
        if (player := room.seat_plan.players[seat]) in room.shells:
            return
        if seat in room.bots:
            yield Item(
                f"Wait for seat {seat + 1}", self._then_close(partial(room.recall_bot, seat))
            )
        else:
            yield self._hand_over_item(seat)
        if player:
            return
        yield Item(
            f"Play seat {seat + 1} yourself", self._then_close(partial(room.take_seat, me, seat))
        )
        record = room.sessions[room.path].record
        if seat and record.is_campaign and record.rulebook.campaign().parting():
            yield self._parting_item(seat)

    def _hand_over_item(self, seat: Seat) -> Item:
        room, label = self._room, f"Hand seat {seat + 1} to the bot"
        if days := room.days_until_bot_may_play(seat):
            why = "Its player has not agreed to that, so it takes an absence of"
            about = [f"{why} {counted(room.absence_days, 'day')}. You can go on alone in a copy."]
            return Item(label, refusal=f"in {counted(days, 'day')}", about=about)
        about = ["It plays until someone takes the seat, or comes back to it."]
        return Item(label, self._then_close(partial(room.hand_to_bot, seat)), about=about)

    def _consent_item(self) -> Item:
        room, me = self._room, self._shell.player
        allowed = room.seat_plan.member(me).allows_bot

        def toggle(_: int) -> None:
            self._trying(partial(room.amend, me, allows_bot=not allowed))
            room.restart_clock()

        days = counted(room.absence_days, "day")
        about = [
            "If so, it can take your seat while you are away, or when the turn timer runs out."
            f" If not, only once you have been away for {days}."
        ]
        value = "yes" if allowed else "no"
        return Item("The bot may play for me", adjust=toggle, value=value, about=about)

    def _copy_item(self) -> Item:
        about = [
            line("You get a copy, with fresh dice and the bot in the other seats."),
            line("The shared game stays as it is, under Saved games."),
        ]
        pending = self._room.pending()
        if pending and pending[0].game.rules.keeps_secrets(pending[0].game.state):
            about.append(line("The battle goes back to before anything was hidden from you."))
        items = [Item("Stay", lambda: None), Item("Make the copy", self._go_on_alone)]
        question = Dialog(self.shell, "Go on alone?", items, [*about, ()])
        return Item(
            "Go on alone in a copy",
            partial(self.shell.open, question),
            about=["The shared game stays as it is."],
        )

    def _go_on_alone(self) -> None:
        shell, room = self._shell, self._room
        own = room.seats_of(shell.player)
        try:
            path = solo_copies.copy_for(own[0], shell.home, room.path)
            shell.server_state.seat_plans.store(
                room.seat_plan.for_copy(path, records.read(path), shell.player)
            )
        except BadFileError as error:
            show_message(shell, "The copy could not be made", str(error))
            return
        shell.close(next(page for page in shell.pages if page.session is room.sessions[room.path]))
        open_save(shell, path)

    def _parting(self, seat: Seat) -> Answer | None:
        """The answer that takes an open seat's Posse out, if it can be given just now."""
        room, session = self._room, self._room.sessions[self._room.path]
        parting, decision = session.record.rulebook.campaign().parting(), session.game.decision
        if not (parting and decision and decision.seat == seat) or decision.refusal(parting):
            return None
        return None if room.seat_plan.players[seat] else parting

    def _parting_item(self, seat: Seat) -> Item:
        label = f"Send seat {seat + 1}'s Posse away"
        if self._parting(seat) is None:
            return Item(label, refusal="at its next choice between battles")

        def part() -> None:
            # Someone may have joined while the question was on screen.
            if parting := self._parting(seat):
                self._room.sessions[self._room.path].answer(seat, parting)

        items = [Item("Keep it", lambda: None), Item("Send it away", self._then_close(part))]
        about = [line("That Posse leaves the campaign for good."), ()]
        return Item(label, lambda: self.shell.open(Dialog(self.shell, "Alone?", items, about)))

    def _timer_item(self) -> Item:
        room = self._room
        value = f"{room.seat_plan.seconds} s" if room.seat_plan.seconds else "off"
        about = ["After this long the bot decides, for whoever set it or allows it."]
        if room.seat_plan.owner != self._shell.player:
            about.append("The game's owner sets it.")
            return Item("Turn timer", value=value, refusal="not yours to set", about=about)

        def change(step: int) -> None:
            self._trying(partial(room.agree, seconds=cycled(_TIMERS, room.seat_plan.seconds, step)))
            room.restart_clock()

        return Item("Turn timer", adjust=change, value=value, about=about)

    def _trying(self, act: Callable[[], object]) -> None:
        try:
            act()
        except BadFileError as error:
            self.notice = str(error)
        self._room.wake_others(self._shell)

    def _then_close(self, act: Callable[[], object]) -> Callable[[], None]:
        def choose() -> None:
            self._trying(act)
            if not self.notice:
                self.close()

        return choose
