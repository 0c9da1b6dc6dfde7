"""Gaining and losing Keepsakes and Talents, by name or by a draw."""

from engine.frontier.campaign import build
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.state import Campaign, Pioneer
from engine.kernel.decisions import Seat
from engine.kernel.rules import Rule, draw


def gain_keepsake(
    run: Campaign, seat: Seat, keepsake: str | None = None, tag: str | None = None
) -> Rule[None]:
    open_to = {keepsake: 1} if keepsake else build.open_keepsakes(run, seat, tag)
    for name in (yield from draw(open_to, "keepsake")):
        if build.can_keep(run, seat, name):
            yield ev.KeepsakeGained(seat, name)


def lose_keepsake(run: Campaign, seat: Seat, keepsake: str | None = None) -> Rule[None]:
    at_stake = dict.fromkeys(build.at_stake(run, seat, keepsake), 1)
    for name in (yield from draw(at_stake, "loss")):
        yield ev.KeepsakeLost(seat, name)


def gain_talent(run: Campaign, deputy: Pioneer, talent: str | None = None) -> Rule[None]:
    """Teach this Talent if the Deputy can learn it, and otherwise one at random."""
    named = {talent: 1} if talent and build.can_learn(run, deputy, talent) else {}
    for name in (yield from draw(named or build.open_talents(run, deputy), "talent")):
        yield ev.TalentGained(deputy.id, name)


def stock_keepsakes(run: Campaign, seat: Seat) -> Rule[None]:
    """Put Keepsakes on a town's shelf, if the trail sells any."""
    if run.trail.rewards:
        open_to = build.open_keepsakes(run, seat)
        priced = {name: each for name, each in open_to.items() if run.content.keepsake[name].cost}
        drawn = yield from draw(priced, "keepsake", run.trail.rewards.for_sale)
        yield ev.KeepsakesStocked(tuple(drawn))


def sell_keepsake(run: Campaign, seat: Seat, place: int) -> Rule[None]:
    name = run.keepsakes_for_sale[place]
    yield ev.CoinChanged(seat, -build.price(run, seat, name), "market")
    yield ev.KeepsakeGained(seat, name)
