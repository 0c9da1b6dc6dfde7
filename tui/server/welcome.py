"""The first thing that a new key sees."""

import logging
from collections.abc import Callable, Sequence

from content.files import BadFileError
from engine.kernel.marks import name_fault
from saves.server.link_codes import LinkCodes
from saves.server.players import PlayerId
from tui.server.lobby import TOO_MANY_GUESSES
from tui.server.remote_shell import RemoteShell
from tui.toolkit.menu import Item, Menu
from tui.toolkit.text import Line, line
from tui.toolkit.text_input import TextInput

_log = logging.getLogger("posse")


class Welcome(Menu):
    """`known` is told who the key has turned out to be."""

    title = "Howdy, stranger"
    about_rows = 0

    def __init__(self, shell: RemoteShell, known: Callable[[PlayerId], None]) -> None:
        super().__init__(shell)
        self._shell = shell
        self._known = known

    def intro(self) -> Sequence[Line]:
        return [line("This key is new here. It will have its own saves and settings."), ()]

    def items(self) -> Sequence[Item]:
        shell = self._shell
        return [
            Item("Choose a name", lambda: shell.open(TextInput(shell, "Your name", self._name))),
            Item(
                "I play here already, and have a code to link this key",
                lambda: shell.open(TextInput(shell, "The code", self._link)),
            ),
        ]

    def _name(self, name: str) -> str | None:
        server_state = self._shell.server_state
        if len(server_state.players.ids()) >= server_state.limits.players:
            return "This server has no room for another player."
        if not (fault := name_fault(name) or self._shell.change_profile(name=name)):
            self._known(self._shell.player)
        return fault

    def _link(self, code: str) -> str | None:
        server_state, key = self._shell.server_state, self._shell.player
        if not server_state.may_guess():
            return TOO_MANY_GUESSES
        try:
            player = LinkCodes(server_state.players.folder).redeem(code)
        except BadFileError as error:
            return str(error)
        if player is None or server_state.players.mark("banned", player).exists():
            return "That code is wrong, used or too old."
        if len(list(server_state.players.keys(player))) >= server_state.limits.keys_per_player:
            return "That player has as many keys as this server allows."
        try:
            server_state.players.link(key, player)
        except BadFileError as error:
            return str(error)
        _log.info("key %s linked to %s", key, player)
        self._known(player)
        return None
