"""Each built-in Perk that a Marshal can earn does what its text says."""

from engine.board.cells import Cell
from engine.frontier.answers import Attack, Dare
from engine.frontier.queries.reach import speed
from engine.frontier.state import Phase
from tests.support.combat import gap, raid, strike
from tests.support.scene import Scene, content_with, hostile, pioneer, rolls
from tests.support.trials import NIXED, RUNNER, dodge, during, misses, skill


def marshal(perk, **more):
    return pioneer("revolver", abilities=content_with().perk[perk].abilities, **more)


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
