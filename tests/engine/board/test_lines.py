from itertools import islice, pairwise, product

from engine.board.cells import Cell, distance
from engine.board.lines import between, crossing, ray, steps

CENTRE = Cell(10, 10)
AROUND = [CENTRE.offset(x, y) for x, y in product(range(-7, 8), repeat=2) if x or y]


def test_a_line_leaves_out_its_ends():
    assert between(Cell(0, 0), Cell(3, 0)) == [Cell(1, 0), Cell(2, 0)]
    assert between(Cell(0, 0), Cell(1, 0)) == between(Cell(0, 0), Cell(0, 0)) == []


def test_a_line_crosses_exactly_the_cells_whose_inside_it_enters():
    for end in AROUND:
        dx, dy = end.x - CENTRE.x, end.y - CENTRE.y
        box = product(range(min(0, dx), max(0, dx) + 1), range(min(0, dy), max(0, dy) + 1))
        entered = {(x, y) for x, y in box if 2 * abs(x * dy - y * dx) < abs(dx) + abs(dy)}

        assert set(crossing(dx, dy).entered) == entered - {(0, 0), (dx, dy)}


def test_a_line_is_the_same_from_either_end():
    assert all(between(CENTRE, end) == between(end, CENTRE)[::-1] for end in AROUND)


def test_a_line_through_a_corner_names_the_cells_on_both_sides():
    assert crossing(3, 1) == (((1, 0), (2, 1)), (((2, 0), (1, 1)),))


def test_a_ray_goes_on_past_the_cell_that_it_is_aimed_at():
    cells = list(islice(ray(Cell(0, 0), Cell(2, 1)), 6))

    assert cells == [(1, 0), (1, 1), (2, 1), (3, 1), (3, 2), (4, 2)]


def test_a_ray_aimed_at_its_own_cell_goes_nowhere():
    assert list(ray(CENTRE, CENTRE)) == []


def test_a_walk_reaches_its_end_by_the_fewest_single_steps():
    for end in AROUND:
        walk = steps(CENTRE, end)

        assert walk[-1] == end
        assert len(walk) == max(abs(end.x - CENTRE.x), abs(end.y - CENTRE.y))
        assert all(distance(a, b) == 1 for a, b in pairwise([CENTRE, *walk]))
