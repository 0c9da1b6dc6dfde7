"""Whose chance a review shows, and how it speaks of the others."""

from typing import Any

from engine.kernel.decisions import Seat
from tui.presenting.battle import Presenter
from tui.replay.review.graph import Tones
from tui.toolkit import text
from tui.toolkit.text import Span


class Sides:
    """The chance is always the first seat's, so it is named wherever a rival may be reading."""

    def __init__(self, presenter: Presenter[Any], end: Any) -> None:
        self._presenter, self._end = presenter, end
        people = presenter.rulebook.seats(end)
        self.are_rivals = presenter.rivals and people != 1
        """Whether the reader may be on another side than the first."""
        self.are_several = people != 1
        partners = range(1 if presenter.rivals else people)
        self.first = " and ".join(presenter.side_name(end, seat) for seat in partners)
        self.tones = Tones("pioneer", "warning") if self.are_rivals else Tones("good", "bad")

    def name(self, seat: Seat) -> Span:
        return text.name(self._presenter.side_name(self._end, seat))

    def tone(self, swing: float) -> str:
        return self.tones.ahead if swing > 0 else self.tones.behind
