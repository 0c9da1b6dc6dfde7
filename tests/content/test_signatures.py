"""Each built-in Deputy's signature does what its text says."""

import pytest
from attrs import evolve

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier import muster
from engine.frontier.answers import Attack, Charge, EndActivation, Interact, Lob, Move, Pass
from engine.frontier.definitions.sheets import Recruit
from engine.frontier.queries import attacks
from engine.frontier.queries.reach import speed
from engine.frontier.queries.sight import can_see
from engine.frontier.queries.stats import has_trait
from engine.frontier.state import Phase, Status
from tests.support.combat import gap, raid, strike, victims
from tests.support.scene import Scene, content_with, hostile, only, pioneer, rolls
from tests.support.trials import (
    NIXED,
    RUNNER,
    can_target,
    deputy,
    during,
    ground,
    misses,
    provoked,
    rush,
    skill,
    soak,
    stage_start,
)


def test_a_berserker_throws_more_dice_when_wounded():
    scenes = [Scene("Ab", A=deputy("berserker", wounds=wounds)) for wounds in (0, 1)]

    assert [strike(scene, "frontier_blade").dice for scene in scenes] == [3, 5]


@pytest.mark.parametrize(("die", "reacts"), [(3, False), (12, True)])
def test_an_enforcers_hit_stops_a_reaction_even_when_dodged(die, reacts):
    scene = Scene("A......b", A=deputy("enforcer"))
    dodged = [] if reacts else [rolls("dodge", 1)]

    events = scene.play(Attack("A", "carbine", "b"), rolls("aim", die, 12, 12, 12), *dodged)

    assert not only(events, ev.Wounded)
    assert bool(provoked(scene, "b")) == reacts


def test_a_grenadiers_frag_hits_a_wide_circle_at_kaboom():
    scene = Scene("A......b.....c", A=deputy("grenadier"))

    scene.play(Lob("A", "frag_launcher", Cell(10, 0)), rolls("aim", 2))
    events = scene.play(EndActivation("A"), misses("dodge", 3), misses("dodge", 3))

    assert [event.figure for event in only(events, ev.Nixed)] == ["b", "c"]


def test_a_grenadiers_smoke_blocks_sight_for_the_next_round_only():
    scene = Scene("A...........b", A=deputy("grenadier"))

    scene.play(Lob("A", "smoke_round", Cell(6, 0)), rolls("aim", 2), EndActivation("A"))
    assert not can_see(scene.battle, scene["b"], scene["A"])

    scene.play(Pass(), rolls("initiative", 1), rolls("initiative", 12), EndActivation("A"))
    assert can_see(scene.battle, scene["b"], scene["A"])


def test_a_grenadiers_rad_round_wounds_whoever_ends_a_round_in_it():
    scene = Scene("A......b...c", A=deputy("grenadier"))

    scene.play(Lob("A", "rad_round", Cell(6, 0)), rolls("aim", 2), EndActivation("A"))

    assert (scene["b"].wounds, scene["c"].wounds, ground(scene, 6)) == (1, 0, "rad_zone")


def test_a_guardian_shields_only_the_neighbours():
    scene = raid("C..A.B....r", A=deputy("guardian"))

    assert (soak(scene, "B"), soak(scene, "C")) == (1, 0)


def test_an_infiltrator_starts_a_stage_ten_cells_ahead():
    scene = stage_start("A...........", A=deputy("infiltrator"))

    scene.play(Move("A", Cell(10, 0)))

    assert (scene["A"].at, speed(scene.battle, scene["A"])) == (Cell(10, 0), 5)


def test_an_infiltrator_provokes_nobody_from_cover():
    assert provoked(Scene("c..A%..b", A=deputy("infiltrator"))) == ["c"]
    assert provoked(Scene("c..A%..b")) == ["b", "c"]


def test_a_medic_stands_one_nixed_pioneer_up_in_a_stage():
    scene = Scene("A..B..C", A=deputy("medic"), B=pioneer(**NIXED), C=pioneer(**NIXED))
    revive = Interact("A", "medic_not_yet", "A")

    scene.play(revive)

    assert (scene["B"].standing, scene["B"].health_left, scene["B"].at) == (True, 1, Cell(1, 0))
    assert "used up" in scene.refusal(revive)


def test_a_pistoleer_draws_on_a_hostile_that_stops_within_six():
    near, far = (rush(f"A{gap(cells)}r", A=deputy("pistoleer")) for cells in (10, 11))

    assert victims(near.play(misses("aim", 3))) == ["r"]
    assert victims(far.play()) == []


def test_a_quick_draw_that_misses_cannot_hit_a_friend():
    scene = rush("A..B....r", A=deputy("pistoleer"))

    assert victims(scene.play(misses("aim", 3))) == ["r"]


@pytest.mark.parametrize(
    ("discipline", "familiar"),
    [("ranger", "trail_hound"), ("tinker", "gadfly_drone"), ("ma_thunder", "powder_mule")],
)
def test_a_handler_brings_a_familiar(discipline, familiar):
    content = content_with()
    posse = evolve(content.posse["vegas_own"], deputies=(Recruit(name="A", discipline=discipline),))

    _, handler, pet = muster.posse_sheets(content, posse, 0)

    assert (pet.entry, pet.handler) == (familiar, handler.id)


def test_a_rangers_snare_catches_one_hostile_and_no_pioneer():
    initiative = {"@0": 1, "runner": 2}
    parts = {"A": deputy("ranger"), "r": hostile("runner")}
    scene = Scene(".A....r", toml=RUNNER, initiative=initiative, **parts)

    scene.play(Interact("A", "set_snares", "A"), EndActivation("A"))

    assert (scene["r"].wounds, scene["r"].stunned, scene["A"].wounds) == (1, True, 0)
    assert [ground(scene, x) for x in (0, 2)] == ["wire_snare", "floor"]


def test_a_razers_gunship_strikes_once_from_afar_at_kaboom():
    scene = Scene(f"A{gap(24)}b", A=deputy("razer"))

    scene.play(Lob("A", "gunship_flare", Cell(24, 0)), rolls("aim", 2))
    assert scene["b"].standing

    scene.play(EndActivation("A"), misses("dodge", 5))
    assert scene["b"].status is Status.NIXED
    assert "used up" in attacks.weapon_refusal(scene["A"], "gunship_flare")


def test_a_reaver_charges_with_an_extra_die_and_walks_out_again():
    scene = Scene("A....b", A=deputy("reaver"))
    assert strike(scene, "boarding_axe").dice == 2

    scene.play(Charge("A", "boarding_axe", "b"), misses("fight", 3), Move("A", Cell(0, 0)))

    assert scene["A"].at == Cell(0, 0)


def test_a_scout_crosses_rough_ground_with_no_check():
    scene = Scene('A"""""', A=deputy("scout"))

    scene.play(Move("A", Cell(5, 0)))

    assert speed(scene.battle, scene["A"]) == 5


def test_a_scouts_mark_is_free_and_makes_a_hostile_easier_for_anyone_to_hurt():
    scene = Scene("AB....b", A=deputy("scout"), B=pioneer("revolver"))

    scene.play(Interact("A", "scout_mark", "b"))

    assert strike(scene, "revolver", attacker="B").guard.agility.number == 5 - 3
    assert scene.battle.activation.actions == 2


def test_a_scout_gets_the_posse_going_first():
    scene = during(Phase.AUDACIOUS, "A....b", initiative={}, A=deputy("scout"))

    events = scene.play(Pass(), rolls("initiative", 6), rolls("initiative", 5))

    assert [event.side for event in only(events, ev.TurnBegun)] == ["@0"]


def test_a_snipers_shot_is_steadier_before_moving():
    scenes = [Scene(f"A{gap(12)}b", A=deputy("sniper", moved=moved)) for moved in (False, True)]

    shots = [strike(scene, "sniper_rifle") for scene in scenes]

    assert [(shot.dice, shot.check.number) for shot in shots] == [(2, 9), (1, 8)]


def test_a_sniper_provokes_nobody_from_far_off():
    scene = Scene(f"b{gap(11)}A{gap(12)}c", A=deputy("sniper"))

    assert provoked(scene, "bc") == ["b"]


def test_a_bounty_hunter_ropes_a_hostile_and_then_hits_it_harder():
    scene = Scene("A...b", A=deputy("bounty_hunter"))

    scene.play(Attack("A", "shock_lariat", "b"), rolls("fight", 4, 12), rolls("dodge", 1))

    assert scene["b"].stunned
    assert strike(scene, "revolver").dice == 3 + 2


def test_a_buzzard_flies_out_of_a_brawl_and_over_a_chasm():
    scene = Scene("bA______.", A=deputy("buzzard"))

    assert scene.refusal(Move("A", Cell(8, 0))) is None


@pytest.mark.parametrize("moved", [False, True])
def test_an_ironclad_is_steadfast_until_it_moves(moved):
    scene = Scene("A", A=deputy("ironclad", moved=moved))

    assert has_trait(scene.battle, scene["A"], "steadfast") != moved


def test_a_parson_heartens_those_in_earshot():
    scene = Scene("A.....BC", A=deputy("parson"))

    assert [skill(scene, "grit", name) for name in "BC"] == [8, 6]
    assert has_trait(scene.battle, scene["B"], "keeps_moxie")


def test_a_prospector_starts_a_stage_with_more_frak():
    scene = stage_start("A", A=deputy("prospector"))

    scene.play()

    assert scene.battle.frak == (1,)


def test_the_judges_sentence_outlasts_the_round():
    scene = Scene("A...b", A=deputy("wasteland_judge"))

    scene.play(Interact("A", "judge_sentence", "b"), EndActivation("A"))

    assert scene.battle.round == 2
    assert (strike(scene, "the_verdict").guard.agility.number, provoked(scene)) == (1, [])


def test_the_widow_answers_an_attack():
    scene = raid("Ar", A=deputy("widow_calloway"))

    assert victims(scene.play(misses("fight", 2), misses("fight", 6))) == ["A", "r"]


def test_the_surveyor_cannot_be_shot_from_far_off():
    scenes = [raid(f"A{gap(cells)}r", A=deputy("pale_surveyor")) for cells in (12, 13)]

    assert [can_target(scene) for scene in scenes] == [True, False]


def test_ma_thunder_feeds_the_posse_between_stages():
    scene = stage_start("A........B", A=deputy("ma_thunder"), B=pioneer(wounds=1))

    scene.play()

    assert scene["B"].wounds == 0
