"""The out-of-turn questions: each a short list of answers, with what each would gain."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Literal

from engine.frontier.state import FigureId
from engine.kernel.decisions import Advice, Answer, Menu, Seat
from engine.kernel.standing import Mode, StandingOrder

STANDING_ORDERS = {
    "overwatch": StandingOrder(Mode.AUTOMATIC, 30),
    "unseen": StandingOrder(Mode.NEVER, 30),
    "defence": StandingOrder(Mode.WHEN_IT_MATTERS, 25),
    "frak": StandingOrder(Mode.NEVER, 25),
    "moxie": StandingOrder(Mode.NEVER, 25),
    "reroll": StandingOrder(Mode.WHEN_IT_MATTERS, 25),
    "ability": StandingOrder(Mode.ASK, 0),
    "free_ability": StandingOrder(Mode.AUTOMATIC, 0),
    "sequence": StandingOrder(Mode.NEVER, 0),
    "tie": StandingOrder(Mode.NEVER, 0),
}

Stakes = Literal["survive", "nix", "pass", "fail", "none"]
"""What the chances are of: the figure lives, its target is Nixed, or a check passes or fails."""


class Offer(Menu):
    """`chances` lists the answers from the cheapest up, starting with the one that declines.

    `figure` is whom it concerns, `other` the figure on the other end, and `about` the id of
    the weapon, ability or check. `faces` are the dice that have just been seen.
    """

    def __init__(
        self,
        seat: Seat,
        topic: str,
        chances: Mapping[Answer, Fraction],
        stakes: Stakes = "none",
        *,
        figure: FigureId = "",
        other: FigureId = "",
        about: str = "",
        faces: tuple[int, ...] = (),
    ) -> None:
        self.seat = seat
        self._topic = topic
        self.chances = chances
        self.stakes = stakes
        self.figure = figure
        self.other = other
        self.about = about
        self.faces = faces

    @property
    def topic(self) -> str:
        return self._topic

    def choices(self) -> Sequence[Answer]:
        return list(self.chances)

    def advice(self, threshold: Fraction) -> Advice:
        base = self.chances[self.declined]
        advices = [Advice(answer, chance - base) for answer, chance in self.chances.items()]
        enough = (each for each in advices if each.gain >= threshold and each.gain > 0)
        return next(enough, None) or max(advices, key=lambda each: each.gain)
