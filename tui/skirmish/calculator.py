"""What the skirmishes' calculators share: a matchup's odds, in the words of its preview."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar

from engine.skirmish.matchups import Priced
from tui.presenting.calculator import Calculator, Given, having
from tui.skirmish import words
from tui.skirmish.screens import SkirmishScreens
from tui.toolkit import text
from tui.toolkit.odds_output import Report, Working


class SkirmishCalculator(Calculator[Priced]):
    screens: ClassVar[SkirmishScreens]
    meanings: ClassVar[Mapping[str, str]]
    """Of each result that a matchup can have."""

    @abstractmethod
    def assumes(self, found: Priced) -> Iterable[str]: ...

    def kit(self, figure: Any) -> Iterable[str]:
        """The names of all that a figure has which might bear on the odds."""
        return ()

    def report(self, found: Priced, given: Given) -> Report:
        pair = (found.battle.figures[each] for each in (found.answer.figure, found.target))
        kits = (line for each in pair for line in having(each.name, self.kit(each)))
        return Report(
            chances=found.odds.chances,
            meanings=self.meanings,
            workings=list(self._workings(found)),
            assumes=[*self.assumes(found), *kits],
        )

    def _workings(self, found: Priced) -> Iterator[Working]:
        view = self.screens.view()
        for place, roll in enumerate(found.odds.checks):
            whose = "Target's " if words.is_defence(view, found.odds, place) else ""
            rolled = text.plain(words.check(view, found.battle, roll))
            yield Working(roll.purpose, whose + rolled, roll.modifiers)
