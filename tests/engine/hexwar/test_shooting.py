from fractions import Fraction

import pytest

from engine.hexwar.events import Hit, Wounded
from engine.hexwar.orders import Shoot
from engine.hexwar.rulebook import RULEBOOK
from engine.skirmish.events import Attacked, Removed
from tests.engine.hexwar.staging import scene
from tests.support.script import only, rolls

FIRE = Shoot("A", "b")


def number(drawing, **more):
    staged = scene(drawing, **more)
    return (
        None if staged.refusal(FIRE) else RULEBOOK.odds(staged.battle, FIRE).checks[0].target_number
    )


@pytest.mark.parametrize(
    ("distance", "needed"), [(4, 6), (5, 5), (13, 5), (14, 4), (18, 4), (19, None)]
)
def test_range_bands_are_a_quarter_and_three_quarters_of_the_weapon_s(distance, needed):
    assert number("A" + "." * (distance - 1) + "b") == needed


@pytest.mark.parametrize(("distance", "needed"), [(3, 6), (4, 5), (9, 5), (10, 4)])
def test_exactly_a_quarter_is_close_and_exactly_three_quarters_is_not_long(distance, needed):
    assert number("A" + "." * (distance - 1) + "b", A={"weapon_range": 12}) == needed


@pytest.mark.parametrize(("skill", "face", "hits"), [(6, 6, 1), (6, 7, 0), (7, 7, 1), (7, 8, 0)])
def test_a_shot_hits_at_or_under_ballistic_skill(skill, face, hits):
    staged = scene("A.......b", A={"ballistic_skill": skill})

    events = staged.play(FIRE, rolls("shot", face), *[rolls("save", 1)] * hits)

    assert len(only(events, Hit)) == hits


@pytest.mark.parametrize(("armour", "power", "saves_on"), [(7, 4, 3), (2, 9, 1)])
def test_armour_less_power_saves_and_a_one_always_does(armour, power, saves_on):
    for face, wounds in ((saves_on, 0), (saves_on + 1, 1)):
        staged = scene("A.......b", A={"weapon_power": power}, b={"armour": armour})

        staged.play(FIRE, rolls("shot", 1), rolls("save", face))

        assert staged["b"].wounds == wounds


def test_a_unit_leaves_at_once_with_as_many_wounds_as_health():
    staged = scene("AC......b.d", b={"wounds": 1})

    events = staged.play(FIRE, rolls("shot", 1), rolls("save", 9))

    assert only(events, Removed) == [Removed("b", "destroyed", "A")]
    assert not staged["b"].on_board


@pytest.mark.parametrize(
    ("drawing", "needed"),
    [
        ("A..&b", 4),
        ("A...&...b", 4),
        ("A...*...b", 4),
        ("A...=...b", 3),
        ("A...@...b", 3),
        ("A......@b", 2),
        ("A.*.@.&.b", 3),
        ("A...@..&b", 3),
        ("A@......b", 5),
        ("A@b", 3),
        ("A...#...b", None),
    ],
)
def test_only_the_strongest_cover_counts_and_being_next_to_it_adds_one(drawing, needed):
    assert number(drawing) == needed


def test_standing_in_foliage_is_taking_cover():
    staged = scene("A.......b")
    board = staged.battle.board
    leafy = type(board)(board.layout.with_terrain(staged["b"].at, "foliage"), board.terrains)

    assert number("A.......b", battle={"board": leafy}) == 3


@pytest.mark.parametrize(
    ("heights", "seen"),
    [("00100", False), ("10100", True), ("10101", True), ("10201", False), ("20100", True)],
)
def test_ground_blocks_sight_where_it_reaches_the_line_from_eye_to_eye(heights, seen):
    assert (number("A...b", heights=heights) is not None) is seen
    assert (number("b...A", heights=heights) is not None) is seen


def test_along_an_edge_the_shooter_has_the_better_side():
    assert number(".A. #.. .b.") == number(".A. .#. .b.") == 6
    assert number(".A. #@. .b.") == 3
    assert number(".A. ##. .b.") is None


def test_each_unit_in_the_way_shields_the_target_and_enemies_are_never_hit():
    staged = scene("A..c.d..b")

    assert number("A..c.d..b") == 3
    assert not only(staged.play(FIRE, rolls("shot", 9)), Hit)


def test_half_of_misses_hit_the_nearest_friend_in_the_way():
    stray = scene("A..C.D..b").play(
        FIRE, rolls("shot", 5), rolls("friendly_fire", 5), rolls("save", 2)
    )
    wide = scene("A..C....b").play(FIRE, rolls("shot", 5), rolls("friendly_fire", 6))

    assert only(stray, Wounded) == [Wounded("C", "A")]
    assert not only(wide, Hit)
    assert only(wide, Attacked)[0].odds.chances["friendly_fire"] == Fraction(3, 10)


def test_a_friend_next_to_the_shooter_shields_but_is_safe():
    assert number("AC......b") == 4
    assert not only(scene("AC......b").play(FIRE, rolls("shot", 9)), Hit)


def test_every_miss_into_a_melee_hits_a_friend_in_it():
    events = scene("A.......bC").play(FIRE, rolls("shot", 5), rolls("save", 1))
    crowd = scene("A......DbC").play(FIRE, rolls("shot", 4), rolls("stray", 2), rolls("save", 1))

    assert number("A.......bC") == 4
    assert (only(events, Hit), only(events, Wounded)) == ([Hit("A", "C")], [])
    assert number("A......DbC") == 3
    assert only(crowd, Hit) == [Hit("A", "C")]


def test_an_indirect_weapon_fires_blind_at_two_less_whatever_is_in_the_way():
    blind = {"A": {"indirect": True}}

    assert number("A..C#..@b", **blind) == 3
    assert number("A......@b", **blind) == 2
    assert number("A...#...bC", **blind) == 2
    assert not only(scene("A..C#...b", **blind).play(FIRE, rolls("shot", 9)), Hit)


@pytest.mark.parametrize(
    ("drawing", "stats", "reason"),
    [
        ("cA...b", {}, "locked"),
        ("A...b", {"weapon_range": 0}, "no gun"),
        ("A.#.b", {}, "No line of sight"),
        ("A......@b", {"ballistic_skill": 3}, "0% to hit"),
    ],
)
def test_a_shot_that_cannot_be_taken_says_why(drawing, stats, reason):
    assert reason in scene(drawing, A=stats).refusal(FIRE)


def test_the_chance_to_kill_is_nothing_until_the_last_wound():
    fresh, hurt = (scene("A.......b", b={"wounds": n}).battle for n in (0, 1))

    assert RULEBOOK.odds(fresh, FIRE).chances == {"hit": 0.5, "wound": Fraction(9, 10), "kill": 0}
    assert RULEBOOK.odds(hurt, FIRE).chances["kill"] == Fraction(9, 20)
