"""The last page of a ride through the lands."""

from functools import cache

import pytest

from engine.frontier.campaign import build
from engine.frontier.campaign.credits import Credit
from engine.frontier.campaign.state import Phase
from tests.support.builds import ridden
from tests.support.trail import Trail

HOUSE, GRAVE = "|[]| [] .-. [] |", "|___________|"


@cache
def ended(wins=99, players=1):
    return ridden(wins=wins, players=players)


def read_to_the_end(player):
    return " ".join(player.press(key).screen for key in ("home", *["pagedown"] * 8))


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=str)
@pytest.mark.parametrize(
    ("wins", "players", "picture"), [(99, 1, HOUSE), (99, 2, HOUSE), (9, 1, GRAVE), (0, 1, GRAVE)]
)
@pytest.mark.soak
def test_one_screen_has_the_picture_the_cause_the_build_and_the_keys(
    tmp_path, size, wins, players, picture
):
    trail = ended(wins, players)
    player, run = trail.player(tmp_path, size=size), trail.run

    assert picture in player.screen
    assert run.content.adventure[run.job.adventure].name in player.screen
    assert (f"Fell: {run.pioneers[1].name} to " in player.screen) == (picture == GRAVE)
    assert player.screen.count("The build") == players
    assert all(each in player.rows[-1] for each in ("n ride again", "r review", "d details"))
    assert "scroll" not in player.rows[-1]


def test_a_massacre_at_the_homestead_still_fits_one_screen(tmp_path):
    trail = Trail(1, length="sundown")
    while not trail.until(Phase.RIDING).run.job.finale:
        trail.fight()
    riders = trail.riders()
    trail.fight(False, riders, [12] * len(riders))
    player = trail.until(Phase.OVER).player(tmp_path, size=(80, 24))

    assert f"Fell: {len(riders) - 1} Pioneers, and then " in player.screen
    assert "scroll" not in player.rows[-1]


def test_the_hardest_worker_leads_the_build_with_its_best_deeds(tmp_path, monkeypatch):
    trail = ended()
    last = trail.run.purses[0].keepsakes[-1]
    busy = Credit(0, fired=40, rolls=30, wounds=21, nixes=9)
    monkeypatch.setattr(build, "credit", lambda *of: busy if of[2] == last else Credit(0))

    rows = trail.player(tmp_path, size=(80, 24)).rows
    first = next(row for row in rows if "has not fired" in row)

    assert first.strip().startswith(trail.run.content.keepsake[last].name)
    assert "9 Nixes" in first
    assert "more: b shows all" in rows[-2]


@pytest.mark.parametrize("key", ["b", "d"])
def test_the_whole_build_is_one_key_away(tmp_path, key):
    trail = ended(9)
    run, page = trail.run, read_to_the_end(trail.player(tmp_path, size=(80, 24)).press(key))

    assert all(run.content.keepsake[name].name in page for name in run.purses[0].keepsakes)


def test_the_details_have_what_the_unlocks_give_and_where_the_chronicle_is(tmp_path):
    page = read_to_the_end(ended().player(tmp_path, size=(80, 24)).press("d"))

    assert all(each in page for each in ("(Pale Surveyor)", "The chronicle is in", "The living"))
