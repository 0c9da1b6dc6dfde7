import pytest

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.answers import Attack, EndActivation, Lob, Pass
from tests.support.combat import armed, gap, numbers, raid, victims
from tests.support.scene import Scene, hostile, only, pioneer, rolls

BOMBER = pioneer("frag_grenade")
MISSILE = 'max_range = 12, dice = 2, pattern = "missile", blast = 1'
FIRE = Attack("A", "arm", "b")
EAST, WEST = rolls("scatter", 3), rolls("scatter", 9)


def lob(x):
    return Lob("A", "frag_grenade", Cell(x, 0))


def resting_place(scene):
    (grenade,) = scene.battle.grenades
    return grenade.at.x


@pytest.mark.parametrize(("drawing", "number"), [("A.....", 6), ("A..%..", 6), ("A.|...", 3)])
def test_a_grenade_is_one_aim_die_with_no_clear_bonus_and_harder_blind(drawing, number):
    scene = Scene(drawing, A=BOMBER)

    events = scene.play(lob(4), rolls("aim", number))

    assert (numbers(events, "aim"), resting_place(scene)) == ([number], 4)


def test_a_grenade_cannot_be_thrown_past_its_range():
    scene = Scene("A.......", A=BOMBER)

    assert scene.refusal(lob(6)) is None
    assert "Out of range" in scene.refusal(lob(7))


@pytest.mark.parametrize("x", [1, 2, 3, -1])
def test_a_grenade_must_be_aimed_at_ground(x):
    assert "cannot land" in Scene("A#_", A=BOMBER).refusal(lob(x))


def test_a_miss_scatters_by_how_far_the_die_was_over_the_modified_number():
    scene = Scene("A.|........", A=BOMBER)

    scene.play(lob(4), rolls("aim", 5), EAST)

    assert resting_place(scene) == 4 + 2


@pytest.mark.parametrize("drawing", ["A....", "A....##", "A....__", "A....11"])
def test_a_scatter_comes_back_from_the_edge_walls_voids_and_higher_ground(drawing):
    scene = Scene(drawing, A=BOMBER)

    scene.play(lob(3), rolls("aim", 9), EAST)

    assert resting_place(scene) == 4


def test_a_grenade_can_scatter_downhill_and_to_someones_feet():
    scene = Scene("A..1", A=BOMBER)

    scene.play(lob(3), rolls("aim", 9), WEST)

    assert resting_place(scene) == 0


def test_a_grenade_waits_for_the_end_of_the_round_and_goes_off_once():
    scene = Scene("A....b", A=BOMBER)

    assert victims(scene.play(lob(5), rolls("aim", 2))) == []

    scene.play(Pass(), rolls("dodge", 5, 5, 5, 6))
    assert (scene["b"].wounds, scene.battle.grenades) == (1, ())


def test_a_blast_hits_friends_and_crates_but_nobody_behind_a_wall():
    scene = Scene("A..B*.|b", A=BOMBER)
    scene.play(lob(5), rolls("aim", 2), EndActivation("A"))

    events = scene.play(Pass(), rolls("dodge", 1, 1, 1, 1))

    assert victims(events) == ["#1", "B"]


def test_armor_shield_and_cover_from_the_blast_point_all_count():
    scene = Scene("A.....b%.", A=BOMBER, b=hostile(armor=1, shield=1))
    scene.play(lob(5), rolls("aim", 2))
    behind = Scene("A.....%b.", A=BOMBER, b=hostile(armor=1, shield=1))
    behind.play(lob(5), rolls("aim", 2))

    scene.play(Pass(), rolls("dodge", 9, 9, 9, 9))
    behind.play(Pass(), rolls("dodge", 9, 9, 9, 9))

    assert (scene["b"].wounds, behind["b"].wounds) == (2, 1)


def test_a_grenade_provokes_nobody_and_earns_no_moxie():
    scene = armed(f"A{gap(14)}b", 'max_range = 18, dice = 2, pattern = "grenade", blast = 1')
    scene.play(Lob("A", "arm", Cell(14, 0)), rolls("aim", 2))

    events = scene.play(Pass(), rolls("dodge", 9, 9))

    assert only(events, ev.Nixed) == [ev.Nixed("b", "arm", "A")]
    assert (only(events, ev.Reacted), scene["A"].moxie) == ([], 0)


def test_a_blast_can_leave_terrain_behind():
    scene = armed(
        "A.....", 'max_range = 6, dice = 1, pattern = "grenade", blast = 1, leaves = "acid"'
    )

    scene.play(Lob("A", "arm", Cell(4, 0)), rolls("aim", 2), Pass())

    assert [scene.battle.board.terrain_id(Cell(x, 0)) for x in (2, 3, 5)] == [
        "floor",
        "acid",
        "acid",
    ]


def test_a_hostile_lobs_at_its_targets_feet():
    scene = raid("A....r", 'max_range = 6, dice = 2, pattern = "grenade", blast = 1')

    scene.play(rolls("aim", 5))

    assert resting_place(scene) == 0


def test_a_missile_that_hits_blasts_at_once_on_its_target():
    scene = armed("A....bc", MISSILE)

    events = scene.play(FIRE, rolls("aim", 7), rolls("dodge", 5, 6), rolls("dodge", 1, 1))

    assert victims(events) == ["b", "c"]
    assert scene["b"].wounds == 1


@pytest.mark.parametrize(("drawing", "moxie"), [("A......b", 1), ("A%.....b", 0), ("A.....%b", 0)])
def test_a_missile_earns_the_face_off_moxie_only_with_clear_sight_both_ways(drawing, moxie):
    scene = armed(drawing, MISSILE)

    scene.play(FIRE, rolls("aim", 12), EndActivation("A"))

    assert scene["A"].moxie == moxie


def test_a_missile_that_misses_flies_on_and_blasts_before_heavy_cover():
    scene = armed("A..b.%.c.@", MISSILE)

    events = scene.play(FIRE, rolls("aim", 8), rolls("dodge", 1, 1))

    assert only(events, ev.Exploded)[0].source.at == Cell(8, 0)
    assert victims(events) == ["c"]


def test_a_missile_does_not_slip_through_a_diagonal_wall():
    scene = armed("A..... ...... ..b... ...... .....# ....#.", MISSILE)

    events = scene.play(FIRE, rolls("aim", 12))

    assert only(events, ev.Exploded)[0].source.at == Cell(4, 4)


def test_a_missile_that_meets_no_heavy_cover_is_lost():
    events = armed("A..b.%.c", MISSILE).play(FIRE, rolls("aim", 8))

    assert (only(events, ev.MissileLost), victims(events)) == ([ev.MissileLost("A")], [])
