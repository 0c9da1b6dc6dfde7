import pytest

from engine.kernel.campaign import Fame
from saves.games import ranking, rename_and_trash
from saves.games.dailies import Daily
from saves.home import Home
from saves.player import hall
from tests.support import disk
from tui.campaign.controller import today
from tui.server.spoilers import is_spoiler

EARLIER = "2001-01-01"


@pytest.fixture
def home(tmp_path):
    return Home.under(tmp_path / "player")


def test_a_key_with_no_player_is_kept_from_todays_daily_alone(home):
    assert [is_spoiler(home, "frontier", day) for day in (today(), EARLIER, "")] == [1, 0, 0]
    assert not home.data.exists()


@pytest.mark.parametrize("day", [today(), EARLIER])
def test_a_ranked_attempt_keeps_its_day_hidden_even_from_the_trash(home, day):
    path = Daily(home, disk.FRONTIER, day).begin()
    assert is_spoiler(home, "frontier", day)
    path = rename_and_trash.delete(home, path)
    assert is_spoiler(home, "frontier", day)
    ranking.unrank(path)
    assert not is_spoiler(home, "frontier", day)


def test_finishing_a_daily_opens_it(home):
    assert is_spoiler(home, "frontier", today())
    fame = Fame(name="Vega", won=False, ending="wiped", seed=1, length="short", daily=today())
    hall.enter(home, "frontier", hall.HallEntry(seal="0", date=today(), fame=fame))
    assert not is_spoiler(home, "frontier", today())
