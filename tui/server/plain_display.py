"""A served terminal that is spoken to, for `play --plain`: lines go in, and lines come out."""

from collections.abc import Callable, Mapping
from functools import partial
from time import monotonic

from engine import rulebooks
from engine.kernel.decisions import RefusedError
from tui.plain.console import Console
from tui.presenting.voice import Word
from tui.server.display import Display
from tui.server.inbox import Inbox, Key
from tui.server.messages import Play, ToFront
from tui.server.remote_shell import RemoteShell
from tui.server.room import Remark
from tui.server.spectating import SECONDS_BETWEEN_LOOKS, spectator_page_of
from tui.server.work_queue import SECONDS_OF_A_STALL
from tui.terminal.typed_line import TypedLine
from tui.toolkit import text
from tui.toolkit.text import Line


class PlainDisplay(Display):
    def __init__(
        self, shell: RemoteShell, inbox: Inbox, play: Play, send: Callable[[ToFront], None]
    ) -> None:
        super().__init__(shell, inbox, play, send)
        self._line = TypedLine()
        self._has_terminal = play.has_terminal
        self._said: list[str] = []
        self._told: list[Line] = []
        self._remarks: list[Remark] = []
        self._keys: list[Key] = []
        self._is_called = False
        shell.run_piece = self._run_piece

    def call_to_turn(self) -> None:
        self._is_called = True

    def serve(self) -> None:
        shell = self.shell
        with shell.holding_rooms():
            console = Console(shell, rulebooks.DEFAULT, self._said.append, self._words)
        while not self.is_over:
            self.queue.begin(self.ticket)
            self._answer(console)
            with shell.holding_rooms():
                wait = SECONDS_BETWEEN_LOOKS if spectator_page_of(shell) else shell.overlay.delay()
            self.queue.end(self.ticket)
            if not (self._keys or self.is_over):
                self._keys += self.inbox.gather(None if wait is None else monotonic() + wait)[0]
        self._said += [] if self.is_replaced or self.inbox.farewell else [console.farewell]
        self._flush()

    def _answer(self, console: Console) -> None:
        """Take the keys of one line, and say all that is new. A deaf client is told nothing."""
        shell, typed = self.shell, None
        while self._keys and typed is None and not self.inbox.stalled:
            echo, typed = self._line.press(self._keys.pop(0).sequence)
            self.write(echo if self._has_terminal else "")
        if self.inbox.stalled:
            self._keys.clear()
            return
        with shell.holding_rooms():
            if self._line.is_ended:
                shell.quit()
            elif typed is not None and not self.is_over:
                console.hear(typed)
            if not self.is_over:
                self.keep_up()
            if not self.is_over:
                console.catch_up(self._news())
        self._flush()

    def _news(self) -> list[Line]:
        """What the overlay would draw, each thing once."""
        overlay, inbox = self.shell.overlay, self.inbox
        notes, remarks = overlay.spoken_notes(), self.shell.remarks()
        news = [each for each in notes if each not in self._told]
        news += [each.spoken() for each in remarks if each not in self._remarks]
        self._told, self._remarks = notes, remarks
        while not inbox.announcements.empty():
            news.append(text.line(text.name(inbox.announcements.get())))
        is_called, self._is_called = self._is_called, False
        return [*news, text.line("Your turn." if is_called else "")]

    def _flush(self) -> None:
        if said := list(self._said):
            self._said.clear()
            end = "\r\n" if self._has_terminal else "\n"
            typed = self._line.value if self._has_terminal else ""
            # News that cuts into a line goes on lines of its own, and the line is shown again.
            self.write(end.join([*([""] if typed else []), *said, typed]))

    def _words(self) -> Mapping[str, Word]:
        overlay = self.shell.overlay

        def say(words: str) -> None:
            if refusal := overlay.say(words):
                raise RefusedError(refusal)

        company = Word(lambda _: overlay.open_menu(), "who is in this game, and who may watch")
        return {
            **({"company": company} if self.shell.rooms else {}),
            **(
                {"say": Word(say, "and a line, to the others", True)}
                if self.shell.chat_room
                else {}
            ),
        }

    def _run_piece(self, work: Callable[[], None]) -> None:
        """A listener waits for a search, which still gives way to everyone's keys."""
        self._flush()
        end = partial(self.queue.end, self.ticket)
        end()
        while not self.queue.take_turn(self.ticket, searches=True):
            self._keys += self.inbox.gather(monotonic() + SECONDS_OF_A_STALL)[0]
        try:
            work()
        finally:
            end()
