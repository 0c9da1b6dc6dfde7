from contextlib import closing
from functools import partial

import pytest

from engine.frontier.campaign.state import Phase
from engine.kernel.campaign import CampaignOptions
from saves.games import campaigns, records
from saves.games.ranking import is_ranked
from saves.games.session import Session
from tests.support import disk
from tests.support.command_line import posse
from tests.support.trail import Trail

DAY = "2027-01-31"


@pytest.fixture
def daily(home):
    """A ranked daily whose first battle has begun."""
    options = CampaignOptions(20270131, daily=DAY)
    path = campaigns.new_campaign(home, disk.FRONTIER, disk.built_in(), options)
    with closing(Session(path)) as session:
        disk.ride_out(session.game, partial(session.answer, 0))
        campaigns.CampaignSession(session).open_battle().close()
    return path


def test_only_a_first_attempt_under_way_has_a_rank_to_lose(tmp_path, daily, battle, campaign):
    assert is_ranked(daily)
    assert is_ranked(campaigns.battle_file(daily, 1))
    practice = Trail(daily=DAY, practice=True).save(tmp_path)
    over = Trail(daily=DAY).until(Phase.OVER).save(tmp_path)
    assert not any(map(is_ranked, (battle, campaign, practice, over)))


@pytest.mark.parametrize("name", ["campaign.toml", "battle-01.toml"])
def test_a_note_in_either_file_unranks_the_run_for_good(daily, name):
    with closing(Session(daily.with_name(name))) as session:
        session.unrank()
        session.unrank()
    assert sum(step.unranked for step in records.read(daily.with_name(name)).steps) == 1
    assert not is_ranked(daily)

    disk.play_on(campaigns.battle_file(daily, 1), 10**4)
    with closing(Session(daily)) as session:
        assert campaigns.CampaignSession(session).open_battle() is None
    assert records.read(daily).unranked
    assert posse("verify", daily).status == 0


def test_a_finished_run_keeps_its_seal_and_its_rank(tmp_path):
    with closing(Session(Trail(daily=DAY).until(Phase.OVER).save(tmp_path))) as session:
        seal = session.seal
        session.unrank()
        assert (session.seal, campaigns.CampaignSession(session).fame().ranked) == (seal, True)


def test_an_unranked_run_ends_unranked(tmp_path):
    trail = Trail(daily=DAY)
    with closing(Session(path := trail.save(tmp_path))) as session:
        session.unrank()
    record, begun = records.read(path), len(trail.steps)
    record.steps.extend(trail.until(Phase.OVER).steps[begun:])
    records.write(path, record)
    with closing(Session(path)) as session:
        assert not campaigns.CampaignSession(session).fame().ranked
