"""The screen says when a goal is met or lost, and where a ward will stop."""

import pytest

from engine.frontier.answers import Attack, EndActivation
from engine.frontier.queries.lost_goals import lost_goals
from tests.support.listener import Listener
from tests.support.player import at_scene
from tests.support.scene import Scene, hostile, pioneer, rolls
from tests.tui.frontier.test_forecasting import board, idle
from tui.frontier.acting import ActingPrompt

STAGE = """
[[adventure.scene.stages]]
name = "Scene"
rounds = 3
camp = {{ x = 0, y = 0, width = 6, height = 4 }}
lairs = [{{ x = 0, y = 0, width = 36, height = 36 }}]
{}

[adventure.scene]
name = "Scene"
"""
ONE_NIX = """
goals = [{ goal = "nix", text = "One", count = 1 }]
bonus = [{ goal = { goal = "nix", text = "Both", count = 2 }, coin = 5 }]
"""
ESCORT = """
company = [{ familiar = "milk_wagon", zone = { x = 0, y = 0, width = 2, height = 2 } }]

[[adventure.scene.stages.goals]]
goal = "escort"
text = "Wagon"
familiar = "milk_wagon"
zone = { x = 12, y = 0, width = 2, height = 2 }
count = 1

[ability.milk_wagon_rolls]
name = "Rolls"
when = "round_end"
if = [{ test = "near", side = "pioneer", within = 3, that = [{ test = "is", part = "regular" }] }]
effects = [{ do = "approach", zone = { x = 12, y = 0, width = 2, height = 2 } }]
"""
KILL = rolls("aim", 1, 12, 12), rolls("dodge", 12)


def one_nix(more=""):
    toml = STAGE.format(ONE_NIX + more)
    return Scene("A..b.....c", toml=toml, A=pioneer("revolver"), b=hostile(health=1))


def escort(row="AW............", round_=1, more="", steadfast=True):
    abilities = ["milk_wagon_rolls", *(["too_big_to_budge"] if steadfast else [])]
    wagon = pioneer(part="ward", entry="milk_wagon", speed=5, abilities=abilities)
    toml = STAGE.format(more + ESCORT)
    return Scene(f"{row} {'.' * 14}", toml=toml, W=wagon, battle={"round": round_})


def test_a_goal_that_ends_the_fight_says_how_and_what_is_left_to_gain(tmp_path):
    scene = one_nix('ends_when = ["goals_met"]')
    player = at_scene(tmp_path, scene, *KILL)
    assert "The job is done" not in player.screen

    player.press("f", "enter")

    assert "The job is done. e ends the fight. Bonus still open: Both." in player.screen
    scene.play(EndActivation("A"))
    assert scene.battle.outcome.won


def test_a_goal_that_is_judged_as_the_round_ends_says_so(tmp_path):
    player = at_scene(tmp_path, one_nix(), *KILL).press("f", "enter")

    assert "The goal is met, and counts as this Round ends." in player.screen


def test_a_listener_is_told_that_the_job_is_done(tmp_path):
    listener = Listener.at_scene(tmp_path, one_nix('ends_when = ["goals_met"]'), *KILL)

    assert 'The job is done. Saying "end" ends the fight.' in listener.say("fire b", "")


@pytest.mark.parametrize(("round_", "is_lost"), [(1, False), (2, True), (3, True)])
def test_a_wagon_that_cannot_arrive_in_time_is_told_of(tmp_path, round_, is_lost):
    player = at_scene(tmp_path, escort(round_=round_))

    notice = "The goal is out of reach. You may leave by an edge: m m."
    assert (notice in player.screen) == is_lost


def test_a_wagon_that_will_just_arrive_is_not_given_up():
    assert not lost_goals(escort(".AW...........", round_=2).battle)


def test_a_ward_that_can_be_pushed_is_never_given_up():
    assert not lost_goals(escort(round_=3, steadfast=False).battle)


def test_a_fight_that_is_won_by_clearing_the_board_still_offers_that(tmp_path):
    scene = escort("AW...........b", round_=3, more='ends_when = ["cleared"]')

    said = Listener.at_scene(tmp_path, scene).say("status")

    assert 'Nix every Hostile, or leave by an edge: say "leave".' in said


def test_a_wards_stop_is_drawn_and_told(tmp_path):
    scene = escort()
    player = at_scene(tmp_path, scene)
    before = board(player)

    assert "As the Round ends: W goes 5 east" in idle(player).screen
    assert board(player) != before
    assert "W goes 5 east" in Listener.at_scene(tmp_path, escort()).say("danger")


def test_a_move_that_sets_a_ward_going_says_so(tmp_path):
    player = idle(at_scene(tmp_path, escort("W......A......")))
    assert "W stays put" in player.screen

    assert "W goes " in idle(player.press(*"hhhhj")).screen


def test_a_fight_with_nothing_left_to_gain_ends_with_the_winning_shot():
    goal = 'goals = [{ goal = "nix", text = "One", count = 1 }]\nends_when = ["goals_met"]'
    scene = Scene(
        "A..b.....cB", toml=STAGE.format(goal), A=pioneer("revolver"), b=hostile(health=1)
    )

    scene.play(Attack("A", "revolver", "b"), *KILL)

    assert scene.battle.outcome.won


def test_ending_the_turn_of_a_fight_that_is_won_asks_nothing():
    toml = STAGE.format(ONE_NIX + 'ends_when = ["goals_met"]')
    scene = Scene("A..b.....c.B", toml=toml, A=pioneer("revolver"), b=hostile(health=1))

    scene.play(Attack("A", "revolver", "b"), *KILL)
    commands = ActingPrompt(scene.decision, show_odds=True).commands("A")
    plan = next(each for each in commands if each.action == "end_turn").plan(scene["A"].at, 0)

    assert not plan.warning
    scene.play(*plan.answers)
    assert scene.battle.outcome.won
