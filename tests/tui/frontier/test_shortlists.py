import re

import pytest

from engine.board.cells import Cell
from engine.frontier import answers as an
from engine.frontier.forecast.sampling import forecast
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.game import Game, keyed_dice
from tests.support.drills import adventure, stage
from tests.support.listener import Listener
from tests.support.player import at_scene
from tests.support.scene import Scene, hostile, pioneer
from tui.frontier.acting import ActingPrompt
from tui.frontier.panels import hostiles_panel
from tui.toolkit import text

LAW = 'abilities = ["cards_on_the_table", "hard_knocks", "in_the_way", "shove"]'
YARD = """
    ..............
    ..#...........
    .A......b.....
    ..#...........
    .......c......
    ......._......
    ..............
    B.............
    ..............
    ..............
    ..............
"""
FRIEND_IN_THE_WAY = "A.B.b.. ....... ....... ....... ....... ....... c......"


def fight(drawing=YARD, more="orders_first = true", **parts):
    parts = {"A": pioneer("revolver"), "b": hostile(health=9), "c": hostile(health=9)} | parts
    return Scene(drawing, toml=adventure(stage(more=more), more=LAW), **parts)


def at_the_yard(folder, scene, **settings):
    """The dice are of no matter here."""
    scene.game = Game(RULEBOOK, scene.battle, keyed_dice(b"any"))
    return at_scene(folder, scene, **settings)


def letter_of(player, row):
    return re.search(rf"(\w)\).{row}", player.screen)[1]


def given(player):
    return player.page.in_play.earlier_answers()


def think(player):
    while player.page.rest() is not None:
        player.page.work()
    return player


def test_a_letter_on_the_board_moves_there_and_can_be_undone(tmp_path):
    player = at_the_yard(tmp_path, scene := fight())
    y, row = next((y, row) for y, row in enumerate(player.rows[2:]) if "A)" in row[:30])
    lettered = Cell((row.index("A)") - 1) // 2, y)

    player.press("A")
    assert scene["A"].at == lettered
    player.press("z")
    assert scene["A"].at == Cell(1, 2)


def test_each_lettered_place_has_the_danger_that_the_panel_then_shows(tmp_path):
    player = think(at_the_yard(tmp_path, fight()))
    promised = re.search(r"Move: A\) (~?\d+/\d+)", player.screen)[1]

    assert re.search(rf"A\)►\d Move.* {promised}│", think(player.press("m")).screen)
    assert f" {promised}│" in think(player.press("A")).rows[2]


def test_with_the_odds_off_no_list_has_any(tmp_path):
    player = at_the_yard(tmp_path, fight(), show_odds=False)

    for key in "mf":
        screen = think(player.press(key)).screen
        assert "A)►" in screen
        assert not re.search(r"%|\).*\d/\d", screen)


def test_a_letter_fires_at_its_own_target_with_the_moxie_that_is_set(tmp_path):
    player = at_the_yard(tmp_path, fight(A=pioneer("revolver", moxie=1))).press("f", "+")

    player.press(letter_of(player, "b♥9 Revolver"))
    assert given(player) == [an.Attack("A", "revolver", "b", moxie=1)]


def test_the_last_letters_fire_with_no_aiming_and_show_their_odds_first(tmp_path):
    player = at_the_yard(tmp_path, fight()).press("1")

    assert re.search(r"Revolver: Z\) b♥9 \d+/0  X\) c♥9 \d+/0", player.screen)
    assert given(player.press("X")) == [an.Attack("A", "revolver", "c")]


def test_those_odds_stay_on_a_small_screen_whatever_else_is_said(tmp_path):
    player = at_the_yard(tmp_path, fight()).press("1", "l")
    player.page.recap = [text.line("News.")] * 9

    assert "Revolver: Z) b♥9" in player.screen


def test_no_shot_that_risks_a_friend_is_lettered_unasked(tmp_path):
    player = at_the_yard(tmp_path, fight(FRIEND_IN_THE_WAY)).press("1")

    assert "Z) c♥9" in player.screen
    assert "X)" not in player.screen


def test_tab_previews_each_row_in_turn_with_the_odds_that_the_row_gives(tmp_path):
    player = at_the_yard(tmp_path, fight()).press("f")

    for letter in player.page.controls.lettered():
        wound = re.search(rf"{letter}\)►.* (\d+)/\d+│", player.screen)[1]
        assert re.search(rf"wound \S+ {wound}%", player.screen)
        player.press("tab")
    assert "A)►" in player.screen
    assert not given(player)


def test_a_choice_with_a_warning_is_marked_and_waits_for_enter(tmp_path):
    player = at_the_yard(tmp_path, fight(FRIEND_IN_THE_WAY)).press("1", "f")

    player.press(letter_of(player, "b♥9 Revolver +!"))
    assert "That could hit" in player.screen
    assert not given(player)
    player.press("enter")
    assert given(player) == [an.Attack("A", "revolver", "b")]


def test_one_letter_moves_and_shoves_and_its_row_says_what_comes_of_it(tmp_path):
    player = at_the_yard(tmp_path, scene := fight()).press("1", "i")

    player.press(letter_of(player, "c♥9 move, Shove +Nix"))
    assert not scene["c"].on_board


def test_a_letter_that_the_player_has_given_to_an_action_keeps_that_meaning(tmp_path):
    player = at_the_yard(tmp_path, fight(), keys={"overwatch": "A"})

    assert "A)" not in player.screen
    assert "S)" in player.screen
    assert given(player.press("A")) == [an.Overwatch("A")]


def test_a_full_size_fight_has_no_letters(tmp_path):
    player = at_the_yard(tmp_path, fight(more=""))

    assert "A)" not in player.screen + player.press("f").screen
    assert not given(player.press("A"))


@pytest.mark.parametrize(("size", "has_posse"), [((80, 24), False), ((120, 40), True)])
def test_a_list_takes_the_posses_panel_only_on_a_small_screen(tmp_path, size, has_posse):
    screen = at_the_yard(tmp_path, fight(), size=size).press("f").screen

    assert "Attack · wound/Nix %" in screen
    assert "Hostiles" in screen
    assert ("─ Posse" in screen) == has_posse


def test_moxie_to_spare_is_picked_first_and_dares_with_one_key(tmp_path):
    player = at_the_yard(tmp_path, fight(B=pioneer("revolver", moxie=2)))

    assert "d dare (1 Moxie)" in player.screen
    assert given(player.press("d")) == [an.Dare("B", 1)]
    assert player.press("o").page.controls.figure == "A"


def test_a_dare_that_can_fail_shows_its_odds_first(tmp_path):
    player = at_the_yard(tmp_path, fight()).press("d")

    assert "Fail: Stunned" in player.screen
    assert not given(player)
    assert given(player.press("enter")) == [an.Dare("A")]


def test_a_letter_dares_for_another_pioneer(tmp_path):
    player = at_the_yard(tmp_path, fight(B=pioneer("revolver", moxie=1))).press("1", "d")

    player.press(letter_of(player, "B, for 1 Moxie"))
    assert given(player) == [an.Dare("B", 1)]


@pytest.mark.parametrize(("more", "is_offered"), [("", True), ("orders_first = true", False)])
def test_a_small_fight_suggests_no_place_that_adds_danger_for_nothing(more, is_offered):
    gang = dict.fromkeys("bcd", hostile("claim_jumper"))
    hidden = "..#.........b ..#.........c A.#.........d ..#.......... ............."
    scene = fight(hidden, more, A=pioneer("graphene_knife"), **gang)
    move = ActingPrompt(scene.decision, show_odds=True).commands("A")[0]

    assert any(cell.x > 2 for cell in move.stops()) == is_offered


def test_a_boss_has_three_rows_in_a_narrow_panel():
    boss = Scene("A...b", b=hostile("parson_cinder", part="loner"))
    rows = [text.plain(row) for row in hostiles_panel(boss.battle, 28).rows]

    assert len(rows) == 3
    assert " at ♥" in rows[1]


def test_the_menu_lets_a_pioneer_dare_and_keep_its_moxie(tmp_path):
    player = at_the_yard(tmp_path, fight(A=pioneer("revolver", moxie=1)))

    assert given(player.press("a", "d", "-", "enter")) == [an.Dare("A")]


def test_a_listener_still_hears_a_dare_before_it_is_made(tmp_path):
    listener = Listener.at_scene(tmp_path, fight(B=pioneer("revolver", moxie=2)))

    assert "Enter to dare" in listener.say("dare 1")


def test_a_tool_for_the_ground_has_two_rows_that_say_whom_it_would_be_by(tmp_path):
    scene = Scene(
        ".A..b... ........ ........",
        toml=adventure(
            stage(more="orders_first = true"), more=LAW.replace("shove", "coopers_mallet")
        ),
        b=hostile(health=9),
    )
    screen = at_the_yard(tmp_path, scene).press("i").screen

    assert len(re.findall(r"\w\).Cooper's Mallet by b", screen)) == 2
    assert len(re.findall(r"\w\).Cooper's Mallet", screen)) == 2


def test_each_round_starts_with_the_suggested_pioneer_and_not_the_last_to_act(tmp_path):
    player = at_the_yard(tmp_path, fight(b=hostile(health=9, speed=0), c=hostile(speed=0)))
    first = player.page.controls.figure
    while player.state.round == 1:
        last = player.page.controls.figure
        player.press("e", "enter") if player.page.controls.doubted else player.press("e")

    assert last != first
    assert player.page.controls.figure == first


def test_smoke_has_one_row_among_the_attacks_and_names_no_victims(tmp_path):
    scene = fight(A=pioneer("revolver", "smoke_round"))
    screen = at_the_yard(tmp_path, scene).press("f").screen

    assert len(re.findall(r"\w\).*Smoke Round.* no Hits", screen)) == 1
    assert len(re.findall(r"\w\).*Smoke Round", screen)) == 1


def test_a_round_that_spoils_the_ground_says_so_and_warns_of_a_friend_on_it():
    scene = fight("A.....bB. ......... ........c", A=pioneer("revolver", "rad_round"))
    commands = ActingPrompt(scene.decision, show_odds=True).commands("A")
    plan = next(each for each in commands if each.label == "Rad Round").plan(Cell(6, 0), 0)

    assert "On target, it leaves Rad Zone" in text.plain(plan.lines[1])
    assert plan.warning.startswith("That would leave")


def test_an_attack_on_a_tough_foe_is_listed_with_its_mean_wounds(tmp_path):
    player = at_the_yard(tmp_path, fight(c=hostile(health=30)))

    assert re.search(r"b♥9 \d+/0  X\) c♥30 -1\.\d♥", player.screen)


def test_the_health_of_what_must_be_kept_standing_is_over_the_posse(tmp_path):
    keep = '{ goal = "protect", text = "Beacon", prop = "beacon", count = 1 }'
    scene = Scene("A!.B", toml=adventure(stage(keep)))

    health = scene["#1"].health_left
    assert f"Posse · Beacon ♥{health} " in at_the_yard(tmp_path, scene).screen


def test_a_busy_server_shows_the_same_screen_once_its_work_is_done(tmp_path, monkeypatch):
    usual = think(at_the_yard(tmp_path / "usual", fight())).screen
    monkeypatch.setattr("tui.toolkit.shell.Shell.is_busy", True)
    player = at_the_yard(tmp_path / "busy", fight())

    assert "Z)" not in player.screen
    assert "Z)" in think(player).screen
    assert player.screen == usual


def test_a_letter_works_before_a_busy_server_has_shown_it(tmp_path, monkeypatch):
    monkeypatch.setattr("tui.toolkit.shell.Shell.is_busy", True)
    player = at_the_yard(tmp_path, fight())
    assert "Z)" not in player.screen

    player.press("Z").wait()

    assert [type(answer) for answer in given(player)] == [an.Attack]


def test_a_busy_server_shows_no_chances_from_before_an_order(tmp_path, monkeypatch):
    monkeypatch.setattr("tui.toolkit.shell.Shell.is_busy", True)
    player = at_the_yard(tmp_path, fight())
    assert "0/0│" in think(player).screen

    player.press("A").wait()

    assert "0/0│" not in player.screen


def test_a_busy_server_forecasts_from_one_pair_of_forks(tmp_path, monkeypatch):
    def forks(folder):
        played.clear()
        player = at_the_yard(folder, fight(b=hostile("scornid"), initiative={"scornid": 3}))
        assert "~" not in player.screen
        assert "~" in think(player).screen
        return max(played)

    def counting(*args, **options):
        played.append(len((made := forecast(*args, **options)).samples))
        return made

    played = []
    monkeypatch.setattr("tui.frontier.forecast.forecaster.forecast", counting)
    assert forks(tmp_path / "usual") > 2

    monkeypatch.setattr("tui.toolkit.shell.Shell.is_busy", True)

    assert forks(tmp_path / "busy") == 2


def test_the_commands_under_each_key_are_all_the_commands(tmp_path):
    controls = at_the_yard(tmp_path, fight()).page.controls
    actions = dict.fromkeys(each.action for each in controls.commands())

    assert len(actions) > 8
    for action in actions:
        alike = [each for each in controls.commands() if each.action == action]
        assert controls.commands_for(action) == alike


def test_a_kegs_row_names_whom_it_hurts_and_has_one_chance(tmp_path):
    keg = '[prop.crate]\nname = "Keg"\nabilities = ["keg_blast"]'
    toml = adventure(stage(more="orders_first = true"), more=LAW) + "\n" + keg
    drawing = "A.....*. ......b. " + "........ " * 6
    scene = Scene(drawing, toml=toml, A=pioneer("revolver"), b=hostile(health=9))

    assert re.search(r"Keg Revolver +b -\d♥ \d+%│", at_the_yard(tmp_path, scene).press("f").screen)


@pytest.mark.parametrize(("health", "is_rash"), [(1, True), (9, False)])
def test_a_row_that_moves_for_a_push_warns_of_a_likely_nix(tmp_path, health, is_rash):
    scene = fight(
        "A#.......c .#........ .......... ...b_..... ..........",
        A=pioneer("revolver", health=health),
        c=hostile("saddle_tramp", speed=0),
        initiative={"@0": 1, "saddle_tramp": 5},
    )

    screen = think(at_the_yard(tmp_path, scene, size=(120, 40)).press("i")).screen

    assert bool(re.search(r"move, Shove +Nix risk│", screen)) is is_rash
    assert "move, Shove" in screen


def test_every_place_that_reaches_a_goal_says_so(tmp_path):
    zone = "{ x = 2, y = 0, width = 12, height = 11 }"
    hold = stage(
        f'{{ goal = "hold", text = "Yard", zone = {zone}, count = 9 }}', "orders_first = true"
    )
    scene = Scene(YARD, toml=adventure(hold, more=LAW))

    choices = ActingPrompt(scene.decision, show_odds=True).shortlist("A", "move").choices

    inside = [each for each in choices if each.cell.x >= 2]
    assert inside[1:]
    assert [each for each in choices if "to the goal" in text.plain(each.name)] == inside
