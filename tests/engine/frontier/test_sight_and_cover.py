import pytest

from engine.frontier.answers import Attack
from tests.support.combat import line, named, strike
from tests.support.scene import Scene, hostile, pioneer, rolls


@pytest.mark.parametrize(("drawing", "number"), [("A......b", 7), ("A....%.b", 6)])
def test_clear_sight_adds_one_to_aim_and_obscured_sight_nothing(drawing, number):
    assert strike(Scene(drawing, A=pioneer("revolver")), "revolver").check.number == number


def test_an_enemy_in_line_obscures_but_never_blocks():
    scene = Scene("A..c..b", c=hostile())

    assert (line(scene).grade, line(scene).why) == ("obscured", "enemy")


def test_a_pioneer_in_line_obscures_a_hostiles_sight():
    assert line(Scene("A..B..b"), "b", "A").why == "enemy"


def test_a_friend_in_line_does_not_obscure():
    assert line(Scene("A..B..b")).grade == "clear"


def test_a_brawling_target_is_obscured():
    assert line(Scene("A....bB")).why == "brawl"


def test_low_cover_beside_the_shooter_works_one_way():
    scene = Scene("A%....b")

    assert line(scene).grade == "clear"
    assert (line(scene, "b", "A").grade, line(scene, "b", "A").cover) == ("obscured", "light")


def test_uphill_is_never_clear():
    assert line(Scene("A...b", heights="00001")).why == "uphill"


@pytest.mark.parametrize("between", ["%", "c"])
def test_high_ground_sees_clear_over_terrain_and_enemies(between):
    drawing = f"A.....{between}.b"

    assert line(Scene(drawing, heights="200000000")).grade == "clear"
    assert line(Scene(drawing, heights="100000000")).grade == "obscured"


def test_high_ground_must_be_at_the_edge():
    assert line(Scene("A.....%.b", heights="220000000")).grade == "obscured"


def test_high_ground_does_not_take_away_cover():
    sight = line(Scene("A......%b", heights="300000000"))

    assert (sight.grade, sight.cover) == ("obscured", "light")


@pytest.mark.parametrize(("drawing", "wounds"), [("A....b", 3), ("A...%b", 2), ("A...@b", 1)])
def test_light_cover_is_one_armor_and_heavy_cover_two(drawing, wounds):
    scene = Scene(drawing, A=pioneer("dual_pistols"), b=hostile(health=5))

    scene.play(Attack("A", "dual_pistols", "b"), rolls("aim", 2, 2, 2, 12), rolls("dodge", 9, 9, 9))

    assert scene["b"].wounds == wounds


def test_cover_must_be_beside_the_target_and_toward_the_shooter():
    scene = Scene("A..@.b@", A=pioneer("rifle"))

    assert named(strike(scene, "rifle").guard.soak) == {}


def test_a_large_hostile_is_seen_by_its_best_cell():
    drawing = "A..|.b. ....... ......."

    assert line(Scene(drawing)).grade == "blocked"
    assert line(Scene(drawing, b=hostile(size=2))).grade == "clear"


@pytest.mark.parametrize(
    ("drawing", "terrain"),
    [
        ("A...%b= .....=.", "bush"),
        ("A...=b% ....%%.", "barrier"),
        ("A...@b# .....#.", "rock"),
        ("A....b@", ""),
    ],
)
def test_cover_is_credited_to_the_terrain_that_is_in_the_way(drawing, terrain):
    assert strike(Scene(drawing, A=pioneer("revolver")), "revolver").guard.shelter == terrain
