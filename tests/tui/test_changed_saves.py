"""A save that a sync tool lengthens under an open game."""

from tests.support.listener import Listener
from tests.support.player import Player
from tests.support.syncing import play_on_elsewhere
from tests.support.trail import Trail
from tui.battle.page import BattlePage


def test_the_player_is_told_and_can_go_on_from_the_newer_battle(tmp_path):
    player = Player(tmp_path).battle()
    path = player.page.session.path
    newer, state = play_on_elsewhere(path, tmp_path)

    screen = player.press("enter").screen
    assert "Another program" in screen
    assert "Try again" not in screen
    assert "so far is saved" not in screen
    assert player.press("enter").state == state
    assert path.read_bytes() == newer


def test_plain_mode_offers_the_newer_battle_and_does_not_say_that_all_is_saved(tmp_path):
    listener = Listener(player := Player(tmp_path).battle())
    _, state = play_on_elsewhere(player.page.session.path, tmp_path)

    assert "your last order was not saved" in listener.say("bot")
    assert listener._console.farewell == "So long. Your last order was not saved."
    listener.say(listener.number_of("Open the save as it is now"))
    assert player.state == state
    assert listener._console.farewell == "So long. All that you have heard is saved."


def test_a_campaign_goes_on_from_its_newer_file(tmp_path):
    player = Trail().player(tmp_path)
    session = player.controller.session
    newer, state = play_on_elsewhere(session.path, tmp_path, answers=1)

    player.controller.answer(session.advice("tactician", 0))
    assert "Another program" in player.screen
    assert "Try again" not in player.screen
    assert player.press("enter").controller.state == state
    assert session.path.read_bytes() == newer


def test_a_campaigns_battle_is_reopened_within_its_campaign(tmp_path):
    player = Trail().player(tmp_path)
    while not any(isinstance(page, BattlePage) for page in player.shell.pages):
        player.controller.answer(player.controller.session.advice("tactician", 0))
    _, state = play_on_elsewhere(player.page.session.path, tmp_path)

    assert "Another program" in player.press("enter").screen
    assert player.press("enter").state == state
    assert player.shell.pages.index(player.controller) < player.shell.pages.index(player.page)
