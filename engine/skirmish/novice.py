"""The easiest opponent, in every game of force against force."""

from typing import Any

from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.kernel.game_rules import Bot, View

_SLIPS_ONE_IN = 2


class Novice:
    """Gives the kind of order that a better bot would, but often picks the place or target blindly.

    A slip keeps the verb, so it never gives up a turn or flees for no reason.
    """

    def __init__(self, teacher: Bot, stream: Stream) -> None:
        self._teacher = teacher
        self._stream = stream

    def choose(self, view: View[Any]) -> Answer:
        assert view.decision is not None
        taught = self._teacher.choose(view)
        if self._stream.below(_SLIPS_ONE_IN):
            return taught
        kinds = map(view.decision.options, view.decision.verbs())
        return self._stream.choice(next((each for each in kinds if taught in each), [taught]))
