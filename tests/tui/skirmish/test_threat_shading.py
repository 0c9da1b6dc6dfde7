"""The shading of where a skirmish's enemies can move and strike next, and its words."""

import pytest

from engine.board.cells import union
from tests.support.listener import Listener
from tests.support.player import Player
from tests.support.skirmishes import SKIRMISHES, new_game, steps_of
from tui.menus import registry


def at_first_orders(folder, rules):
    player = Player(folder, size=(120, 50)).battle(rules=rules)
    while not (player.state.round and player.page.controls.prompt):
        player.press("e" if player.shell.pages[-1] is player.page else "enter").wait()
    return player


@pytest.mark.parametrize("rules", SKIRMISHES)
def test_the_key_shades_the_board_and_says_what_its_marks_mean(tmp_path, rules):
    player = at_first_orders(tmp_path, rules)
    before = player.press("p", "p").screen

    shaded = player.press("p").screen

    assert "Next, the enemy can  : move  × strike" in shaded
    assert shaded.count("×") > before.count("×") + 10
    assert player.press("p").screen == before


@pytest.mark.parametrize("rules", SKIRMISHES)
def test_the_shading_is_each_enemys_put_together_and_is_kept(rules):
    game, presenter = new_game(rules), registry.screens(rules).battle()
    battle = next(game.state for _ in steps_of(game) if game.state.round)
    own = battle.friends(0)[0].at

    whole = presenter.threats(battle, 0, own)
    parts = [presenter.threats(battle, 0, each.at) for each in battle.enemies(0)]

    for place, layer in enumerate(whole.layers[:2]):
        areas = [each.layers[place].area for each in parts]
        assert union(areas) == layer.area
        assert len(set(areas)) > 1
    assert presenter.threats(battle, 0, own) is whole


def test_a_hidden_deployment_is_not_given_away():
    game = new_game("hexwar", players=2)
    battle = next(game.state for _ in steps_of(game) if game.state.deployed)

    drawing = registry.screens("hexwar").battle().threats(battle, 1, battle.friends(0)[0].at)

    assert not drawing.layers


@pytest.mark.parametrize("rules", SKIRMISHES)
def test_a_listener_can_ask_who_threatens_a_figure_or_a_place(tmp_path, rules):
    listener = Listener(at_first_orders(tmp_path, rules))
    enemy = listener.player.state.enemies(0)[0]

    assert "Can move next to it: nobody" in listener.say("danger")
    assert enemy.name in listener.say(f"danger {enemy.id} north 1").split("Can move")[0]
    assert "No such place" in listener.say("danger atlantis")
