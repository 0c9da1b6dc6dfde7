"""Each built-in piece of gear, and each weapon with a trick, does what its text says."""

import pytest

from engine.board.cells import Cell
from engine.frontier.answers import Attack, EndActivation, Interact, Move
from engine.frontier.queries.reach import speed
from engine.frontier.queries.stats import has_trait
from tests.support.combat import gap, raid, strike, victims
from tests.support.scene import Scene, pioneer, rolls
from tests.support.trials import (
    dodge,
    misses,
    skill,
    soak,
)


def carrier(gear, **more):
    return pioneer("revolver", gear=[gear], **more)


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
