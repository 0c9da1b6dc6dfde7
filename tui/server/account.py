"""A served player's own page: their name, who may watch them, and their keys."""

from collections.abc import Sequence

from engine.kernel.marks import name_fault
from saves.server.link_codes import LINK_MINUTES, LinkCodes
from tui.server.party_menu import watching_item
from tui.server.player_shell import PlayerShell
from tui.toolkit.menu import Dialog, Item, Menu, showing_errors
from tui.toolkit.text import Span, line
from tui.toolkit.text_input import TextInput


class Account(Menu):
    title = "Name and keys"

    def __init__(self, shell: PlayerShell) -> None:
        super().__init__(shell)
        self._shell = shell

    def items(self) -> Sequence[Item]:
        shell = self._shell

        def rename(name: str) -> str | None:
            return name_fault(name) or shell.change_profile(name=name)

        return [
            Item(
                "Name",
                lambda: shell.open(TextInput(shell, "Your name", rename, shell.profile.name)),
                value=shell.profile.name,
                about=[f"Your key is what makes you you. The host knows you as {shell.player}."],
            ),
            watching_item(shell, self),
            Item("Link another key", self._link, about=["To play from another machine."]),
        ]

    def _link(self) -> None:
        shell = self._shell
        with showing_errors(shell, "No code was made"):
            code = Span(LinkCodes(shell.server_state.players.folder).offer(shell.player), "strong")
            about = [
                line("Connect with the new key, choose to link it, and type ", code, "."),
                line(
                    f"It works once, within {LINK_MINUTES} minutes, and gives that key ",
                    "all you have.",
                ),
                (),
            ]
            shell.open(Dialog(shell, "Link another key", [Item("OK", lambda: None)], about))
