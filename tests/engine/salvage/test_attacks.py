from fractions import Fraction

import pytest

from engine.board.cells import Cell, cells
from engine.salvage import events as ev
from engine.salvage import forecasts
from engine.salvage.answers import Clear, Fight, Lob, Move, Option, Pick, Shoot, Spray
from engine.salvage.queries import attacks, sites, turns
from engine.skirmish.decisions import Done
from engine.skirmish.events import Attacked
from tests.engine.salvage.staging import beast, officer, pistol, scene, soldier
from tests.support.script import only

FIGHT = Fight("A", "b")


def carbine(target="b"):
    return Shoot("A", "carbine", target=target)


def test_seventeen_against_nine_does_seven_through_armour_ten():
    assert scene("Ab", A=soldier("commando", fight=4)).after(FIGHT, 13, 7).damage("b") == 7
    assert scene("Ab", A=soldier("commando")).after(FIGHT, 13, 7).damage("b") == 6


def test_a_tied_fight_hurts_both_and_they_stay():
    staged = scene("Ab").after(FIGHT, 15, 15)

    assert (staged.damage("A"), staged.damage("b"), staged["b"].at) == (6, 6, Cell(1, 0))


def test_a_twenty_wins_a_fight_and_does_five_more_and_two_both_land():
    assert (
        scene("Ab", b=soldier(fight=9, health=12), A=soldier(fight=-6))
        .after(FIGHT, 20, 19)
        .damage("b")
        == 8
    )
    assert len(only(scene("Ab").play(FIGHT, 20, 20), ev.Struck)) == 2


def test_no_bonus_passes_ten_and_no_armour_fourteen():
    boss = officer(gear=["duelling_blade"], conditions=["combat_drugs"], fight=5)

    assert scene("B.C .b. .A.", A=boss).bonuses(FIGHT)[0] == 10
    assert scene("A.b", b=soldier(armour=16)).after(pistol(), 18, 1).damage("b") == 6


@pytest.mark.parametrize(
    ("drawing", "attacker", "target", "support"),
    [
        ("AbB", "A", "b", (2, 0)),
        ("AbB", "b", "A", (0, 2)),
        ("Ab.B.c", "A", "b", (0, 0)),
        ("AbBc", "A", "b", (0, 0)),
        ("AbBc", "B", "b", (0, 0)),
        ("AB bc", "A", "b", (0, 0)),
        ("xbA ..B ..c", "x", "b", (2, 0)),
        ("xbA. ..Bc", "x", "b", (0, 0)),
        ("xbA. ..Bc", "A", "b", (2, 0)),
        ("BCD .b. EA.", "A", "b", (6, 0)),
    ],
)
def test_support_is_from_those_who_fight_only_the_foe_and_cancels(
    drawing, attacker, target, support
):
    staged = scene(drawing)
    fight = attacks.fight(staged.battle, staged[attacker], staged[target])
    parts = (check.modifiers for check in (fight.roll, fight.defence))

    assert tuple(sum(p.by for p in each if p.rule == "support") for each in parts) == support


def test_without_a_melee_weapon_a_hand_is_unarmed_but_a_dog_is_not():
    assert scene("Ab", A=soldier("medic")).bonuses(FIGHT)[0] == 0
    assert scene("Ab", A=soldier("medic")).after(FIGHT, 15, 1).damage("b") == 3
    assert scene("Ab", A=soldier("guard_dog")).bonuses(FIGHT)[0] == 1


def test_the_winner_may_push_or_step_back_and_is_then_free_to_go():
    pushed = scene(".Ab").after(FIGHT, 10, 1, Option("push"))
    pushed.asking = True

    assert pushed["b"].at == Cell(3, 0)
    assert pushed.after(Move("A", Cell(1, 1))).decision.seat == 0
    assert scene(".Ab").after(FIGHT, 10, 1, Option("step_back"))["A"].at == Cell(0, 0)


def test_a_push_off_a_height_is_a_fall_for_which_the_pusher_has_the_credit():
    staged = scene("Ab", "440", b=soldier(health=6)).after(FIGHT, 5, 1, Option("push"))

    assert staged["b"].fate == "down"
    assert ev.Earned(0, "rival") in staged.events


def test_eleven_against_four_does_one_and_does_not_stun():
    staged = scene("A....b", A=soldier("commando")).after(carbine(), 8, 2)

    assert (staged.damage("b"), staged["b"].stunned) == (1, False)


@pytest.mark.parametrize(
    ("dice", "damage"), [((15, 15), 0), ((20, 20), 0), ((20, 19), 17), ((15, 14), 7)]
)
def test_a_shot_must_beat_the_dodge_and_a_target_s_twenty_always_dodges(dice, damage):
    assert scene("A....b").after(pistol(), *dice).damage("b") == damage


def test_the_odds_of_an_even_shot_are_exact():
    assert scene("A....b").odds(pistol()).chances["hit"] == Fraction(190, 400)


@pytest.mark.parametrize(
    ("drawing", "bonus"),
    [
        ("A....b", 0),
        ("A...=b", 4),
        ("A...&b", 2),
        ("A....b ....=.", 2),
        ("A=...b", 0),
        ("A.=..b", 1),
        ("A.==.&..b", 2),
        ("A.B..b", 1),
        ("A.=.=b", 5),
    ],
)
def test_cover_and_what_is_in_the_way_help_the_target(drawing, bonus):
    assert scene(drawing).bonuses(pistol())[1] == 2 + bonus


@pytest.mark.parametrize(
    ("drawing", "reason"),
    [("A.#.b", "No line of sight"), ("A..c..b", "Another enemy"), ("A..........b", "Out of range")],
)
def test_a_shot_that_cannot_be_taken_says_why(drawing, reason):
    assert reason in scene(drawing).refusal(pistol())


def test_moving_first_and_a_stunned_target_both_help_the_dodge():
    assert scene("A.....b").after(Move("A", Cell(1, 0))).bonuses(pistol())[1] == 3
    assert scene("A.....b", b=soldier(stunned=True)).bonuses(pistol())[1] == 4


def test_a_one_jams_and_clearing_it_takes_the_place_of_the_move():
    assert scene("A....b").after(pistol(), 1, 1)["A"].jammed == ("pistol",)
    staged = scene("A....b", A=soldier(jammed=("pistol",)))
    assert "jammed" in staged.refusal(pistol())
    assert staged.after(Clear("A", "pistol")).bonuses(pistol())[1] == 3


def test_a_shot_into_a_combat_goes_to_anyone_in_it():
    staged = scene("A....bB")

    assert staged.odds(pistol()).chances["friendly_fire"] > 0
    assert staged.after(pistol(), 2, 15, 1).damage("B") == 7


def test_four_damage_stuns_which_leaves_one_action_once():
    staged = scene("A....b").after(pistol(), 12, 1, Done())

    assert staged["b"].stunned
    assert staged.after(Move("b", Cell(6, 0)))["b"].turn.over
    assert not staged["b"].stunned


def test_reaching_a_stunned_figure_wakes_it_at_a_cost():
    staged = scene("A...b", b=soldier(stunned=True)).after(Move("A", Cell(3, 0)))

    assert (staged["b"].stunned, staged.bonuses(FIGHT)) == (False, (2, 0))


def test_the_wounded_have_one_action_and_two_off_every_roll_but_not_robots():
    assert turns.actions(soldier(health=4)) == 1
    assert scene("A....b", A=soldier(health=4)).bonuses(pistol())[0] == 0
    assert turns.actions(soldier(health=5)) == turns.actions(soldier(health=1, robot=True)) == 2
    assert not beast(health=10).wounded


def test_poison_leaves_one_action_and_spares_robots():
    toxic = soldier(conditions=["envenomed"])

    assert turns.actions(scene("A....b", A=toxic).after(pistol(), 9, 1)["b"]) == 1
    assert not scene("A....b", A=toxic, b=soldier(robot=True)).after(pistol(), 9, 1)["b"].poisoned


@pytest.mark.parametrize(
    ("mode", "damage", "over"),
    [("", (4, 0), False), ("split", (2, 2), False), ("sustained", (4, 4), True)],
)
def test_a_rapid_fire_has_three_ways_to_shoot(mode, damage, over):
    staged = scene("A.....b ....... ......c", A=soldier("gunner"))

    staged.play(Shoot("A", "rapid_fire", mode, "b"), 9, 1, *[9, 1] * bool(mode))

    assert ((staged.damage("b"), staged.damage("c")), staged["A"].turn.over) == (damage, over)


def test_a_split_needs_two_targets_close_together_and_a_jam_loses_the_second():
    split = Shoot("A", "rapid_fire", "split", "b")
    three = scene("A.....b ......c ......d", A=soldier("gunner"))

    assert scene("A.....b ....... ....... ......c", A=soldier("gunner")).refusal(split)
    assert len(only(three.play(split, Pick("A", "d"), 1, 1), Attacked)) == 1


def test_a_flame_attacks_all_under_it_through_armour_and_soft_cover():
    staged = scene("A.&b..c .....d. ......e", A=soldier("burner"))

    staged.play(Spray("A", "flamethrower", Cell(6, 0)), 10, 9, 10, 1, 1, 1)

    assert [staged.damage(each) for each in "bcde"] == [5, 5, 0, 0]
    assert not staged["A"].jammed


def test_the_templates_are_the_sizes_that_are_ruled():
    assert [sites.circle(Cell(9, 9), width).bit_count() for width in (3, 4, 8)] == [9, 13, 49]


def test_a_grenade_that_is_missed_by_two_strays_two():
    staged = scene("A#...... .#......", A=soldier("pathfinder"))

    events = staged.play(Lob("A", "grenades", False, Cell(4, 1)), 7, 3)

    assert set(only(events, ev.Burst)[0].cells) == set(cells(sites.circle(Cell(6, 1), 3)))


@pytest.mark.parametrize(("dice", "covered"), [((3, 3), 9), ((2,), 0)])
def test_a_grenade_strays_as_far_as_six(dice, covered):
    staged = scene("A#...... .#......", A=soldier("pathfinder"))

    events = staged.play(Lob("A", "grenades", False, Cell(4, 1)), *dice)

    assert len(only(events, ev.Burst)[0].cells) == covered


def test_a_grenade_is_one_harder_to_aim_after_moving():
    staged, lob = scene("A", A=soldier("commando")), Lob("A", "grenades", at=Cell(4, 0))

    assert staged.bonuses(lob) == (5,)
    assert staged.after(Move("A", Cell(1, 0))).bonuses(lob) == (4,)


def test_a_blast_is_a_plus_three_shot_with_cover_from_where_it_lands():
    staged = scene("A..=b.", A=soldier("commando"))

    events = staged.play(Lob("A", "grenades", False, Cell(5, 0)), 7, 10, 10)

    assert [sum(m.by for m in c.modifiers) for c in only(events, Attacked)[0].odds.checks] == [3, 2]


def test_only_a_launcher_jams_and_a_wide_miss_is_a_dud():
    thrown = scene("A", A=soldier("commando", shoot=0)).after(
        Lob("A", "grenades", False, Cell(5, 0)), 1
    )
    fired = scene("A", A=soldier("grenadier")).after(
        Lob("A", "grenade_launcher", False, Cell(16, 0)), 1
    )

    assert (thrown["A"].jammed, fired["A"].jammed) == ((), ("grenade_launcher",))
    assert only(thrown.events, ev.Burst)[0].cells == ()


def test_smoke_blocks_sight_and_may_clear_from_the_next_turn_on():
    staged = scene("A.......b B........", A=soldier("commando"))

    staged.play(Lob("A", "grenades", True, Cell(4, 0)), 15)
    staged.play(Done())

    assert "No line of sight" in staged.refusal(pistol("A", "b"))
    assert staged.after(Done(), 20, 1).battle.veils
    assert not staged.after(Done(), Done(), 5, 20, 1).battle.veils


def test_deep_water_is_two_off_in_melee():
    staged = scene("Ab", legend={".": "deep_water"}, A=soldier(conditions=["gills"]))

    assert staged.bonuses(Fight("A", "b")) == (2, 0)


def test_a_critical_s_five_is_added_after_the_damage_is_doubled():
    staged = scene("Ab", A=soldier(attributes=["powerful"]), b=soldier("trooper"))

    assert staged.after(Fight("A", "b"), 20, 1).damage("b") == (22 - 1 - 11) * 2 + 5


def test_a_winner_with_another_foe_can_push_but_not_step_back():
    staged = scene(".Ab .c.")
    staged.asking = True

    assert staged.after(Fight("A", "b"), 9, 1).decision.listed == (Option("stay"), Option("push"))


def test_a_medic_s_work_lasts_until_the_next_hurt():
    patched = scene("A....b", b=soldier(health=4, patched=True))

    assert not patched["b"].wounded
    assert patched.after(pistol(), 9, 1)["b"].wounded


def test_a_blast_is_no_easier_to_dodge_for_the_thrower_s_moving():
    staged = scene("A....b", A=soldier("commando")).after(Move("A", Cell(1, 0)))
    (blast,) = forecasts.shots(staged.battle, staged["A"], Lob("A", "grenades", at=Cell(5, 0)))

    assert [each.by for each in blast.defence.modifiers] == [2]


def test_a_figure_in_front_is_no_cover_against_a_flame():
    staged = scene("A.b.cd", A=soldier("burner"))

    staged.play(Spray("A", "flamethrower", Cell(6, 0)), *[10, 9] * 3)

    assert [staged.damage(each) for each in "bcd"] == [5, 5, 5]
