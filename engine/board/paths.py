"""Path finding by flood fill, over whatever strides a rulebook allows.

Costs are counted in halves. A straight step is 2 and a diagonal 3, so that rounding the
total down makes every second diagonal count double, with no parity to carry.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from engine.board.cells import STRIDE, Area, Cell, bit, cell_at, cells, disc, first, index

STRAIGHT = 2
DIAGONAL = 3


class Stride(NamedTuple):
    """One way to get from a cell to another, such as a step, a climb or a leap."""

    dx: int
    dy: int
    cost: int
    origins: Area
    """The cells from which it can be taken."""
    run_up: int = 0
    """What must already have been spent."""
    name: str = "step"


_run_up = attrgetter("run_up")


class Leg(NamedTuple):
    """One stride of a route: where it ends, and the total spent by then."""

    cell: Cell
    spent: int
    name: str


Route = tuple[Leg, ...]


def allowance(speed: int) -> int:
    """The most halves that round down to `speed`."""
    return 2 * speed + 1


class Flood:
    """Everywhere that a figure can get to from one cell, and by what route.

    It passes only through `allowed` cells, and goes no further from one in `stops`.
    Given an area to start from, it sets out from all of its cells at once.
    """

    def __init__(
        self,
        strides: Sequence[Stride],
        start: Cell | Area,
        budget: int,
        allowed: Area,
        stops: Area = 0,
    ) -> None:
        self.start = start
        self._budget = budget
        self._allowed = allowed
        self._stops = stops
        near = allowed
        if isinstance(start, Cell):
            # Only a leap covers more ground than it costs, and most strides begin nowhere near.
            leaps = strides and max(map(_run_up, strides))
            near, start = disc(start, budget if leaps else budget // STRAIGHT), bit(start)
        near |= start
        self._near = [stride for stride in strides if stride.origins & near]
        # Plain tuples unpack faster than named ones, and this is the engine's hottest loop.
        ways = self._ways = [
            (s.dy * STRIDE + s.dx, s.cost, s.origins, s.run_up) for s in self._near
        ]
        onward = ~stops
        # A layer holds the cells reached at exactly that cost, since a leap needs its run-up.
        layers = [0] * (max(budget, 0) + 1)
        frontier = layers[0] = self.area = start
        for spent in range(budget + 1):
            if spent:
                layers[spent] &= allowed
                self.area |= layers[spent]
                frontier = layers[spent] & onward
            left = budget - spent
            if not frontier or left < STRAIGHT:
                continue
            for by, cost, origins, run_up in ways:
                if cost <= left and spent >= run_up and (movers := frontier & origins):
                    layers[spent + cost] |= movers << by if by > 0 else movers >> -by
        self._layers = layers

    def avoiding(self, area: Area) -> "Flood":
        """The same flood, kept out of an area."""
        if not area & self.area:
            return self
        return Flood(self._near, self.start, self._budget, self._allowed & ~area, self._stops)

    def cost(self, cell: Cell) -> int:
        """The least that it takes to get to a cell in `area`."""
        mark = bit(cell)
        for spent, layer in enumerate(self._layers):
            if layer & mark:
                return spent
        raise ValueError(f"the flood does not reach {cell}")

    def within(self, budget: int) -> Area:
        if budget >= len(self._layers) - 1:
            return self.area
        area = 0
        for layer in self._layers[: max(budget + 1, 0)]:
            area |= layer
        return area

    def cheapest(self, goals: Area) -> Cell | None:
        for layer in self._layers:
            if reached := layer & goals:
                return first(reached)
        return None

    def cheapest_first(self, goals: Area) -> Iterator[Cell]:
        """The goals that it reaches, by cost, then y, then x."""
        for layer in self._layers:
            if reached := layer & goals:
                goals ^= reached
                yield from cells(reached)

    def route(self, goal: Cell) -> Route:
        legs = []
        place, spent = index(goal), self.cost(goal)
        while spent:
            stride = self._stride_into(place, spent)
            legs.append(Leg(cell_at(place), spent, stride.name))
            place -= stride.dy * STRIDE + stride.dx
            spent -= stride.cost
        return tuple(reversed(legs))

    def _stride_into(self, place: int, spent: int) -> Stride:
        for number, (by, cost, origins, run_up) in enumerate(self._ways):
            before = spent - cost
            if before >= run_up and place >= by:
                origin = (1 << (place - by)) & self._layers[before]
                if origin & origins and not (before and origin & self._stops):
                    return self._near[number]
        raise AssertionError("every cell in a layer was reached from an earlier one")


class Field:
    """How far each cell is from a goal, worked out only as far as anyone asks.

    It knows no figures, so one field serves everyone with the same goal.
    """

    def __init__(self, strides: Sequence[Stride], goals: Area, allowed: Area) -> None:
        self._strides = [(s.dy * STRIDE + s.dx, s.cost, s.origins) for s in strides]
        self._unseen = allowed & ~goals
        self._frontier = goals
        self._within = [goals]
        """For each cost, every cell that is no further than that."""
        self._coming: dict[int, Area] = {}

    def nearest(self, candidates: Area) -> Area:
        """Those candidates that are nearest to the goal; none if it is out of their reach."""
        spent = self.cost(candidates)
        return 0 if spent is None else self._within[spent] & candidates

    def cost(self, candidates: Area) -> int | None:
        """The least that it takes to get from any candidate to the goal."""
        if self._within[-1] & candidates:
            return bisect_left(self._within, True, key=lambda area: bool(area & candidates))
        while self._extend():
            if self._frontier & candidates:
                return len(self._within) - 1
        return None

    def within(self, cost: int) -> Area:
        """Every cell from which it takes no more than this to get to the goal."""
        while len(self._within) <= cost and self._extend():
            pass
        return self._within[min(cost, len(self._within) - 1)]

    def everywhere(self) -> Area:
        """Every cell from which the goal can be reached."""
        while self._extend():
            pass
        return self._within[-1]

    def _extend(self) -> bool:
        spent, frontier, coming = len(self._within) - 1, self._frontier, self._coming
        if frontier:
            for by, cost, origins in self._strides:
                if sources := (frontier >> by if by > 0 else frontier << -by) & origins:
                    coming[spent + cost] = coming.get(spent + cost, 0) | sources
        if not coming:
            return False
        self._frontier = coming.pop(spent + 1, 0) & self._unseen
        self._unseen ^= self._frontier
        self._within.append(self._within[-1] | self._frontier)
        return True
