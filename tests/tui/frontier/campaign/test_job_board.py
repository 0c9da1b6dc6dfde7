import pytest
from attrs import evolve

from engine.frontier.campaign import answers as an
from engine.frontier.campaign.state import Outlaw, Phase
from tests.support.crowded import LOOKS, crowded, mash
from tests.support.trail import Trail, changed
from tui.frontier.campaign.trail_map import trail_map
from tui.toolkit import text


def words(player):
    return " ".join(player.screen.split())


def drawn(run, width=80):
    return [text.plain(row) for row in trail_map(run, width)]


def test_the_posters_tell_each_job_and_the_goal_of_the_chosen_one(tmp_path):
    player = Trail().player(tmp_path)
    run = player.controller.state
    for job in run.jobs:
        assert run.content.adventure[job.adventure].name in player.screen
        assert run.content.setting[job.setting].name in player.screen
        assert f"{job.coin} Coin · {job.rep} Rep" in player.screen
        assert all(run.content.hostile[group].name in player.screen for group in job.groups)
    assert run.content.adventure[run.jobs[1].adventure].stages[0].text in words(player)


@pytest.mark.parametrize(
    ("keys", "place"), [((), 1), (("left",), 0), (("3",), 2), (("right", "right"), 0), (("4",), 1)]
)
def test_enter_takes_the_chosen_job_with_no_question(tmp_path, keys, place):
    player = Trail().until(Phase.BOARD, 1).player(tmp_path)
    jobs = player.controller.state.jobs
    player.press(*keys, "enter")
    assert player.controller.state.job == jobs[place]
    assert player.controller.state.phase is Phase.OUTFIT


def test_the_briefing_and_the_posse_are_a_key_away(tmp_path):
    player = Trail().player(tmp_path)
    assert "Stage 1" in player.press("x").screen
    assert "7 of 7 ride" in player.press("escape", "p").screen
    assert "take the job" in player.press("escape").screen


def test_the_finale_is_picked_first_and_asks_once_with_what_is_built(tmp_path):
    trail = Trail(1, changed("trail", "short", goal=1), length="short")
    trail.fight()
    trail.until(Phase.TOWN).answer(an.Build("well"), an.Onward())
    player = trail.until(Phase.BOARD).player(tmp_path).press("enter")
    assert "Built: Well" in player.screen
    assert player.press("escape").controller.state.phase is Phase.BOARD
    assert player.press("enter", "enter").controller.state.job.finale


def test_the_board_warns_of_a_grave_marshal_failures_and_the_outlaw(tmp_path):
    trail = Trail(length="long")
    trail.fight(won=False, fallen=(1, 2), fates=(12, 10))
    trail.until(Phase.TRAIL).fates = [1] * 4
    player = trail.until(Phase.BOARD).player(tmp_path)
    name = trail.run.pioneers[2].name
    assert "will die of the next grave injury" in player.screen
    assert "1 job failed in a row. 2 more end the run." in player.screen
    assert f"Outlaw: {name}. 40 Coin bounty, 42% to invade." in player.screen


def test_the_trail_marks_each_job_in_order_with_the_outlaw_behind_the_wagon():
    trail = Trail(length="long")
    for won in (True, False, True):
        trail.fight(won)
    road = drawn(evolve(trail.run, outlaw=Outlaw(2)))[3]
    assert "".join(mark for mark in road if mark in "√×!o") == "√×√!oo"


def test_the_wagon_moves_with_rep_and_stops_at_the_homestead():
    run = Trail().run
    runs = (evolve(run, purses=(evolve(run.purses[0], rep=rep),)) for rep in (0, 40, 81, 100))
    assert [drawn(each)[3].index("o─o") for each in runs] == [2, 33, 66, 66]


@pytest.mark.parametrize("styles", LOOKS)
@pytest.mark.soak
def test_no_keys_break_the_board(tmp_path, styles):
    player = crowded().until(Phase.BOARD).player(tmp_path, **styles)
    assert len(mash(player.press("p"), seed=1)) > 3
