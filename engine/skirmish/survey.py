"""What users' bots are told of any battle between forces."""

from collections.abc import Container
from fractions import Fraction
from typing import Any, TypeVar

from attrs import evolve

from engine.board.cells import Cell
from engine.kernel.decisions import Decision
from engine.kernel.game_rules import View
from engine.kernel.survey import Matter, Survey
from engine.skirmish.decisions import Choice, Orders
from engine.skirmish.state import Battle

B = TypeVar("B", bound=Battle[Any])


class SkirmishSurvey(Survey[B]):
    def __init__(self, rated: Container[str] = ()) -> None:
        self._rated = rated

    def moved(self, state: B, figure: str, to: Cell) -> B:
        return state.changed(figure, at=to)

    def supposing(self, view: View[B], figure: str, to: Cell) -> tuple[B, Decision] | None:
        decision, state = view.decision, view.state
        if not isinstance(decision, Orders) or figure not in decision.figures():
            return None
        state = state if to == state.figures[figure].at else self.moved(state, figure, to)
        return state, evolve(decision, battle=state)

    def matter(self, question: Decision) -> Matter:
        assert isinstance(question, Choice)
        known = question.gains and question.subject not in self._rated
        gains = zip(question.listed, (Fraction(0), *question.gains) if known else (), strict=False)
        chances = {answer: {"gain": gain} for answer, gain in gains}
        return Matter((question.figure, question.target), chances)
