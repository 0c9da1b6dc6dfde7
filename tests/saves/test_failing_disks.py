"""A full disk or a read-only folder is shown, harms nothing, and can be tried again."""

import errno
from contextlib import closing
from unittest import mock

import pytest

from saves.games import records
from saves.games.session import Session
from saves.player import settings
from tests.support import disk
from tests.support.menus import pick, saved_games
from tests.support.player import Player
from tests.support.trail import Trail

pytestmark = pytest.mark.parametrize(
    ("failing", "cause"), [(disk.full, "no space left"), (disk.read_only, "read-only")]
)


def saved(home):
    return {file: file.read_bytes() for file in home.data.rglob("*.toml")}


def fails(player, home, failing, cause, *keys):
    before = saved(home)
    with failing():
        # A long path can break a message at any space.
        assert cause.split()[-1] in player.press(*keys).screen.lower()
    assert saved(home) == before
    assert not list(home.data.rglob("*.tmp"))


@pytest.mark.parametrize("label", ["New campaign", "New battle"])
def test_a_new_game(home, failing, cause, label):
    player = pick(Player(home.data).title(), label)
    fails(player, home, failing, cause, "enter")
    player.press("enter", "enter")
    assert len(home.saves()) == 1


def test_a_step_of_a_battle(home, failing, cause):
    player = Player(home.data).battle()
    fails(player, home, failing, cause, "enter")
    assert "Round 1" in player.press("enter").screen
    assert records.read(*home.saves()).final_state() == player.state


def test_a_step_of_a_campaign(home, failing, cause):
    player = Trail().player(home.data)
    before, act = saved(home), disk.next_answer(player.controller.run.game)[1]
    with failing():
        player.controller.answer(act)
    assert cause.split()[-1] in player.screen
    assert saved(home) == before
    player.press("enter")
    assert saved(home) != before
    assert records.read(*home.saves()).final_state() == player.controller.state


def test_settings(home, failing, cause):
    player = pick(Player(home.data).title(), "Orders and settings").press("enter", "right")
    fails(player, home, failing, cause, "right")
    assert settings.load(home.settings) != player.shell.settings
    player.press("left", "right")
    assert settings.load(home.settings) == player.shell.settings


def test_renaming(home, battle, failing, cause):
    player = saved_games(Player(home.data).title()).press("n").type("Dust")
    fails(player, home, failing, cause, "enter")
    player.press("enter")
    assert records.read(battle).name == "Dust"


def test_deleting(home, battle, failing, cause):
    player = saved_games(Player(home.data).title())
    # A move takes no room, unless its folder has to grow.
    with mock.patch("pathlib.Path.rename", side_effect=OSError(errno.ENOSPC, cause)):
        fails(player, home, failing, cause, "d")
    with closing(Session(battle)):
        assert home.saves() == [battle]
    player.press("enter", "d")
    assert len(home.trash.saves()) == 1
