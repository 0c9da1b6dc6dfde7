"""Each built-in signature, Elite ability, earned Perk and piece of gear does what its text says."""

import pytest
from attrs import asdict, evolve

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier import muster
from engine.frontier.answers import Attack, Charge, Dare, EndActivation, Interact, Lob, Move, Pass
from engine.frontier.definitions.sheets import Recruit
from engine.frontier.queries import attacks, intent
from engine.frontier.queries.reach import speed
from engine.frontier.queries.sight import can_see
from engine.frontier.queries.stats import check, has_trait, total
from engine.frontier.state import Phase, Status
from tests.support.combat import gap, raid, strike, victims
from tests.support.scene import Scene, content_with, hostile, only, pioneer, rolls

NIXED = {"status": Status.NIXED, "wounds": 2}
RUNNER = """
[hostile.runner]
name = "Runner"
type = "beast"
category = "borderlands"
letter = "r"
colour = "#808080"
per_player = 1
profile = { aim = 5, fight = 5, agility = 5, grit = 5 }
engaged = { name = "Idle", text = "wait", instructions = [] }
provoked = { name = "Idle", text = "wait", instructions = [] }

[hostile.runner.orders.run]
name = "Run"
text = "run"
on = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
instructions = [{ effects = [{ do = "blitz" }] }]
"""


def deputy(discipline, rank="regular", **more):
    """With no Moxie, so that nothing is asked about it."""
    entry = content_with().deputy[discipline]
    learned = [name for step in muster.promotions(entry, rank) for name in step.abilities]
    profile = asdict(muster.deputy_profile(entry, rank)) | {"moxie": 0}
    abilities = (*entry.abilities, *learned)
    return pioneer(*entry.weapons, gear=entry.gear, abilities=abilities, **profile | more)


def elite(discipline, **more):
    return deputy(discipline, "elite", **more)


def marshal(perk, **more):
    return pioneer("revolver", abilities=content_with().perk[perk].abilities, **more)


def carrier(gear, **more):
    return pioneer("revolver", gear=[gear], **more)


def during(phase, drawing, **parts):
    battle = {"phase": phase, "turn": None} | parts.pop("battle", {})
    return Scene(drawing, battle=battle, **parts)


def stage_start(drawing, **parts):
    return during(Phase.DEPLOY, drawing, battle={"round": 0, "passed": frozenset([0])}, **parts)


def rush(drawing, **parts):
    """A scene in which the Hostile r is about to run 4 cells at the nearest Pioneer."""
    initiative = {"runner": 1, "@0": 12}
    return Scene(drawing, toml=RUNNER, initiative=initiative, r=hostile("runner"), **parts)


def misses(purpose, dice):
    return rolls(purpose, *[12] * dice)


def provoked(scene, shot_at=""):
    return list(intent.reactions(scene.battle, scene["A"], frozenset(shot_at)))


def ground(scene, x):
    return scene.battle.board.terrain_id(Cell(x, 0))


def skill(scene, name, figure="A"):
    return check(scene.battle, scene[figure], name).number


def shot_at(scene, target):
    """How the raider's shot would go."""
    return strike(scene, "arm", target, "r")


def soak(scene, target):
    return total(shot_at(scene, target).guard.soak)


def dodge(scene, target="A"):
    return shot_at(scene, target).guard.agility.number


def can_target(scene, target="A"):
    raider = scene["r"]
    return not attacks.target_refusal(scene.battle, raider, raider.weapons["arm"], scene[target])


def test_a_berserker_throws_more_dice_when_wounded():
    scenes = [Scene("Ab", A=deputy("berserker", wounds=wounds)) for wounds in (0, 1)]

    assert [strike(scene, "frontier_blade").dice for scene in scenes] == [3, 5]


def test_an_elite_berserker_answers_a_wound_with_the_blade():
    scene = raid("Ar", "dice = 2", A=elite("berserker"))

    events = scene.play(rolls("fight", 2, 2), rolls("dodge", 12, 12), misses("fight", 5))

    assert victims(events) == ["A", "r"]


@pytest.mark.parametrize(("die", "reacts"), [(3, False), (12, True)])
def test_an_enforcers_hit_stops_a_reaction_even_when_dodged(die, reacts):
    scene = Scene("A......b", A=deputy("enforcer"))
    dodged = [] if reacts else [rolls("dodge", 1)]

    events = scene.play(Attack("A", "carbine", "b"), rolls("aim", die, 12, 12, 12), *dodged)

    assert not only(events, ev.Wounded)
    assert bool(provoked(scene, "b")) == reacts


@pytest.mark.parametrize("moved", [False, True])
def test_an_elite_enforcer_who_stays_put_gets_overwatch(moved):
    scene = Scene("A.B", A=elite("enforcer", moved=moved))

    scene.play(EndActivation("A"))

    assert scene["A"].overwatch == (not moved)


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


def test_an_elite_grenadier_need_not_wait_for_kaboom():
    scene = Scene("A......b", A=elite("grenadier"))

    scene.play(Interact("A", "grenadier_short_fuse", "b"), misses("dodge", 4))

    assert scene["b"].status is Status.NIXED


def test_a_guardian_shields_only_the_neighbours():
    scene = raid("C..A.B....r", A=deputy("guardian"))

    assert (soak(scene, "B"), soak(scene, "C")) == (1, 0)


def test_an_elite_guardian_throws_back_whoever_comes_close():
    scene = rush("A....r", A=elite("guardian"))

    scene.play()

    assert scene["r"].at == Cell(4, 0)


def test_an_infiltrator_starts_a_stage_ten_cells_ahead():
    scene = stage_start("A...........", A=deputy("infiltrator"))

    scene.play(Move("A", Cell(10, 0)))

    assert (scene["A"].at, speed(scene.battle, scene["A"])) == (Cell(10, 0), 5)


def test_an_infiltrator_provokes_nobody_from_cover():
    assert provoked(Scene("c..A%..b", A=deputy("infiltrator"))) == ["c"]
    assert provoked(Scene("c..A%..b")) == ["b", "c"]


def test_an_elite_infiltrator_hits_harder_from_cover():
    scene = Scene("c..A%..b", A=elite("infiltrator"))

    assert [strike(scene, "needle_pistol", target).dice for target in "bc"] == [5, 3]


def test_a_medic_stands_one_nixed_pioneer_up_in_a_stage():
    scene = Scene("A..B..C", A=deputy("medic"), B=pioneer(**NIXED), C=pioneer(**NIXED))
    revive = Interact("A", "medic_not_yet", "A")

    scene.play(revive)

    assert (scene["B"].standing, scene["B"].health_left, scene["B"].at) == (True, 1, Cell(1, 0))
    assert "used up" in scene.refusal(revive)


def test_an_elite_medic_heals_the_neighbours_as_a_round_ends():
    hurt = pioneer(wounds=1)
    scene = during(Phase.END, "A.BC", A=elite("medic"), B=hurt, C=hurt)

    scene.play()

    assert (scene["B"].wounds, scene["C"].wounds) == (0, 1)


def test_a_pistoleer_draws_on_a_hostile_that_stops_within_six():
    near, far = (rush(f"A{gap(cells)}r", A=deputy("pistoleer")) for cells in (10, 11))

    assert victims(near.play(misses("aim", 3))) == ["r"]
    assert victims(far.play()) == []


def test_a_quick_draw_that_misses_cannot_hit_a_friend():
    scene = rush("A..B....r", A=deputy("pistoleer"))

    assert victims(scene.play(misses("aim", 3))) == ["r"]


def test_an_elite_pistoleer_rerolls_misses_up_close():
    scene = Scene("A...b", A=elite("pistoleer"))

    scene.play(
        Attack("A", "dual_pistols", "b"),
        rolls("aim", 11, 11, 12, 12),
        rolls("reroll", 2, 2),
        misses("dodge", 2),
    )

    assert scene["b"].status is Status.NIXED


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


def test_an_elite_ranger_starts_a_stage_by_giving_moxie():
    scene = stage_start("A.....BC", A=elite("ranger"))

    scene.play()

    assert [scene[name].moxie for name in "ABC"] == [0, 1, 0]


def test_a_razers_gunship_strikes_once_from_afar_at_kaboom():
    scene = Scene(f"A{gap(24)}b", A=deputy("razer"))

    scene.play(Lob("A", "gunship_flare", Cell(24, 0)), rolls("aim", 2))
    assert scene["b"].standing

    scene.play(EndActivation("A"), misses("dodge", 5))
    assert scene["b"].status is Status.NIXED
    assert "used up" in attacks.weapon_refusal(scene["A"], "gunship_flare")


def test_an_elite_razer_calls_two_more_strikes():
    scene = Scene(f"A{gap(12)}b...", A=elite("razer"))

    scene.play(Interact("A", "razer_second_pass", "b"), rolls("drift", 3), rolls("drift", 9))

    assert [grenade.at.x for grenade in scene.battle.grenades] == [14, 10]


def test_a_reaver_charges_with_an_extra_die_and_walks_out_again():
    scene = Scene("A....b", A=deputy("reaver"))
    assert strike(scene, "boarding_axe").dice == 2

    scene.play(Charge("A", "boarding_axe", "b"), misses("fight", 3), Move("A", Cell(0, 0)))

    assert scene["A"].at == Cell(0, 0)


def test_an_elite_reaver_gets_an_action_for_a_nix():
    scene = Scene("cAb", A=elite("reaver"))
    swing = (Attack("A", "boarding_axe", "c"), misses("fight", 2))

    scene.play(Attack("A", "boarding_axe", "b"), rolls("fight", 2, 12), rolls("dodge", 12))

    assert victims(scene.play(*swing, *swing)) == ["c", "c"]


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


def test_an_elite_scout_leads_friends_over_rough_ground():
    scene = Scene('AB"""""', A=elite("scout"))

    scene.play(Move("B", Cell(6, 0)))

    assert scene["B"].at == Cell(6, 0)


def test_a_snipers_shot_is_steadier_before_moving():
    scenes = [Scene(f"A{gap(12)}b", A=deputy("sniper", moved=moved)) for moved in (False, True)]

    shots = [strike(scene, "sniper_rifle") for scene in scenes]

    assert [(shot.dice, shot.check.number) for shot in shots] == [(2, 9), (1, 8)]


def test_a_sniper_provokes_nobody_from_far_off():
    scene = Scene(f"b{gap(11)}A{gap(12)}c", A=deputy("sniper"))

    assert provoked(scene, "bc") == ["b"]


def test_an_elite_snipers_nix_stuns_those_near_it():
    scene = Scene(f"A{gap(12)}b.cd", A=elite("sniper"))

    scene.play(Attack("A", "sniper_rifle", "b"), rolls("aim", 2, 12), rolls("dodge", 12))

    assert (scene["c"].stunned, scene["d"].stunned) == (True, False)


def test_a_bounty_hunter_ropes_a_hostile_and_then_hits_it_harder():
    scene = Scene("A...b", A=deputy("bounty_hunter"))

    scene.play(Attack("A", "shock_lariat", "b"), rolls("fight", 4, 12), rolls("dodge", 1))

    assert scene["b"].stunned
    assert strike(scene, "revolver").dice == 3 + 2


def test_an_elite_bounty_hunter_reels_a_hostile_in():
    scene = Scene(f"A{gap(12)}b", A=elite("bounty_hunter"))

    scene.play(Interact("A", "hunter_reel_in", "b"))

    assert (scene["b"].at, scene["b"].stunned) == (Cell(4, 0), True)


def test_a_buzzard_flies_out_of_a_brawl_and_over_a_chasm():
    scene = Scene("bA______.", A=deputy("buzzard"))

    assert scene.refusal(Move("A", Cell(8, 0))) is None


def test_an_elite_buzzard_picks_on_stragglers():
    scene = Scene("b...A...c..d", A=elite("buzzard"))

    assert [strike(scene, "repeater", target).dice for target in "bc"] == [5, 3]


@pytest.mark.parametrize("moved", [False, True])
def test_an_ironclad_is_steadfast_until_it_moves(moved):
    scene = Scene("A", A=deputy("ironclad", moved=moved))

    assert has_trait(scene.battle, scene["A"], "steadfast") != moved


def test_an_elite_ironclad_scalds_its_way_out_of_a_brawl():
    scene = Scene("...bAc...", A=elite("ironclad"))

    scene.play(Interact("A", "ironclad_blow_off", "A"))

    assert [(scene[name].wounds, scene[name].at.x) for name in "bc"] == [(1, 0), (1, 8)]


def test_a_parson_heartens_those_in_earshot():
    scene = Scene("A.....BC", A=deputy("parson"))

    assert [skill(scene, "grit", name) for name in "BC"] == [8, 6]
    assert has_trait(scene.battle, scene["B"], "keeps_moxie")


def test_an_elite_parson_stuns_the_faint_of_heart():
    scene = Scene("A..bc..d", A=elite("parson"))

    scene.play(Interact("A", "parson_brimstone", "A"), rolls("grit", 6), rolls("grit", 5))

    assert [scene[name].stunned for name in "bcd"] == [True, False, False]


def test_a_prospector_starts_a_stage_with_more_frak():
    scene = stage_start("A", A=deputy("prospector"))

    scene.play()

    assert scene.battle.frak == (1,)


def test_an_elite_prospector_digs_in_with_a_neighbour():
    scenes = [raid("BA...r", A=elite("prospector", moved=moved)) for moved in (False, True)]

    assert [(soak(scene, "A"), soak(scene, "B")) for scene in scenes] == [(2, 1), (1, 0)]


def test_an_elite_tinker_spoils_the_aim_of_nearby_hostiles():
    scene = Scene(f"A{gap(9)}bc", A=elite("tinker"))

    assert [skill(scene, "aim", name) for name in "bc"] == [3, 5]


def test_the_judges_sentence_outlasts_the_round():
    scene = Scene("A...b", A=deputy("wasteland_judge"))

    scene.play(Interact("A", "judge_sentence", "b"), EndActivation("A"))

    assert scene.battle.round == 2
    assert (strike(scene, "the_verdict").guard.agility.number, provoked(scene)) == (1, [])


def test_the_elite_judge_stuns_an_attacker():
    scene = raid("A...r", A=elite("wasteland_judge"))

    scene.play(misses("aim", 2))

    assert scene["r"].stunned


def test_the_widow_answers_an_attack():
    scene = raid("Ar", A=deputy("widow_calloway"))

    assert victims(scene.play(misses("fight", 2), misses("fight", 6))) == ["A", "r"]


def test_the_elite_widow_cannot_be_shot_in_a_brawl():
    scenes = [raid(drawing, A=elite("widow_calloway")) for drawing in ("bA..r", "b.A..r")]

    assert [can_target(scene) for scene in scenes] == [False, True]


def test_the_surveyor_cannot_be_shot_from_far_off():
    scenes = [raid(f"A{gap(cells)}r", A=deputy("pale_surveyor")) for cells in (12, 13)]

    assert [can_target(scene) for scene in scenes] == [True, False]


def test_the_elite_surveyor_gives_the_neighbours_a_move():
    scene = Scene("AB....", A=elite("pale_surveyor"))

    scene.play(Interact("A", "surveyor_shortcut", "A"), Move("B", Cell(5, 0)))

    assert (scene["B"].at, scene.battle.activation.figure) == (Cell(5, 0), "A")


def test_ma_thunder_feeds_the_posse_between_stages():
    scene = stage_start("A........B", A=deputy("ma_thunder"), B=pioneer(wounds=1))

    scene.play()

    assert scene["B"].wounds == 0


def test_elite_ma_thunder_shells_the_hostiles_in_sight():
    scene = Scene("A....b.c|d", A=elite("ma_thunder"))

    scene.play(Interact("A", "ma_weather", "A"))

    assert [grenade.at.x for grenade in scene.battle.grenades] == [5, 7]


def test_an_avenger_is_roused_by_a_fallen_friend():
    scenes = [Scene("BA..b", A=marshal("avenger"), B=pioneer(**state)) for state in ({}, NIXED)]

    numbers = [(strike(s, "revolver").dice, speed(s.battle, s["A"])) for s in scenes]

    assert numbers == [(3, 4), (4, 5)]


def test_a_big_game_hunter_has_more_dice_for_beasts():
    scene = Scene("b..A..r", toml=RUNNER, A=marshal("big_game_hunter"), r=hostile("runner"))

    assert [strike(scene, "revolver", target).dice for target in "br"] == [3, 5]


def test_a_bouncer_throws_an_attacker_out():
    scene = raid("Ar....", A=marshal("bouncer"))

    scene.play(misses("fight", 2))

    assert scene["r"].at == Cell(4, 0)


def test_a_finisher_aims_better_at_the_wounded():
    scene = Scene("b..A..c", A=marshal("finisher"), c=hostile(wounds=1))

    assert [strike(scene, "revolver", target).check.number for target in "bc"] == [7, 9]


def test_an_iron_jaw_is_not_stunned():
    scene = during(Phase.AUDACIOUS, "AB", A=marshal("iron_jaw"))

    scene.play(Dare("A"), rolls("audacious", 11))

    assert not scene["A"].stunned


def test_a_lone_rider_does_better_without_company():
    scenes = [Scene(f"A{gap(cells)}B", A=marshal("lone_rider")) for cells in (6, 7)]

    assert [skill(scene, "grit") for scene in scenes] == [6, 8]


def test_a_moving_target_dodges_better_after_moving():
    scenes = [raid("A...r", A=marshal("moving_target", moved=moved)) for moved in (False, True)]

    assert [dodge(scene) for scene in scenes] == [6, 8]


def test_the_notorious_gain_frak_for_a_nix():
    scene = Scene("A...b", A=marshal("notorious"))

    scene.play(Attack("A", "revolver", "b"), rolls("aim", 2, 2, 12), misses("dodge", 2))

    assert scene.battle.frak == (1,)


def test_the_ornery_gain_moxie_from_a_wound():
    scene = raid("A...r", A=marshal("ornery"))

    scene.play(rolls("aim", 2, 12), rolls("dodge", 12))

    assert (scene["A"].wounds, scene["A"].moxie) == (1, 2)


def test_a_second_wind_heals_as_a_round_starts():
    scene = during(Phase.START, "A", A=marshal("second_wind", health=4, wounds=3))

    scene.play()

    assert scene["A"].wounds == 1


def test_a_steady_voice_helps_those_nearby():
    scene = Scene("A..BC", A=marshal("steady_voice"))

    assert [skill(scene, "aim", name) for name in "ABC"] == [6, 7, 6]


def test_a_trail_boss_hurries_the_first_round():
    scenes = [Scene("AB", A=marshal("trail_boss"), battle={"round": number}) for number in (1, 2)]

    assert [[speed(s.battle, s[name]) for name in "AB"] for s in scenes] == [[6, 6], [4, 4]]


def test_a_jetpack_burns_fuel_to_fly_for_one_activation():
    scene = Scene("A_______.B", A=carrier("jetpack"))
    across = Move("A", Cell(8, 0))
    assert scene.refusal(across)

    scene.play(Interact("A", "jetpack_burn", "A"), across, EndActivation("A"))

    assert (scene["A"].at, scene["A"].used["jetpack"]) == (Cell(8, 0), 1)
    assert not has_trait(scene.battle, scene["A"], "flying")


def test_a_decoy_caller_delays_a_group():
    scene = Scene("A...b", A=carrier("decoy_caller"), initiative={"@0": 1, "dummy": 5})

    scene.play(Interact("A", "sound_decoy", "b"))

    assert scene.battle.initiative["dummy"] == 9


def test_a_storm_lantern_shields_everyone_near_it():
    scene = raid("CB..A...r", A=carrier("storm_lantern"))

    scene.play(misses("aim", 2), Interact("A", "raise_lantern", "A"))

    assert [soak(scene, name) for name in "ABC"] == [2, 2, 0]


def test_smelling_salts_end_a_stun():
    scene = Scene("A.B", A=carrier("smelling_salts"), B=pioneer(stunned=True))

    scene.play(Interact("A", "wave_salts", "B"))

    assert (scene["B"].stunned, scene["B"].moxie) == (False, 2)


@pytest.mark.parametrize(("die", "stunned"), [(6, False), (7, True)])
def test_snake_oil_heals_and_may_stun(die, stunned):
    scene = Scene("Ab", A=carrier("snake_oil", health=4, wounds=3))

    scene.play(Interact("A", "swig_snake_oil", "A"), rolls("grit", die))

    assert (scene["A"].wounds, scene["A"].stunned) == (0, stunned)


def test_a_dented_flask_takes_one_wound():
    scenes = [raid("A...r", A=carrier("dented_flask", used={"dented_flask": n})) for n in (0, 1)]

    for scene in scenes:
        scene.play(rolls("aim", 2, 12), rolls("dodge", 12))

    assert [scene["A"].wounds for scene in scenes] == [0, 1]


def test_a_tin_whistle_lends_a_friend_an_action():
    scene = Scene("AB...b", A=carrier("tin_whistle"), B=pioneer("revolver"))

    scene.play(Interact("A", "blow_whistle", "B"))
    events = scene.play(Attack("B", "revolver", "b"), misses("aim", 3))

    assert victims(events) == ["b"]
    assert "B" not in scene.battle.acted


def test_an_uncrated_sentry_fires_as_the_round_ends():
    scene = Scene("A......b", A=carrier("crated_sentry"))

    scene.play(Interact("A", "uncrate_sentry", "A"))

    assert victims(scene.play(EndActivation("A"), misses("aim", 3))) == ["b"]


def test_a_stove_lid_vest_trades_dodging_for_armor():
    scene = raid("A...r", A=carrier("stove_lid_vest"))

    assert (soak(scene, "A"), dodge(scene)) == (1, 3)


def test_rocket_spurs_trade_aim_for_speed():
    scene = Scene("A", A=carrier("rocket_spurs"))

    assert (speed(scene.battle, scene["A"]), skill(scene, "aim")) == (6, 4)


def test_a_brass_scope_helps_far_off_and_hinders_close_up():
    scoped = pioneer("carbine", gear=["brass_scope"])
    scenes = [Scene(f"A{gap(cells)}b", A=scoped) for cells in (6, 7, 12, 13)]

    assert [strike(scene, "carbine").check.number for scene in scenes] == [5, 7, 7, 9]


def test_an_arc_casters_low_die_jumps_to_nearby_hostiles():
    scene = Scene("A...b.cd", A=pioneer("arc_caster"))

    scene.play(Attack("A", "arc_caster", "b"), rolls("aim", 4, 12), rolls("dodge", 1))

    assert [scene[name].wounds for name in "bcd"] == [0, 1, 0]


def test_a_repeaters_low_die_gives_overwatch():
    scene = Scene("A...b", A=pioneer("repeater"))

    scene.play(Attack("A", "repeater", "b"), rolls("aim", 2, 12, 12), rolls("dodge", 1))

    assert scene["A"].overwatch == 1
