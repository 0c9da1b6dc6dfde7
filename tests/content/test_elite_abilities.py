"""Each built-in Elite ability does what its text says."""

import pytest

from engine.board.cells import Cell
from engine.frontier.answers import Attack, EndActivation, Interact, Move
from engine.frontier.state import Phase, Status
from tests.support.combat import gap, raid, strike, victims
from tests.support.scene import Scene, pioneer, rolls
from tests.support.trials import (
    can_target,
    deputy,
    during,
    misses,
    rush,
    skill,
    soak,
    stage_start,
)


def elite(discipline, **more):
    return deputy(discipline, "elite", **more)


def test_an_elite_berserker_answers_a_wound_with_the_blade():
    scene = raid("Ar", "dice = 2", A=elite("berserker"))

    events = scene.play(rolls("fight", 2, 2), rolls("dodge", 12, 12), misses("fight", 5))

    assert victims(events) == ["A", "r"]


@pytest.mark.parametrize("moved", [False, True])
def test_an_elite_enforcer_who_stays_put_gets_overwatch(moved):
    scene = Scene("A.B", A=elite("enforcer", moved=moved))

    scene.play(EndActivation("A"))

    assert scene["A"].overwatch == (not moved)


def test_an_elite_grenadier_need_not_wait_for_kaboom():
    scene = Scene("A......b", A=elite("grenadier"))

    scene.play(Interact("A", "grenadier_short_fuse", "b"), misses("dodge", 4))

    assert scene["b"].status is Status.NIXED


def test_an_elite_guardian_throws_back_whoever_comes_close():
    scene = rush("A....r", A=elite("guardian"))

    scene.play()

    assert scene["r"].at == Cell(4, 0)


def test_an_elite_infiltrator_hits_harder_from_cover():
    scene = Scene("c..A%..b", A=elite("infiltrator"))

    assert [strike(scene, "needle_pistol", target).dice for target in "bc"] == [5, 3]


def test_an_elite_medic_heals_the_neighbours_as_a_round_ends():
    hurt = pioneer(wounds=1)
    scene = during(Phase.END, "A.BC", A=elite("medic"), B=hurt, C=hurt)

    scene.play()

    assert (scene["B"].wounds, scene["C"].wounds) == (0, 1)


def test_an_elite_pistoleer_rerolls_misses_up_close():
    scene = Scene("A...b", A=elite("pistoleer"))

    scene.play(
        Attack("A", "dual_pistols", "b"),
        rolls("aim", 11, 11, 12, 12),
        rolls("reroll", 2, 2),
        misses("dodge", 2),
    )

    assert scene["b"].status is Status.NIXED


def test_an_elite_ranger_starts_a_stage_by_giving_moxie():
    scene = stage_start("A.....BC", A=elite("ranger"))

    scene.play()

    assert [scene[name].moxie for name in "ABC"] == [0, 1, 0]


def test_an_elite_razer_calls_two_more_strikes():
    scene = Scene(f"A{gap(12)}b...", A=elite("razer"))

    scene.play(Interact("A", "razer_second_pass", "b"), rolls("drift", 3), rolls("drift", 9))

    assert [grenade.at.x for grenade in scene.battle.grenades] == [14, 10]


def test_an_elite_reaver_gets_an_action_for_a_nix():
    scene = Scene("cAb", A=elite("reaver"))
    swing = (Attack("A", "boarding_axe", "c"), misses("fight", 2))

    scene.play(Attack("A", "boarding_axe", "b"), rolls("fight", 2, 12), rolls("dodge", 12))

    assert victims(scene.play(*swing, *swing)) == ["c", "c"]


def test_an_elite_scout_leads_friends_over_rough_ground():
    scene = Scene('AB"""""', A=elite("scout"))

    scene.play(Move("B", Cell(6, 0)))

    assert scene["B"].at == Cell(6, 0)


def test_an_elite_snipers_nix_stuns_those_near_it():
    scene = Scene(f"A{gap(12)}b.cd", A=elite("sniper"))

    scene.play(Attack("A", "sniper_rifle", "b"), rolls("aim", 2, 12), rolls("dodge", 12))

    assert (scene["c"].stunned, scene["d"].stunned) == (True, False)


def test_an_elite_bounty_hunter_reels_a_hostile_in():
    scene = Scene(f"A{gap(12)}b", A=elite("bounty_hunter"))

    scene.play(Interact("A", "hunter_reel_in", "b"))

    assert (scene["b"].at, scene["b"].stunned) == (Cell(4, 0), True)


def test_an_elite_buzzard_picks_on_stragglers():
    scene = Scene("b...A...c..d", A=elite("buzzard"))

    assert [strike(scene, "repeater", target).dice for target in "bc"] == [5, 3]


def test_an_elite_ironclad_scalds_its_way_out_of_a_brawl():
    scene = Scene("...bAc...", A=elite("ironclad"))

    scene.play(Interact("A", "ironclad_blow_off", "A"))

    assert [(scene[name].wounds, scene[name].at.x) for name in "bc"] == [(1, 0), (1, 8)]


def test_an_elite_parson_stuns_the_faint_of_heart():
    scene = Scene("A..bc..d", A=elite("parson"))

    scene.play(Interact("A", "parson_brimstone", "A"), rolls("grit", 6), rolls("grit", 5))

    assert [scene[name].stunned for name in "bcd"] == [True, False, False]


def test_an_elite_prospector_digs_in_with_a_neighbour():
    scenes = [raid("BA...r", A=elite("prospector", moved=moved)) for moved in (False, True)]

    assert [(soak(scene, "A"), soak(scene, "B")) for scene in scenes] == [(2, 1), (1, 0)]


def test_an_elite_tinker_spoils_the_aim_of_nearby_hostiles():
    scene = Scene(f"A{gap(9)}bc", A=elite("tinker"))

    assert [skill(scene, "aim", name) for name in "bc"] == [3, 5]


def test_the_elite_judge_stuns_an_attacker():
    scene = raid("A...r", A=elite("wasteland_judge"))

    scene.play(misses("aim", 2))

    assert scene["r"].stunned


def test_the_elite_widow_cannot_be_shot_in_a_brawl():
    scenes = [raid(drawing, A=elite("widow_calloway")) for drawing in ("bA..r", "b.A..r")]

    assert [can_target(scene) for scene in scenes] == [False, True]


def test_the_elite_surveyor_gives_the_neighbours_a_move():
    scene = Scene("AB....", A=elite("pale_surveyor"))

    scene.play(Interact("A", "surveyor_shortcut", "A"), Move("B", Cell(5, 0)))

    assert (scene["B"].at, scene.battle.activation.figure) == (Cell(5, 0), "A")


def test_elite_ma_thunder_shells_the_hostiles_in_sight():
    scene = Scene("A....b.c|d", A=elite("ma_thunder"))

    scene.play(Interact("A", "ma_weather", "A"))

    assert [grenade.at.x for grenade in scene.battle.grenades] == [5, 7]
