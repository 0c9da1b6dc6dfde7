import os

import pytest

from content import packs
from engine.frontier.campaign import battle_setup, roster
from engine.frontier.campaign.homestead import HOMESTEAD
from engine.frontier.campaign.state import Phase
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.dice import Stream
from engine.kernel.events import Event
from engine.kernel.game import keyed_dice
from engine.kernel.playout import first_difference
from engine.kernel.random_bot import RandomBot
from saves.games import records
from tests.support.trail import Trail

SEEDS = range(int(os.environ.get("POSSE_SOAK_RUNS", "6")))


def assert_sound(run):
    for seat in run.seats:
        assert run.purses[seat].coin >= 0
        assert 0 <= run.purses[seat].rep <= 100
        assert len(run.posse(seat)) <= roster.ROSTER_SIZE
        assert len(run.riders(seat)) <= 7
        assert not any(each.resting for each in run.riders(seat))
        for pioneer in run.posse(seat):
            assert len(run.carried(pioneer.id)) <= roster.slots(pioneer)
            assert len(pioneer.perks) <= roster.MOST_PERKS
    assert len(set(run.encountered)) == len(run.encountered)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.soak
def test_any_run_comes_to_an_end_and_its_record_tells_it_exactly(seed):
    trail = Trail(seed, players=1 + seed % 2, forgiving=seed % 5 == 0, length="short")
    trail.until(Phase.OVER, bot=RandomBot(Stream(b"k", str(seed))) if seed % 3 else None)
    events, codec = trail.game.history.events, records.codec(HOMESTEAD)

    assert trail.run.ending
    for run, event in trail.record.story(events):
        assert codec.read(codec.write(event), Event) == event
        if event.tag == "answered":
            assert_sound(run)
    assert HOMESTEAD.fold(trail.record.start(), events) == trail.run
    dice = keyed_dice(trail.record.key)
    assert first_difference(HOMESTEAD, trail.record.start(), dice, events) is None


@pytest.mark.parametrize("seed", range(3))
def test_every_battle_of_a_run_has_content_that_passes_the_pack_checks(seed):
    trail, codec = Trail(seed, length="short"), records.codec(RULEBOOK)
    while trail.until(Phase.RIDING, len(trail.run.chapters)).decision:
        run = trail.run
        _, _, content, setup = battle_setup.engagement(run, run.job, run.invaded)
        content = packs.reachable(content, setup)
        assert packs.checked(RULEBOOK, codec.write(content)) == content
        assert codec.read(codec.write(setup), type(setup)) == setup
        trail.fight(fallen=trail.riders()[1:4])
