"""Campaigns at each turn of a feud."""

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import outlaw
from engine.frontier.campaign.state import Phase
from engine.frontier.campaign.tactician import CampaignTactician
from engine.kernel.dice import Stream, key_from_seed
from tests.support.trail import Trail

_LEFT_FOR_DEAD = 11


def betrayed(length="sundown", content=None):
    """Riding to a fight that the Outlaw joins, who was left for dead in the first."""
    trail = Trail(content=content, length=length).until(Phase.RIDING)
    trail.fight(fallen=trail.riders()[1:2], fates=[_LEFT_FOR_DEAD, 1, 1])
    while not trail.until(Phase.RIDING).run.invaded:
        trail.fight()
    return trail


def hunted(content=None):
    """On a map that has the showdown on it."""
    trail = betrayed(content=content)
    trail.fight(outlaw="nixed")
    while not outlaw.showdown_stop(trail.run):
        _step(trail)
    return trail.until(Phase.ROAD)


def next_to_the_showdown(content=None):
    trail = hunted(content)
    row, place = outlaw.showdown_stop(trail.run)
    while len((road := trail.run.road).path) < row or trail.run.phase is not Phase.ROAD:
        if trail.run.phase is Phase.ROAD:
            places = {place}
            for stops in reversed(road.rows[len(road.path) : row]):
                places = {at for at, stop in enumerate(stops) if places & set(stop.onward)}
            trail.answer(an.Choose(min(places & set(road.ways))))
        else:
            _step(trail)
    return trail


def _step(trail):
    if trail.run.phase is Phase.RIDING:
        trail.fight()
    else:
        bot = CampaignTactician(Stream(key_from_seed(0), "bot"))
        trail.answer(bot.choose(trail.game.view(trail.decision.seat)))
