from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.board import sight
from engine.board.board import Board, Layout
from engine.board.cells import Cell, cells, disc
from engine.board.mapgen import SIDE, generate
from engine.kernel.dice import Stream, key_from_seed
from tests.support.scene import LEGEND, Scene, content_with

QUICK = settings(derandomize=True, database=None, deadline=None, max_examples=40)
EYES = st.sampled_from([sight.EYE, sight.EYE + 2, sight.EYE + 4])


def ends(drawing, heights=None):
    scene = Scene(drawing, heights=heights)
    return scene.battle.board, scene["A"].at, scene["b"].at


def rows_of(alphabet):
    row = st.lists(st.sampled_from(alphabet), min_size=6, max_size=6).map("".join)
    return st.tuples(*[row] * 5)


@cache
def generated(seed):
    content = content_with()
    layout = generate(content.setting["badlands"].map, Stream(key_from_seed(seed), "map"))
    return Board(layout, content.terrain)


def one_way_lines(board, a, eye_a, eye_b):
    return [
        b
        for b in cells(board.all)
        if sight.is_blocked(board, a, b, eye_a, eye_b)
        != sight.is_blocked(board, b, a, eye_b, eye_a)
    ]


@QUICK
@given(rows_of("....#%"), rows_of("0001235"), EYES, EYES)
def test_blocked_sight_is_the_same_both_ways_over_any_heights(rows, heights, eye_a, eye_b):
    board = Board(Layout(LEGEND, rows, heights), content_with().terrain)

    assert not any(one_way_lines(board, a, eye_a, eye_b) for a in cells(board.all))


@QUICK
@given(st.integers(0, 5), st.integers(0, SIDE - 1), st.integers(0, SIDE - 1), EYES)
def test_blocked_sight_is_the_same_both_ways_on_generated_maps(seed, x, y, eye):
    assert one_way_lines(generated(seed), Cell(x, y), eye, sight.EYE) == []


@pytest.mark.parametrize(
    ("heights", "blocked"),
    [
        ("00100", False),
        ("00200", True),
        ("10201", False),
        ("10200", True),
        ("33000", False),
        ("33300", True),
    ],
)
def test_ground_blocks_when_it_reaches_the_line_from_eye_to_eye(heights, blocked):
    assert sight.is_blocked(*ends("A...b", heights)) == blocked


def test_an_obstacle_stands_on_top_of_its_ground():
    assert not sight.is_blocked(*ends("A.%.b"))
    assert sight.is_blocked(*ends("A.%.b", "00100"))


def test_a_taller_figure_is_seen_over_more():
    assert not sight.is_blocked(*ends("A..2b"), eye_b=sight.EYE + 2)


@pytest.mark.parametrize(
    ("drawing", "blocked"), [("A# .b", False), ("A. #b", False), ("A# #b", True)]
)
def test_a_line_through_a_corner_is_blocked_only_from_both_sides(drawing, blocked):
    assert sight.is_blocked(*ends(drawing)) == blocked


@pytest.mark.parametrize(
    ("drawing", "hidden"),
    [
        ("A.......b", False),
        ("A.....%.b", True),
        ("A.%.....b", False),
        ("A..%....b", True),
        ("A%b", False),
        ("A... .... ...% ..%b", True),
        ("A... .... ...% ...b", False),
    ],
)
def test_terrain_obscures_when_it_rises_above_the_line_from_eye_to_feet(drawing, hidden):
    assert sight.hides_feet(*ends(drawing)) == hidden


@pytest.mark.parametrize(
    ("drawing", "cover"),
    [
        ("A..%b", "light"),
        ("A..@b", "heavy"),
        ("A..*b", "none"),
        ("A.@.b", "none"),
        ("A...b@", "none"),
        ("A...b ....@", "none"),
        ("A@b", "none"),
        ("A... .... ...% ...b", "light"),
        ("A... .... ...% ..@b", "heavy"),
        ("A..... ...... ....@. .....b", "heavy"),
        ("A..... ...... ...... ....@b", "heavy"),
        ("A..... ...... .....@ .....b", "none"),
    ],
)
def test_cover_is_the_best_of_what_is_beside_the_target_and_in_the_way(drawing, cover):
    assert sight.cover(*ends(drawing)) == cover


def test_cover_must_rise_above_the_targets_feet():
    assert sight.cover(*ends("A..@b", "00001")) == "none"


def test_a_blast_does_not_lean_over_cover():
    assert sight.cover(*ends("A@b"), leaning=False) == "heavy"


def test_a_field_of_view_leaves_out_what_is_far_or_behind_a_wall():
    board, a, _ = ends(".#A...b")

    seen = sight.field_of_view(board, a, 2, sight.EYE)

    assert [cell.x for cell in cells(seen)] == [1, 2, 3, 4]
    assert seen & ~disc(a, 2) == 0
