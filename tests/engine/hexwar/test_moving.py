import pytest

from engine.board.cells import Cell
from engine.hexwar.events import WatchEnded
from engine.hexwar.orders import Hold, Melee, Move, Watch
from engine.hexwar.state import Phase
from engine.skirmish.decisions import Done
from engine.skirmish.events import Attacked, Moved
from tests.engine.hexwar.staging import scene
from tests.support.script import only, rolls

MOVING = {"phase": Phase.MOVEMENT}


def furthest(staged):
    return max(
        (
            each.at.x
            for each in staged.decision.answers()
            if isinstance(each, Move) and each.figure == "A"
        ),
        default=0,
    )


def watched(drawing, *watchers, **stats):
    return scene(drawing, battle=MOVING | {"watchers": watchers}, **stats)


def test_a_unit_moves_up_to_its_speed_and_manoeuvres_half_rounded_up():
    assert furthest(scene("A........b", battle=MOVING)) == 4
    assert furthest(scene("A........b", A={"speed": 5})) == 3


@pytest.mark.parametrize(
    ("drawing", "reached"),
    [
        ("A1.......b", 3),
        ("A11......b", 3),
        ("A2.......b", 0),
        ("A.&......b", 4),
        ("A.*......b", 1),
        ("A.C......b", 1),
    ],
)
def test_a_step_up_costs_two_and_cliffs_rocks_and_units_bar_the_way(drawing, reached):
    assert furthest(scene(drawing, battle=MOVING)) == reached


def test_a_move_ends_next_to_an_enemy():
    staged = scene("A..... #b####", battle=MOVING)

    assert furthest(staged) == 1
    assert "cannot get there" in staged.refusal(Move("A", Cell(2, 0)))


def test_a_locked_unit_can_leave_only_by_a_manoeuvre():
    assert "locked" in scene("C..Ab", battle=MOVING).refusal(Move("A", Cell(2, 0)))
    assert scene("C..Ab").refusal(Move("A", Cell(1, 0))) is None


def test_a_manoeuvre_into_contact_is_the_unit_s_one_action():
    staged = scene("CA.b")

    events = staged.play(Move("A", Cell(2, 0)))

    assert not only(events, Attacked)
    assert "had its turn" in staged.refusal(Melee("A", "b"))


def test_a_watcher_fires_once_at_one_less_on_the_first_tile_in_range_and_the_mover_goes_on():
    staged = watched("A..........b", "b", b={"weapon_range": 9})

    events = staged.play(Move("A", Cell(4, 0)), rolls("shot", 4))

    assert [each.path[-1].x for each in only(events, Moved)] == [2, 4]
    assert [each.odds.checks[0].target_number for each in only(events, Attacked)] == [3]


def test_watchers_fire_in_the_order_they_were_set_until_the_mover_falls():
    staged = watched("b.....A.....c....d...E", "c", "b", "d", A={"health": 2})

    events = staged.play(Move("A", Cell(7, 0)), *[rolls("shot", 1), rolls("save", 9)] * 2)

    assert [each.figure for each in only(events, Attacked)] == ["c", "b"]
    assert staged.battle.watchers == ("d",)


@pytest.mark.parametrize(
    ("drawing", "stats"),
    [
        ("A.....c..b", {}),
        ("A.....#..b", {"indirect": True}),
        ("A.@......b", {"ballistic_skill": 3}),
    ],
)
def test_a_watcher_holds_its_fire_past_a_friend_without_sight_or_with_no_chance(drawing, stats):
    assert not only(watched(drawing, "b", b=stats).play(Move("A", Cell(1, 0))), Attacked)


def test_a_manoeuvre_draws_no_overwatch():
    staged = scene("A.......b", battle={"watchers": ("b",)})

    assert not only(staged.play(Move("A", Cell(1, 0))), Attacked)


def test_overwatch_is_lost_on_being_locked():
    events = watched("A.b", "b").play(Move("A", Cell(1, 0)))

    assert only(events, WatchEnded) == [WatchEnded("b", locked=True)]


def test_overwatch_outlasts_the_round_and_its_own_move_but_not_the_movement_phase():
    staged = scene("A.........#b")

    staged.play(Watch("A"), Hold("b"), rolls("initiative", 1), Move("A", Cell(1, 0)))
    assert staged.battle.watchers == ("A",)

    staged.play(Done())
    assert (staged.battle.phase, staged.battle.watchers) == (Phase.ACTION, ())


def test_a_move_goes_round_watched_tiles_if_it_can():
    staged = watched("A... .... .... .... .b..", "b", b={"weapon_range": 3})

    events = staged.play(Move("A", Cell(3, 1)))

    assert not only(events, Attacked)
    assert staged["A"].at == Cell(3, 1)


def test_overwatch_needs_a_gun_and_a_unit_that_is_not_locked():
    assert "locked" in scene("Ab").refusal(Watch("A"))
    assert "no gun" in scene("A.b", A={"weapon_range": 0}).refusal(Watch("A"))
