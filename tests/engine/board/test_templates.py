import pytest

from engine.board.board import Board, Layout
from engine.board.cells import Cell, cells, disc, distance, holds
from engine.board.templates import clock_line, cone, line_to_edge
from tests.support.scene import LEGEND, content_with

CENTRE = Cell(15, 15)


def field(width, height):
    layout = Layout(LEGEND, ("." * width,) * height, ("0" * width,) * height)
    return Board(layout, content_with().terrain)


def drawn(board, area):
    return [
        "".join(".x"[holds(area, Cell(x, y))] for x in range(board.width))
        for y in range(board.height)
    ]


@pytest.mark.parametrize(("radius", "count"), [(1, 9), (2, 21), (3, 37)])
def test_a_blast_covers_a_rounded_square(radius, count):
    assert disc(CENTRE, radius).bit_count() == count


def test_a_beam_runs_through_its_target_to_the_edge():
    assert line_to_edge(field(5, 5), Cell(3, 3), Cell(2, 2)) == [(2, 2), (1, 1), (0, 0)]


def test_a_cone_is_one_wide_at_its_start_and_three_at_its_end():
    board = field(10, 5)

    assert drawn(board, cone(board, Cell(1, 2), Cell(4, 2), 2, 6)) == [
        "..........",
        ".....xxx..",
        "...xxxxx..",
        ".....xxx..",
        "..........",
    ]


def test_a_cone_covers_the_cell_that_it_is_aimed_at_in_any_direction():
    board = field(31, 31)
    aims = [cell for cell in cells(disc(CENTRE, 6)) if cell != CENTRE]

    assert all(holds(cone(board, CENTRE, aim, 1, 6), aim) for aim in aims)


@pytest.mark.parametrize(
    ("hour", "offset"),
    [
        *[(12, (0, -4)), (1, (2, -3)), (2, (3, -2)), (3, (4, 0)), (4, (3, 2)), (5, (2, 3))],
        *[(6, (0, 4)), (7, (-2, 3)), (8, (-3, 2)), (9, (-4, 0)), (10, (-3, -2)), (11, (-2, -3))],
    ],
)
def test_a_scatter_follows_a_clock_with_twelve_to_the_north(hour, offset):
    assert clock_line(CENTRE, hour, 4)[-1] == CENTRE.offset(*offset)


def test_a_scatter_goes_its_full_distance_at_every_hour():
    for length in range(1, 13):
        ends = [clock_line(CENTRE, hour, length)[-1] for hour in range(1, 13)]

        assert {distance(CENTRE, end) for end in ends} == {length}
