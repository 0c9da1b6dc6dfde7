"""What `f`, `c`, `m`, Tab and Enter suggest can be taken on trust."""

import pytest

from engine.board.cells import Cell, distance
from engine.frontier import answers as an
from engine.frontier.queries.intent import reactions
from engine.frontier.state import Grenade
from tests.support.listener import Listener
from tests.support.player import at_scene
from tests.support.scene import Scene, hostile, pioneer, rolls
from tests.tui.frontier.test_acting_by_keys import field

MISS = rolls("aim", 12, 12, 12)
CORNER = "A.#.... ..#...b ..#.... ....... Z......"


def answers(player):
    return list(player.page.controls.plan().answers)


def stops(player):
    return list(player.page.controls.command.stops())


def test_a_clean_shot_comes_before_a_better_one_past_a_friend(tmp_path):
    scene = Scene("c...A.B.d", A=pioneer("revolver"), c=hostile(armor=2), d=hostile(health=1))

    player = at_scene(tmp_path, scene).press("1", "f")

    assert not player.page.controls.plan().warning
    assert "FRIEND" not in player.screen


def test_a_step_aside_clears_a_friend_from_the_line_of_fire(tmp_path):
    scene = Scene(field("...A.B..c"), A=pioneer("revolver"))
    player = at_scene(tmp_path, scene, MISS).press("1", "f")

    assert "Move and fire: 1 AP, 1 AP left" in player.screen
    assert "FRIEND" not in player.screen
    player.press("enter")
    assert scene["A"].at != Cell(3, 2)
    assert scene.battle.activation.actions == 1


def test_the_shot_from_here_is_one_more_press_away(tmp_path):
    player = at_scene(tmp_path, Scene(field("...A.B..c"), A=pioneer("revolver")))

    assert answers(player.press("1", "f", "f")) == [an.Attack("A", "revolver", "c")]


def test_a_good_shot_from_here_keeps_the_move_for_later(tmp_path):
    player = at_scene(tmp_path, Scene(field("...A....b"), A=pioneer("revolver")))

    assert answers(player.press("1", "f")) == [an.Attack("A", "revolver", "b")]


def test_a_shot_into_a_friends_brawl_is_only_behind_tab_and_a_warning(tmp_path):
    scene = Scene(field("...A...Bc"), A=pioneer("revolver"))
    player = at_scene(tmp_path, scene).press("1", "f", "enter", "enter")

    assert "No attack is worth making." in player.screen
    assert "That could hit B." in player.press("tab", "enter").screen
    assert scene.battle.activation is None


def test_a_hopeless_shot_is_not_the_default(tmp_path):
    scene = Scene("A" + "." * 33 + "b", A=pioneer("revolver"), b=hostile(armor=4, agility=9))
    player = at_scene(tmp_path, scene).press("f")

    assert not answers(player)
    assert "all but sure to gain nothing" in player.press("tab", "enter").screen


def test_a_grenade_is_not_readied_for_nobody(tmp_path):
    scene = Scene("A....#" + "." * 20 + "b", A=pioneer("revolver", "frag_grenade"))
    player = at_scene(tmp_path, scene).press("f", "enter", "enter")

    assert "No attack is worth making. No line of sight." in player.screen
    assert "spent on nobody" in player.press("f", "enter").screen
    assert not scene.battle.grenades


@pytest.mark.parametrize("keys", [["1", "f"], ["1", *"llllllj"]])
def test_with_no_shot_from_here_one_enter_moves_and_fires_at_the_odds_shown(tmp_path, keys):
    scene = Scene(CORNER, A=pioneer("revolver"))
    player = at_scene(tmp_path, scene, MISS).press(*keys)
    *moves, shot = answers(player)
    odds = player.page.controls.plan().lines[1]

    player.press("enter")

    assert (scene["A"].at, shot) == (moves[-1].at, an.Attack("A", "revolver", "b"))
    assert scene.battle.activation.shot_at == {"b"}
    assert player.press("f").page.controls.plan().lines[0] == odds


def test_a_move_and_a_shot_never_cross_a_hazard(tmp_path):
    scene = Scene("A.#.... ..#...b ~~#.... ~~~.... Z......", A=pioneer("revolver"))

    assert not answers(at_scene(tmp_path, scene).press("1", "f"))


def test_repeating_an_attack_never_moves(tmp_path):
    scene = Scene(field("...A.B..c"), A=pioneer("revolver"))
    player = at_scene(tmp_path, scene, MISS).press("2")
    again = player.page.controls.prompt.again("A", [an.Attack("B", "revolver", "c")], 0)

    assert again.answers == [an.Attack("A", "revolver", "c")]


def test_a_charge_into_a_coming_blast_is_not_the_default(tmp_path):
    blast = {"grenades": (Grenade("", "frag_grenade", Cell(7, 2)),)}
    scene = Scene(field("...A...b"), A=pioneer("graphene_knife"), battle=blast)
    player = at_scene(tmp_path, scene).press("1", "c")

    assert "No Charge is worth making." in player.screen
    assert "inside a coming blast" in player.press("tab", "enter").screen


def test_no_destination_is_in_a_blast_or_a_hazard(tmp_path):
    blast = {"grenades": (Grenade("A", "frag_grenade", Cell(7, 2)),)}
    scene = Scene(field("~..A..~.......b"), A=pioneer("revolver"), battle=blast)
    player = at_scene(tmp_path, scene).press("1", "m")
    plans = [player.page.controls.command.plan(cell, 0) for cell in stops(player)]

    assert plans
    assert all(plan.answers and not plan.warning for plan in plans)


def test_no_destination_provokes_several_when_a_quiet_one_serves(tmp_path):
    rows = ["." * 30, "....A" + "." * 14 + "b" + "." * 10, *("." * 19 + h + "." * 10 for h in "cd")]
    scene = Scene(" ".join(rows), A=pioneer("revolver"))
    cells = stops(at_scene(tmp_path, scene).press("m"))
    supposed = (scene.battle.supposing(scene["A"], cell) for cell in cells)

    assert cells
    assert all(len(reactions(battle, battle.figures["A"])) < 2 for battle in supposed)


def test_destinations_include_the_goal_and_a_retreat(tmp_path):
    scene = Scene("." * 14 + "A...!.....b", b=hostile("scornid"))

    cells = stops(at_scene(tmp_path, scene).press("m"))

    assert any(distance(cell, scene["b"].at) > 12 for cell in cells)
    assert any(distance(cell, scene["#1"].at) == 1 for cell in cells)


def test_with_only_hazards_in_reach_no_move_is_suggested(tmp_path):
    assert "No Move is worth making." in at_scene(tmp_path, Scene("#A~.#")).press("m").screen


def test_a_listener_moves_and_fires_with_one_order(tmp_path):
    scene = Scene(CORNER, A=pioneer("revolver"))
    listener = Listener.at_scene(tmp_path, scene, MISS)

    assert "Enter to move and fire" in listener.say("fire b")
    listener.say("")
    assert scene.battle.activation.shot_at == {"b"}


def test_a_listener_is_told_that_no_attack_is_worth_making(tmp_path):
    scene = Scene(field("...A...Bc"), A=pioneer("revolver"))
    listener = Listener.at_scene(tmp_path, scene)
    listener.player.press("1")

    assert "No attack is worth making. That could hit B." in listener.say("fire")


def test_a_move_and_a_shot_follow_the_weapons_when_standing_is_best(tmp_path):
    scene = Scene(field("c...A.B..d"), A=pioneer("revolver"), c=hostile(health=1))
    player = at_scene(tmp_path, scene).press("1", "f")

    assert answers(player) == [an.Attack("A", "revolver", "c")]
    assert isinstance(answers(player.press("f"))[0], an.Move)


def test_a_listener_who_names_the_weapon_stays_put(tmp_path):
    scene = Scene(field("...A.B..c"), A=pioneer("revolver"))
    listener = Listener.at_scene(tmp_path, scene)
    listener.player.press("1")

    assert "That could hit B.\nEnter to fire" in listener.say("fire revolver c")


def far_off():
    """A sound shot at long range, which a Move would bring into range."""
    return Scene(field("A" + "." * 13 + "b"), A=pioneer("revolver"), b=hostile(health=1))


def test_a_sound_shot_from_here_comes_first_and_names_the_better_one_after_a_move(tmp_path):
    player = at_scene(tmp_path, far_off()).press("1", "f")

    assert answers(player) == [an.Attack("A", "revolver", "b")]
    assert "f again for a better shot at" in player.screen
    assert "f Move and fire" in player.rows[-1]
    assert [type(each) for each in answers(player.press("f"))] == [an.Move, an.Attack]


def test_enter_on_a_target_stays_put_if_the_shot_is_sound(tmp_path):
    player = at_scene(tmp_path, far_off()).press("1", *"l" * 14)

    assert answers(player) == [an.Attack("A", "revolver", "b")]


def test_a_listener_is_told_how_to_have_the_better_shot(tmp_path):
    listener = Listener.at_scene(tmp_path, far_off())
    listener.player.press("1")

    assert 'Say "fire move" for a better shot' in listener.say("fire b")
    assert "Enter to move and fire" in listener.say("fire move")


@pytest.mark.parametrize(
    ("gap", "label", "kinds"),
    [
        (3, "charge", [an.Charge]),
        (8, "move and charge", [an.Move, an.Charge]),
        (18, "move", [an.Move]),
    ],
)
def test_with_no_gun_the_attack_key_charges_or_closes_in(tmp_path, gap, label, kinds):
    scene = Scene(field("A" + "." * gap + "b"), A=pioneer("graphene_knife"))
    player = at_scene(tmp_path, scene).press("1", "f")

    assert [type(each) for each in answers(player)] == kinds
    assert f"Enter {label} " in player.rows[-1]
    assert kinds == [an.Charge] or answers(player)[0].at.x >= 3


def test_a_listener_with_no_gun_is_offered_the_charge(tmp_path):
    listener = Listener.at_scene(tmp_path, Scene("A...b", A=pioneer("graphene_knife")))

    assert "Enter to charge" in listener.say("fire")


@pytest.mark.parametrize(
    ("row", "stunned", "verb", "deed"),
    [
        ("Ab....", False, "fight", "fights"),
        ("Ab....", True, "fight", "fights"),
        ("A...b.", False, "fire", "fires at"),
    ],
)
def test_the_footer_the_plan_and_the_log_use_one_verb(tmp_path, row, stunned, verb, deed):
    scene = Scene(row, A=pioneer("dual_pistols"), b=hostile(stunned=stunned))
    miss = rolls("fight" if verb == "fight" else "aim", 12, 12, 12, 12)
    player = at_scene(tmp_path, scene, miss)

    assert f"f {verb} " in player.rows[-1]
    assert f"Enter {verb} " in player.press("f").rows[-1]
    assert f"A {deed} " in player.press("enter").screen
