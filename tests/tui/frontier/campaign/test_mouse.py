import pytest

from engine.frontier.campaign import events as ev
from engine.frontier.campaign.state import Phase
from tests.support.gallery import SCREENS
from tests.support.menus import click
from tests.support.trail import Trail


@pytest.fixture(params=[(80, 24), (120, 40)], ids=str)
def at(request, tmp_path):
    return lambda name: SCREENS[name][0](tmp_path, size=request.param)


def test_a_click_picks_a_job_and_a_second_takes_it(at):
    player = at("job board")
    jobs = player.controller.state.jobs

    assert "► 3 " in click(player, "3 Grim").screen
    assert player.controller.state.phase is Phase.BOARD
    assert click(player, "3 Grim").controller.state.job == jobs[2]


def test_a_click_beside_the_posters_takes_no_job(at):
    player = at("job board")
    before = player.screen

    assert click(click(player, "Goal:"), "The Homestead at").screen == before


def test_a_click_picks_a_perk_and_a_second_takes_it(at):
    player = at("spoils")
    perk = player.controller.state.spoils[0].perks[1]

    assert perk not in click(player, "2 Perk").controller.state.marshal(0).perks
    assert perk in click(player, "2 Perk").controller.state.marshal(0).perks


def test_a_click_turns_to_a_section_of_the_town_and_two_sell_an_item(at):
    player = click(at("market"), "2 Sell")
    coin = player.controller.state.purses[0].coin
    assert "[2 Sell]" in player.screen
    ware = player.shell.pages[-1].items()[2]

    assert f"► {ware.label}" in click(player, f"  {ware.label}").screen
    assert player.controller.state.purses[0].coin == coin
    assert click(player, f"► {ware.label}").controller.state.purses[0].coin > coin


def test_a_click_on_the_card_does_not_act_on_the_row_beside_it(at):
    player = at("recruits")
    before = player.controller.state

    assert click(player, f"Coin {before.purses[0].coin}").controller.state is before


def test_two_clicks_stand_a_deputy_down_and_nobody_rides_out(at):
    player = at("outfit")
    deputy = player.controller.state.riders(0)[1]

    run = click(click(player, deputy.name), "► [x]").controller.state

    assert (run.phase, run.pioneers[deputy.id].rides) == (Phase.OUTFIT, False)


def test_a_click_picks_a_choice_on_the_trail_and_a_second_makes_it(at):
    player = at("trail event")

    def chosen():
        return [each.place for each in player.controller.events if isinstance(each, ev.Chose)]

    earlier = chosen()
    assert "► 3 " in click(player, "  3 ").screen
    assert chosen() == earlier
    click(player, "► 3 ")
    assert chosen() == [*earlier, 2]


def test_taking_a_loss_by_mouse_still_asks(at):
    player = click(at("setback"), "Take the loss")

    assert "no salvage" in player.screen
    assert "Take the loss?" in click(player, "Take the loss").screen


def test_a_click_skips_the_dice_and_is_used_up(tmp_path):
    trail = Trail()
    trail.fight(fallen=(2,))
    player = trail.player(tmp_path, speed="normal")

    assert "Any key skip" in player.screen
    click(player, "roll 1 of 1")
    assert "Any key skip" not in player.screen
    assert player.controller.state.phase is Phase.REVIEW
