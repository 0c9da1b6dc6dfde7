import re

from engine.board.cells import Cell
from engine.hexwar.state import Phase
from engine.kernel.events import Source
from tests.engine.hexwar.staging import scene
from tests.support.command_line import posse
from tests.support.listener import Listener
from tests.support.menus import pick
from tests.support.player import Player, at_scene
from tests.support.script import rolls
from tests.support.skirmishes import library


def test_odd_rows_are_drawn_shifted_and_six_keys_reach_the_six_neighbours(tmp_path):
    player = at_scene(tmp_path, scene("..... .C... .A... ....b"))
    columns = {"C": player.rows[4].index("C"), "A": player.rows[5].index("A")}

    assert columns["C"] == columns["A"] + 1
    assert player.press("u").page.controls.cursor == player.state.figures["C"].at
    assert player.press("b", "n").page.controls.cursor == Cell(1, 3)


def test_a_click_finds_the_tile_on_a_shifted_row(tmp_path):
    player = at_scene(tmp_path, scene("A.... ...b."))
    column = player.rows[4].index("b")

    for x in (column, column + 1):
        player.press("escape").page.click(x, 4)
        assert player.page.controls.cursor == Cell(3, 1)


def test_a_shot_shows_its_chances_and_each_modifier_and_the_log_its_dice(tmp_path):
    staged = scene("A..&b.C.#d", b={"wounds": 1})
    player = at_scene(tmp_path, staged, rolls("shot", 4), rolls("save", 2)).press("f")

    assert "hit 40% · a hit wounds 90% · kill 36%" in player.screen
    shot = "A Shot d10, 4 or less: Ballistic 5, close range +1, Foliage -1, taking cover -1"
    assert f"{shot} b Save d10, 1 or less" in " ".join(player.screen.split())
    assert "shot 1-4 [4] hit · save 1 [2] wounded" in player.press("enter").screen


def test_blocked_sight_reads_nought(tmp_path):
    assert "No line of sight: 0%" in at_scene(tmp_path, scene("A#b")).press("l", "l").screen


def test_friendly_fire_needs_a_second_enter(tmp_path):
    player = at_scene(tmp_path, scene("A..C....b"), rolls("shot", 1), rolls("save", 1))

    assert "a miss may hit C" in player.press("f", "enter").screen
    assert not player.state.acted
    assert "A" in player.press("enter").state.acted


def test_a_move_shows_the_overwatch_that_it_would_draw(tmp_path):
    staged = scene("A.......b", battle={"phase": Phase.MOVEMENT, "watchers": ("b",)})

    assert "Draws Overwatch: b 40%" in at_scene(tmp_path, staged).press("l").screen


def test_ending_the_phase_with_a_shot_in_hand_is_queried(tmp_path):
    assert "A could still attack" in at_scene(tmp_path, scene("A....b")).press("E").screen


def test_a_sheet_explains_every_stat(tmp_path):
    screen = at_scene(tmp_path, scene("A....b")).press("x").screen

    for words in (
        "Fire support · 3 tokens",
        "Range 18",
        "Range: Weapon Range, how far it shoots",
        "Melee: Melee Skill",
        "Slow, thick",
    ):
        assert words in screen


def test_the_builder_explains_a_group_that_costs_too_much_and_it_cannot_fight(tmp_path):
    player = Player(tmp_path).title("hexwar")
    for label in ("Set up a battle", "Player 1", "Add a unit", "Bulwark"):
        pick(player, label).press("enter")

    assert "22 of 20 tokens" in player.screen
    assert "cost 22" in player.press("escape", "home", "enter").screen
    assert not player.shell.home.saves()


def test_a_listener_hears_hex_distances_and_can_fire_by_name(tmp_path):
    staged = scene("A.... ..... ..... ..... ..b..")
    listener = Listener.at_scene(tmp_path, staged, rolls("shot", 1), rolls("save", 9))

    assert "4 southeast" in listener.say("enemies")
    assert "hit 60%" in listener.say("fire b")
    assert "hit, wounded" in listener.say("")


def test_the_calculator_gives_exact_odds():
    shot = ("--skill", 5, "--modifier", -1, "--power", 4, "--armour", 7)

    found = posse("odds", "hexwar", *shot, "--json").json()

    assert (found["hit"], found["wound"], found["kill"]) == ("2/5", "7/10", "7/25")
    assert "hits on 1 or less" in posse("odds", "hexwar", *shot, "--enemy-skill", 10).out


def test_a_manoeuvre_out_of_melee_shows_the_shot_of_the_enemy_that_it_frees(tmp_path):
    player = at_scene(tmp_path, scene("bA... ....."))

    assert "Shots at it: b 60%" in player.press("right", "right").screen


def swarms(folder, size):
    ready = library("hexwar").content.battle_group
    forces = ready["undergrowth"], ready["midge_cloud"]
    player = Player(folder, size).battle(4, "hexwar", forces=forces, scenario="relays")
    while not player.state.round:
        player.page._answer(player.page.session.advice("tactician", 0), source=Source.PERSON)
    return player


def test_a_sheet_gives_way_before_a_large_force_is_cut(tmp_path):
    player = swarms(tmp_path, (120, 40))

    side = "\n".join(row[64:] for row in player.rows)
    assert len(player.state.present) >= 25
    assert [each.id for each in player.state.present if f"│{each.id}" not in side] == []


def test_a_cut_panel_s_title_keeps_its_score_and_its_counts(tmp_path):
    player = swarms(tmp_path, (80, 24)).press("6")

    assert re.search(r"… · 0 points ↑\d ↓\d", player.screen)
