"""Moves, jumps, climbs, swims and teams."""

import pytest

from engine.board.cells import Cell, cells
from engine.heroes import answers as say
from engine.heroes.answers import (
    Attend,
    Choose,
    Climb,
    Creep,
    Hold,
    Jump,
    Move,
    Point,
    Shoot,
    Use,
    Work,
)
from engine.heroes.queries import moves
from engine.kernel.events import Roll
from engine.skirmish.decisions import Decline
from tests.engine.heroes.staging import apart, scene, state
from tests.support.script import only, rolls

FAR = "." * 22 + "b"


def farthest(drawing, heights=None, **own):
    battle = state(drawing + FAR, heights and heights.ljust(len(drawing + FAR), "0"), A=own)
    return max((cell.x for cell in cells(moves.ways(battle, battle.figures["A"]).area)), default=0)


@pytest.mark.parametrize(
    ("drawing", "own", "cells_moved"),
    [
        ("A", {}, 5),
        ("A", {"marks": ["mounted"]}, 8),
        ("A", {"shock": 3}, 2),
        ("A", {"shock": 4, "wounds": 2}, 0),
        ("A,,,,", {}, 2),
        ("A////", {}, 2),
        ("A=", {}, 4),
        ("A+", {}, 5),
        ("A.#", {}, 1),
        ("A.!", {}, 1),
        ("ACD", {}, 5),
        ("A.&", {"marks": ["mounted"]}, 1),
        ("A._", {"marks": ["mounted"]}, 1),
    ],
)
def test_how_far_a_move_goes(drawing, own, cells_moved):
    assert farthest(drawing, **own) == cells_moved


def test_a_rise_of_one_is_free_and_a_storey_costs_three_by_the_stairs():
    assert farthest("A.....", "012122") == 5
    assert farthest("A^....", "003333") == 3
    assert farthest("A.....", "003333") == 1


def test_nobody_squeezes_between_walls_that_meet_at_a_corner():
    assert scene("A#..... #.....b").refusal(Move("A", Cell(1, 1)))


def test_a_high_wall_or_a_storey_takes_a_whole_action():
    game = scene("A%..." + FAR, "00033".ljust(28, "0"))

    game.play(Climb("A", Cell(2, 0)), Climb("A", Cell(3, 0)))

    assert (game["A"].at, game["A"].done) == (Cell(3, 0), True)


def test_coming_next_to_an_enemy_stops_the_move_unless_it_is_prone():
    drawing, past = "A...... ..b....", Move("A", Cell(4, 0))

    assert scene(drawing).refusal(past)
    assert not scene(drawing, b={"wounds": 1, "marks": ["prone"]}).refusal(past)


def test_contact_fights_free_even_after_two_moves():
    game = scene(apart(11), b={"shock": 1})

    game.play(
        Move("A", Cell(5, 0)),
        Move("A", Cell(10, 0)),
        rolls("fight", 7),
        rolls("fight", 5),
        rolls("wound", 5),
    )

    assert (game["b"].wounds, game["b"].prone) == (1, True)


def test_creeping_lasts_until_a_walk_a_shot_or_an_enemy_within_twelve():
    def creeps_after(distance, *then):
        game = scene(apart(distance))
        game.play(Creep("A", Cell(3, 0)), *then)
        return "creeping" in game["A"].marks

    assert creeps_after(16)
    assert not creeps_after(15)
    assert not creeps_after(20, Move("A", Cell(4, 0)))
    assert not creeps_after(20, Shoot("A", "auto_rifle", "b"), rolls("shoot", 2))
    assert scene(apart(20)).refusal(Creep("A", Cell(4, 0)))


ROOFS = "33333000333".ljust(34, "0")


def test_backing_up_running_and_jumping_four_is_too_much_for_one_turn():
    game = scene("....A......" + FAR, ROOFS)

    game.play(Move("A", Cell(0, 0)))

    assert game.refusal(Jump("A", Cell(8, 0)))


def test_running_four_and_jumping_four_leaves_a_move_of_two():
    game = scene("A.........." + FAR, "33333000333333".ljust(34, "0"))

    game.play(Jump("A", Cell(8, 0)), rolls("jump", 2))

    assert not game.refusal(Move("A", Cell(10, 0)))
    assert game.refusal(Move("A", Cell(11, 0)))


def test_a_jump_on_a_one_is_a_fall_at_one_more_for_each_storey():
    game = scene("A.........." + FAR, ROOFS)

    game.play(Jump("A", Cell(8, 0)), rolls("jump", 1), rolls("wound", 5))

    assert (game["A"].at, game["A"].wounds) == (Cell(5, 0), 1)


def test_a_jump_clears_no_figure_and_no_wall():
    assert not scene("A..?.." + FAR).refusal(Jump("A", Cell(4, 0)))
    assert scene("A..C.." + FAR).refusal(Jump("A", Cell(4, 0)))
    assert scene("A..#.." + FAR).refusal(Jump("A", Cell(4, 0)))


@pytest.mark.parametrize(
    ("own", "face", "x", "wounds", "fate"),
    [
        ({}, 3, 4, 0, ""),
        ({}, 2, 1, 1, ""),
        ({}, 1, -1, 0, "drowned"),
        ({"traits": ["armored"]}, 4, 1, 1, ""),
        ({"traits": ["armored"]}, 5, 4, 0, ""),
        ({"gear": ["heavy_armor"]}, 7, 1, 1, ""),
    ],
)
def test_a_swim_is_one_task_and_armour_makes_it_harder(own, face, x, wounds, fate):
    game = scene("A~~~~~~~~~~C" + FAR, A=own)

    game.play(Move("A", Cell(4, 0)), rolls("swim", face))

    assert (game["A"].at.x, game["A"].wounds, game["A"].fate) == (x, wounds, fate)


def test_a_natural_ten_swims_five_more():
    game = scene("A~~~~~~~~~~" + FAR)

    game.play(Move("A", Cell(5, 0)), rolls("swim", 10), Point("A", Cell(10, 0)))

    assert (game["A"].at.x, game["A"].actions) == (10, 1)


def test_a_door_opens_for_whoever_walks_through_and_no_longer_blocks_sight():
    game, shot = scene("A+......b"), Shoot("A", "auto_rifle", "b")
    assert game.refusal(shot) == "No line of sight."

    game.play(Work("A", "open", Cell(1, 0)))

    assert (game.refusal(shot), game["A"].actions) == (None, 2)
    other = scene("A+......b")
    other.play(Move("A", Cell(2, 0)))
    assert other.battle.board.terrain_id(Cell(1, 0)) == "doorway"


def test_a_mount_waits_for_whoever_gets_off_but_not_for_the_wounded():
    game = scene(apart(9), A={"traits": ["mounted"]}, b={"traits": ["mounted"]})
    game.play(Attend("A", "dismount"), Work("A", "mount", Cell(0, 0)))
    assert "mounted" in game["A"].marks

    game.play(Shoot("b", "auto_rifle", "A"), rolls("shoot", 8, 8), rolls("wound", 6))

    assert (game["A"].marks, game.battle.tokens) == ({"prone"}, {})


def test_with_loose_mounts_a_riderless_one_stays_and_wanders():
    game = scene(
        apart(9),
        battle={"hands": ((), ())},
        setup={"optional": ("loose_mounts",)},
        b={"traits": ["mounted"]},
    )

    game.play(Shoot("A", "auto_rifle", "b"), rolls("shoot", 8), rolls("wound", 6))
    game.play(
        Hold("A"), rolls("direction", 2), rolls("wander", 4), rolls("deal", 9), rolls("deal", 9)
    )

    assert [each.at for each in game.battle.lying()] == [Cell(5, 0)]


def test_only_a_figure_at_the_edge_can_leave():
    game = scene("..... .A... ..... C...b")

    assert game.refusal(Attend("A", "leave"))
    game.play(Attend("C", "leave"))
    assert game["C"].fate == "left"


TEAM = {"A": {"role": "specialist", "guns": ["machine_gun"]}, "C": {"serves": "A", "group": "A"}}


def test_a_team_moves_four_together_on_one_card():
    game = scene("CA" + FAR, **TEAM)
    assert game.decision.figures() == ["A"]
    assert game.refusal(Move("A", Cell(6, 0)))

    game.play(Move("A", Cell(5, 0)))

    assert (game["C"].at, game["C"].done) == (Cell(4, 0), True)


def test_a_team_gun_takes_two_actions_to_set_up_and_one_to_pack():
    game, shot = scene("CA" + FAR, **TEAM), Shoot("A", "machine_gun", "b")
    assert game.refusal(shot) == "That gun must be set up first."
    game.play(Attend("A", "set_up"))
    assert game["A"].done

    game = scene("CA" + FAR, **TEAM | {"A": TEAM["A"] | {"marks": ["set_up"]}})
    assert (game.refusal(shot), bool(game.refusal(Move("A", Cell(3, 0))))) == (None, True)
    game.play(Attend("A", "pack_up"), Move("A", Cell(3, 0)))
    assert game["A"].at == Cell(3, 0)


def test_a_lone_gunner_fires_but_cannot_move_until_a_regular_joins_it():
    game = scene("CA" + FAR, A=TEAM["A"] | {"marks": ["set_up"]})
    assert not game.refusal(Shoot("A", "machine_gun", "b"))
    assert scene("CA" + FAR, A=TEAM["A"]).refusal(Move("A", Cell(3, 0)))

    game.play(say.Assist("C", "serve", "A"))

    assert (game["C"].serves, game["C"].group) == ("A", "A")


def test_a_hit_on_a_team_goes_to_either_and_a_charge_meets_both():
    team = {"b": TEAM["A"], "c": {"serves": "b", "group": "b"}}
    game = scene("A...bc", **team)

    game.play(
        Shoot("A", "auto_rifle", "b"), rolls("shoot", 9), rolls("victim", 2), rolls("wound", 9)
    )
    assert (game["b"].fate, game["c"].fate) == ("", "out_of_action")

    game = scene("A...bc", **team)
    game.play(
        say.Fight("A", "b"),
        rolls("fight", 6),
        rolls("fight", 5),
        rolls("fight", 9),
        rolls("wound", 9),
    )
    assert game["A"].fate


def test_a_failed_recovery_allows_only_falling_back():
    game = scene("......A...b", A={"shock": 1})

    game.play(say.Recover("A"), rolls("recovery", 3))

    assert list(cells(game.decision.area)) == [Cell(x, 0) for x in (2, 3, 4, 5)]
    game.play(Decline())
    assert (game["A"].shock, game["A"].done) == (1, True)


@pytest.mark.parametrize(
    ("victim", "marks", "places"), [(1, [], (8, 7)), (2, [], (8, 7)), (1, ["set_up"], (4, 5))]
)
def test_a_team_runs_four_for_cover_together_unless_its_gun_is_set_up(victim, marks, places):
    gunner = {"guns": ["machine_gun"], "marks": marks}
    game = scene("A...bc....=..", b=gunner, c={"serves": "b", "group": "b"})

    game.play(
        Shoot("A", "auto_rifle", "b"), rolls("shoot", 9), rolls("victim", victim), rolls("wound", 2)
    )

    assert (game["b"].at.x, game["c"].at.x) == places


def test_a_loader_that_was_left_behind_stays_there():
    game = scene("C..A" + FAR, C=TEAM["C"])
    game.play(Move("A", Cell(6, 0)))
    assert game["C"].at == Cell(0, 0)


@pytest.mark.parametrize(
    ("order", "marks", "distance", "needs"),
    [(Creep, [], 20, 10), (Move, ["creeping"], 20, 9), (Creep, ["creeping"], 13, 6)],
)
def test_overwatch_meets_a_figure_as_it_is_moving_now(order, marks, distance, needs):
    game = scene(apart(distance), battle={"watchers": ("b",)}, A={"marks": marks})

    events = game.play(order("A", Cell(1, 0)), Choose("auto_rifle"), rolls("shoot", 2))

    assert only(events, Roll)[0].target_number == needs


def test_an_enemy_that_teleports_near_ends_a_creep():
    game = scene(apart(20), A={"gear": ["teleporter_belt"]}, b={"marks": ["creeping"]})

    game.play(
        Use("A", "teleporter_belt", at=Cell(12, 0)), rolls("direction", 1), rolls("deviation", 1)
    )

    assert "creeping" not in game["b"].marks
