"""A key meant for one figure never lands on the next, and an order cut short keeps its aim."""

import pytest
from textual import events

from engine.frontier import answers as an
from tests.support.listener import Listener
from tests.support.player import Player, at_scene
from tests.support.scene import Scene, pioneer, rolls
from tui.battle.in_play import CUT_SHORT
from tui.terminal.inputs import Inputs

RULEBOOKS = ["frontier", "hexwar", "weirdos", "heroes", "salvage"]


def with_one_action_left(folder, **settings):
    player = Player(folder, **settings).battle(adventure="board_the_train")
    for key in ("e", "enter", "up", "enter", "o"):
        player.press(key).wait()
    return player


def answers(player):
    return player.page.in_play.earlier_answers()


def test_end_after_a_figure_has_finished_by_itself_needs_a_second_press(tmp_path):
    player = with_one_action_left(tmp_path).press("o")
    juno, before = player.page.controls.figure, answers(player)
    assert "e again: End activation" in player.press("e").rows[-1]
    assert answers(player) == before
    assert answers(player.press("e")) == [*before, an.EndActivation(juno)]


@pytest.mark.parametrize("keys", [["e"], ["e", "e"], ["o", "tab", "e"]])
def test_an_end_that_is_plainly_meant_takes_one_press(tmp_path, keys):
    player = with_one_action_left(tmp_path).press(*keys[:-1])
    figure = player.page.controls.figure
    assert answers(player.press(keys[-1]))[-1] == an.EndActivation(figure)


def test_keys_typed_before_the_next_figure_was_shown_are_dropped(tmp_path):
    player = with_one_action_left(tmp_path)
    inputs, before = Inputs(player.shell), len(answers(player))
    for key in [events.Key(each, each) for each in "ooee"]:
        inputs.take(key, player.size)
    assert len(answers(player)) == before + 1


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_every_rulebook_asks_twice_after_play_moves_on(tmp_path, rules):
    player = Player(tmp_path).battle(rules=rules)
    controls = player.page.controls

    def could_end_the_next():
        usable = (each.action for each in controls.commands() if not each.refusal)
        return controls.habits and "end" in usable

    for _ in range(200):
        if could_end_the_next():
            break
        player.press("t", "enter")
    before = answers(player)
    assert "e again" in player.press("e").rows[-1]
    assert answers(player) == before
    assert len(answers(player.press("e"))) > len(before)


def test_the_plain_mode_asks_twice_too(tmp_path):
    player = with_one_action_left(tmp_path)
    listener = Listener(player)
    listener.say("overwatch")
    juno, before = player.page.controls.figure, answers(player)
    assert "Play has moved on" in listener.say("end")
    assert answers(player) == before
    listener.say("end")
    assert answers(player) == [*before, an.EndActivation(juno)]


def provoking(folder, **settings):
    """A's activation is under way, and ending it will make b react."""
    scene = Scene("A..b.....B", B=pioneer("revolver", "carbine"))
    return at_scene(folder, scene, rolls("aim", 12, 12, 12), **settings).press("1", "l", "enter")


@pytest.mark.parametrize("speed", ["instant", "normal"])
@pytest.mark.parametrize("turns", [1, 2])
def test_an_order_that_is_cut_short_keeps_its_weapon_and_enter_finishes_it(tmp_path, speed, turns):
    player = provoking(tmp_path, speed=speed).wait().press("2", *"f" * turns)
    ending, attack = player.page.controls.plan().answers
    player.press("enter").wait()
    assert (answers(player)[-1], player.page.notice) == (ending, CUT_SHORT)
    assert player.page.controls.plan().answers == [attack]


def test_the_plain_mode_has_the_rest_of_such_an_order_wait_for_enter(tmp_path):
    player = provoking(tmp_path)
    listener = Listener(player)
    heard = listener.say("pick 2", "fire revolver", "")
    assert CUT_SHORT in heard
    assert "Enter to" in heard
    listener.say("")
    assert answers(player)[-1] == an.Attack("B", "revolver", "b")
