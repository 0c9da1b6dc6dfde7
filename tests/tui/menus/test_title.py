import os
import subprocess
import sys
from unittest import mock

import pytest

from engine import rulebooks
from saves.mods import new_pack
from tests.support.command_line import posse
from tests.support.menus import pick
from tests.support.player import Player


def test_with_nothing_saved_enter_starts_a_campaign(tmp_path):
    player = Player(tmp_path).title()

    assert "Continue" not in player.screen
    assert player.press("enter").controller.state.setup.trail == "sundown"
    assert len(player.shell.home.saves()) == 1


def test_continue_comes_first_and_returns_to_the_same_position(tmp_path):
    first = Player(tmp_path).battle().press("enter")
    state = first.state
    first.press("q")

    second = Player(tmp_path).title()

    assert "► Continue" in second.screen
    assert second.press("enter").state == state


def test_a_rulebook_that_was_asked_for_continues_only_its_own_games(tmp_path):
    Player(tmp_path).battle(rules="hexwar").press("q")
    Player(tmp_path).battle(rules="weirdos").press("q")

    assert "Continue" not in Player(tmp_path).title("heroes").screen
    resumed = Player(tmp_path).title("hexwar").press("enter")
    assert resumed.page.session.record.rulebook.id == "hexwar"


def test_until_a_rulebook_is_asked_for_any_game_is_offered_and_its_rulebook_named(tmp_path):
    Player(tmp_path).battle(rules="weirdos").press("q")
    player = Player(tmp_path).title()

    assert "► Continue" in player.screen
    assert f"{rulebooks.COVERS['weirdos'].name}: " in player.screen
    assert "Continue" not in pick(player, "Other rulebooks").press("enter", "enter").screen


def test_a_damaged_save_is_named_and_does_not_hide_a_good_one(tmp_path):
    Player(tmp_path).battle().press("q")
    (tmp_path / "battles" / "torn.toml").write_text("nonsense")

    player = Player(tmp_path, (200, 24)).title()

    assert "torn.toml: this is not a Posse save" in player.screen
    assert "Hostiles" in player.press("enter").screen


def test_a_save_that_is_open_elsewhere_is_offered_for_watching(tmp_path):
    holder = Player(tmp_path).battle()

    screen = Player(tmp_path).title().press("enter").screen

    assert "Watch it live" in screen
    assert holder.shell.pages


def test_every_entry_fits_the_smallest_screen(tmp_path):
    Player(tmp_path).battle().press("q")

    screen = Player(tmp_path).title().screen

    assert all(words in screen for words in ("Continue", "Saved games", "Quit", "deploying"))


def test_a_pack_that_is_given_for_one_rulebook_does_not_keep_another_from_playing(tmp_path):
    new_pack.write_pack(tmp_path / "mine", rulebooks.load("frontier"))

    player = Player(tmp_path, mods=[tmp_path / "mine"]).title("hexwar").press("enter")

    assert "Hidden deployment" in player.screen


@pytest.mark.parametrize(("options", "is_offered"), [((), True), (("--rules", "frontier"), False)])
def test_naming_the_default_rulebook_counts_as_asking(tmp_path, monkeypatch, options, is_offered):
    Player(tmp_path).battle(rules="weirdos").press("q")
    monkeypatch.setenv("POSSE_HOME", str(tmp_path))

    with mock.patch("tui.commands.play.run", return_value=0) as run:
        posse("--plain", *options)

    title = run.call_args.args[0].pages[0]
    assert (title.menu_items()[0].label == "Continue") == is_offered


@pytest.mark.soak
def test_the_rules_are_loaded_while_the_title_is_read_and_not_before(tmp_path):
    script = """
import sys
from tui.commands.play import make_shell
from tui.menus.title import Title
from tui.toolkit.shell import Size
title = Title(make_shell((), False), "frontier")
title.draw(Size(80, 24), ())
assert "engine.frontier.rulebook" not in sys.modules
while title.rest() is not None:
    title.work()
assert "tui.frontier.campaign.presenter" in sys.modules
"""
    variables = os.environ | {"POSSE_HOME": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], env=variables, check=True)
