import pytest

from engine.board.cells import Cell
from engine.frontier.answers import Attack, Interact, Move
from tests.support.drills import adventure, stage
from tests.support.listener import Listener
from tests.support.player import at_scene
from tests.support.scene import Scene, hostile, pioneer
from tui.frontier.acting import ActingPrompt

LAW = 'abilities = ["cards_on_the_table", "hard_knocks", "in_the_way", "shove"]'
KEEP_ONE = """bonus = [
    { goal = { goal = "protect", text = "Save a keg", prop = "crate", count = 1 }, coin = 5 },
]"""
KEGS = '[prop.crate]\nname = "Keg"\nabilities = ["loose_keg_blast"]\n'
PIT_TO_THE_SOUTH = """
    ........
    A.......
    ....b...
    ...._...
    ........
"""


def fight(drawing, more="", **parts):
    parts = {"A": pioneer("revolver"), "b": hostile(health=5)} | parts
    return Scene(drawing, toml=KEGS + adventure(stage(more=more), more=LAW), **parts)


def first_plan(scene, action):
    commands = ActingPrompt(scene.decision, show_odds=True).commands("A")
    command = next(each for each in commands if each.action == action and not each.refusal)
    return command.plan(command.stops()[0], 0)


def shot_at(scene, cell):
    return ActingPrompt(scene.decision, show_odds=True).obvious("A", cell, 0)


def said(plan):
    return "\n".join("".join(span.text for span in line) for line in plan.lines)


def test_the_interact_key_moves_to_where_a_shove_counts(tmp_path):
    scene = fight(PIT_TO_THE_SOUTH)
    player = at_scene(tmp_path, scene)

    assert first_plan(scene, "interact").answers[-2:] == [
        Move("A", Cell(4, 1)),
        Interact("A", "shove", "b"),
    ]
    assert "Enter move and shove" in player.press("i").screen
    player.press("enter")
    assert not scene["b"].on_board


def test_a_listener_can_move_and_shove(tmp_path):
    scene = fight(PIT_TO_THE_SOUTH)
    listener = Listener.at_scene(tmp_path, scene)

    assert "Nixed" in listener.say("use shove")
    listener.say("")
    assert not scene["b"].on_board


def test_a_shove_says_what_its_target_hits_and_that_it_loses_its_order():
    plan = first_plan(fight(".Ab.#"), "interact")

    assert "hits a wall, 1 Wound (collision), loses its Order" in said(plan)


def test_a_push_into_a_crowded_keg_is_told_in_two_rows_with_the_order_that_is_lost():
    crowd = dict.fromkeys("bcde", hostile(health=20))
    scene = fight(".......cd ...Ab.*.. .......e.", **crowd)
    plan = ActingPrompt(scene.decision, show_odds=True).explain(Interact("A", "shove", "b"))[2]

    chain = said(plan).splitlines()[1]
    assert len(chain) <= 2 * 76
    assert "no Order: b" in chain


def test_healing_the_unhurt_comes_after_a_shove():
    scene = fight("BAb.#", A=pioneer("revolver", gear=["field_medkit"]))

    assert first_plan(scene, "interact").answers == [Interact("A", "shove", "b")]


@pytest.mark.parametrize("drawing", ["A...b......", PIT_TO_THE_SOUTH])
def test_the_footer_names_the_interact_key_alike_whatever_is_best(tmp_path, drawing):
    scene = fight(drawing, more="orders_first = true")

    assert "i use" in at_scene(tmp_path, scene).screen


def test_a_shot_at_a_keg_shows_whom_it_catches_with_friends_first():
    plan = shot_at(fight("A.....*b\n.......B"), Cell(6, 0))

    chain = said(plan).splitlines()[1]
    assert chain.startswith("If Keg goes: FRIEND ")
    assert "b: wounded ~" in chain
    assert "harm's way" in plan.warning


def test_a_chain_gives_one_chance_to_wound_and_then_one_to_nix():
    chain = said(shot_at(fight("A.....*b", b=hostile(health=2)), Cell(6, 0))).splitlines()[1]

    assert chain.count("%") == 2
    assert chain.index("wounded") < chain.index("Nixed")


CROWDED_KEG = """
    ......cd
    A.....*e
    .......b
"""


def test_the_attack_key_goes_to_a_keg_unless_that_would_lose_the_bonus():
    spare, needed = fight(CROWDED_KEG), fight(CROWDED_KEG, KEEP_ONE)
    shot = Attack("A", "revolver", "#1")

    assert first_plan(spare, "attack").answers[-1] == shot
    assert shot not in first_plan(needed, "attack").answers
    assert shot_at(needed, Cell(6, 1)).warning == "That could lose the bonus: Save a keg."


def test_a_shove_that_would_lose_the_bonus_is_warned_of():
    assert "lose the bonus" in first_plan(fight("Ab..*", KEEP_ONE), "interact").warning


def test_where_nobody_can_be_provoked_a_preview_does_not_speak_of_it():
    assert "provokes" not in said(shot_at(fight("A...b"), Cell(4, 0)))
