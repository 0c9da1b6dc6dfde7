"""Choosing one's part, the forces, and the computer's skill."""

import pytest

from engine import rulebooks
from tests.support.listener import Listener
from tests.support.menus import pick
from tests.support.player import Player
from tests.support.skirmishes import SKIRMISHES, library


@pytest.mark.parametrize("rules", SKIRMISHES)
def test_a_battle_can_be_set_up_against_a_novice_with_a_force_of_its_own(tmp_path, rules):
    player = pick(Player(tmp_path).title(rules), "Set up a battle").press("enter")

    assert "The tactician" in pick(player, "Computer").screen
    assert "easy" in player.press("left").screen
    assert "newly built" in pick(player, "Rival 1").press("right").screen
    pick(player, "Fight").press("enter")

    setup = player.state.setup
    assert setup.computer == "novice"
    ready = rulebooks.load(rules).ready(library(rules).content, setup.size).values()
    assert [force in ready for force in setup.forces] == [True, False]


def setting_up(folder, rules="heroes"):
    return pick(Player(folder).title(rules), "Set up a battle").press("enter")


def test_a_scenario_with_parts_asks_for_yours_and_another_scenario_forgets_it(tmp_path):
    player = pick(setting_up(tmp_path), "Scenario")
    assert "Your part" not in player.press("right").screen

    assert "Take both robots" in player.press("right", "down", "right").screen
    assert "Smugglers" in player.press("up", "right").screen
    player.press("right", "down", "right")
    pick(player, "Fight").press("enter")

    assert [*map(player.state.part_id, player.state.seats)] == ["guards", "raiders"]


def test_a_part_can_be_chosen_by_ear(tmp_path):
    listener = Listener(setting_up(tmp_path))
    listener.say("scenario", "scenario")

    assert "Patrol" in listener.say("your part")
    listener.say("fight")
    assert listener.player.state.part_id(0) == "patrol"


def test_a_books_sample_is_labelled_with_its_strength_until_it_is_changed(tmp_path):
    player = pick(setting_up(tmp_path), "Player 1").press("right")
    assert "fair: Ninth Survey" in player.screen
    assert "The book's own sample" in player.screen

    pick(player.press("enter"), "Crew trait").press("right", "escape")
    assert "Yours: Ninth Survey" in player.screen
    assert "sample" not in player.screen
