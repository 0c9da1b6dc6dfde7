"""Campaigns on a trail with lands, brought to where a test needs them."""

from functools import cache

from engine.frontier.campaign import answers as an
from engine.frontier.campaign.state import Phase
from engine.frontier.campaign.tactician import CampaignTactician
from engine.kernel.dice import Stream, key_from_seed
from tests.support.trail import Trail


def on_the_road(seed=1, content=None, **options):
    return Trail(seed, content, length="sundown", **options).until(Phase.ROAD)


@cache
def wounded(seed=1, **options):
    """Back on the map after a fight in which the first Deputy fell. Tests share it."""
    trail = on_the_road(seed, **options).until(Phase.RIDING)
    trail.fight(fallen=trail.riders()[1:2], fates=[1])
    return trail.until(Phase.ROAD)


def at(kind, trail):
    """Ride to a "campfire", or up to the "boss". The first Deputy falls in every fight."""
    bot = CampaignTactician(Stream(key_from_seed(0), "bot"))
    while True:
        run = trail.run
        if run.phase is Phase.RIDING:
            trail.fight(fallen=trail.riders()[1:2], fates=[1])
        elif run.phase is Phase.CAMPFIRE and kind == "campfire":
            return trail
        elif run.phase is not Phase.ROAD:
            trail.answer(bot.choose(trail.game.view(trail.decision.seat)))
        elif run.road.ahead[0].kind == "boss":
            assert kind == "boss"
            return trail
        else:
            trail.answer(an.Choose(max(run.road.ways, key=lambda n: _leads(run.road, n, kind))))


@cache
def at_the_campfire():
    return at("campfire", on_the_road())


def _leads(road, place, kind):
    places = {place}
    for row in road.rows[len(road.path) :]:
        if any(row[each].kind == kind for each in places):
            return True
        places = {to for each in places for to in row[each].onward}
    return False
