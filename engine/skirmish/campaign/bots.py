"""Who answers a campaign's lists when no person does."""

from abc import ABC, abstractmethod
from typing import Any

from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream
from engine.kernel.game_rules import View
from engine.skirmish.campaign.decisions import Listed


class RandomCampaignBot:
    """Picks a kind of answer and then one of them, or a long list would keep it for hours."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream

    def choose(self, view: View[Any]) -> Answer:
        assert view.decision is not None
        kinds = list(filter(None, map(view.decision.options, view.decision.verbs())))
        return self._stream.choice(self._stream.choice(kinds))


class CampaignBot(ABC):
    """Gives the answer that is worth most: of those alike, the first."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream

    @abstractmethod
    def worth(self, decision: Listed, answer: Answer) -> float:
        """Going onward is worth 0. Nothing that is worth more may undo another such answer."""

    def choose(self, view: View[Any]) -> Answer:
        decision = view.decision
        assert isinstance(decision, Listed)
        return max(decision.answers(), key=lambda answer: self.worth(decision, answer))
