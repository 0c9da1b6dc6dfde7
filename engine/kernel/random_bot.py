"""The bot that plays any rulebook, badly."""

from typing import Any

from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.kernel.rulebook import View


class RandomBot:
    """Picks a verb at random, then one of its options, so any legal answer can come up."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream

    def choose(self, view: View[Any]) -> Answer:
        assert view.decision is not None
        verbs = list(view.decision.verbs())
        while verbs:
            verb = verbs.pop(self._stream.below(len(verbs)))
            if options := view.decision.options(verb):
                return self._stream.choice(options)
        raise AssertionError(f"{type(view.decision).__name__} has no legal answer")
