import pytest

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.answers import Attack, Leave, Move
from engine.frontier.queries import space
from engine.frontier.state import Status
from engine.kernel.events import Roll
from tests.support.drills import WINGS, path, reach
from tests.support.scene import Scene, hostile, only, pioneer, rolls


def row(*xs):
    return {Cell(x, 0) for x in xs}


def test_a_move_goes_up_to_speed():
    assert reach(Scene("A......")) == row(1, 2, 3, 4)


def test_every_second_diagonal_costs_double_counting_afresh_each_action():
    scene = Scene("A.. ... ...", A=pioneer(speed=1))

    scene.play(Move("A", Cell(1, 1)), Move("A", Cell(2, 2)))

    assert scene["A"].at == (2, 2)
    assert Cell(2, 2) not in reach(Scene("A.. ... ...", A=pioneer(speed=2)))


@pytest.mark.parametrize("cell", [Cell(-1, 0), Cell(64, 0), Cell(0, 99)])
def test_a_move_cannot_end_off_the_board(cell):
    assert Scene("A. ..").refusal(Move("A", cell)) == "Out of reach."


def test_a_pioneer_passes_through_a_friend_but_cannot_stop_there():
    assert reach(Scene("AB....")) == row(2, 3, 4)


def test_even_a_stunned_enemy_bars_the_way():
    assert reach(Scene("A.b...", b=hostile(stunned=True))) == row(1)


def test_a_move_ends_on_coming_into_contact_with_a_standing_enemy():
    drawing = "A..... ##b###"

    assert reach(Scene(drawing)) == row(1)
    assert reach(Scene(drawing, b=hostile(stunned=True))) == row(1, 2, 3, 4)


def test_contact_starts_a_brawl_which_bars_moving():
    scene = Scene("A..b")

    scene.play(Move("A", Cell(2, 0)))

    assert "Brawling" in scene.refusal(Move("A", Cell(1, 0)))


def test_nobody_squeezes_or_fights_between_two_walls_at_a_corner():
    scene = Scene("A# #b")

    assert not space.in_contact(scene.battle, scene["A"], scene["b"])
    assert reach(Scene("A# #.")) == set()
    assert Cell(1, 1) in reach(Scene("A# ..", A=pioneer(speed=1)))


@pytest.mark.parametrize(("heights", "touching"), [("01", True), ("02", False)])
def test_contact_needs_ground_within_one_level(heights, touching):
    scene = Scene("Ab", heights=heights)

    assert space.in_contact(scene.battle, scene["A"], scene["b"]) is touching
    assert space.gap(scene["A"], scene["b"]) == 1


def test_leaving_takes_one_step_more_than_reaching_the_edge():
    drawing = "..... ..... ..A.. ..... ....."

    assert Scene(drawing, A=pioneer(speed=2)).refusal(Leave("A", Cell(0, 2)))
    assert Scene(drawing, A=pioneer(speed=3)).refusal(Leave("A", Cell(1, 2)))
    assert not Scene(drawing, A=pioneer(speed=3)).refusal(Leave("A", Cell(0, 2)))


def test_a_pioneer_who_leaves_is_out_of_the_fight_but_still_in_the_posse():
    scene = Scene("A.B")

    scene.play(Leave("A", Cell(0, 0)))

    assert scene["A"].status is Status.EXITED
    assert scene["A"] in scene.battle.posse(0)
    assert "out of the fight" in scene.refusal(Move("A", Cell(1, 0)))


@pytest.mark.parametrize("obstacle", "#%*!_")
def test_walls_bushes_props_objectives_and_voids_cannot_be_walked_into(obstacle):
    assert reach(Scene(f"A{obstacle}...", A=pioneer(speed=1))) == set()


def test_an_objective_blocks_sight():
    scene = Scene("A.!.b", A=pioneer("revolver"))

    assert scene.refusal(Attack("A", "revolver", "b")) == "No line of sight."


def test_a_barrier_is_crossed_straight_over_and_never_stood_on():
    assert reach(Scene("A=. .=. .=.", A=pioneer(speed=2))) == {(2, 0), (0, 1), (0, 2)}
    assert reach(Scene("A==..")) == set()


def test_enemies_on_opposite_sides_of_a_barrier_are_brawling():
    facing, askew = Scene("A=b"), Scene("A=. .=b")

    assert space.is_brawling(facing.battle, facing["A"])
    assert not space.is_brawling(askew.battle, askew["A"])


def test_failing_agility_on_entering_rough_ground_ends_the_move_there():
    scene = Scene('A."..', A=pioneer(agility=7))

    events = scene.play(Move("A", Cell(4, 0)), rolls("rough", 8))

    assert only(events, Roll)[0].target_number == 7
    assert (scene["A"].at, events[-1]) == ((2, 0), ev.Stumbled("A"))


def test_rough_ground_is_checked_once_an_action():
    scene = Scene('A".".')

    scene.play(Move("A", Cell(4, 0)), rolls("rough", 6))

    assert scene["A"].at == (4, 0)


@pytest.mark.parametrize(("speed", "left"), [(5, 3), (2, 1)])
def test_starting_in_rough_ground_costs_two_speed_but_leaves_one_and_needs_no_check(speed, left):
    scene = Scene('A""""""', A=pioneer(speed=speed))
    scene.play(Move("A", Cell(1, 0)), rolls("rough", 1))

    assert max(reach(scene)) == (1 + left, 0)
    assert not only(scene.play(Move("A", Cell(2, 0))), Roll)


def test_a_stumble_while_passing_a_friend_ends_short_of_them():
    scene = Scene('A."..B', B=pioneer(at=Cell(2, 0)))

    scene.play(Move("A", Cell(4, 0)), rolls("rough", 12))

    assert scene["A"].at == (1, 0)


@pytest.mark.parametrize("ground", '"~')
def test_a_move_goes_round_bad_ground_when_it_can(ground):
    events = Scene(f"A{ground}. ...").play(Move("A", Cell(2, 0)))

    assert path(events, "A") == [(1, 1), (2, 0)]


def test_a_move_into_rough_ground_enters_it_as_late_as_it_can():
    events = Scene('A""" ....').play(Move("A", Cell(3, 0)), rolls("rough", 12))

    assert path(events, "A")[-1] == (3, 0)


def test_a_move_takes_a_rough_slope_rather_than_a_jump_that_wounds():
    scene = Scene('A. ".', heights="50 32")

    scene.play(Move("A", Cell(1, 0)), rolls("rough", 1))

    assert (scene["A"].at, scene["A"].wounds) == ((1, 0), 0)


@pytest.mark.parametrize(
    ("drawing", "farthest"), [("A123456", 4), ("A333", 2), ("A444", 1), ("A.44", 1)]
)
def test_climbing_costs_the_rise_and_must_be_finished_in_one_move(drawing, farthest):
    assert max(reach(Scene(drawing))) == (farthest, 0)


def test_a_climb_is_never_diagonal():
    assert Cell(1, 1) not in reach(Scene("A# .2", A=pioneer(speed=2)))


def test_a_rise_of_more_than_four_needs_a_ladder():
    assert reach(Scene("A5", A=pioneer(speed=6))) == set()
    assert reach(Scene("A+5", A=pioneer(speed=6))) == row(1, 2)


@pytest.mark.parametrize(("drop", "wounds"), [(4, 0), (5, 1), (8, 1), (9, 2)])
def test_a_jump_costs_one_and_wounds_for_each_four_past_the_first(drop, wounds):
    scene = Scene("A.", heights=f"{drop}0", A=pioneer(speed=1, health=3))

    scene.play(Move("A", Cell(1, 0)))

    assert (scene["A"].at, scene["A"].wounds) == ((1, 0), wounds)


def test_a_pioneer_with_the_speed_climbs_down_a_ladder_unhurt():
    scene = Scene("A+", heights="50", A=pioneer(speed=5))

    scene.play(Move("A", Cell(1, 0)))

    assert (scene["A"].at, scene["A"].wounds) == ((1, 0), 0)


def test_a_jump_that_nixes_ends_the_move():
    scene = Scene("A...B", heights="50000", A=pioneer(wounds=1))

    assert path(scene.play(Move("A", Cell(3, 0))), "A") == [(1, 0)]
    assert scene["A"].status is Status.NIXED


def test_a_leap_needs_a_run_up_as_long_as_the_gap():
    assert reach(Scene("A_..")) == set()
    assert reach(Scene("A._...")) == row(1, 3, 4, 5)
    assert reach(Scene("A.__.", A=pioneer(speed=3))) == row(1)
    assert Cell(11, 0) in reach(Scene("A....._____.", A=pioneer(speed=10)))


def test_a_leap_crosses_a_dip_but_lands_no_higher():
    assert Cell(3, 0) in reach(Scene("A...", heights="5505", A=pioneer(speed=2)))
    assert Cell(3, 0) not in reach(Scene("A._.", heights="0001"))


def test_a_hazard_strikes_once_an_action_whether_entered_or_crossed():
    scene = Scene("A~~.~", A=pioneer(health=4))

    scene.play(Move("A", Cell(3, 0)))
    assert scene["A"].wounds == 1
    scene.play(Move("A", Cell(4, 0)))
    assert scene["A"].wounds == 2


def test_a_flier_crosses_anything_unharmed_but_must_land_on_firm_ground():
    scene = Scene('A#_"~9', toml=WINGS, A=pioneer(abilities=["wings"], speed=5))

    assert reach(scene) == row(3, 4, 5)
    scene.play(Move("A", Cell(5, 0)))
    assert scene["A"].wounds == 0


def test_a_flier_that_lands_in_a_hazard_suffers_it():
    scene = Scene("A.~", toml=WINGS, A=pioneer(abilities=["wings"]))

    scene.play(Move("A", Cell(2, 0)))

    assert scene["A"].wounds == 1


def test_a_barrier_cannot_be_vaulted_onto_much_higher_ground():
    assert reach(Scene("A=3")) == set()


def test_a_leap_may_land_lower_and_then_wounds_as_a_jump_does():
    scene = Scene("A._.", heights="5500")

    scene.play(Move("A", Cell(3, 0)))

    assert (scene["A"].at, scene["A"].wounds) == ((3, 0), 1)


def test_a_move_ends_when_something_met_on_the_way_changes_the_board():
    tripwire = """
        [terrain.acid]
        name = "Tripwire"
        glyph = "--"
        ascii = "--"
        colour = "#808080"
        hazard = [{ do = "for_each", side = "prop", effects = [{ do = "wound", who = "target" }] }]
    """
    scene = Scene("A~..*", toml=tripwire)

    assert path(scene.play(Move("A", Cell(3, 0))), "A") == [(1, 0)]
