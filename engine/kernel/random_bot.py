"""The bot that plays any rulebook, badly."""

from typing import Any

from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.kernel.game_rules import View


class RandomBot:
    """Picks a figure at random, then any answer that is open to it, each as likely as the next.

    Weighing verbs alike instead would have it pass, or walk off the board, all the time.
    """

    def __init__(self, stream: Stream) -> None:
        self._stream = stream

    def choose(self, view: View[Any]) -> Answer:
        assert view.decision is not None
        verbs = view.decision.verbs()
        figures = list(dict.fromkeys(verb.figure for verb in verbs if verb.figure)) or [""]
        while figures:
            mine = ("", figures.pop(self._stream.below(len(figures))))
            options = [view.decision.options(verb) for verb in verbs if verb.figure in mine]
            if counts := [len(each) for each in options if each]:
                return self._stream.choice(
                    self._stream.weighted(list(filter(None, options)), counts)
                )
        raise AssertionError(f"{type(view.decision).__name__} has no legal answer")
