import pytest

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.answers import (
    Attack,
    Charge,
    Interact,
    Lob,
    Move,
    Overwatch,
    Rally,
    Reload,
    Withdraw,
)
from engine.frontier.queries import space
from tests.support.combat import armed, caught, named, numbers, strike, victims
from tests.support.scene import Scene, hostile, only, pioneer, rolls

KNIFE = "graphene_knife"
CHARGE = Charge("A", KNIFE, "b")
REACH = "max_range = 3, dice = 1, reach = true"


def bonuses(scene, name=KNIFE, target="b"):
    return named(strike(scene, name, target).check.modifiers)


def test_a_pistol_at_arms_length_rolls_fight_with_no_clear_bonus():
    scene = Scene("Ab", A=pioneer("revolver", aim=9, fight=4))

    events = scene.play(Attack("A", "revolver", "b"), rolls("fight", 3, 5, 9), rolls("dodge", 4))

    assert (numbers(events, "fight"), numbers(events, "dodge")) == ([4], [3])
    assert scene["b"].wounds == 1


@pytest.mark.parametrize("name", ["rifle", "shotgun"])
def test_a_weapon_with_a_minimum_range_is_no_use_in_a_brawl(name):
    assert "arm's length" in Scene("Ab", A=pioneer(name)).refusal(Attack("A", name, "b"))


def test_without_a_brawling_weapon_a_pioneer_punches_with_one_die():
    scene = Scene("Ab", A=pioneer("rifle"))

    scene.play(Attack("A", "fisticuffs", "b"), rolls("fight", 2), rolls("dodge", 9))

    assert scene["b"].wounds == 1


def test_fists_are_only_for_those_with_nothing_better():
    assert "better" in Scene("Ab", A=pioneer(KNIFE)).refusal(Attack("A", "fisticuffs", "b"))


def test_a_brawler_cannot_shoot_out_of_the_brawl():
    scene = Scene("cA...b", A=pioneer("revolver"))

    assert "inside a Brawl" in scene.refusal(Attack("A", "revolver", "b"))


@pytest.mark.parametrize(
    "action",
    [
        Move("A", Cell(3, 0)),
        CHARGE,
        Lob("A", "frag_grenade", Cell(4, 0)),
        Interact("A", "drink_brew", "A"),
        Reload("A", "sniper_rifle"),
        Rally("A"),
        Overwatch("A"),
    ],
)
def test_most_actions_are_barred_in_a_brawl(action):
    state = {"wounds": 1, "moxie": 1, "fired": {"sniper_rifle": 1}}
    laden = pioneer(KNIFE, "frag_grenade", "sniper_rifle", gear=["moxie_brew"], **state)

    assert Scene(".A...b", A=laden).refusal(action) is None
    assert "Brawling" in Scene("cA...b", A=laden).refusal(action)


def test_a_beam_pistol_hits_just_one_in_a_brawl():
    assert caught(Scene("Ab.c", A=pioneer("tachyon_pistol")), "tachyon_pistol") == ["b"]


def test_a_brawl_over_a_barrier_gives_no_cover():
    blow = strike(Scene("A=b", A=pioneer("frontier_blade")), "frontier_blade")

    assert (blow.check.skill, blow.guard.soak) == ("fight", ())


def test_a_shot_over_a_barrier_is_ranged_unless_both_touch_it():
    assert strike(Scene("A.=b", A=pioneer("revolver")), "revolver").check.skill == "aim"


def test_neighbours_on_very_different_levels_shoot_instead():
    scene = Scene("Ab", heights="20", A=pioneer("revolver"))

    assert strike(scene, "revolver").check.skill == "aim"


def test_a_brawl_is_everyone_joined_by_enemy_contacts():
    scene = Scene("AbBcd")

    assert [member.id for member in space.brawl(scene.battle, scene["A"])] == list("AbBc")


@pytest.mark.parametrize(
    ("drawing", "bonus"),
    [("Ab", None), ("AbB", 1), ("AbB .C.", 2), ("AbBc", None), ("cAb", None), ("BAb", None)],
)
def test_outnumbering_adds_the_surplus_of_friends_in_the_brawl(drawing, bonus):
    assert bonuses(Scene(drawing, A=pioneer(KNIFE))).get("outnumber") == bonus


def test_the_stunned_do_not_count_for_outnumbering():
    stunned_friend = Scene("AbB", A=pioneer(KNIFE), B=pioneer(stunned=True))
    stunned_enemy = Scene("cAbB", A=pioneer(KNIFE), c=hostile(stunned=True))

    assert bonuses(stunned_friend) == {}
    assert bonuses(stunned_enemy) == bonuses(stunned_enemy, target="c") == {"outnumber": 1}


def test_a_crate_beside_a_brawl_is_not_outnumbered():
    assert bonuses(Scene("*AbB", A=pioneer(KNIFE)), target="#1") == {}


def test_someone_reached_outside_a_brawl_is_not_outnumbered():
    assert bonuses(armed("c..AbB", REACH), "arm", "c") == {}


def test_reach_brawls_from_a_distance_past_shield_and_cover_and_locks_nobody():
    scene = armed("A.%b", REACH, b=hostile(shield=1))

    scene.play(Attack("A", "arm", "b"), rolls("fight", 2), rolls("dodge", 9))

    assert scene["b"].wounds == 1
    assert not space.is_brawling(scene.battle, scene["A"])


@pytest.mark.parametrize(("drawing", "why"), [("A...b", "Out of range"), ("A|b", "sight")])
def test_reach_needs_range_and_sight(drawing, why):
    assert why in armed(drawing, REACH).refusal(Attack("A", "arm", "b"))


@pytest.mark.parametrize(("drawing", "expected"), [("Ab", {"under_range": -3}), ("A.b", {})])
def test_reach_is_clumsy_under_its_minimum_range(drawing, expected):
    assert bonuses(armed(drawing, f"min_range = 2, {REACH}"), "arm") == expected


def test_a_charge_runs_in_and_strikes_at_plus_one_for_one_action_point():
    scene = Scene("A....b", A=pioneer(KNIFE))

    events = scene.play(CHARGE, rolls("fight", 12, 12))

    assert (scene["A"].at, numbers(events, "fight")) == (Cell(4, 0), [7])
    assert (scene.battle.activation.actions, scene.battle.activation.free_move) == (1, True)


def test_a_charge_adds_to_outnumbering():
    events = Scene("A..bB", A=pioneer(KNIFE)).play(CHARGE, rolls("fight", 12, 12))

    assert numbers(events, "fight") == [8]


@pytest.mark.parametrize("drawing", ["A.....b", "A.%.b ....."])
def test_a_charge_needs_an_open_straight_run_within_speed(drawing):
    assert "No straight run" in Scene(drawing, A=pioneer(KNIFE)).refusal(CHARGE)


def test_a_charge_that_would_be_cut_off_is_refused_with_the_culprits_name():
    refusal = Scene("A....b ..c...", A=pioneer(KNIFE)).refusal(CHARGE)

    assert refusal == "Dummy c would cut the Charge off."


def test_a_charge_needs_a_brawling_weapon():
    assert "arm's length" in Scene("A..b", A=pioneer("rifle")).refusal(Charge("A", "rifle", "b"))


def test_a_charge_that_stumbles_loses_its_attack():
    scene = Scene('A.."b', A=pioneer(KNIFE))

    events = scene.play(CHARGE, rolls("rough", 7))

    assert victims(events) == []
    assert (scene.battle.activation.actions, scene.battle.activation.charged) == (1, False)


def test_a_withdrawal_that_passes_is_a_whole_move_unhurt():
    scene = Scene("bA.....")

    events = scene.play(Withdraw("A", Cell(5, 0)), rolls("withdraw", 5))

    assert numbers(events, "withdraw") == [5]
    assert (scene["A"].at, scene["A"].wounds) == (Cell(5, 0), 0)
    assert (scene.battle.activation.actions, scene.battle.activation.free_move) == (1, True)


def test_a_withdrawal_that_fails_is_one_step_and_a_wound_through_armor():
    scene = Scene("bA.....", A=pioneer(armor=2))

    scene.play(Withdraw("A", Cell(5, 0)), rolls("withdraw", 6))

    assert (scene["A"].at, scene["A"].wounds) == (Cell(2, 0), 1)


def test_a_failed_withdrawal_with_no_clear_step_stays_and_is_still_wounded():
    scene = Scene("bAB....")

    events = scene.play(Withdraw("A", Cell(5, 0)), rolls("withdraw", 12))

    assert (only(events, ev.Moved), scene["A"].wounds) == ([], 1)


def test_every_standing_hostile_in_the_brawl_makes_withdrawing_harder():
    scene = Scene("cBbA.... ...d....", d=hostile(stunned=True))

    events = scene.play(Withdraw("A", Cell(6, 0)), rolls("withdraw", 1))

    assert numbers(events, "withdraw") == [6 - 2]


def test_a_withdrawal_may_brush_past_its_opponent_but_must_end_clear():
    scene = Scene("Ab... .....")

    assert scene.refusal(Withdraw("A", Cell(3, 1))) is None
    assert "clear of Hostiles" in scene.refusal(Withdraw("A", Cell(2, 1)))


def test_only_a_brawler_can_withdraw():
    assert "not in a Brawl" in Scene("b.A..").refusal(Withdraw("A", Cell(4, 0)))


def test_a_brawler_can_reach_someone_outside_the_brawl():
    assert armed("c..Ab", REACH).refusal(Attack("A", "arm", "c")) is None


def test_a_stunned_hostile_on_its_own_is_not_outnumbered():
    assert bonuses(Scene("Ab", A=pioneer(KNIFE), b=hostile(stunned=True))) == {}


def test_fists_will_do_once_the_only_brawling_weapon_is_empty():
    scene = armed("Ab", "dice = 2, reload = 1", A=pioneer("arm", fired={"arm": 1}))

    assert scene.refusal(Attack("A", "fisticuffs", "b")) is None
