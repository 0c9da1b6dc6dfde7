"""A save that a sync tool lengthens under an open game."""

from contextlib import closing

from saves.session import Session
from tests.support.listener import Listener
from tests.support.player import Player


def play_on_elsewhere(path, folder):
    """Gives the bytes that arrive, and the state that they hold."""
    copy = folder / "elsewhere.toml"
    copy.write_bytes(path.read_bytes())
    with closing(Session(copy)) as session:
        for _ in range(3):
            session.answer(0, session.advice("tactician", 0))
    copy.replace(path)
    return path.read_bytes(), session.game.state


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
