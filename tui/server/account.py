"""A served player's own pages: their name, who may watch them, and their keys."""

import logging
from collections.abc import Sequence
from functools import partial

from content.files import BadFileError
from engine.kernel.decisions import RefusedError
from saves.server.link_codes import LINK_MINUTES
from tui.server.party_menu import watching_item
from tui.server.player_shell import PlayerShell
from tui.toolkit import text
from tui.toolkit.menu import Dialog, Item, Menu, showing_errors
from tui.toolkit.text import Span, line
from tui.toolkit.text_input import TextInput

_log = logging.getLogger("posse")
_FINGERPRINTS = "`ssh-keygen -lf FILE` prints a key's fingerprint."


class Account(Menu):
    title = "Name and keys"
    width = 76

    def __init__(self, shell: PlayerShell) -> None:
        self._shell = shell
        self._players = shell.server_state.players
        self._look_again()
        super().__init__(shell)

    def _look_again(self) -> None:
        shell, players = self._shell, self._players
        self._name = shell.server_state.name_of(shell.player)
        self._keys = {key: players.fingerprint(key) for key in players.keys(shell.player)}

    def items(self) -> Sequence[Item]:
        shell = self._shell
        return [
            Item(
                "Name",
                lambda: shell.open(TextInput(shell, "Your name", self._rename, shell.profile.name)),
                value=text.name(self._name),
                about=[f"Your keys are what make you you. The host knows you as {shell.player}."],
            ),
            watching_item(shell, self),
            Item("Link another key", self._link, about=["To play from another machine."]),
            Item("Your keys"),
            *map(self._key_item, self._keys),
        ]

    def _key_item(self, key: str) -> Item:
        in_use = Span(" (in use)" * (key == self._shell.key), "good")
        label = line(text.name(self._called(key)), in_use)
        known = _FINGERPRINTS if self._keys[key] else "Its fingerprint shows once it has connected."
        if len(self._keys) == 1:
            return Item(label, card=lambda _: ["Your only key cannot be unlinked.", known])
        return Item(label, partial(self._ask_to_unlink, key), about=["Enter unlinks it.", known])

    def _called(self, key: str) -> str:
        first = ", your first" if key == self._shell.player else ""
        return self._keys[key] or f"Key {key}{first}"

    def _rename(self, name: str) -> str | None:
        shell = self._shell
        try:
            self._need_own_key()
            shell.server_state.names.claim(shell.player, name)
            shell.profile = self._players.profile(shell.player)
        except (RefusedError, BadFileError) as error:
            return str(error)
        _log.info("%s is now called %r", shell.player, name)
        self._look_again()
        return None

    def _need_own_key(self) -> None:
        """A key that has been unlinked stays connected for a moment."""
        if self._players.owner(self._shell.key) != self._shell.player:
            raise RefusedError("This key has been unlinked.")

    def _link(self) -> None:
        shell = self._shell
        with showing_errors(shell, "No code was made"):
            with self._players.changing_keys():
                self._need_own_key()
                code = text.name(self._players.link_codes.offer(shell.player), "strong")
            terms = (
                f"It works once, within {LINK_MINUTES} minutes, and gives that key all you have."
            )
            about = [
                line("Connect with the new key, choose to link it, and type ", code, "."),
                line(terms),
                (),
            ]
            # The key is often linked while this is on screen.
            shell.open(Dialog(shell, "Link another key", [Item("OK", self._look_again)], about))

    def _ask_to_unlink(self, key: str) -> None:
        in_use = "You are using it, so you will be disconnected. " * (key == self._shell.key)
        about = [
            line(text.name(self._called(key), "strong")),
            line(f"{in_use}It will be a stranger here. Your games stay with your other keys."),
            (),
        ]
        items = [Item("Keep it", lambda: None), Item("Unlink it", partial(self._unlink, key))]
        self.shell.open(Dialog(self.shell, "Unlink this key?", items, about))

    def _unlink(self, key: str) -> None:
        shell = self._shell
        with showing_errors(shell, "The key is still linked"):
            self._players.unlink(key, shell.player, by=shell.key)
            _log.info("key %s unlinked from %s", key, shell.player)
            self.notice = "That key is unlinked."
        self._look_again()
