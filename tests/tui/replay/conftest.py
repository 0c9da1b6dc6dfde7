import pytest

from tests.support.command_line import posse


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


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("POSSE_HOME", str(tmp_path))
