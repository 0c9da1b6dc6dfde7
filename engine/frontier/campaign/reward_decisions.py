"""The choice among a Reward's prizes."""

from collections.abc import Iterator

from attrs import frozen

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import roster
from engine.frontier.campaign.decisions import Pausing
from engine.frontier.campaign.state import Reward, Ware
from engine.kernel.decisions import Answer


@frozen
class Picking(Pausing):
    """`Choose` takes a prize, `Arm` takes a weapon for another bearer, and `Onward` the Coin."""

    @property
    def reward(self) -> Reward:
        return self.run.rewards[0]

    def candidates(self) -> Iterator[Answer]:
        prizes = self.reward.prizes
        yield from map(an.Choose, range(len(prizes)))
        for place in (place for place, prize in enumerate(prizes) if prize.weapon):
            yield from (an.Arm(place, each.id) for each in self.run.posse(self.seat))
        yield an.Onward()

    def _refusal(self, answer: Answer) -> str | None:
        if (refusal := super()._refusal(answer)) or not isinstance(answer, an.Arm):
            return refusal
        ware = Ware("weapon", self.reward.prizes[answer.place].weapon or "")
        return roster.carrying_refusal(self.run, self.run.pioneers[answer.holder], ware)
