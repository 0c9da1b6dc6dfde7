"""The thread behind one terminal: it makes the player's shell, and reports how that ended."""

import logging
from collections.abc import Callable
from threading import Thread

from content.files import BadFileError
from saves.server.players import PlayerId
from tui.server.display import Display
from tui.server.inbox import Inbox
from tui.server.lobby import open_lobby
from tui.server.messages import Finished, Moved, Play, ToFront
from tui.server.motd import show_motd
from tui.server.plain_display import PlainDisplay
from tui.server.remote_shell import RemoteShell
from tui.server.screen_display import ScreenDisplay
from tui.server.state import ElsewhereError, ServerState
from tui.server.welcome import Welcome

_log = logging.getLogger("posse")
_FAULT = "Posse met a fault, which is in the host's log. Your game is saved."


class PlayerThread(Thread):
    def __init__(
        self, server_state: ServerState, play: Play, send: Callable[[ToFront], None]
    ) -> None:
        super().__init__(name=f"player {play.key}", daemon=True)
        self.inbox = Inbox(play.size)
        self._server_state = server_state
        self._play = play
        self._send = send
        self._is_arriving = play.is_arriving

    def run(self) -> None:
        channel = self._play.channel
        try:
            while self._run_shell():
                pass
        except ElsewhereError as move:
            self._send(Moved(channel, move.worker, move.errand, self._is_arriving))
        except BadFileError as error:
            self._send(Finished(channel, str(error), 1))
        except Exception:
            _log.exception("%s met a fault", self._play.key)
            self._send(Finished(channel, _FAULT, 1))
        else:
            self._send(Finished(channel, self.inbox.farewell or "", 0))

    def _run_shell(self) -> bool:
        """Run one shell to its end. Gives whether there is to be another, for a new player."""
        state, play, inbox = self._server_state, self._play, self.inbox
        player = state.players.owner(play.key)
        shell = RemoteShell(state, player, play.terminal, inbox.nudge, inbox.end)
        shell.key = play.key
        kind = PlainDisplay if play.is_plain else ScreenDisplay
        display: Display = kind(shell, inbox, play, self._send)

        def introduce(_: PlayerId) -> None:
            display.is_replaced = True
            shell.quit()

        try:
            with shell.holding_rooms():
                if shell.profile.name:
                    self._arrive(shell)
                else:
                    shell.open(Welcome(shell, introduce))
            display.run()
        except ElsewhereError:
            raise
        except Exception:
            # Coming back must not lead straight into the same fault.
            if shell.profile.playing:
                shell.change_profile(playing="")
            raise
        finally:
            shell.depart()
        return display.is_replaced

    def _arrive(self, shell: RemoteShell) -> None:
        """The host's message is shown once, even if a game takes the player to another worker."""
        open_lobby(shell, self._play.errand)
        if self._is_arriving:
            self._is_arriving = False
            show_motd(shell)
