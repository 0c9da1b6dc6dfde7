from itertools import product

from engine.board.board import Board, Layout
from engine.board.cells import Cell, area_of, nearest
from engine.board.lines import away, between, crossed, crossing, grazed
from engine.board.templates import wedge
from engine.board.terrain import Terrain

GROUND = Terrain(name="Ground", glyph="  ", ascii="  ", colour="#000000")
BOARD = Board(Layout({".": "ground"}, ("." * 13,) * 13, ("0" * 13,) * 13), {"ground": GROUND})


def test_a_line_as_an_area_has_the_cells_that_it_enters_and_grazes():
    for a, b in product([Cell(x, y) for x in range(6) for y in range(6)], repeat=2):
        corners = crossing(b.x - a.x, b.y - a.y).corners

        assert crossed(a, b) == area_of(between(a, b))
        assert grazed(a, b) == area_of(a.offset(*side) for pair in corners for side in pair)


def test_a_wedge_of_five_has_15_cells_along_a_row_and_13_along_a_diagonal():
    assert wedge(BOARD, Cell(6, 6), Cell(7, 6), 5).bit_count() == 15
    assert wedge(BOARD, Cell(6, 6), Cell(3, 3), 5).bit_count() == 13


def test_a_push_goes_straight_on_and_counts_every_second_diagonal_double():
    assert away(Cell(0, 0), Cell(3, 0), 2) == [Cell(4, 0), Cell(5, 0)]
    assert away(Cell(0, 0), Cell(1, 1), 3) == [Cell(2, 2), Cell(3, 3)]
    assert away(Cell(1, 1), Cell(1, 1), 3) == []


def test_the_nearest_cell_of_an_area_is_the_northernmost_of_equals():
    assert nearest(area_of([Cell(5, 7), Cell(5, 3), Cell(0, 0)]), Cell(5, 5)) == Cell(5, 3)
    assert nearest(0, Cell(5, 5)) is None
