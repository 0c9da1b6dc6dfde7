"""The page that opens a battle, and says what it is about before anything is asked."""

from collections.abc import Sequence
from typing import Any

from engine.kernel.decisions import Seat
from engine.kernel.events import Answered, Source
from tui.battle.in_play import BattleInPlay
from tui.presenting.battle import Presenter
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Shell


class BriefingPage(Reader):
    heard_whole = True
    questions_put = 1

    def hints(self) -> Sequence[tuple[str, str]]:
        return [("Enter", "begin"), *super().hints()[:-1]]


class Briefer:
    """Briefs each seat once, when it first has the screen, unless it has played already."""

    def __init__(self, shell: Shell, in_play: BattleInPlay, presenter: Presenter[Any]) -> None:
        self._shell = shell
        self._in_play = in_play
        self._presenter = presenter
        self._page: BriefingPage | None = None
        self._briefed: set[Seat] = {
            event.seat
            for event in in_play.game.history.events
            if isinstance(event, Answered) and event.source is Source.PERSON
        }

    def holds_play(self) -> bool:
        """Open a briefing if one is due. Gives whether one is open."""
        in_play = self._in_play
        is_due = in_play.game.decision and in_play.next_viewer is None and not in_play.trouble
        if is_due and not self._page and (seat := in_play.seat) not in self._briefed:
            self._briefed.add(seat)
            if lines := self._presenter.briefing(in_play.playback.state, seat):
                self._page = BriefingPage(self._shell, "Briefing", lines)
                self._shell.open(self._page)
        return self._page is not None

    def was_just_read(self) -> bool:
        """True once, after a briefing has been closed."""
        if closed := self._page is not None and self._page not in self._shell.pages:
            self._page = None
        return closed
