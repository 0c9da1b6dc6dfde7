from fractions import Fraction

import pytest

from engine.board.cells import Cell
from engine.kernel.events import Roll
from engine.skirmish.state import Token
from engine.weirdos.rulebook import RULEBOOK
from engine.weirdos.state import Phase
from tests.engine.weirdos.staging import PASSES, scene, will
from tests.support.command_line import posse
from tests.support.listener import Listener
from tests.support.menus import pick
from tests.support.player import Player, at_scene
from tests.support.pupil import Pupil
from tests.support.script import only, rolls
from tui.toolkit import text
from tui.weirdos.questions import TOPICS
from tui.weirdos.screens import SCREENS

ROOM = " ............" * 12


def at(tmp_path, row, *dice, **given):
    return at_scene(tmp_path, scene(row.ljust(12, ".") + ROOM, **given), *dice)


def test_a_shot_shows_its_chances_and_each_modifier_and_the_log_its_dice(tmp_path):
    kit = {"ranged_weapon": "energy_rifle", "equipment": ("targeting_reticule",)}
    dice = rolls("firepower", 5, 6), rolls("defence", 4, 4), rolls("under_fire", 4, 4)
    player = at(tmp_path, "A..=b", *dice, A=kit).press("o", "f")

    assert (
        "Firepower 2d10+1: Aim +1DT, Targeting Reticule +1, Energy Rifle rerolls 1s"
        in player.screen
    )
    assert "Defence 2d8: cover +1DT" in player.screen
    assert "12 v 8 hit · Under Fire [4 4] staggered" in player.press("enter").screen


def test_a_blast_that_takes_in_a_friend_needs_a_second_enter(tmp_path):
    player = at(tmp_path, "A.....b.C", A={"ranged_weapon": "rocket_launcher"})

    assert "It catches b, C. The chances are against b." in player.press("f").screen
    assert "That may hit C" in player.press("enter").screen
    assert player.state.activation is None


def test_a_dodge_is_asked_with_its_odds_and_then_made_on_the_board(tmp_path):
    player = at(tmp_path, "A..b........ ###.........", points=(0, 1)).press("f", "enter")

    assert "It survives: " in player.screen
    assert "Dodges: out of sight" in player.press("down", "enter").screen
    assert "A A goes to shoot b b, who Dodges (1 CP)." in player.screen
    assert "A A loses the shot" in player.press("m", "enter").screen


def test_a_first_strike_is_logged_with_the_blow_that_it_forestalls(tmp_path):
    dice = rolls("prowess", 1, 1), rolls("defence", 4, 4)
    player = at(tmp_path, "Ab", *dice, *dice, points=(0, 1)).press("f", "enter", "down", "enter")

    log = [text.plain(each) for each in player.page.in_play.playback.log]
    assert "A A goes to strike b b, who strikes first (1 CP)." in log


def test_a_move_shows_who_could_fire_on_it_and_overwatch_lists_the_shots(tmp_path):
    player = at(tmp_path, "A........b", points=(0, 1)).press("right")

    assert "Open to Overwatch from b" in player.screen
    assert "b b fires after 1 step, when it is 8 west" in player.press("enter").screen
    assert "It is going 1 east." in player.screen


def test_a_power_with_two_aims_asks_for_the_second_on_the_board(tmp_path):
    player = at(tmp_path, "A..b", *will(9, 8), A={"powers": ("telekinesis",)})

    assert "Hurl enemy → b b · works 44% · backfires 12%" in player.press("i").screen
    suggested = player.press("enter").page.controls.cursor
    assert "Pick a cell" in player.screen
    assert player.press("down", "enter").state.figures["b"].at == suggested.offset(0, 1)


def test_an_obstacle_is_shifted_from_where_it_is(tmp_path):
    player = at(tmp_path, "A.=#b", *PASSES, A={"powers": ("telekinesis",)})

    player.press("i", "enter", "down", "enter")

    assert player.state.board.terrain_id(Cell(2, 1)) == "crates"


def test_loot_is_lifted_and_carried_off_by_two_keys_and_spoken_of_in_words(tmp_path):
    boxes = {name: Token(name, "loot", Cell(x, 1)) for name, x in (("near", 0), ("far", 9))}
    player = at(tmp_path, "A#b", scenario="loot_boxes", battle={"tokens": boxes}, A={"moved": 2})

    assert "A A, Auto Rifle, loot, moved 2" in Listener(player.press("i")).say("force")
    assert "carries loot off the board" in player.press("w").screen


def test_every_standing_order_is_put_in_words():
    assert TOPICS.keys() == RULEBOOK.standing_orders.keys()


def editing(tmp_path):
    player = Player(tmp_path).title("weirdos")
    pick(player, "Set up a battle").press("enter")
    pick(player, "Player 1").press("enter")
    builder = player.shell.pages[-1]
    pick(player, "Add a figure").press("enter")
    pick(player, "Recruit").press("enter")
    return pick(player, "Recruit").press("enter"), builder


def test_the_builder_gives_a_gun_with_firepower_and_says_what_is_illegal(tmp_path):
    player, builder = editing(tmp_path)

    pick(player, "Firepower").press("right")

    assert builder.force.weirdos[-1].ranged_weapon == "auto_pistol"
    assert "and the limit is" in player.screen
    player.press("left")
    assert builder.force.weirdos[-1].ranged_weapon is None


def test_any_figure_can_be_made_the_leader(tmp_path):
    player, builder = editing(tmp_path)
    pick(player, "How many").press("right")

    pick(player, "Make it the leader").press("enter")

    first, *_, last = builder.force.weirdos
    assert [(each.name, each.count) for each in (first, last)] == [("Recruit", 1)] * 2


def test_the_calculator_gives_the_odds_of_the_rules():
    staged = scene("Ab", A={"close_weapon": "large_powered_weapon"}, b={"down": True})
    fight = next(each for each in staged.decision.answers() if each.tag == "fight")
    given = ("--fight", "--attack", 6, "--reroll", 1, "--defence", 6, "--table", 1, "--down")

    found = posse("odds", "weirdos", *given, "--json").json()

    for result, chance in RULEBOOK.odds(staged.battle, fight).chances.items():
        assert Fraction(found[result]) == chance


def test_a_disengage_shows_the_shot_of_the_enemy_that_it_frees(tmp_path):
    assert "Shots at it: b " in at(tmp_path, "bA").press("w", "right").screen


def test_a_power_that_helps_is_aimed_first_at_a_friend(tmp_path):
    hurt = {"staggered": True}
    player = at(tmp_path, "A.b.C", A={"powers": ("healing",)}, b=hurt, C=hurt)

    assert "Healing → C C" in player.press("i").screen


@pytest.mark.parametrize(("face", "told"), [(4, "one more round"), (5, "over")])
def test_the_log_says_what_the_roll_for_the_end_means(face, told):
    staged = scene("A#b", battle={"round": 4, "phase": Phase.MAINTENANCE})
    more = [rolls("initiative", 1, 1), rolls("initiative", 6, 6)] * (face == 4)
    log = SCREENS.battle().log()

    log.tell(staged.battle, only(staged.play(rolls("game_end", face), *more), Roll)[0])

    assert text.plain(log.lines[-1]) == f"The roll for the end [{face}]: {told}."


def test_a_long_list_of_overwatch_shots_can_be_gone_through_to_its_end(tmp_path):
    gunners = "A..........b" + "".join(f" ...........{mark}" for mark in "cdefgh")
    player = at(tmp_path, gunners, points=(0, 1)).press(*["right"] * 5, "enter")

    assert "► h h fires after" in player.press(*["down"] * 35).screen


def test_a_teleport_shows_the_shots_that_it_would_be_open_to(tmp_path):
    player = at(tmp_path, "A#b", A={"powers": ("teleport",)})

    assert "Shots at it: b " in player.press("i", *["right"] * 4).screen


def test_the_question_that_opens_a_round_says_how_the_last_one_ended(tmp_path):
    pupil = Pupil(tmp_path).lesson(0, "weirdos").press("enter", *["right"] * 3, "enter", "o")

    screen = pupil.press("f", "enter").wait().screen

    assert "Who activates first?" in screen
    assert "Nobody was hurt." in screen
