"""What is drawn over a served game: whose decision it is, who watches, and what others say."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil
from time import monotonic

from engine.board.cells import Cell
from engine.kernel.decisions import Seat
from engine.kernel.marks import name_fault
from tui.battle.page import BattlePage
from tui.replay.viewer import Viewer
from tui.server.limits import Allowance
from tui.server.party_menu import PartyMenu, spectator_names
from tui.server.player_shell import REMARK_SECONDS, PlayerShell
from tui.server.room import Remark, Room
from tui.toolkit import keys, text
from tui.toolkit.line_editor import LineEditor
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Page, Size, is_cramped
from tui.toolkit.text import Line, Span, line
from tui.toolkit.text_input import TextInput

_REMARKS_A_SECOND = 2
_SECONDS_OF_WARNING = 15
_LONGEST_REMARK = 120
_SECONDS_TO_READ = 5
"""An announcement stays for this long, and then until the next key."""
_HELP = ("?", "help")
_TYPING = (("Enter", "send"), ("Esc", "cancel"))


class PartyOverlay:
    def __init__(self, shell: PlayerShell) -> None:
        self._shell = shell
        self._typed: LineEditor | None = None
        """The line of chat being written. It is no page, so that no turn of the game closes it."""
        self._allowance = Allowance(_REMARKS_A_SECOND, monotonic())
        self._announcement, self._announced_at = "", 0.0

    @property
    def is_typing(self) -> bool:
        return self._typed is not None

    def announce(self, words: str) -> None:
        self._announcement, self._announced_at = words, monotonic()

    def paste(self, pasted: str) -> None:
        if self._typed:
            self._typed.insert(_printable(pasted))

    def press(self, key: str) -> bool:
        """Whether the key was for chat, pointing or the party menu."""
        shell, room = self._shell, self._shell.shared_room
        if monotonic() > self._announced_at + _SECONDS_TO_READ:
            self._announcement = ""
        if self._typed is not None:
            self._type(self._typed, key)
            return True
        top = shell.pages[-1] if shell.pages else None
        action = None if isinstance(top, TextInput) else keys.action_of(key, keys.PARTY)
        if action == "menu" and shell.rooms:
            return self.open_menu()
        if action == "talk" and shell.chat_room:
            if refusal := self._silenced():
                self._announcement, self._announced_at = refusal, 0
            else:
                self._typed = LineEditor(_LONGEST_REMARK)
        elif action == "point" and room and isinstance(top, BattlePage):
            self._remark(room, cell=top.controls.cursor)
        elif action == "look" and isinstance(top, BattlePage):
            for cell in shell.seating.pointed_at()[-1:]:
                top.controls.put_cursor(cell)
        else:
            return False
        return True

    def open_menu(self) -> bool:
        shell = self._shell
        if opens := not any(isinstance(page, PartyMenu) for page in shell.pages):
            shell.open(PartyMenu(shell, shell.rooms[-1]))
        return opens

    def _type(self, typed: LineEditor, key: str) -> None:
        if key in ("enter", "escape", "ctrl+c"):
            self._typed = None
            if key == "enter" and (refusal := self.say(typed.value)):
                self._announcement, self._announced_at = refusal, 0
        elif len(key) == 1:
            self.paste(key)
        else:
            typed.press(key)

    def say(self, words: str) -> str | None:
        """Send a line of chat. Gives the reason if it is not sent."""
        refusal, room = self._silenced(), self._shell.chat_room
        if len(words := _printable(words).strip()) > _LONGEST_REMARK:
            return f"Chat can have {_LONGEST_REMARK} characters, and this has {len(words)}."
        if room and words and not refusal:
            self._remark(room, words)
        return refusal

    def _silenced(self) -> str | None:
        if not (room := self._shell.watched):
            return None if self._shell.chat_room else "Nobody is here to hear it."
        if room.daily:
            # Whoever may watch a daily knows what is coming.
            return "Spectators cannot speak at a daily ride."
        heard = any(each.profile.hears_spectators for each in list(room.shells.values()))
        return None if heard else "Nobody in this game is listening to spectators."

    def _remark(self, room: Room, words: str = "", cell: Cell | None = None) -> None:
        shell = self._shell
        if self._allowance.spend(1, now := monotonic()):
            name, is_spectators = shell.name, room is shell.watched
            room.add_remark(Remark(shell.player, name, now, words, cell, is_spectators))

    def delay(self) -> float | None:
        """Seconds until a remark fades, the timer needs redrawing, or the bot must answer."""
        waits = [remark.at + REMARK_SECONDS - monotonic() for remark in self._shell.remarks()]
        if (room := self._shell.shared_room) and (left := room.seconds_to_bot()) is not None:
            waits.append(left - _SECONDS_OF_WARNING if left > _SECONDS_OF_WARNING else left % 1)
        return min(waits, default=None)

    def tick(self) -> None:
        if room := self._shell.shared_room:
            room.let_bot_play()

    def add_keys_to(self, page: Page) -> None:
        """Put the party's keys at the top of a help page."""
        if isinstance(page, Reader):
            alone = [keys.PARTY["talk"], keys.PARTY["menu"]][not self._shell.chat_room :]
            bindings = keys.PARTY.values() if self._shell.shared_room else alone
            rows = (line(Span(f"  {each.keys[0]:11}", "key"), each.meaning) for each in bindings)
            page.put_first([line(Span("Company", "title")), *rows, ()])

    def _invitation(self) -> list[Line]:
        room = self._shell.shared_room
        seats = enumerate(room.seat_plan.players) if room else ()
        if not (room and any(not each and seat not in room.bots for seat, each in seats)):
            return []
        code = line("with the code ", text.name(room.seat_plan.code, "key"))
        if room.seat_plan.public:
            return [line("Anyone can join from the lobby, or ", code)]
        menu = Span(keys.key_for("menu", keys.PARTY), "key", "Company")
        return [line("A partner can join ", code, ". ", menu, " can offer the seat to anyone.")]

    def _watchers(self, most: int) -> Line:
        room = self._shell.watched or next(reversed(self._shell.rooms), None)
        names = spectator_names(room, most) if room else ""
        return line("Watching: ", text.name(names, "partner")) if names else ()

    def spoken_notes(self) -> list[Line]:
        """What a listener is told whenever it changes."""
        room, notes = self._shell.shared_room, [*self._invitation(), self._watchers(4)]
        if room and (pending := room.pending()) and not self._shell.has_the_turn:
            notes += (
                [] if pending[0].is_thinking else [line(self._waiting_for(room, pending[1].seat))]
            )
        return notes

    def draw(self, screen: list[Line], size: Size) -> list[Line]:
        shell = self._shell
        if is_cramped(size) or not shell.pages:
            return screen
        notes = [line(Span(self._announcement, "warning"))] if self._announcement else []
        top = shell.pages[-1]
        # That menu gives the code itself, in the rows that this would cover.
        notes += [] if isinstance(top, PartyMenu) else self._invitation()
        notes += map(_said, shell.remarks())
        if self._typed is not None:
            room = shell.chat_room
            prompt = "Say to all: " if room and room.spectators else "Say: "
            notes.append(line(Span(prompt, "key"), self._typed.drawn()))
        if notes:
            rows = (row for note in notes for row in text.wrap(note, size.width - 4))
            boxed = [text.under("chosen", line(" ", row, " ")) for row in rows]
            screen = text.overlay(screen, boxed[: size.height - 2], 1, 1)
        footer = screen[-1]
        if room := shell.shared_room:
            footer = self._footer(room, footer, size.width)
        elif self._typed is not None:
            footer = text.key_hints(_TYPING, size.width)
        is_aside = top.floats or isinstance(top, Reader) or self._typed is not None
        if not is_aside and (watchers := self._watchers(1)):
            talk = line("  ", Span(keys.key_for("talk", keys.PARTY), "key"), " talk")
            footer = _before_last_hint(footer, line(" ", watchers, talk, "  "), size.width)
        return [*screen[:-1], footer]

    def _footer(self, room: Room, own: Line, width: int) -> Line:
        """Whose decision it is, and then as many of the page's hints as there is room for."""
        if (pending := room.pending()) is None or pending[0].is_thinking:
            return own
        seat, top = pending[1].seat, self._shell.pages[-1]
        mine = seat in room.seats_of(self._shell.player)
        banner = Span("Your call.", "strong good") if mine else self._waiting_for(room, seat)
        seconds = None if seat in room.bots else room.seconds_to_bot()
        hurry = seconds is not None and seconds <= _SECONDS_OF_WARNING
        clock = Span(f"{ceil(seconds or 0)} s " if hurry else "", "warning")
        left = text.under("bar", line(" ", banner, " ", clock))
        width -= text.width_of(left)
        if self._typed is not None:
            return line(left, text.key_hints(_TYPING, width))
        if not any("key" in span.role.split() for span in own):
            # It is a notice, which is gone at the next key and needs all the room.
            return own
        hints = [each.partition(" ")[::2] for each in text.plain(own).strip().split("  ")]
        aside = top.floats or isinstance(top, Reader | Viewer)
        if not (mine or aside):
            actions = ["talk", "point"] if isinstance(top, BattlePage) else ["talk"]
            # Where there are spectators, the key for talking stands beside their names.
            actions = actions[bool(room.spectators) :]
            hints = [*((keys.key_for(a, keys.PARTY), a) for a in actions), ("q", "leave"), _HELP]
        if hints[-1] == _HELP:
            last = line(" ", Span(keys.key_for("menu", keys.PARTY), "key"), " company  ")
            last = text.under("bar", line(last, Span("?", "key"), " help"))
            return line(left, _first(hints[:-1], width - text.width_of(last)), last)
        return line(left, text.key_hints(hints, width))

    def _waiting_for(self, room: Room, seat: Seat) -> Span:
        player = room.seat_plan.players[seat]
        if seat in room.bots:
            return Span("The bot is standing in.", "warning")
        if not player:
            return Span("Waiting for a partner.", "warning")
        if other := room.shells.get(player):
            return text.name(f"{_short(other.name)} is deciding.", "strong partner")
        name = _short(self._shell.server_state.name_of(player))
        return text.name(f"{name} is away.", "warning")


def _first(hints: Sequence[tuple[str, str]], width: int) -> Line:
    """As many key hints as fit, from the start."""
    ends = accumulate(text.width_of(line(key, " ", meaning, "  ")) for key, meaning in hints)
    return text.key_hints(hints[: max(1, sum(end <= width for end in ends))], width)


def _before_last_hint(footer: Line, news: Line, width: int) -> Line:
    """The hints that it would cut into are left out. A notice needs all the room."""
    if not any("key" in span.role.split() for span in footer):
        return footer
    first, gap, hint = text.plain(footer).rstrip().rpartition("  ")
    end = text.width_of(line(first, gap))
    last = line(news, text.crop(footer, end, end + text.width_of(line(hint))), " ")
    room = width - text.width_of(last)
    kept = text.plain(text.crop(footer, 0, min(room, end))).rpartition("  ")[0]
    hints = text.fit(text.crop(footer, 0, text.width_of(line(kept))), room)
    return text.under("bar", line(hints, last))


def _printable(words: str) -> str:
    """Without whatever a name could not hold."""
    return "".join(each for each in words if not name_fault(f"x{each}"))


def _short(name: str) -> str:
    return text.shortened(name, 24)


def _said(remark: Remark) -> Line:
    aside = " (watching)" if remark.is_spectators else ""
    name = line(Span(_short(remark.name), "partner"), aside)
    if remark.cell:
        hint = f" ({keys.key_for('look', keys.PARTY)} looks)"
        return line(name, f" points at {remark.cell.x},{remark.cell.y}", Span(hint, "key"))
    return line(name, ": ", remark.words)
