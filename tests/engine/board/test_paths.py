from heapq import heappop, heappush

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.board.cells import DIRECTIONS, Cell, area_of, bit, block, cells, distance, holds
from engine.board.paths import DIAGONAL, STRAIGHT, Field, Flood, Stride, allowance

BOARD = block(6, 6)
CELLS = list(cells(BOARD))
WALKING = [Stride(x, y, DIAGONAL if x and y else STRAIGHT, block(20, 20)) for x, y in DIRECTIONS]

places = st.sampled_from(CELLS)
few = st.sets(places, max_size=10).map(area_of)
most = few.map(lambda area: BOARD & ~area)
quick = settings(derandomize=True, max_examples=80, deadline=None, database=None)


def strides(run_ups):
    offsets = st.sampled_from([*DIRECTIONS, (2, 0), (0, -3)])
    one = st.tuples(offsets, st.integers(STRAIGHT, 7), most, run_ups)
    return st.lists(one.map(lambda s: Stride(*s[0], *s[1:])), min_size=4, max_size=12)


def dijkstra(ways, start, budget, allowed, stops=0, revisit=False):
    """With `revisit`, a cell may be entered again at a higher cost, as for a run-up."""
    costs, done, heap = {}, set(), [(0, start)]
    while heap:
        spent, cell = heappop(heap)
        if (spent, cell) in done or (cell in costs and not revisit):
            continue
        done.add((spent, cell))
        costs.setdefault(cell, spent)
        if spent and holds(stops, cell):
            continue
        for way in ways:
            to, total = cell.offset(way.dx, way.dy), spent + way.cost
            open_to = holds(way.origins, cell) and holds(allowed, to)
            if open_to and way.run_up <= spent and total <= budget:
                heappush(heap, (total, to))
    return costs


@quick
@given(strides(st.sampled_from([0, 0, 4])), places, st.integers(0, 17), most, few)
def test_a_flood_agrees_with_dijkstra(ways, start, budget, allowed, stops):
    flood = Flood(ways, start, budget, allowed, stops)

    costs = {cell: flood.cost(cell) for cell in cells(flood.area)}

    assert costs == dijkstra(ways, start, budget, allowed, stops, revisit=True)
    for goal, cost in costs.items():
        at, spent = start, 0
        for leg in flood.route(goal):
            assert holds(allowed, leg.cell)
            assert not (spent and holds(stops, at))
            assert any(
                (at.offset(way.dx, way.dy), spent + way.cost) == leg[:2]
                and holds(way.origins, at)
                and way.run_up <= spent
                for way in ways
            )
            at, spent = leg[:2]
        assert (at, spent) == (goal, cost)


@quick
@given(strides(st.just(0)), few, most)
def test_a_field_agrees_with_dijkstra(ways, goals, allowed):
    field, joined = Field(ways, goals, allowed), []

    for start in cells(allowed | goals):
        costs = dijkstra(ways, start, 999, allowed | goals)
        expected = min((costs[goal] for goal in cells(goals) if goal in costs), default=None)
        assert field.cost(bit(start)) == expected
        joined += [] if expected is None else [start]
    assert field.everywhere() == area_of(joined)


def test_on_open_ground_a_speed_reaches_exactly_that_distance():
    start = Cell(9, 9)
    for speed in range(8):
        near = (cell for cell in cells(block(20, 20)) if distance(start, cell) <= speed)

        assert Flood(WALKING, start, allowance(speed), block(20, 20)).area == area_of(near)


def test_of_cells_that_cost_the_same_the_northern_then_the_western_is_taken():
    flood = Flood(WALKING, Cell(2, 2), 9, BOARD)

    assert flood.cheapest(area_of([Cell(2, 3), Cell(3, 2), Cell(1, 2), Cell(0, 0)])) == Cell(1, 2)
