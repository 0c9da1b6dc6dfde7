import pytest

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.answers import Attack
from engine.frontier.queries import space
from engine.frontier.queries.sight import can_see
from tests.support.drills import (
    APPROACH,
    BLITZ,
    RETREAT,
    WINGS,
    begin,
    covered,
    drill,
    ends_at,
    path,
)
from tests.support.scene import Scene, hostile, only, pioneer, rolls

WITHIN_6 = '{ do = "approach", within = 6 }'
WOUNDED_FIRST = 'priority = ["most_wounded"]'


@pytest.mark.parametrize("move", [APPROACH, BLITZ])
def test_a_hostile_moves_its_speed_or_until_contact(move):
    assert ends_at(drill("b.......A", begin(move))) == (4, 0)
    assert ends_at(drill("b..A...", begin(move))) == (2, 0)


def test_an_approach_stops_once_a_pioneer_is_in_sight_and_range_or_never_starts():
    assert ends_at(drill("b.......A", begin(WITHIN_6))) == (2, 0)
    assert ends_at(drill("b.....A", begin(WITHIN_6))) == (0, 0)


def test_an_approach_is_stopped_by_any_pioneer_and_not_only_its_target():
    scene = drill("b.......A......B", begin(WITHIN_6), more=WOUNDED_FIRST, B=pioneer(wounds=1))

    assert ends_at(scene) == (2, 0)


def test_a_pioneer_out_of_sight_does_not_stop_an_approach():
    scene = drill("b#A .#. ...", begin(WITHIN_6))

    assert ends_at(scene) != (0, 0)


def test_a_hostile_passes_through_its_friends():
    assert ends_at(drill("bc......A", begin(APPROACH))) == (4, 0)


def test_a_brawling_hostile_cannot_approach():
    scene = drill("Ab.....B", begin(APPROACH), more=WOUNDED_FIRST, B=pioneer(wounds=1))

    assert ends_at(scene) == (1, 0)


@pytest.mark.parametrize("ground", '"2')
def test_an_approach_goes_round_rough_ground_and_climbs(ground):
    events = drill(f"b{ground}........A .{ground}......... ...........", begin(APPROACH)).play()

    assert (1, 2) in path(events, "b")


@pytest.mark.parametrize(("ground", "dice"), [('"', [rolls("rough", 1)]), ("2", [])])
def test_an_approach_crosses_them_when_that_brings_its_target_into_range(ground, dice):
    scene = drill(f"b{ground}.A .{ground}.. .{ground}.. .{ground}.. ....", begin(APPROACH))

    assert ends_at(scene, *dice).x == 2


def test_an_approach_crosses_rough_ground_when_there_is_no_way_round():
    assert ends_at(drill('b"......A', begin(APPROACH)), rolls("rough", 1)) == (4, 0)


def test_an_approach_crosses_a_hazard_only_to_end_beyond_it():
    narrow = drill("b.~......A", begin(APPROACH))

    assert (ends_at(narrow), narrow["b"].wounds) == ((4, 0), 1)
    assert ends_at(drill("b.~~~....A", begin(APPROACH))) == (1, 0)


def test_an_approach_goes_round_a_hazard_too_wide_to_cross():
    drawing = "b~~~~~.A" + " .~~~~~.." * 5 + " ........"
    scene = drill(drawing, begin('{ do = "approach", times = 5 }'))

    scene.play()

    assert space.in_contact(scene.battle, scene["b"], scene["A"])
    assert scene["b"].wounds == 0


def test_an_approaching_flier_does_not_land_in_a_hazard():
    scene = drill("b...~....A", begin(APPROACH), more='abilities = ["wings"]', toml=WINGS)

    assert ends_at(scene) == (3, 0)


def test_a_blitz_goes_straight_through_hazards_and_rough_ground():
    scene = drill('b~"~~....A ..........', begin(BLITZ))

    assert ends_at(scene, rolls("rough", 5)) == (4, 0)
    assert scene["b"].wounds == 1


def test_a_hostile_stumbles_in_rough_ground_too():
    assert ends_at(drill('b."....A', begin(BLITZ)), rolls("rough", 6)) == (2, 0)


def test_a_blitz_skirts_a_climb_only_if_that_ends_closer():
    assert ends_at(drill("b3......A .........", begin(BLITZ))).x == 4
    assert ends_at(drill("b2......A" + " .2......." * 4 + " .........", begin(BLITZ))) == (3, 0)


def test_a_blitz_leaves_a_brawl_freely_for_another_target():
    scene = drill("Ab.....B", begin(BLITZ), more=WOUNDED_FIRST, B=pioneer(wounds=1))

    assert (ends_at(scene), scene["b"].wounds) == ((5, 0), 0)


def test_a_blitz_stays_in_a_brawl_with_its_target():
    assert not only(drill("..Ab.. ......", begin(BLITZ)).play(), ev.Moved)


def test_new_contact_cancels_the_repeats_of_a_blitz():
    order = begin('{ do = "blitz", times = 2 }')
    scene = drill("b........B ###A######", order, more=WOUNDED_FIRST, B=pioneer(wounds=1))

    assert ends_at(scene) == (2, 0)
    assert ends_at(drill("b..........A", order)) == (8, 0)


def test_a_hostile_takes_the_way_round_a_wall_even_when_it_first_leads_away():
    assert ends_at(drill("b#A .#. .#. .#. .#. ...", begin(BLITZ))) == (0, 4)


@pytest.mark.parametrize("move", [APPROACH, BLITZ])
def test_a_hostile_never_leaps_or_takes_a_wounding_jump_but_gets_as_close_as_it_can(move):
    assert ends_at(drill("b.._..A", begin(move))) == (2, 0)
    assert ends_at(drill("b.....A", begin(move), heights="5550000")) == (2, 0)


def test_a_retreat_leaves_a_brawl_freely_and_goes_its_speed_away():
    scene = drill("Ab......", begin(RETREAT))

    assert (ends_at(scene), scene["b"].wounds) == ((5, 0), 0)


def test_a_retreat_veers_round_an_obstacle_toward_the_nearest_edge():
    drawing = "##### ##.## ##.## A.b## ##.## ##.##"

    assert ends_at(drill(drawing, begin(RETREAT))) == (2, 5)


def test_a_retreat_never_leaves_the_board():
    scene = drill("A.b.", begin(RETREAT))

    assert (ends_at(scene), scene["b"].on_board) == ((3, 0), True)


def test_a_retreat_that_would_end_beside_a_pioneer_runs_on_until_clear():
    scene = drill("Ab...... ###B####", begin(RETREAT), b=hostile("brute", speed=2))

    assert ends_at(scene) == (5, 0)


@pytest.mark.parametrize("stunned", [False, True])
def test_a_hostile_that_cannot_get_clear_does_not_retreat(stunned):
    assert ends_at(drill("Ab.B", begin(RETREAT), B=pioneer(stunned=stunned))) == (1, 0)


def test_a_temporary_priority_holds_for_one_move_only():
    order = begin('{ do = "approach", priority = ["nearest_kin"] }', APPROACH)
    scene = drill("c..b.........A", order, c=hostile("brute", speed=0))

    assert [cell.x for cell in path(scene.play(), "b")] == [2, 1, 2, 3, 4, 5]


def test_a_hostile_can_be_sent_to_an_objective_or_the_nearest_edge():
    def sent(priority):
        drawing = "....... ....... ....... ..b..!. ....... ....... ......A"
        return ends_at(drill(drawing, begin(f'{{ do = "blitz", priority = ["{priority}"] }}')))

    assert sent("nearest_objective") == (4, 3)
    assert sent("nearest_edge") == (0, 3)


def large(size=2):
    return hostile("brute", size=size)


@pytest.mark.parametrize(("size", "gap"), [(2, 4), (3, 3)])
def test_distance_to_a_large_hostile_is_to_its_nearest_cell(size, gap):
    scene = Scene("b....A ...... ......", b=hostile(size=size))

    assert len(covered(scene["b"])) == size * size
    assert space.gap(scene["A"], scene["b"]) == gap


def test_a_large_hostile_stops_when_any_of_it_touches_a_pioneer():
    assert ends_at(drill("b..... ....A.", begin(BLITZ), b=large())) == (2, 0)


def test_a_large_hostile_must_fit_at_every_step():
    assert ends_at(drill("b..#....A .........", begin(BLITZ), b=large())) == (1, 0)


def test_a_large_hostile_steps_over_a_barrier_but_does_not_stop_astride_it():
    assert ends_at(drill("b.=......A ..=.......", begin(BLITZ), b=large())) == (4, 0)
    assert ends_at(drill("b....=...A .....=....", begin(BLITZ), b=large())) == (3, 0)


def test_a_large_hostile_climbs_by_its_highest_cell_and_ends_on_about_level_ground():
    assert ends_at(drill("b.2222222A ..2222222.", begin(BLITZ), b=large())) == (3, 0)
    assert ends_at(drill("b...22222A ....22222.", begin(BLITZ), b=large())) == (2, 0)


def test_a_large_hostile_is_seen_over_what_hides_a_small_one():
    def seen(size):
        scene = Scene("A...2b. ....2..", b=hostile(size=size))
        return can_see(scene.battle, scene["A"], scene["b"])

    assert (seen(1), seen(2)) == (False, True)


def test_a_template_strikes_a_large_hostile_once():
    scene = Scene("A..b. .....", A=pioneer("tachyon_pistol"), b=hostile(size=2))

    events = scene.play(Attack("A", "tachyon_pistol", "b"), rolls("aim", 12, 12, 12))

    assert len(only(events, ev.Attacked)) == 1
    assert Cell(4, 0) in covered(scene["b"])
