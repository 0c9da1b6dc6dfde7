import shutil
from contextlib import closing

import pytest

from engine.frontier.campaign import answers as an
from engine.kernel.campaign import CampaignOptions
from saves.games import campaigns
from saves.games.session import Session
from saves.home import CAMPAIGN_FILE, Home
from tests.support import disk


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("POSSE_HOME", str(tmp_path))
    return Home.under(tmp_path)


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    return disk.played_save(tmp_path_factory.mktemp("original"), answers=30).read_bytes()


@pytest.fixture
def battle(home, original):
    """A one-off battle under way."""
    home.battles.mkdir()
    (path := home.battles / "game.toml").write_bytes(original)
    return path


@pytest.fixture(scope="session")
def original_campaign(tmp_path_factory):
    home = Home.under(tmp_path_factory.mktemp("campaign"))
    path = campaigns.new_campaign(
        home, disk.FRONTIER, disk.built_in(), CampaignOptions(3, length="short")
    )
    with closing(Session(path)) as session:
        run = campaigns.CampaignSession(session)
        session.answer(0, an.Choose(1))
        with closing(run.open_battle()) as first:
            disk.play(first, 10**4)
        while not (second := run.open_battle()):
            if not run.rules.battle_due(session.game.state):
                assert session.game.decision
                disk.play(session, 1)
        with closing(second):
            disk.play(second, 20)
    return path.parent


@pytest.fixture
def campaign(home, original_campaign):
    """A campaign with one battle behind it, and its second under way."""
    return shutil.copytree(original_campaign, home.campaigns / "game") / CAMPAIGN_FILE
