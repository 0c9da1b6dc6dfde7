"""A tip: the answer that the bot would give, and a line on why."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from engine.kernel.decisions import Answer
from engine.kernel.strategist import Rated
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line

_OUTCOMES = {"success": "to succeed", "hurt": "to hurt", "out": "to put out"}


class Tip(NamedTuple):
    answer: Answer
    chances: Mapping[str, Fraction]
    """The answer's own, which are exact."""
    ratings: Sequence[Rated]
    """Every candidate that the strategist had. There are none if the tip is the tactician's."""
    is_forced: bool

    def why(self, show_odds: bool) -> Line:
        parts = [self._achieves() if show_odds else (), self._outlook(show_odds)]
        return line(Span("Why: ", "title"), text.joined(filter(None, parts), "; "), ".")

    def _achieves(self) -> Line:
        # Harm says more than the hit that leads to it, and the line has room for only two.
        likely = [name for name in _OUTCOMES if self.chances.get(name)][-2:]
        return text.joined(
            (line(text.chance(self.chances[name]), " ", _OUTCOMES[name]) for name in likely), ", "
        )

    def _outlook(self, show_odds: bool) -> Line:
        values = {each.answer: each.value for each in self.ratings if each.value is not None}
        own = values.pop(self.answer, None)
        if self.is_forced:
            return line("there is no other choice")
        if not self.ratings:
            return line("it is the bot's first choice, without looking ahead")
        if own is None or not values:
            return line("the bot sees nothing else worth trying")
        rival = max(values.values())
        if not show_odds:
            return line("played ahead, no other choice did clearly better")
        # The search keeps to its first candidate unless another beats it by more than luck.
        if _points(rival) > _points(own):
            return line(f"estimated win {_points(own)}%, next {_points(rival)}% (may be luck)")
        return line(f"estimated win {_points(own)}%, next best {_points(rival)}%")


def _points(value: float) -> int:
    """An estimate is never given as a certainty."""
    return min(99, max(1, round(100 * value)))
