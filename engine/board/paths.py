"""Path finding by flood fill, over whatever strides a rulebook allows.

Costs are counted in halves. A straight step is 2 and a diagonal 3, so that rounding the
total down makes every second diagonal count double, with no parity to carry.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.board.cells import STRIDE, Area, Cell, bit, cells, first, index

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
    """

    def __init__(
        self, strides: Sequence[Stride], start: Cell, budget: int, allowed: Area, stops: Area = 0
    ) -> None:
        self.start = start
        self._strides = strides
        self._budget = budget
        self._allowed = allowed
        self._stops = stops
        # Plain tuples unpack faster than named ones, and this is the engine's hottest loop.
        ways = [(s.dy * STRIDE + s.dx, s.cost, s.origins, s.run_up) for s in strides]
        onward = allowed & ~stops
        # A layer holds the cells reached at exactly that cost, since a leap needs its run-up.
        layers = [0] * (max(budget, 0) + 1)
        layers[0] = bit(start)
        for spent in range(budget - STRAIGHT + 1):
            if not (frontier := layers[spent] & onward if spent else layers[0]):
                continue
            left = budget - spent
            for by, cost, origins, run_up in ways:
                if cost <= left and spent >= run_up and (movers := frontier & origins):
                    layers[spent + cost] |= movers << by if by > 0 else movers >> -by
        self._layers = [layers[0], *[layer & allowed for layer in layers[1:]]]
        self.area = self.within(len(layers))

    def avoiding(self, area: Area) -> "Flood":
        """The same flood, kept out of an area."""
        if not area & self.area:
            return self
        return Flood(self._strides, self.start, self._budget, self._allowed & ~area, self._stops)

    def cost(self, cell: Cell) -> int:
        """The least that it takes to get to a cell in `area`."""
        mark = bit(cell)
        return next(spent for spent, layer in enumerate(self._layers) if layer & mark)

    def within(self, budget: int) -> Area:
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
        cell, spent = goal, self.cost(goal)
        while spent:
            stride = self._stride_into(index(cell), spent)
            legs.append(Leg(cell, spent, stride.name))
            cell, spent = cell.offset(-stride.dx, -stride.dy), spent - stride.cost
        return tuple(reversed(legs))

    def _stride_into(self, place: int, spent: int) -> Stride:
        for stride in self._strides:
            before, origin = spent - stride.cost, place - stride.dy * STRIDE - stride.dx
            if before >= stride.run_up and origin >= 0:
                mark = 1 << origin & self._layers[before]
                if mark & stride.origins and not (before and mark & self._stops):
                    return stride
        raise AssertionError("every cell in a layer was reached from an earlier one")


class Field:
    """How far each cell is from a goal, worked out only as far as anyone asks.

    It knows no figures, so one field serves everyone with the same goal.
    """

    def __init__(self, strides: Sequence[Stride], goals: Area, allowed: Area) -> None:
        self._strides = [(s.dy * STRIDE + s.dx, s.cost, s.origins) for s in strides]
        self._unseen = allowed & ~goals
        self._layers = [goals]
        self._coming: dict[int, Area] = {}

    def nearest(self, candidates: Area) -> Area:
        """Those candidates that are nearest to the goal; none if it is out of their reach."""
        spent = self.cost(candidates)
        return 0 if spent is None else self._layers[spent] & candidates

    def cost(self, candidates: Area) -> int | None:
        """The least that it takes to get from any candidate to the goal."""
        for spent, layer in enumerate(self._layers):
            if layer & candidates:
                return spent
        while self._extend():
            if self._layers[-1] & candidates:
                return len(self._layers) - 1
        return None

    def everywhere(self) -> Area:
        """Every cell from which the goal can be reached."""
        while self._extend():
            pass
        return sum(self._layers)

    def _extend(self) -> bool:
        spent, frontier, coming = len(self._layers) - 1, self._layers[-1], self._coming
        if frontier:
            for by, cost, origins in self._strides:
                if sources := (frontier >> by if by > 0 else frontier << -by) & origins:
                    coming[spent + cost] = coming.get(spent + cost, 0) | sources
        if not coming:
            return False
        layer = coming.pop(spent + 1, 0) & self._unseen
        self._unseen ^= layer
        self._layers.append(layer)
        return True
