import pytest

from engine import rulebooks
from tests.support.command_line import posse
from tests.support.player import Player
from tests.support.reviews import played_out


@pytest.fixture(scope="session")
def battle(tmp_path_factory):
    """A finished battle that no test may change."""
    folder = tmp_path_factory.mktemp("battle")
    posse("simulate", "--games", 1, "--jobs", 1, "--out", folder)
    return folder / "frontier-1.toml"


@pytest.fixture(scope="session")
def campaign(tmp_path_factory):
    folder = tmp_path_factory.mktemp("campaign")
    posse("simulate", "--campaign", "--bot", "random", "--games", 1, "--jobs", 1, "--out", folder)
    return folder / "frontier-1" / "campaign.toml"


@pytest.fixture(scope="session")
def duel(tmp_path_factory):
    """A short, finished battle between two people."""
    folder = tmp_path_factory.mktemp("duel")
    player = Player(folder).battle(2, "weirdos", players=2)
    played_out(session := player.page.session)
    player.shell.quit()
    return session.path


@pytest.fixture
def hasty_reviews(monkeypatch):
    for rules in rulebooks.IDS:
        monkeypatch.setattr(type(rulebooks.load(rules).strategy()), "review_budget", 20)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("POSSE_HOME", str(tmp_path))
