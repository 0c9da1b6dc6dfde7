"""What is drawn over a shared game: whose decision it is, and what the other players say."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil
from time import monotonic

from engine.kernel.decisions import Seat
from engine.kernel.marks import name_fault
from tui.battle.page import BattlePage
from tui.replay.viewer import Viewer
from tui.server.limits import Allowance
from tui.server.party_menu import PartyMenu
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
_HELP = ("?", "help")


class PartyOverlay:
    def __init__(self, shell: PlayerShell) -> None:
        self._shell = shell
        self._typed: LineEditor | None = None
        """The line of chat being written. It is no page, so that no turn of the game closes it."""
        self._allowance = Allowance(_REMARKS_A_SECOND, monotonic())

    @property
    def is_typing(self) -> bool:
        return self._typed is not None and self._shell.shared_room is not None

    def paste(self, pasted: str) -> None:
        """Add to the line of chat, leaving out whatever a name could not hold."""
        if self._typed:
            self._typed.insert("".join(each for each in pasted if not name_fault(f"x{each}")))

    def press(self, key: str) -> bool:
        """Whether the key was for chat, pointing or the party menu."""
        shell, room = self._shell, self._shell.shared_room
        if self._typed is not None and room:
            self._type(room, self._typed, key)
            return True
        self._typed = None
        top = shell.pages[-1] if shell.pages else None
        action = None if isinstance(top, TextInput) else keys.action_of(key, keys.PARTY)
        in_menu = any(isinstance(page, PartyMenu) for page in shell.pages)
        if action == "menu" and shell.rooms and not in_menu:
            shell.open(PartyMenu(shell, shell.rooms[-1]))
        elif action == "talk" and room:
            self._typed = LineEditor(_LONGEST_REMARK)
        elif action == "point" and room and isinstance(top, BattlePage):
            self._say(room, Remark(shell.player, shell.profile.name, 0, cell=top.controls.cursor))
        elif action == "look" and isinstance(top, BattlePage):
            for cell in shell.seating.pointed_at()[-1:]:
                top.controls.put_cursor(cell)
        else:
            return False
        return True

    def _type(self, room: Room, typed: LineEditor, key: str) -> None:
        if key in ("enter", "escape", "ctrl+c"):
            self._typed = None
            if key == "enter" and typed.value.strip():
                shell = self._shell
                self._say(room, Remark(shell.player, shell.profile.name, 0, typed.value))
        elif len(key) == 1:
            self.paste(key)
        else:
            typed.press(key)

    def _say(self, room: Room, remark: Remark) -> None:
        if self._allowance.spend(1, now := monotonic()):
            room.remarks.append(remark._replace(at=now))
            room.wake_others(self._shell)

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
            bindings = keys.PARTY.values() if self._shell.shared_room else [keys.PARTY["menu"]]
            rows = (line(Span(f"  {each.keys[0]:11}", "key"), each.meaning) for each in bindings)
            page.put_first([line(Span("Company", "title")), *rows, ()])

    def draw(self, screen: list[Line], size: Size) -> list[Line]:
        if (room := self._shell.shared_room) is None or is_cramped(size) or not self._shell.pages:
            return screen
        notes = [*map(_said, self._shell.remarks())]
        if any(
            not each and seat not in room.bots for seat, each in enumerate(room.seat_plan.players)
        ):
            notes.insert(
                0, line("A partner can join with the code ", Span(room.seat_plan.code, "key"))
            )
        if self._typed is not None:
            notes.append(line(Span("Say: ", "key"), self._typed.drawn()))
        rows = (row for note in notes for row in text.wrap(note, size.width - 4))
        screen = text.overlay(screen, [text.under("chosen", line(" ", r, " ")) for r in rows], 1, 1)
        return [*screen[:-1], self._footer(room, screen[-1], size.width)]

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
            return line(left, text.key_hints([("Enter", "send"), ("Esc", "cancel")], width))
        if not any("key" in span.role.split() for span in own):
            # It is a notice, which is gone at the next key and needs all the room.
            return own
        hints = [each.partition(" ")[::2] for each in text.plain(own).strip().split("  ")]
        aside = top.floats or isinstance(top, Reader | Viewer)
        if not (mine or aside):
            actions = ("talk", "point") if isinstance(top, BattlePage) else ("talk",)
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
            return Span(f"{_short(other.profile.name)} is deciding.", "strong partner")
        return Span(f"{_short(self._shell.server_state.name_of(player))} is away.", "warning")


def _first(hints: Sequence[tuple[str, str]], width: int) -> Line:
    """As many key hints as fit, from the start."""
    ends = accumulate(text.width_of(line(key, " ", meaning, "  ")) for key, meaning in hints)
    return text.key_hints(hints[: max(1, sum(end <= width for end in ends))], width)


def _short(name: str) -> str:
    return text.shortened(name, 24)


def _said(remark: Remark) -> Line:
    name = Span(_short(remark.name), "partner")
    if remark.cell:
        hint = f" ({keys.key_for('look', keys.PARTY)} looks)"
        return line(name, f" points at {remark.cell.x},{remark.cell.y}", Span(hint, "key"))
    return line(name, ": ", remark.words)
