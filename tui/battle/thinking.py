"""Thinking as a player sees it: a bar of progress, and the search for a tip between keys."""

from collections.abc import Callable

from saves.games.thinking import Thinking
from tui.battle.in_play import BattleInPlay
from tui.battle.tips import Tip
from tui.toolkit.text import Line, Span, line

COMPUTER_THINKS = "The computer is thinking."
NO_TIP = "The tip is cancelled."
_BAR = 10


def progress_line(words: str, thinking: Thinking | None) -> Line:
    done = round(_BAR * thinking.progress) if thinking else 0
    return line(words, " [", Span("#" * done, "title"), Span("-" * (_BAR - done), "dim"), "]")


class TipSearch:
    def __init__(self, in_play: BattleInPlay, searches: bool) -> None:
        """Unless it `searches`, tips are the tactician's."""
        self._in_play = in_play
        self._searches = searches
        self._job: tuple[Thinking, Callable[[Tip], None]] | None = None

    @property
    def is_running(self) -> bool:
        return self._job is not None

    def ask(self, show: Callable[[Tip], None]) -> bool:
        """Have `show` called when the tip is ready. False if the asking could not be saved."""
        if not self._in_play.note_tip():
            return False
        if self._searches and (thinking := self._in_play.start_tip()):
            self._job = thinking, show
        else:
            show(self._in_play.tip(None))
        return True

    def work(self) -> None:
        if self._job and not self._job[0].advance():
            (thinking, show), self._job = self._job, None
            show(self._in_play.tip(thinking))

    def cancel(self, action: str | None = None) -> bool:
        """Drop the search. Gives whether the key with this action must do nothing more.

        An Enter that was meant for the tip would otherwise give some other order.
        """
        was_running, self._job = self.is_running, None
        return was_running and action in ("confirm", "back")

    def lines(self) -> list[Line]:
        if self._job is None:
            return []
        return [line(progress_line("Thinking.", self._job[0]), Span(" Any key cancels.", "dim"))]
