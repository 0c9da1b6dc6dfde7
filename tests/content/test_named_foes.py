"""The named foes of the full-size adventures are bosses: their phases, marks and speech."""

import pytest

from engine.frontier import events as ev
from engine.frontier.answers import Attack
from engine.frontier.definitions.bosses import Say
from engine.frontier.queries import tallies
from engine.frontier.queries.stats import has_trait
from engine.frontier.state import Phase
from tests.support.duel import Duel, does, gunhand, round_ends
from tests.support.making import played
from tests.support.scene import hostile, library, only

CONTENT = library().content
JOBS = {
    "barn_eater": "hunt_the_beast",
    "barn_eaters_mother": "hunt_the_beast",
    "deacon_graves": "face_the_showdown",
    "widow_graves": "face_the_showdown",
    "little_graves": "face_the_showdown",
    "two_tongue_tully": "bring_him_in_alive",
    "absentee_baron": "homestead",
}


def marked(row, name, **cast):
    """The Pioneers who stand on a mark once the Round has ended."""
    scene, _ = round_ends(row, name, **cast)
    cells = {cell for mark in scene.battle.grenades for cell in mark.cells}
    return "".join(each for each in row if each.isupper() and scene[each].at in cells)


def driven_to(phase, name, row="A.....h.......", **cast):
    """A scene in which a blow from `A` has just begun a phase, counted from 0."""
    sheet = CONTENT.hostile[name]
    wounds = sheet.profile.health - sheet.phases[phase].health - 1
    foe = hostile(name, part="quarry", wounds=wounds)
    scene = Duel(row, name, h=foe, battle={"boss_phases": {name: phase}}, **cast)
    return scene, scene.play(Attack("A", "cannon", "h"))


@pytest.mark.parametrize("name", JOBS)
def test_a_named_foe_is_its_job_s_quarry_and_has_words_for_each_occasion(name):
    sheet, stages = CONTENT.hostile[name], CONTENT.adventure[JOBS[name]].stages
    abilities = [CONTENT.ability[each] for each in sheet.abilities]

    assert name in {each.hostile for stage in stages for each in stage.quarry}
    assert bool(sheet.drawing) == (sheet.size > 1)
    assert {each.when for each in abilities if does(each, Say)} == {"stage_start", "nixes", "nixed"}


@pytest.mark.parametrize("phase", [0, 1])
@pytest.mark.parametrize("name", JOBS)
def test_a_killing_blow_stops_where_a_phase_begins_and_is_answered(name, phase):
    scene, events = driven_to(phase, name)

    assert scene["h"].health_left == CONTENT.hostile[name].phases[phase].health
    assert only(events, ev.BossPhaseBegun)
    assert only(events, ev.Said)


@pytest.mark.parametrize("name", JOBS)
def test_a_signature_attack_is_marked_a_round_before_it_wounds(name):
    scene, _ = round_ends("A..h....", name, A=gunhand(wounds=1))
    (mark,) = scene.battle.grenades
    assert (scene["A"].at in mark.cells, scene["A"].wounds) == (True, 1)

    next_end = {"phase": Phase.END, "turn": None, "round": 2, "grenades": (mark,)}
    later = Duel("A..h....", name, battle=next_end)
    later.play()
    assert later["A"].wounds == CONTENT.weapon[mark.weapon].dice


@pytest.mark.parametrize(
    ("name", "row", "caught"),
    [
        ("barn_eater", "AB....h..", "AB"),
        ("barn_eater", "A...........h..", ""),
        ("barn_eaters_mother", "AB.....C....h...", "C"),
        ("deacon_graves", "A................h", "A"),
        ("little_graves", "A....B.h", "B"),
        ("two_tongue_tully", "A..B..Ch", "B"),
        ("absentee_baron", "A...B................h", "AB"),
    ],
)
def test_each_signature_attack_catches_a_different_mistake(name, row, caught):
    assert marked(row, name) == caught


def test_the_widow_marks_only_the_wounded():
    assert marked("A...B....h", "widow_graves", B=gunhand(wounds=1)) == "B"


def test_the_deacon_mends_his_family_and_then_marks_whoever_shot_him():
    kin = hostile("little_graves", part="quarry", wounds=3)

    assert driven_to(0, "deacon_graves", "A.....h.d", d=kin)[0]["d"].wounds == 1
    assert tallies.stacks(driven_to(1, "deacon_graves")[0]["A"], "marked") == 2


def test_the_widow_cannot_be_shot_in_deep_mourning():
    scene, _ = driven_to(0, "widow_graves")

    assert has_trait(scene.battle, scene["h"], "hidden")


def test_little_graves_drags_in_whoever_hurts_him():
    assert driven_to(0, "little_graves")[0]["A"].at.x == 4


def test_tully_s_second_surrender_changes_places():
    scene, _ = driven_to(1, "two_tongue_tully")

    assert (scene["h"].at.x, scene["A"].at.x) == (0, 6)


@pytest.mark.soak
@pytest.mark.parametrize("job", sorted(set(JOBS.values())))
def test_the_tactician_meets_every_phase_and_mark_of_a_job(job):
    games = (played(CONTENT, seed, adventure=job) for seed in range(1, 5))
    won = [game for game in games if game.state.outcome.won]
    events = [event for game in won for event in game.history.events]
    foes = [name for name in JOBS if JOBS[name] == job]

    assert len(only(events, ev.BossPhaseBegun)) >= 2 * len(foes) * len(won) > 0
    assert {CONTENT.hostile[name].abilities[0] for name in foes} <= {
        each.grenade.weapon for each in only(events, ev.GrenadeLanded)
    }
