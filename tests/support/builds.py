"""Runs on a trail with rewards, stopped where a build is made."""

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.amending import Amendment
from engine.frontier.campaign.state import Phase, Reward
from engine.frontier.definitions.content import Content
from tests.support.fortunes import befall
from tests.support.trail import Trail


def at_reward(seed=1, **options):
    """Just after a first fight that was won cleanly."""
    trail = Trail(seed, length="sundown", **options)
    trail.fight()
    assert trail.run.phase is Phase.REWARD
    return trail


def offering(trail, *prizes):
    """The same stop, with these prizes in place of those that were drawn."""
    befall(trail, ev.RewardSettled(), ev.RewardOffered(Reward(0, "fight", prizes, 20)))
    # An answer that changes nothing has the question put afresh.
    trail.answer(an.Amend(Amendment(Content())))
    return trail


def ridden(seed=1, wins=99, **options):
    """A whole run that wins so many fights, and loses the rest."""
    trail = Trail(seed, length="sundown", **options)
    while trail.until(Phase.RIDING).decision:
        won = len(trail.run.chapters) < wins
        trail.fight(won, () if won else trail.riders()[:1], [1])
    return trail
