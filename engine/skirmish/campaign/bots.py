"""The bots that make a campaign's choices between battles."""

from abc import ABC, abstractmethod
from typing import Any

from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.kernel.game_rules import View
from engine.skirmish.campaign.decisions import Listed


class RandomCampaignBot:
    """Picks a kind of answer at random, then one of that kind, so long lists do not stall it."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream

    def choose(self, view: View[Any]) -> Answer:
        assert view.decision is not None
        kinds = list(filter(None, map(view.decision.options, view.decision.verbs())))
        return self._stream.choice(self._stream.choice(kinds))


class CampaignBot(ABC):
    """Gives the answer with the highest `worth`, and the first of any that tie."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream

    @abstractmethod
    def worth(self, decision: Listed, answer: Answer) -> float:
        """How good an answer is. `Onward` is 0, and answers above 0 must not undo each other."""

    def choose(self, view: View[Any]) -> Answer:
        decision = view.decision
        assert isinstance(decision, Listed)
        return max(decision.answers(), key=lambda answer: self.worth(decision, answer))
