"""Every action can be reached from the keyboard, and says what it will do first."""

from engine.board.cells import Cell
from engine.frontier.state import Phase, Status
from tests.support.player import at_scene
from tests.support.scene import Scene, hostile, pioneer, rolls
from tui.toolkit import text

_FIELD = "." * 20


def field(*rows):
    """Rows in the middle of open ground, with a second Pioneer so that the turn goes on."""
    return " ".join(
        ["Z" + _FIELD[1:], _FIELD, *(row.ljust(20, ".") for row in rows), _FIELD, _FIELD]
    )


def logged(player):
    return "\n".join(map(text.plain, player.page.in_play.playback.log))


def test_an_attack_shows_exact_odds_and_every_modifier_then_the_dice(tmp_path):
    scene = Scene(field("...A....b"), A=pioneer("revolver"), b=hostile(armor=2))
    player = at_scene(tmp_path, scene, rolls("aim", 1, 4, 11), rolls("dodge", 9, 6))

    screen = player.press("f").screen

    assert "Revolver → Dummy b" in screen
    assert "3 dice at 7 or less: Aim 6, clear sight +1" in screen
    assert "Armor 2, piercing -1" in screen
    assert "hit 93%  wound █░░░ 30%  Nix ░░░░ 5%" in screen
    assert "A * * * * b" in screen
    assert "aim 7 [1√ 4√ 11] · dodge 4 [9 6]" in logged(player.press("enter"))
    assert scene["b"].wounds == 1


def test_the_odds_can_be_hidden_and_the_modifiers_stay(tmp_path):
    scene = Scene(field("...A....b"), A=pioneer("revolver"))

    screen = at_scene(tmp_path, scene, show_odds=False).press("f").screen

    assert "%" not in screen
    assert "clear sight +1" in screen


def test_moxie_raises_the_odds_and_sets_a_die(tmp_path):
    scene = Scene(field("...A....b"), A=pioneer("revolver", moxie=1))
    player = at_scene(tmp_path, scene, rolls("aim", 11, 11), rolls("dodge", 1))

    assert "hit 100%" in player.press("f", "+", "+").screen
    assert "[1* 11 11]" in player.press("enter").screen
    assert scene["A"].moxie == 0


def test_tab_goes_round_the_targets_from_the_best(tmp_path):
    scene = Scene(field("b..A....c"), A=pioneer("revolver"), b=hostile(armor=3))
    player = at_scene(tmp_path, scene)

    assert "→ Dummy c" in player.press("1", "f").screen
    assert "→ Dummy b" in player.press("tab").screen


def test_a_dot_repeats_the_last_attack(tmp_path):
    scene = Scene(field("...A....b"), A=pioneer("revolver"))
    miss = rolls("aim", 12, 12, 12)

    at_scene(tmp_path, scene, miss, miss).press("f", "enter", ".")

    assert scene.battle.activation.actions == 0


def test_a_friend_in_the_line_of_fire_is_named_with_its_odds(tmp_path):
    scene = Scene(field("...A.B..c"), A=pioneer("revolver"))

    assert "Misses may hit FRIEND B · hit 80%" in at_scene(tmp_path, scene).press(*"1ff").screen


def test_a_template_gives_odds_for_everyone_under_it(tmp_path):
    scene = Scene(field("...A..b.c"), A=pioneer("tachyon_pistol"))

    screen = at_scene(tmp_path, scene).press("f").screen

    assert screen.count("hit ") == 2
    assert "A x x b x c x x" in screen


def test_dual_pistols_split_between_two_targets(tmp_path):
    scene = Scene(field("b..A....c"), A=pioneer("dual_pistols"))
    player = at_scene(tmp_path, scene, rolls("aim", 12, 12), rolls("aim", 12, 12))

    screen = logged(player.press("1", "f", "f", "enter", "enter"))

    assert "fires at Dummy b" in screen
    assert "fires at Dummy c" in screen


def test_a_grenade_is_aimed_at_a_cell_and_its_blast_stays_on_the_board(tmp_path):
    scene = Scene(field("...A....b"), A=pioneer("frag_grenade"))
    player = at_scene(tmp_path, scene, rolls("aim", 2))

    assert "on target 50%" in player.press("f").screen
    assert "ó!" in player.press("enter", "2").screen
    assert len(scene.battle.grenades) == 1


def test_a_cell_two_moves_away_is_one_command_and_can_be_undone(tmp_path):
    scene = Scene(field("...A"))
    player = at_scene(tmp_path, scene)

    assert "Move: 1 AP, 1 AP left" in player.press("L", "l", "l").screen
    player.press("enter")
    assert scene["A"].at == Cell(10, 2)
    player.press("z", "z")
    assert scene["A"].at == Cell(3, 2)


def test_undo_stops_at_a_roll_and_says_so(tmp_path):
    scene = Scene(field("...A....b"), A=pioneer("revolver"))
    player = at_scene(tmp_path, scene, rolls("aim", 12, 12, 12))

    assert "Dice have been rolled" in player.press("f", "enter", "z").screen


def test_a_planned_move_names_whom_it_will_provoke_and_its_risks(tmp_path):
    scene = Scene(field('...A"...........b'))

    screen = at_scene(tmp_path, scene).press("l").screen

    assert "will provoke b" in screen
    assert "Rough ground" in screen


def test_a_charge_runs_in_and_strikes(tmp_path):
    scene = Scene(field("...A...b"), A=pioneer("graphene_knife"))
    player = at_scene(tmp_path, scene, rolls("fight", 12, 12))

    assert "Fight 6, Charge +1" in player.press("c").screen
    player.press("enter")
    assert scene["A"].at == Cell(6, 2)


def test_enter_on_an_objective_walks_up_and_uses_it(tmp_path):
    scene = Scene(field("...A...!"))

    at_scene(tmp_path, scene, rolls("grit", 3)).press(*"llll", "enter")

    assert scene["#1"].activated


def test_gear_is_used_under_the_interact_key(tmp_path):
    scene = Scene(field("...AB"), A=pioneer(gear=["field_medkit"]), B=pioneer(wounds=1))

    at_scene(tmp_path, scene).press("i", "enter")

    assert scene["B"].wounds == 0


def test_an_empty_weapon_says_so_and_reloads_under_the_interact_key(tmp_path):
    scene = Scene(field("...A....b"), A=pioneer("sniper_rifle", fired={"sniper_rifle": 1}))
    player = at_scene(tmp_path, scene)

    assert "needs reloading" in player.press("f").screen
    player.press("i", "enter")
    assert not scene["A"].fired["sniper_rifle"]


def test_rally_focus_and_overwatch_are_one_key_each(tmp_path):
    scene = Scene(field("...A.B"), A=pioneer(wounds=1, moxie=1), B=pioneer(stunned=True))

    at_scene(tmp_path, scene).press("r", "o", "2", "enter")

    assert (scene["A"].wounds, scene["A"].overwatch, scene["B"].stunned) == (0, 1, False)


def test_a_brawler_is_told_why_it_cannot_move_and_can_withdraw(tmp_path):
    scene = Scene(field("...Ab"))
    player = at_scene(tmp_path, scene, rolls("withdraw", 1))

    assert "is Brawling" in player.press("m").screen
    assert "Agility 6, Hostiles in the Brawl -1" in player.press("w").screen
    player.press("enter")
    assert scene["A"].at.x < 3 or scene["A"].at.x > 5


def test_the_board_is_left_by_pressing_move_twice(tmp_path):
    scene = Scene(field(".A"))

    at_scene(tmp_path, scene).press("m", "m", "enter")

    assert scene["A"].status is Status.EXITED


def test_the_action_menu_gives_the_reason_for_whatever_is_barred(tmp_path):
    screen = at_scene(tmp_path, Scene(field("...A"))).press("a").screen

    assert "A is unhurt." in screen
    assert "A is not in a Brawl." in screen


def test_daring_shows_the_risk_and_wins_one_action(tmp_path):
    scene = Scene(field("...A"), battle={"phase": Phase.AUDACIOUS, "turn": None})
    player = at_scene(tmp_path, scene, rolls("audacious", 2))

    assert "pass 50%" in player.press("d").screen
    assert "has one action" in player.press("enter").screen


def test_overwatch_that_asks_can_fire_or_hold(tmp_path):
    scene = Scene(
        field("...A..........b"),
        A=pioneer("revolver", overwatch=1),
        b=hostile("scornid"),
        initiative={"scornid": 9, "@0": 12},
    )
    player = at_scene(tmp_path, scene, rolls("aim", 12, 12, 12))

    assert "Overwatch: A may act now" in player.screen
    player.press("escape")
    assert (scene["A"].overwatch, scene["b"].at.x) == (1, 13)
    player.press("enter")
    assert scene["A"].overwatch == 0


def test_overwatch_out_of_sight_says_so_and_can_move(tmp_path):
    parts = {"A": pioneer(overwatch=1), "initiative": {"dummy": 1, "@0": 12}}
    scene = Scene("..A#b", **parts)
    player = at_scene(tmp_path, scene)

    assert "as Dummy b does, out of sight." in player.screen
    player.press("m", "enter")
    assert (scene["A"].overwatch, scene["A"].at) == (0, (1, 0))


def test_the_order_of_abilities_is_a_list_that_marks_those_not_ready(tmp_path):
    scene = Scene(
        field("A"), A=pioneer(abilities=["fleet", "lucky"]), battle={"phase": Phase.START}
    )
    player = at_scene(tmp_path, scene)

    assert "Round 2 starts. Which ability is next?" in player.screen
    assert "A: Fleet (not ready)" in player.screen
    assert "Use Lucky" in player.press("down", "enter").screen


def test_a_hit_asks_once_about_frak_and_moxie_with_the_chance_of_each(tmp_path):
    scene = Scene(
        field("...Ab"),
        A=pioneer(moxie=1),
        b=hostile("scornid"),
        frak=2,
        initiative={"scornid": 1, "@0": 12},
    )
    scene.play(rolls("fight", 2, 3))
    player = at_scene(tmp_path, scene, rolls("dodge", 12))

    screen = player.screen
    assert "is hit by Scornid b" in screen
    assert "Nixed 56%" in next(row for row in player.rows if "Spend nothing" in row)
    assert "FRAK: reroll its dice, and 1 Moxie on the Dodge" in screen
    player.press("enter")
    assert (scene["A"].wounds, scene["A"].moxie) == (1, 0)


def test_examining_a_hostile_shows_its_whole_sheet_and_active_order(tmp_path):
    scene = Scene(field("...A.b"), b=hostile("scornid"), initiative={"@0": 1, "scornid": 9})

    screen = at_scene(tmp_path, scene, size=(120, 50)).press("l", "l", "x").screen

    assert "Slashing Claws: Brawl only, 2 dice, Armor Piercing 1" in screen
    assert "◄ active" in next(
        row for row in screen.splitlines() if "9" in row and "Initiative" in row
    )
    assert "If it is Brawling: attack with Bite." in screen


def test_a_friend_in_a_blast_is_listed_before_any_hostile(tmp_path):
    scene = Scene(field("...A..bcd", "......efg", ".......B"), A=pioneer("frag_grenade"))

    screen = at_scene(tmp_path, scene).press(*"1llll", "j", "f").screen

    assert screen.index("FRIEND B") < screen.index("Dummy b")


def test_a_withdraw_that_could_nix_says_so(tmp_path):
    scene = Scene(field("...Ab"), A=pioneer(wounds=1))

    assert "fail, and A is Nixed" in at_scene(tmp_path, scene).press("w").screen


def test_ending_the_turn_asks_first_if_idle_pioneers_would_provoke(tmp_path):
    scene = Scene(field("...A....b"))
    player = at_scene(tmp_path, scene)

    assert "A provokes b" in player.press("E").screen
    assert scene.battle.round == 1
    player.press("enter")
    assert scene.battle.round == 2


def test_the_cursor_comes_home_when_its_target_falls(tmp_path):
    scene = Scene(field("...A....b"), A=pioneer("revolver"))
    player = at_scene(tmp_path, scene, rolls("aim", 1, 1, 12), rolls("dodge", 12, 12))

    assert "z undo" not in player.press("f", "enter").rows[-1]
    assert player.page.controls.cursor == scene["A"].at
