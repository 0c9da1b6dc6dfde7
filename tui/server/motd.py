"""Showing the host's message of the day."""

from saves.server.notices import Notices
from tui.server.player_shell import PlayerShell
from tui.toolkit import text
from tui.toolkit.menu import Dialog, Item
from tui.toolkit.reader import Reader

_TITLE = "From the host"
_MOST_ROWS_IN_A_BOX = 16


def show_motd(shell: PlayerShell) -> None:
    if not (words := Notices(shell.server_state.players.folder).motd()):
        return
    rows = (each.translate(text.CONTROL_CHARACTERS) for each in words.split("\n"))
    lines = [text.line(text.name(each)) for each in rows]
    if len(text.wrap_all(lines, Dialog.width - 4, indent=0)) > _MOST_ROWS_IN_A_BOX:
        shell.open(Reader(shell, _TITLE, lines))
    else:
        shell.open(Dialog(shell, _TITLE, [Item("OK", lambda: None)], [*lines, ()]))
