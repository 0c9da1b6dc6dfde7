"""What a served terminal does whether its pages are drawn or spoken."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from tui.server.inbox import Inbox
from tui.server.messages import Output, Play, ToFront, Waiting
from tui.server.remote_shell import RemoteShell
from tui.server.spectating import spectator_page_of
from tui.server.work_queue import Ticket

_BELL = "\a"


class Display(ABC):
    def __init__(
        self, shell: RemoteShell, inbox: Inbox, play: Play, send: Callable[[ToFront], None]
    ) -> None:
        self.shell = shell
        self.inbox = inbox
        self.play = play
        self.is_replaced = False
        """Set once a new key has become a player, who needs a shell of their own."""
        self.queue = shell.server_state.work_queue
        self.ticket = Ticket(shell.player, inbox.wake)
        self._send = send
        self._is_waiting = False

    def run(self) -> None:
        try:
            self.serve()
        finally:
            self.queue.end(self.ticket)

    @abstractmethod
    def serve(self) -> None:
        """Take keys and give output until it `is_over`."""

    @abstractmethod
    def call_to_turn(self) -> None:
        """The wait for another player is over."""

    @property
    def is_over(self) -> bool:
        shell = self.shell
        ended = self.is_replaced or self.inbox.farewell is not None
        return ended or shell.ousted or not shell.pages

    def write(self, output: str) -> None:
        if output:
            self._send(Output(self.play.channel, output.encode()))

    def keep_up(self) -> None:
        """Bring the pages up to date with the room, whose lock must be held."""
        shell = self.shell
        shell.overlay.tick()
        shell.catch_up()
        if spectator_page := spectator_page_of(shell):
            spectator_page.look()
        if (is_waiting := shell.is_waiting) != self._is_waiting:
            self._is_waiting = is_waiting
            self._send(Waiting(self.play.channel, is_waiting))
            has_ended = shell.shared_room and not shell.shared_room.pending()
            if shell.profile.bell and (shell.has_the_turn or has_ended):
                self.write(_BELL)
            if shell.has_the_turn:
                self.call_to_turn()
