"""Every Wound in the log names its cause, and a push reads as two lines."""

import pytest

from tests.support.drills import ability
from tests.support.listener import Listener
from tests.support.player import at_scene
from tests.support.scene import Scene, hostile, pioneer, rolls
from tui.toolkit import text

LAW = """
[adventure.scene]
name = "Scene"
abilities = ["hard_knocks", "in_the_way", "shove"]

[[adventure.scene.stages]]
name = "Scene"
camp = { x = 0, y = 0, width = 6, height = 4 }
lairs = [{ x = 0, y = 0, width = 36, height = 36 }]
goals = [{ goal = "nix", text = "Never", count = 40 }]
"""
SPURS = ability("spurs", "slams", '{ do = "wound", who = "target" }')


def log(player):
    return [text.plain(each) for each in player.page.in_play.playback.log]


def shoving(row, *abilities):
    tough = {mark: hostile(health=5) for mark in row if mark.islower()}
    return Scene(row, toml=LAW + SPURS, A=pioneer(abilities=abilities), **tough)


def test_a_push_and_its_collision_are_two_lines(tmp_path):
    player = at_scene(tmp_path, shoving("Ab.c.")).press("i", "enter")

    assert log(player) == [
        "A uses Shove on Dummy b, who is thrown to 2,0 and slams into Dummy c.",
        "Collision: Dummy b takes 1 Wound · loses its Order; Dummy c takes 1 Wound",
    ]


def test_a_piece_that_adds_to_a_collision_is_credited_on_its_line(tmp_path):
    player = at_scene(tmp_path, shoving("Ab#..", "spurs")).press("i", "enter")

    assert log(player) == [
        "A uses Shove on Dummy b, who slams into a wall.",
        "Collision: Dummy b takes 1 Wound · loses its Order · 1 Wound from spurs (A)",
    ]


def test_a_nix_with_no_wound_names_its_cause(tmp_path):
    player = at_scene(tmp_path, shoving("Ab._.c")).press("i", "enter")

    assert "Dummy b is Nixed (pit)" in log(player)


def test_a_listener_hears_a_push_once(tmp_path):
    said = Listener.at_scene(tmp_path, shoving("Ab.c.")).say("use b", "")

    assert "who is thrown 1 east and slams into Dummy c." in said
    assert said.count("uses Shove") == 1
    assert "In the Way" not in said


@pytest.mark.parametrize("when", ["attacked", "dodges"])
def test_a_wound_that_follows_a_dodge_is_not_laid_to_the_attack(tmp_path, when):
    barbs = ability("barbs", when, '{ do = "wound" }')
    scene = Scene(
        "A..b",
        toml=barbs,
        A=pioneer("graphene_knife"),
        b=hostile(health=5, abilities=["barbs"]),
    )
    dice = rolls("fight", 1, 12), rolls("dodge", 1)

    told = log(at_scene(tmp_path, scene, *dice).press("c", "enter"))

    assert any(each.startswith("Dummy b takes 1 Wound from barbs") for each in told)
    assert not any("-1♥" in each for each in told)


def test_the_wound_of_an_attack_names_the_weapon(tmp_path):
    scene = Scene("A..b", A=pioneer("revolver"), b=hostile(health=5))
    listener = Listener.at_scene(tmp_path, scene, rolls("aim", 1, 12, 12), rolls("dodge", 12))

    assert "takes 1 Wound from Revolver" in listener.say("fire b", "")
