"""The Reward's page, the build, and the end of a ride through the lands."""

import pytest

from engine.frontier.campaign import answers as an
from engine.frontier.campaign.state import Phase
from tests.support.builds import at_reward, ridden
from tests.support.listener import Listener
from tui.frontier.campaign.build_words import prize_name


def at_keepsakes():
    trail = at_reward()
    while not all(prize.keepsake for prize in trail.decision.reward.prizes):
        trail.answer(an.Onward())
        trail.until(Phase.REWARD)
    return trail


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_a_clean_win_shows_its_takings_and_three_cards_and_costs_one_key(tmp_path, size):
    player = at_reward().player(tmp_path, size=size)
    (reward,) = player.controller.state.rewards

    assert "Victory" in player.screen
    assert "Coin for the job" in player.screen
    for number, prize in enumerate(reward.prizes, start=1):
        assert f"{number} {prize.kind.title()}" in player.screen
    player.press("enter")
    assert reward not in player.controller.state.rewards


def test_the_build_lists_what_was_taken(tmp_path):
    player = at_keepsakes().player(tmp_path)
    name = prize_name(player.controller.state, player.controller.state.rewards[0].prizes[1])

    player.press("2", "enter", "b")

    assert "The build" in player.screen
    assert name in player.screen


def test_a_reward_and_the_build_are_spoken(tmp_path):
    trail = at_keepsakes()
    name = prize_name(trail.run, trail.run.rewards[0].prizes[0])
    listener = Listener.on_trail(tmp_path, trail)

    assert f"A Keepsake: {name}" in listener.say("1")
    assert name in listener.say("build")


def test_one_key_starts_the_next_run_on_the_same_trail(tmp_path):
    player = ridden(wins=0).player(tmp_path)

    player.press("n")

    assert (player.controller.state.setup.trail, player.controller.state.chapters) == (
        "sundown",
        (),
    )


def test_the_chronicle_goes_land_by_land_and_tells_of_the_build(tmp_path):
    player = ridden().player(tmp_path)
    run, told = (
        player.controller.state,
        " ".join(player.controller.chronicle_file.read_text().split()),
    )

    assert all(run.content.land[name].name in told for name in run.trail.lands)
    assert all(run.content.keepsake[name].name in told for name in run.purses[0].keepsakes)
