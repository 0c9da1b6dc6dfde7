"""How the tactician chooses among prizes. It weighs them in Coin, as it does all else."""

from attrs import frozen

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import arms, build
from engine.frontier.campaign.reward_decisions import Picking
from engine.frontier.campaign.state import Campaign, Prize, Reward
from engine.frontier.definitions.pieces import Piece
from engine.kernel.decisions import Answer, Seat
from engine.kernel.dice import Stream

A_KEEPSAKE = 60
A_TALENT = 35
_A_RANK = 30
_A_PARTNER = 8
_MOST_PARTNERS = 4
_A_DRAWBACK = 15
_A_FAVOURITE = 100
_A_WOUND_AN_ACTION = 60
_A_RIDER = 150
_A_SPARE_DEPUTY = 25


@frozen
class Taste:
    """How a bot builds. The default takes what goes best with all that it holds."""

    at_random: bool = False
    theme: str | None = None
    """A theme to take whenever it is offered."""


USUAL = Taste()


def choose(stop: Picking, taste: Taste, stream: Stream) -> Answer:
    reward = stop.reward
    if taste.at_random:
        return an.Choose(stream.below(len(reward.prizes)))
    place = best(stop.run, reward, taste)
    worth = _prize(stop.run, stop.seat, reward.prizes[place], taste)
    return an.Choose(place) if worth > reward.coin else an.Onward()


def best(run: Campaign, reward: Reward, taste: Taste = USUAL) -> int:
    """The place of the prize that is worth most."""
    worths = [_prize(run, reward.seat, prize, taste) for prize in reward.prizes]
    return worths.index(max(worths))


def keepsake_worth(run: Campaign, seat: Seat, keepsake: str, taste: Taste) -> int:
    return A_KEEPSAKE + _fit(run, seat, run.content.keepsake[keepsake], taste)


def _fit(run: Campaign, seat: Seat, piece: Piece, taste: Taste) -> int:
    partners = min(len(build.partners(run, seat, piece)), _MOST_PARTNERS)
    partners += build.marshals_rule(run, seat, piece) is not None
    drawback = _A_DRAWBACK if "priced" in piece.tags else 0
    return _A_PARTNER * partners - drawback + (_A_FAVOURITE if taste.theme in piece.tags else 0)


def _prize(run: Campaign, seat: Seat, prize: Prize, taste: Taste) -> float:
    if prize.keepsake:
        return keepsake_worth(run, seat, prize.keepsake, taste)
    if prize.weapon:
        gain = arms.improvement(run, run.pioneers[prize.pioneer], prize.weapon)
        return _A_WOUND_AN_ACTION * min(float(gain), 1)
    if prize.recruit:
        return _A_RIDER if len(run.posse(seat)) < run.saddles else _A_SPARE_DEPUTY
    if prize.talent:
        return A_TALENT + _fit(run, seat, run.content.talent[prize.talent], taste)
    deputy = run.pioneers[prize.pioneer]
    fits = [_fit(run, seat, run.content.talent[n], taste) for n in build.open_talents(run, deputy)]
    rank = _A_RANK if build.next_rank(deputy) != deputy.rank else 0
    return rank + A_TALENT + max(fits, default=0)
