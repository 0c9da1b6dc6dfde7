"""The bosses and Wanted of the Sundown Trail: what each has, and that its trick works."""

from collections import Counter

import pytest
from attrs import evolve

from engine.frontier import events as ev
from engine.frontier.answers import Attack, EndActivation, Move
from engine.frontier.campaign.battle_setup import with_works
from engine.frontier.definitions.bosses import Mark, Say
from engine.frontier.definitions.conditions import Wounded
from engine.frontier.definitions.effects import Heal
from engine.frontier.definitions.problems import problems
from engine.frontier.definitions.sheets import Gain
from engine.frontier.queries import tallies
from engine.frontier.queries.conditions import hold
from engine.frontier.queries.stats import has_trait
from tests.support.duel import Duel, does, gunhand, round_ends
from tests.support.making import played
from tests.support.scene import LEGEND, hostile, library, only

CONTENT = library().content
BOSSES = {name: each for name, each in CONTENT.adventure.items() if "boss" in each.tags}
WANTED = {name: each for name, each in CONTENT.adventure.items() if "wanted" in each.tags}
LANDS = ("borderlands", "wildlands", "grimlands")


def test_every_land_has_two_bosses_and_three_wanted():
    assert Counter(each.tags[1] for each in BOSSES.values()) == dict.fromkeys(
        (*LANDS, "homestead"), 2
    )
    assert Counter(each.tags[1] for each in WANTED.values()) == dict.fromkeys(LANDS, 3)


@pytest.mark.parametrize("name", BOSSES)
def test_a_boss_has_a_drawing_phases_speech_and_a_question(name):
    sheet = CONTENT.hostile[name]
    abilities = [CONTENT.ability[each] for each in sheet.abilities]

    assert sheet.drawing
    assert sheet.size > 1, "a smaller one could be pushed into a drop"
    assert [does(phase, Say) for phase in sheet.phases] == [True, True]
    assert {each.when for each in abilities if does(each, Say)} == {"stage_start", "nixes", "nixed"}
    assert [each.when for each in abilities if does(each, Mark)] == ["round_end"]
    entrance = BOSSES[name].entrance
    assert entrance.question.endswith("?")
    assert entrance.portrait
    assert entrance.speech


@pytest.mark.parametrize("name", BOSSES)
def test_a_boss_marks_a_pioneer_a_round_ahead(name):
    scene, _ = round_ends("A...h....", name)

    assert any(scene["A"].at in mark.cells for mark in scene.battle.grenades)
    assert scene["A"].wounds == 0


@pytest.mark.parametrize("name", ["land_baron", "long_shadow"])
def test_everything_that_a_camp_builds_fits_at_the_homestead(name):
    built = with_works(BOSSES[name], list(CONTENT.improvement.values()))
    found = problems(evolve(CONTENT, adventure={**CONTENT.adventure, name: built}))

    assert [each for each in found if each.path[0] == "adventure"] == []


def test_a_boss_that_was_dazed_cannot_be_dazed_in_the_next_round():
    scene = Duel("A...h..", "ma_hatchett")
    scene.play(Attack("A", "flash", "h"))
    assert has_trait(scene.battle, scene["h"], "dazed")
    scene.play(EndActivation("A"))
    assert tallies.stacks(scene["h"], "riled") == 1

    scene.reach_next_turn()
    scene.play(Attack("A", "flash", "h"))
    assert not has_trait(scene.battle, scene["h"], "dazed")


def test_ma_hatchett_has_armor_only_among_her_boys():
    assert Duel("A....h.b....", "ma_hatchett").stat("armor") == 2
    assert Duel("A....h.....b", "ma_hatchett").stat("armor") == 0


def test_a_collision_springs_the_plates_of_old_number_nine():
    scene = Duel("A....h.#", "old_number_nine")
    scene.play(Attack("A", "ram", "h"))

    assert scene.stat("armor") == -2


def test_the_widow_mudge_turns_only_long_shots():
    assert Duel("A......h.", "widow_mudge").stat("shield") == 2
    assert Duel("A..h.....", "widow_mudge").stat("shield") == 0


@pytest.mark.parametrize(("name", "armor"), [("last_surveyor", 2), ("long_shadow", 0)])
def test_the_props_in_a_boss_s_own_arena_decide_its_armor(name, armor, monkeypatch):
    monkeypatch.setitem(LEGEND, "*", "survey_stake" if armor else "porch_lamp")

    assert Duel("A.*.*.h..", name).stat("armor") == armor
    assert Duel("A.....h..", name).stat("armor") == 2 - armor


@pytest.mark.parametrize(("moxie", "left", "wounds"), [(2, 2, 5), (3, 1, 3)])
def test_the_auditor_feeds_on_saved_moxie(moxie, left, wounds):
    auditor = hostile("company_auditor", wounds=5)
    scene, _ = round_ends("A....h.", "company_auditor", A=gunhand(moxie=moxie), h=auditor)

    assert (scene["A"].moxie, scene["h"].wounds) == (left, wounds)


def test_fire_mends_parson_cinder():
    scene = Duel("A...h...", "parson_cinder", h=hostile("parson_cinder", part="loner", wounds=5))
    scene.play(Attack("A", "cannon", "h"))
    scene.play(EndActivation("A"))
    scene.reach_next_turn()

    # His new phase lights the fire, which heals 3.
    assert [each.amount for each in only(scene.game.history.events, ev.Healed)] == [3]


@pytest.mark.parametrize("name", BOSSES)
def test_no_boss_heals_as_a_phase_begins(name):
    effects = (effect for phase in CONTENT.hostile[name].phases for effect in phase.effects)

    assert not any(isinstance(effect, Heal) for effect in effects)


@pytest.mark.parametrize("name", WANTED)
def test_no_wanted_can_be_put_off_its_order_round_after_round(name):
    assert "comes_round" in CONTENT.hostile[name].abilities


def test_a_boss_with_over_thirty_health_counts_as_wounded_and_keeps_it_under_a_gain():
    profile = CONTENT.hostile["long_shadow"].profile
    scene = Duel("A....h..", "long_shadow", h=hostile("long_shadow", part="loner", wounds=1))

    assert profile.plus(Gain(health=5)).health == profile.health > 30
    assert hold(scene.battle, (Wounded(),), scene["h"], None)


def test_the_land_baron_hires_every_round():
    scene, _ = round_ends("A......h....", "land_baron")

    assert [each.sheet.entry for each in scene.battle.hostiles] == ["land_baron", "saddle_tramp"]


def test_two_places_pete_changes_places_when_wounded():
    scene = Duel("A...h...b", "two_places_pete")
    scene.play(Attack("A", "popgun", "h"))

    assert (scene["h"].at.x, scene["b"].at.x) == (8, 4)


def test_dynamite_dot_marks_whoever_wounds_her():
    scene = Duel("A......h", "dynamite_dot")
    scene.play(Attack("A", "popgun", "h"))

    assert [mark.at for mark in scene.battle.grenades] == [scene["A"].at]


def test_hair_trigger_hob_shoots_what_moves():
    scene = Duel("A........h", "hair_trigger_hob")
    scene.play(Move("A", scene["A"].at.offset(1, 0)))

    assert scene["A"].wounds == 2


@pytest.mark.parametrize(("hurt", "wounds"), [(0, 5), (1, 3)])
def test_doctor_leech_feeds_on_the_wounded(hurt, wounds):
    leech = hostile("doctor_leech", wounds=5)
    scene, _ = round_ends("A....h", "doctor_leech", A=gunhand(wounds=hurt), h=leech)

    assert scene["h"].wounds == wounds


def test_moulting_molly_comes_out_of_her_skin():
    scene = Duel("A......h", "moulting_molly")
    scene.play(Attack("A", "cannon", "h"))

    assert (scene["h"].sheet.entry, scene["h"].wounds) == ("molly_moulted", 0)


@pytest.mark.parametrize(("name", "gap"), [("polecat_jim", 8), ("lodestone_lil", 2)])
def test_a_wanted_moves_the_posse_as_the_round_ends(name, gap):
    scene, _ = round_ends("....A....h", name)

    assert scene["h"].at.x - scene["A"].at.x == gap


def test_mister_measure_replaces_the_fallen():
    scene = Duel("A...b...h", "mister_measure")
    scene.play(Attack("A", "cannon", "b"))

    assert "late_lamented" in {each.sheet.entry for each in scene.battle.hostiles}


def test_eight_day_calhoun_winds_up_until_he_is_pushed():
    name = "eight_day_calhoun"
    scene, _ = round_ends("A......h...", name)
    assert scene.stat("dice") == 2

    scene.reach_next_turn()
    scene.play(Attack("A", "ram", "h"))
    assert scene.stat("dice") == 0


@pytest.mark.soak
@pytest.mark.parametrize("name", BOSSES | WANTED)
def test_the_tactician_finishes_the_fight(name):
    game = played(CONTENT, 1, adventure=name)

    assert game.state.outcome
    assert only(game.history.events, ev.BossPhaseBegun if name in BOSSES else ev.Nixed)
