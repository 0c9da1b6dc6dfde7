"""The first thing that a new key sees."""

import logging
from collections.abc import Callable, Sequence

from content.files import BadFileError
from engine.kernel.marks import name_fault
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

    def __init__(self, guest: RemoteShell, known: Callable[[PlayerId], None]) -> None:
        super().__init__(guest)
        self._guest = guest
        self._known = known

    def intro(self) -> Sequence[Line]:
        return [line("This key is new here. It will have its own saves and settings."), ()]

    def items(self) -> Sequence[Item]:
        guest = self._guest
        return [
            Item("Choose a name", lambda: guest.open(TextInput(guest, "Your name", self._name))),
            Item(
                "I play here already, and have a code to link this key",
                lambda: guest.open(TextInput(guest, "The code", self._link)),
            ),
        ]

    def _name(self, name: str) -> str | None:
        venue = self._guest.venue
        if len(venue.players.ids()) >= venue.limits.players:
            return "This server has no room for another player."
        if not (fault := name_fault(name) or self._guest.change_profile(name=name)):
            self._known(self._guest.player)
        return fault

    def _link(self, code: str) -> str | None:
        venue, key = self._guest.venue, self._guest.player
        if not venue.may_guess():
            return TOO_MANY_GUESSES
        player = venue.redeem_link(code.upper())
        if player is None or venue.players.mark("banned", player).exists():
            return "That code is wrong, used or too old."
        if len(list(venue.players.keys(player))) >= venue.limits.keys_per_player:
            return "That player has as many keys as this server allows."
        try:
            venue.players.link(key, player)
        except BadFileError as error:
            return str(error)
        _log.info("key %s linked to %s", key, player)
        self._known(player)
        return None
