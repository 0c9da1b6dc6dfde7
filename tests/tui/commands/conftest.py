import pytest

from tests.support import disk


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture(scope="session")
def saved_bytes(tmp_path_factory):
    return disk.played_save(tmp_path_factory.mktemp("original"), answers=30).read_bytes()


@pytest.fixture
def save(home, saved_bytes):
    """A battle under way, of seed 1."""
    (home / "battles").mkdir(parents=True)
    (path := home / "battles" / "game.toml").write_bytes(saved_bytes)
    return path
