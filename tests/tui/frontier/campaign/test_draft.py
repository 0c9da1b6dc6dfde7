"""The draft, on the screen and read aloud."""

import pytest
from attrs import evolve

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import draft
from engine.frontier.campaign.state import Phase
from saves.home import Home
from tests.support.listener import Listener
from tests.support.menus import click
from tests.support.remote_shells import together
from tests.support.trail import Trail, library
from tui.server.limits import Limits
from tui.server.state import ServerState


def drafting(seed=1, **options):
    return Trail(seed, length="sundown", **options)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_each_marshal_is_shown_whole(tmp_path, size):
    trail = drafting()
    player = trail.player(tmp_path, size=size)
    for marshal in trail.run.content.marshal.values():
        assert f"{marshal.name}, {marshal.epithet}" in player.screen
        assert trail.run.content.weapon[marshal.weapons[-1]].name in player.screen
        player.press("right")


def test_enter_alone_drafts_a_posse_which_stays_in_view(tmp_path):
    player = drafting().player(tmp_path)
    for _ in range(5):
        player.press("enter")
        assert all(each.name in player.screen for each in player.controller.state.posse(0)[:4])
    assert "A bargain is struck" in player.screen
    player.press("enter")
    assert player.controller.state.phase is Phase.ROAD


def test_one_key_rolls_the_lot_and_one_takes_it_back(tmp_path):
    player = drafting().player(tmp_path)
    player.press("r")
    assert "sworn in" in player.screen
    player.press("z")
    assert "Who wears the badge?" in player.screen


def test_players_at_one_keyboard_can_take_back_each_others_picks(tmp_path):
    player = drafting(players=2).player(tmp_path).press("enter")
    assert "Player 2: Who wears the badge?" in player.screen
    assert "Player 1: Who wears the badge?" in player.press("z").screen


def test_a_waiting_player_sees_their_next_offers_and_their_partners_picks(tmp_path):
    ada, bo = together(ServerState(Home.under(tmp_path), Limits()), "campaign")
    ada.press("enter")
    run = ada.controller.state

    assert "Your next pick: Who rides along?" in ada.screen
    assert all(each.name in ada.screen for each in draft.applicants(run, 0))
    assert ada.press("right", "enter").controller.state is run
    assert run.marshal(0).name in bo.tick().screen
    assert bo.press("z").controller.state is run
    assert bo.press("enter").controller.state.marshal(1).name in ada.tick().screen


def test_a_click_picks_a_portrait_and_another_takes_it(tmp_path):
    player = drafting().player(tmp_path)
    assert "The Blaster" in click(player, "4 blasts").screen
    assert click(player, "4 blasts").controller.state.purses[0].marshal == "quan"


def test_the_chronicle_can_be_read_at_every_step(tmp_path):
    player = drafting(players=2).player(tmp_path)
    while player.controller.state.phase is Phase.DRAFT:
        player.press("v")
        assert "The Chronicle of" in player.press("home").screen
        player.press("escape", "enter")
    player.press("v", "home")
    assert "Crane's Outfit and Dunne's Long Odds" in player.screen


def test_it_can_be_played_by_typed_lines(tmp_path):
    trail = drafting()
    trail.answer(an.Choose(1))
    listener = Listener.on_trail(tmp_path, trail)
    assert "Deputy 2 of 3" in listener.say("1")
    assert "Bullwhip" in listener.say("roll")
    listener.say("1")
    assert listener.run.phase is Phase.ROAD


def struck(folder, bargain):
    """At the pick of a bargain, where all are alike."""
    content = library().content
    only = evolve(content, bargain=dict.fromkeys(content.bargain, content.bargain[bargain]))
    return drafting(content=only).player(folder, size=(120, 40)).press(*["enter"] * 4)


def test_a_gain_for_everyone_is_told_once(tmp_path):
    screen = " ".join(struck(tmp_path, "patent_tonic").press("enter").screen.split())

    assert "have Moxie +1, Grit -2 for good." in screen
    assert screen.count("for good") == 1


def test_a_keepsake_with_a_price_is_foretold_in_words(tmp_path):
    assert "at random (one that" in struck(tmp_path, "grave_goods").screen
