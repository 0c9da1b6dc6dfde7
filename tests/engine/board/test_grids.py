from itertools import pairwise, product

import pytest

from engine.board.cells import Cell
from engine.board.grids import HEXES, SQUARES

CELLS = [Cell(x, y) for x, y in product(range(3, 10), repeat=2)]


@pytest.mark.parametrize(("grid", "count"), [(HEXES, 6), (SQUARES, 8)])
@pytest.mark.parametrize("cell", [Cell(6, 6), Cell(6, 7)])
def test_a_cell_s_neighbours_are_just_those_one_step_off(grid, count, cell):
    near = {each for each in CELLS if grid.distance(cell, each) == 1}

    assert set(grid.neighbours(cell)) == near
    assert len(near) == count


def test_odd_rows_of_hexes_lie_to_the_east():
    assert HEXES.distance(Cell(0, 1), Cell(1, 0)) == 1
    assert HEXES.distance(Cell(0, 0), Cell(1, 1)) == 2


def test_a_line_of_hexes_is_unbroken_and_the_same_from_either_end():
    for a, b in product(CELLS[::3], CELLS):
        lines = HEXES.lines(a, b)

        assert sorted(line[::-1] for line in lines) == sorted(HEXES.lines(b, a))
        for line in lines if a != b else ():
            assert len(line) == HEXES.distance(a, b) - 1
            assert all(HEXES.distance(*step) == 1 for step in pairwise([a, *line, b]))


def test_a_line_along_an_edge_has_two_sides():
    assert sorted(HEXES.lines(Cell(2, 0), Cell(2, 2))) == [[Cell(1, 1)], [Cell(2, 1)]]
    assert HEXES.lines(Cell(0, 0), Cell(2, 0)) == [[Cell(1, 0)]]


@pytest.mark.parametrize("cell", [Cell(6, 6), Cell(6, 7)])
def test_six_keys_lead_to_the_six_neighbours_and_a_leap_is_five_steps(cell):
    ways = [(-1, 0), (1, 0), *product((-1, 1), repeat=2)]

    assert {HEXES.onward(cell, *way) for way in ways} == set(HEXES.neighbours(cell))
    for dx, dy in ways:
        stepped = cell
        for _ in range(5):
            stepped = HEXES.onward(stepped, dx, dy)
        assert HEXES.onward(cell, 5 * dx, 5 * dy) == stepped
