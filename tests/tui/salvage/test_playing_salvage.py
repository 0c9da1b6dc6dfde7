import json

import pytest

from engine.board.cells import Cell, holds
from engine.kernel.events import Source
from engine.salvage.events import PhaseBegun
from engine.salvage.state import Phase
from tests.engine.salvage.staging import (
    carried,
    creature,
    numbered,
    officer,
    pistol,
    scene,
    soldier,
)
from tests.support.command_line import posse
from tests.support.listener import Listener
from tests.support.menus import pick
from tests.support.player import Player, at_scene
from tests.support.skirmishes import library
from tui.menus import registry
from tui.presenting.happenings import comes_before_later_moves
from tui.toolkit import text


def playing(tmp_path, staged, *dice):
    staged.asking = True
    return at_scene(tmp_path, staged, *dice)


def test_a_shot_shows_its_chances_and_modifiers_and_the_log_its_dice(tmp_path):
    player = playing(tmp_path, scene("A...=b"), 17, 3).press("f")

    assert "hit 31%" in player.screen
    assert "Fight +2, heavy cover +4" in player.screen
    assert "Shoot [17]+2 · dodge [3]+6 · hit 19 v Armour 10" in player.press("enter").screen


def test_loot_is_unlocked_and_carried_off_by_keys(tmp_path):
    player = playing(tmp_path, scene("A%...$"), 14).press("i")

    assert "unlock 35%" in player.screen
    assert "Pick it up?" in player.press("enter").screen
    player.press("down", "enter", "w")
    assert len(player.state.secured(0)) == 1


def test_a_power_that_falls_short_asks_about_exertion(tmp_path):
    player = playing(tmp_path, scene("A", A=officer("camouflage")), 8).press("d")

    assert "activate 55%" in player.screen
    assert "Strain 2" in player.screen
    assert "Pay 2 Health" in player.press("enter").screen
    assert "%" not in player.screen.partition("Pay 2 Health")[2]
    assert player.press("down", "enter").state.figures["A"].health == 12


def test_a_move_names_who_could_force_combat_and_warns_of_lava(tmp_path):
    assert "b can force combat" in playing(tmp_path, scene("A...b")).press("l", "l").screen
    player = playing(tmp_path, scene("A!. ###")).press("l", "l", "enter")
    assert "through lava" in player.screen
    assert player.state.figures["A"].at == Cell(0, 0)


def test_a_grenade_among_friends_needs_a_second_enter(tmp_path):
    player = playing(tmp_path, scene("A#..bB", A=soldier("commando"))).press("f")
    player.page.controls.cursor = Cell(4, 0)

    assert "may hit B" in player.press("enter").screen


def test_the_log_names_whoever_is_hurt_when_the_defender_wins(tmp_path):
    log = playing(tmp_path, scene("Ab"), 2, 15).press("f", "enter", "escape").screen

    assert "A A takes 6" in " ".join(log.split())


def test_leaving_without_loot_is_queried(tmp_path):
    assert "no loot" in playing(tmp_path, scene("A")).press("w").screen
    assert playing(tmp_path, scene("A...$", loot=carried("A"))).press("w").state.secured(0)


def test_why_names_the_priority_behind_a_creature_s_action():
    staged = scene("A....x", x=creature("ruffian"), battle={"phase": Phase.CREATURE, "waiting": ()})
    battle, story = staged.battle, []
    for event in staged.play(5, 9, 20, 1):
        story.append((battle, event))
        battle = staged.game.rules.apply(battle, event)

    why = " ".join(map(text.plain, registry.screens("salvage").battle().why(story, [])))

    assert "has someone in range, so it shoots at the nearest" in why


def test_the_builder_explains_what_is_wrong_with_an_officer(tmp_path):
    player = Player(tmp_path, size=(120, 40)).title("salvage")
    for row in ("Set up a battle", "Player 1", "Captain", "Powers"):
        pick(player, row).press("enter")

    assert "choose 5 different powers" in player.press("enter").screen


def test_the_builder_has_room_for_the_longest_power_s_name(tmp_path):
    player = Player(tmp_path, size=(80, 24)).title("salvage")
    for row in ("Set up a battle", "Player 1", "Captain", "Powers"):
        pick(player, row).press("enter")
    assert "] Antigravity Projection  1" in player.screen


def test_the_calculator_gives_the_odds_that_a_battle_shows():
    shown = scene("A....b").odds(pistol()).chances
    given = ("--attack", 2, "--defence", 2, "--armour", 10, "--health", 12, "--json")

    found = json.loads(posse("odds", "salvage", *given).out)

    assert {result: found[result] for result in shown} == {k: str(v) for k, v in shown.items()}


def test_a_group_goes_on_to_the_next_to_move_and_warns_before_shutting_anyone_out(tmp_path):
    staged = scene("A. B.", A=numbered(officer(), "A1"), battle={"phase": Phase.CAPTAIN})
    player = playing(tmp_path, staged)

    assert "1 soldier may act with it" in player.screen
    assert "Tab picks who else joins: B." in player.press("o").screen
    assert "B moves first" in player.press("l", "enter").screen
    assert "with none for B" in player.press("tab", "e").screen


def test_a_charge_shows_the_odds_that_the_fight_will_have(tmp_path):
    player = playing(tmp_path, scene("A.b", b=soldier(stunned=True))).press("l")
    shown = player.screen.partition("Damage to: b ")[2].split()[0]

    assert f"damage {shown}" in player.press("enter", "f").screen


def test_a_move_promises_no_shot_with_a_jammed_gun(tmp_path):
    player = playing(tmp_path, scene("A......b", A=soldier(jammed=("pistol",)))).press("l")

    assert "Its shots: none" in player.screen


def test_a_locked_grenade_starts_out_aimed_at_an_enemy(tmp_path):
    staged = scene("A#...b", A=officer("target_lock", gear=["grenades"]))

    assert playing(tmp_path, staged, 20).press("d", "enter").page.controls.cursor == Cell(5, 0)


def test_a_scenario_says_once_what_a_victim_is_picked_for_and_starts_on_a_rival(tmp_path):
    ending = {"phase": Phase.END, "waiting": (), "round": 2}
    player = playing(tmp_path, scene("A....b", scenario="overgrown_factory", battle=ending))
    assert player.screen.count("to roll for a mishap") == 1
    assert player.page.controls.cursor == Cell(5, 0)
    assert not any(holds(each.area, Cell(2, 0)) for each in player.page.controls.plan().layers)


def test_what_is_out_of_reach_says_how_far_off_it_is(tmp_path):
    player = playing(tmp_path, scene("A....$......b"))
    assert "the nearest is 5 off" in player.press("i").screen
    assert "Out of range: it is 12 off" in player.press("f").screen


def test_a_grenade_at_nobody_needs_a_second_enter(tmp_path):
    player = playing(tmp_path, scene("A", A=soldier("commando"))).press("f")
    player.page.controls.cursor = Cell(4, 0)
    assert "catch nobody" in player.press("enter").screen


@pytest.mark.parametrize(("word", "x"), [("loot", 9), ("physical", 9), ("data", 0)])
def test_a_listener_can_move_toward_loot(tmp_path, word, x):
    listener = Listener.at_scene(tmp_path, scene(" ".join(["A..........%", *["."] * 12, "$"])))
    listener.say(f"move toward {word}")
    assert listener.player.state.figures["A"].at == Cell(x, 9 - x)


def test_a_fight_is_called_one_and_each_die_says_whose_it_is(tmp_path):
    player = playing(tmp_path, scene("Ab", b=soldier(stunned=True)), 15, 3).press("f")

    assert "Enter fight" in player.screen
    assert "A Fight d20+2: Fight +2" in player.screen
    assert "b Fight d20" in player.screen
    player.press("enter")
    assert any("A Fight [15]+2 · b Fight [3]" in each for each in logged(player))


def logged(player):
    return [text.plain(each) for each in player.page.in_play.playback.log]


def test_a_hit_that_armour_stops_says_so(tmp_path):
    player = playing(tmp_path, scene("A....b"), 8, 1).press("f", "enter")

    assert any("hit 10 v Armour 10, no damage" in each for each in logged(player))


def test_the_list_of_actions_says_what_a_power_does(tmp_path):
    player = playing(tmp_path, scene("A", A=officer("camouflage")))

    assert (
        player.state.content.power["camouflage"].text[:40]
        in player.press("a", "down", "down").screen
    )


def two_full_crews(folder, size):
    ready = library("salvage").content.crew
    forces = ready["spare_parts"], ready["the_ashen_choir"]
    return Player(folder, size).battle(4, "salvage", forces=forces, scenario="skymine")


def test_the_roster_says_what_each_figure_is_even_on_a_small_screen(tmp_path):
    player = two_full_crews(tmp_path, (80, 24))
    soldiers = player.state.content.soldier

    for figure in player.state.force(0)[2:6]:
        assert f"{figure.id} {figure.name} {soldiers[figure.kind].name}" in player.screen


def test_at_120x40_both_crews_are_whole_and_the_log_has_the_plan_s_spare_rows(tmp_path):
    player = two_full_crews(tmp_path, (120, 40))
    while player.state.round < 2:
        answer = player.page.session.advice("random", 0)
        player.page._answer(answer, source=Source.PERSON)

    side = [row[74:] for row in player.press("escape").rows]
    assert not any("↓" in row or "↑" in row for row in side)
    assert sum(not row.strip("│ ") for row in side[1:-1]) <= 2


def test_at_120x40_the_log_keeps_five_rows_under_a_long_plan(tmp_path):
    player = two_full_crews(tmp_path, (120, 40))
    player.page.notice = "Long. " * 80

    side = [row[74:] for row in player.rows]

    log = next(place for place, row in enumerate(side) if "─ Log " in row)
    assert len(side[log + 1 : -2]) == 5
    assert "Goal: Unlock loot" in player.rows[-2]


def test_a_narrow_row_gives_up_its_name_before_its_calling(tmp_path):
    player = two_full_crews(tmp_path, (80, 24))
    battle = player.state.changed("A3", name="Cipher", kind="codebreaker", stunned=True)

    own, _ = registry.screens("salvage").battle().panels(battle, 0, "", 28)

    assert text.plain(own.rows[2]).split()[:3] == ["A3", "Codebreaker", "stun"]


def test_moves_in_different_phases_are_not_told_as_one():
    battle, presenter = scene("A....b").battle, registry.screens("salvage").battle()

    began = presenter.happening(battle, PhaseBegun(Phase.SOLDIER), battle)

    assert comes_before_later_moves(began)


def test_the_fallen_share_a_row_of_the_roster(tmp_path):
    player = playing(tmp_path, scene("A.B.C...b", B=soldier(fate="down"), C=soldier(fate="down")))

    assert "Down: B B, C C" in player.screen


def test_loot_is_not_drawn_as_the_picked_figure_when_none_is():
    picture = registry.screens("salvage").battle().picture(scene("A..$..b").battle)

    assert [each.role for each in picture.with_selected("").tokens if not each.id] == ["objective"]


def test_a_lone_rival_keeps_its_title_when_there_are_creatures_too(tmp_path):
    player = playing(tmp_path, scene("A....b....x", x=creature("ruffian")))

    assert "Rivals" not in player.screen
    assert player.screen.count("0 secured") == 2
    assert "The wild" in player.screen
