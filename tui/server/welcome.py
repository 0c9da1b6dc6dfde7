"""The first thing that a new key sees."""

import logging
from collections.abc import Callable, Sequence
from functools import partial

from content.files import BadFileError
from engine.kernel.decisions import RefusedError
from saves.server.players import PlayerId
from tui.server.lobby import TOO_MANY_GUESSES
from tui.server.remote_shell import RemoteShell
from tui.toolkit.menu import Dialog, Item, Menu, showing_errors
from tui.toolkit.text import Line, line
from tui.toolkit.text_input import TextInput

_log = logging.getLogger("posse")
_WATCHING = (
    "If you say yes, anyone here can watch you play, and can replay your finished games. "
    "Either way, the lobby and the boards show your name and how far you have got. "
    "You can change your answer under More, Name and keys."
)


class Welcome(Menu):
    """`known` is told who the key has turned out to be."""

    title = "Howdy, stranger"
    about_rows = 0

    def __init__(self, shell: RemoteShell, known: Callable[[PlayerId], None]) -> None:
        super().__init__(shell)
        self._shell = shell
        self._state = shell.server_state
        self._known = known

    def intro(self) -> Sequence[Line]:
        return [line("This key is new here. It will have its own saves and settings."), ()]

    def items(self) -> Sequence[Item]:
        shell = self._shell
        naming = partial(TextInput, shell, "Your name", self._check, then=self._ask_about_watching)
        return [
            Item("Choose a name", lambda: shell.open(naming())),
            Item(
                "I play here already, and have a code to link this key",
                lambda: shell.open(TextInput(shell, "The code", self._link)),
            ),
        ]

    def _check(self, name: str) -> str | None:
        try:
            self._state.names.check(self._shell.player, name, self._state.limits.players)
        except (RefusedError, BadFileError) as error:
            return str(error)
        return None

    def _ask_about_watching(self, name: str) -> None:
        items = [
            Item("No, keep my games private", partial(self._join, name, watchable=False)),
            Item("Yes, others may watch and replay", partial(self._join, name, watchable=True)),
        ]
        self.shell.open(Dialog(self.shell, "May others watch you?", items, [line(_WATCHING), ()]))

    def _join(self, name: str, watchable: bool) -> None:
        """Nothing is stored before this, so nobody becomes a player without having been asked."""
        shell, state = self._shell, self._state
        with showing_errors(shell, "You are not signed up"), state.players.changing_keys():
            player = state.players.owner(shell.key)
            # Another connection with this key may have linked it, or named it, meanwhile.
            if not state.players.profile(player).name:
                state.names.claim(player, name, state.limits.players, watchable=watchable)
                _log.info("%s is a new player, called %r", player, name)
            self._known(player)

    def _link(self, code: str) -> str | None:
        players, key = self._state.players, self._shell.key
        if not self._state.may_guess():
            return TOO_MANY_GUESSES
        try:
            player = players.link_codes.redeem(code)
            if not (player and players.exists(player)) or player in players.bans.in_force().players:
                return "That code is wrong, used or too old."
            players.link(key, player, self._state.limits.keys_per_player)
        except (RefusedError, BadFileError) as error:
            return str(error)
        _log.info("key %s linked to %s", key, player)
        self._known(player)
        return None
