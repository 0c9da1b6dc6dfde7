import pytest

from engine.board.board import Board, Layout
from engine.board.cells import (
    STRIDE,
    Cell,
    Zone,
    area_of,
    bit,
    block,
    cells,
    corners_touching,
    corners_within,
    disc,
    distance,
    first,
    footprint,
    grow,
    holds,
)
from tests.support.scene import Scene, content_with


@pytest.mark.parametrize(
    ("x", "y", "length"), [(0, 0, 0), (4, 0, 4), (1, 1, 1), (2, 2, 3), (3, 3, 4), (2, 5, 6)]
)
def test_every_second_diagonal_counts_double(x, y, length):
    assert distance(Cell(0, 0), Cell(x, y)) == distance(Cell(x, 0), Cell(0, y)) == length


def test_cells_come_north_first_and_then_west_first():
    area = area_of([Cell(0, 2), Cell(5, 1), Cell(3, 1)])

    assert list(cells(area)) == [Cell(3, 1), Cell(5, 1), Cell(0, 2)]
    assert first(area) == Cell(3, 1)


@pytest.mark.parametrize("cell", [Cell(-1, 1), Cell(0, -1), Cell(STRIDE, 0), Cell(0, 10**9)])
def test_a_cell_far_off_the_board_does_not_wrap_onto_it(cell):
    assert not holds(block(STRIDE, 48), cell)


@pytest.mark.parametrize("centre", [Cell(0, 0), Cell(20, 17), Cell(47, 46)])
@pytest.mark.parametrize("radius", [0, 1, 2, 3, 12])
def test_a_disc_is_every_cell_within_its_radius(centre, radius):
    near = (cell for cell in cells(block(48, 48)) if distance(centre, cell) <= radius)

    assert disc(centre, radius) == area_of(near)


def test_growing_from_the_west_edge_does_not_reach_the_east_edge():
    assert grow(bit(Cell(0, 1))) & block(48, 48) == block(2, 3)


def test_a_large_figure_is_placed_by_its_north_west_corner():
    zone = Zone(2, 2, 3, 2)

    assert footprint(Cell(2, 2), 2) == Zone(2, 2, 2, 2).area
    assert corners_within(zone.area, 2) == Zone(2, 2, 2, 1).area
    assert corners_touching(zone.area, 2) == Zone(1, 1, 4, 3).area


def test_the_edge_is_the_outer_ring_of_cells():
    board = Scene(".... .A.. ....").battle.board

    assert list(cells(board.all & ~board.edge)) == [Cell(1, 1), Cell(2, 1)]


def test_a_cells_top_is_its_elevation_and_what_stands_on_it():
    board = Scene("A%#", heights="123").battle.board

    assert [board.top(Cell(x, 0)) for x in range(3)] == [1, 3, 7]


@pytest.mark.parametrize(
    ("rows", "elevations", "complaint"),
    [
        (("..", "."), ("00", "0"), "length"),
        ((".?",), ("00",), "legend"),
        ((".",), ("x",), "legend"),
    ],
)
def test_a_malformed_map_is_refused(rows, elevations, complaint):
    with pytest.raises(ValueError, match=complaint):
        Board(Layout({".": "floor"}, rows, elevations), content_with().terrain)
