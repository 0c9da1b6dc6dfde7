"""Telling a player who comes back what the bot did in their place."""

from contextlib import suppress

from content.files import BadFileError
from saves.server.seat_plans import Missed
from tui.menus.registry import status_of_game
from tui.server.player_shell import PlayerShell
from tui.server.room import Room
from tui.toolkit.reader import Reader
from tui.toolkit.text import Span, counted, line


def tell_what_was_missed(shell: PlayerShell, room: Room) -> None:
    """Open a page of what the bot did for a player, if it has played since they were told."""
    missed = room.seat_plan.member(shell.player).missed
    if not missed.decisions:
        return
    made = f"The bot made {counted(missed.decisions, 'decision')} for you."
    now = status_of_game(room.sessions[room.path])
    change = (
        [line("Before: ", missed.status), line("Now:    ", now)] if now != missed.status else []
    )
    lines = [line(Span(made, "strong"), " Your seat is yours again."), *change, ()]
    with suppress(BadFileError):
        lines += room.transcript()[missed.lines :]
    room.remember(shell.player, missed=Missed())
    shell.open(Reader(shell, "While you were away", lines))
