"""Choosing the computer's skill and force."""

import pytest

from engine import rulebooks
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
