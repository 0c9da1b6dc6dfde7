"""Standing orders: a player's answers, given in advance, to out-of-turn questions."""

from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from attrs import frozen

from engine.kernel.decisions import Answer, Decision, Question
from engine.kernel.marks import Between


class Mode(StrEnum):
    ASK = "ask"
    WHEN_IT_MATTERS = "when_it_matters"
    AUTOMATIC = "automatic"
    NEVER = "never"


@frozen
class StandingOrder:
    """How to treat one topic. A spend matters when it gains `threshold` points of chance."""

    mode: Mode
    threshold: Annotated[int, Between(0, 100)] = 25

    def answer(self, question: Question) -> Answer | None:
        """The answer to give, or None to ask the player."""
        if self.mode is Mode.ASK:
            return None
        if self.mode is Mode.NEVER:
            return question.declined
        threshold = Fraction(self.threshold, 100)
        advice = question.advice(threshold)
        if advice.gain < threshold or advice.gain <= 0:
            return question.declined
        return advice.answer if self.mode is Mode.AUTOMATIC else None


def standing_answer(orders: Mapping[str, StandingOrder], decision: Decision) -> Answer | None:
    """What the orders say to a decision, or None if it must wait for the player."""
    if isinstance(decision, Question) and decision.topic in orders:
        return orders[decision.topic].answer(decision)
    return None
