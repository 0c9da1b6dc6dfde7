import pytest

from engine.frontier.state import Status
from tests.support.drills import WINGS, begin, drill, ends_at
from tests.support.scene import pioneer, rolls


def shove(drawing, distance=2, **more):
    scene = drill(
        drawing, begin(f'{{ do = "push", who = "target", distance = {distance} }}'), **more
    )
    scene.play()
    return scene


def test_a_push_goes_straight_away_and_a_pull_straight_toward():
    assert shove("bA....")["A"].at == (3, 0)
    assert shove("b...A.", -2)["A"].at == (2, 0)


@pytest.mark.parametrize("drawing", ["bA.#.", "bA.B.", "bA.2.", "bA."])
def test_a_push_stops_at_a_wall_a_figure_a_cliff_or_the_edge(drawing):
    assert shove(drawing, 3)["A"].at == (2, 0)


def test_nobody_is_pushed_between_two_walls_at_a_corner():
    assert shove("b... .A#. .#.. ....")["A"].at == (1, 1)


def test_a_push_into_a_void_nixes():
    assert shove("bA_...B", A=pioneer(health=9))["A"].status is Status.NIXED


@pytest.mark.parametrize(("drop", "wounds"), [(1, 0), (2, 1), (4, 1), (5, 2), (9, 3)])
def test_a_fall_wounds_for_every_four_or_part_of_it(drop, wounds):
    assert shove("bA..", heights=f"{drop}{drop}00", A=pioneer(health=9))["A"].wounds == wounds


def test_a_flier_does_not_fall():
    scene = shove("bA..", heights="5500", toml=WINGS, A=pioneer(abilities=["wings"]))

    assert (scene["A"].at, scene["A"].wounds) == ((2, 0), 0)


def test_a_push_through_a_hazard_hurts():
    assert shove("bA~.")["A"].wounds == 1


def test_a_figure_scattered_off_a_roof_falls_but_is_never_scattered_into_a_void():
    order = begin('{ do = "scatter", who = "target", distance = 2 }')
    scene = drill("bA._", order, heights="3300")

    assert ends_at(scene, rolls("scatter", 3), figure="A") == (2, 0)
    assert scene["A"].wounds == 1
