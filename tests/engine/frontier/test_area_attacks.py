import pytest

from engine.frontier.answers import Attack, Spend
from tests.support.combat import armed, caught, gap, named, numbers, strikes, victims
from tests.support.scene import Scene, hostile, pioneer, rolls

BEAM = 'max_range = 4, dice = 1, pattern = "beam"'
BURST = 'min_range = 3, max_range = 4, dice = 1, pattern = "burst"'
CONE = 'min_range = 3, max_range = 6, dice = 1, pattern = "cone"'
ATTACK = Attack("A", "arm", "b")


def test_a_beam_rolls_at_everyone_in_line_nearest_first_with_their_own_range():
    scene = armed("A.B.b.*..c", BEAM)

    events = scene.play(ATTACK, *[rolls("aim", 12)] * 4)

    assert victims(events) == ["B", "b", "#1", "c"]
    assert numbers(events, "aim") == [7, 7, 6 - 3, 6 - 5]


@pytest.mark.parametrize(
    ("drawing", "reached"),
    [
        ("A.b.|.c", "bc"),
        ("A.b.||.c", "b"),
        ("A.b.%%.c", "bc"),
        ("A.b.#c", "b"),
        ("A.b.@.c", "b"),
        ("A.b.@cd", "bc"),
        ("A@.b.c", "bc"),
        ("A..@..b.c", "b"),
    ],
)
def test_a_beam_ends_at_thick_terrain_or_heavy_cover(drawing, reached):
    assert caught(armed(drawing, BEAM), "arm") == list(reached)


def test_a_beam_does_not_slip_through_a_diagonal_wall():
    drawing = "A..... ...... ..b... ....#. ...#.. .....c"

    assert caught(armed(drawing, BEAM), "arm") == ["b"]
    assert caught(armed(drawing.replace("#", ".", 1), BEAM), "arm") == ["b", "c"]


def test_each_figure_under_a_template_has_its_own_cover():
    soaks = [named(each.guard.soak) for each in strikes(armed("A.b.%c", BEAM), "arm")]

    assert soaks == [{}, {"light_cover": 1}]


def test_one_who_falls_still_obscures_the_next_in_the_same_attack():
    scene = armed("A.b.c", BEAM, b=hostile(health=1))

    events = scene.play(ATTACK, rolls("aim", 2), rolls("dodge", 9), rolls("aim", 12))

    assert numbers(events, "aim") == [7, 6]


def test_a_template_never_turns_its_misses_on_a_bystander():
    events = armed("A.B.b", BEAM).play(ATTACK, rolls("aim", 12), rolls("aim", 12))

    assert victims(events) == ["B", "b"]


def test_a_template_hits_stunned_friends_and_the_stunned_far_away():
    scene = armed(f"A.B.b{gap(12)}c", BEAM, B=pioneer(stunned=True), c=hostile(stunned=True))

    assert caught(scene, "arm") == ["B", "b", "c"]


def test_a_template_hits_a_large_hostile_once():
    assert caught(armed("A..b. .....", CONE, b=hostile(size=2)), "arm") == ["b"]


def test_a_whole_template_is_one_use_of_the_weapon():
    scene = armed("A.b.c", BEAM + ", limit = 3, reload = 2")

    scene.play(ATTACK, rolls("aim", 12), rolls("aim", 12))

    assert (scene["A"].used, scene["A"].fired) == ({"arm": 1}, {"arm": 1})


def test_moxie_is_spent_roll_by_roll_under_a_template():
    scene = armed("A.b.c", BEAM, A=pioneer("arm", moxie=2))

    scene.play(Attack("A", "arm", "b", moxie=1), rolls("dodge", 1))
    assert (scene.decision.topic, scene.decision.other, scene["A"].moxie) == ("moxie", "c", 1)

    scene.play(Spend(moxie=1), rolls("dodge", 2))
    assert (scene["c"].wounds, scene["A"].moxie) == (1, 0)


def test_a_burst_takes_in_everyone_in_range_and_sight_but_the_attacker():
    scene = armed(
        """
        .....c.....
        .....|.....
        d.B..A...b.
        """,
        BURST,
    )

    assert caught(scene, "arm") == ["B", "b"]


def test_those_equally_near_are_rolled_for_from_north_then_west():
    assert caught(armed("...d... ....... ....... c..A..b", BURST), "arm") == ["d", "c", "b"]


def test_a_burst_is_harder_inside_its_minimum_range():
    events = armed("A.b", BURST).play(ATTACK, rolls("aim", 12))

    assert numbers(events, "aim") == [7 - 3]


@pytest.mark.parametrize(
    ("arm", "distance", "why"),
    [(BURST, 5, "Out of range"), (CONE, 7, "Out of range"), (CONE, 2, "Too near")],
)
def test_bursts_and_cones_cannot_be_aimed_outside_their_range(arm, distance, why):
    assert why in armed(f"A{gap(distance)}b", arm).refusal(ATTACK)


def test_a_cone_widens_with_range_and_takes_nobody_outside_it():
    scene = armed(
        """
        ......g.
        ...e..c.
        A.Bb...f
        ......d.
        """,
        CONE,
        B=pioneer(stunned=True),
    )

    assert caught(scene, "arm") == ["b", "c", "d"]


def test_a_cone_does_not_go_through_walls():
    assert caught(Scene("A.b.|c", A=pioneer("flamethrower")), "flamethrower") == ["b"]
