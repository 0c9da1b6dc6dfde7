import pytest

from saves.player import settings
from tests.support.player import Player
from tui.toolkit import keys


def rebinding(tmp_path, meaning):
    player = Player(tmp_path).battle().press("enter", "enter", "s")
    while "► Keys" not in player.screen:
        player.press("down")
    player.press("enter")
    while not any("►" in row and meaning in row for row in player.rows):
        player.press("down")
    return player.press("enter")


def test_a_new_key_does_the_action_is_named_in_the_footer_and_is_kept(tmp_path):
    player = rebinding(tmp_path, "move; again").press("W", "escape", "escape")

    assert "W move" in player.rows[-1]
    assert player.press("m").page.controls.command is None
    assert player.press("W").page.controls.command.action == "move"
    assert settings.load(player.shell.home.settings).keys == {"move": "W"}


def test_a_key_that_is_in_use_changes_places(tmp_path):
    player = rebinding(tmp_path, "move; again").press("f")
    assert player.shell.settings.keys == {"move": "f", "attack": "m"}


@pytest.mark.parametrize(
    ("key", "reason"),
    [("h", "moves the cursor"), ("?", "is kept"), ("f5", "is kept"), ("ctrl+a", "Only Tab")],
)
def test_a_key_that_cannot_be_had_is_refused_with_the_reason(tmp_path, key, reason):
    player = rebinding(tmp_path, "move; again").press(key)
    assert reason in player.screen
    assert not player.shell.settings.keys


@pytest.mark.parametrize(
    ("changed", "fault"),
    [
        ({"mvoe": "W"}, 'Did you mean "move"'),
        ({"move": "f"}, "both have the key f"),
        ({"move": "up"}, "moves the cursor"),
    ],
)
def test_faulty_keys_in_the_file_are_named_and_the_usual_ones_work(tmp_path, changed, fault):
    player = Player(tmp_path, keys=changed).battle().press("enter", "enter")
    assert fault in player.shell.troubles()[0]
    assert player.press("m").page.controls.command.action == "move"


def test_one_players_keys_are_not_anothers(tmp_path):
    own = Player(tmp_path / "a", keys={"move": "W"}).battle().press("enter", "enter")
    usual = Player(tmp_path / "b").battle().press("enter", "enter")
    assert ("W move" in own.rows[-1], "m move" in usual.rows[-1]) == (True, True)
    assert keys.key_for("move") == "m"


def test_ascii_can_be_chosen_in_the_settings(tmp_path):
    player = Player(tmp_path).battle().press("s")
    while "► Glyphs" not in player.screen:
        player.press("down")
    assert player.press("right").screen.isascii()
