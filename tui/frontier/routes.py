"""Getting a Pioneer somewhere in as many Moves as it takes, and toward its goals."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from engine.board.cells import (
    Area,
    Cell,
    bit,
    cell_at,
    cells,
    disc,
    distance,
    first,
    holds,
    index,
    union,
)
from engine.board.paths import STRAIGHT, Route
from engine.frontier import answers as an
from engine.frontier.decisions.repertoire import Repertoire
from engine.frontier.definitions import world
from engine.frontier.queries import advances, goals, space
from engine.frontier.queries.reach import Reach, by_pace
from engine.kernel.derived import lazy, memoised

_ARRIVALS = 8
"""How many cells of a goal are compared."""


class Hop(NamedTuple):
    """One Move of a route."""

    answer: an.Move | an.Leave
    reach: Reach
    route: Route


class _Toll(NamedTuple):
    """A waypoint's cost: danger first, then a detour, then a short first Move."""

    is_awkward: bool
    is_unsafe: bool
    whole: int
    onward: int
    place: int

    @property
    def start(self) -> Cell:
        return cell_at(self.place)


class Routes:
    def __init__(self, repertoire: Repertoire) -> None:
        self._battle, self._figure = repertoire.battle, repertoire.figure
        action_points = repertoire.action_points
        self.moves = (
            0 if repertoire.hindrance(an.Move) else action_points.actions + action_points.free_move
        )
        self._reaches = {self._figure.at: repertoire.reach}
        self._rings: list[Area] = [bit(self._figure.at)]
        """The cells that take exactly so many Moves."""
        self._starts: list[list[Area]] = []
        """The cells of each ring from which a Pioneer could go on, in sets of the same pace."""

    def _reach_from(self, cell: Cell) -> Reach:
        if cell not in self._reaches:
            battle = self._battle.supposing(self._figure, cell)
            self._reaches[cell] = Reach(battle, battle.figures[self._figure.id])
        return self._reaches[cell]

    def ring(self, moves: int) -> Area:
        """The cells that take so many Moves to reach."""
        if moves > self.moves:
            return 0
        home = self._reaches[self._figure.at]
        while len(self._rings) <= moves:
            if len(self._rings) == 1:
                starts, area = self._rings[:1], home.ends
            else:
                starts = by_pace(self._battle, self._figure, self._rings[-1] & ~home.contact)
                area = union(self._reach_from(first(each)).widest_from(each) for each in starts)
            self._starts.append(starts)
            self._rings.append(area & home.free & ~sum(self._rings))
        return self._rings[moves]

    def moves_to(self, goal: Area, most: int | None = None) -> int | None:
        """The fewest Moves that end in an area."""
        if not goal & self._within_crow_flight:
            return None
        most = self.moves if most is None else most
        return next((moves for moves in range(most + 1) if self.ring(moves) & goal), None)

    @lazy
    def _within_crow_flight(self) -> Area:
        # A leap carries a Pioneer one cell further than it costs.
        stride = self._figure.sheet.profile.speed + self._reaches[self._figure.at].budget // 2 + 1
        return disc(self._figure.at, stride * self.moves) & self._battle.board.ground

    @memoised
    def hops(self, to: Cell) -> list[Hop] | None:
        """The Moves to a cell by the safest way, or None if it is out of reach."""
        if (moves := self.moves_to(bit(to))) is None:
            return None
        hops: list[Hop] = []
        for ring in reversed(range(moves)):
            start = self._waypoint(ring, to) if ring else self._figure.at
            reach = self._reach_from(start)
            hops.insert(0, Hop(an.Move(self._figure.id, to), reach, reach.route(to)))
            to = start
        return hops

    def _waypoint(self, ring: int, to: Cell) -> Cell:
        """The cell of a ring with the least toll. Those that may have it are tried in order."""
        best: _Toll | None = None
        for least in sorted(self._least_tolls(ring, to)):
            if best and best < least:
                break
            if holds((reach := self._reach_from(least.start)).ends, to):
                is_unsafe = not holds(reach.safest.area, to)
                toll = self._toll(least.start, is_unsafe, reach.widest.cost(to))
                best = min(best or toll, toll)
        assert best is not None
        return best.start

    def _least_tolls(self, ring: int, to: Cell) -> Iterator[_Toll]:
        for starts in self._starts[ring]:
            reach = self._reach_from(first(starts))
            field = reach.least_to(to)
            for cost in range(reach.budget + 1):
                reached = field.within(cost) & starts
                starts ^= reached
                yield from (self._toll(cell, False, cost) for cell in cells(reached))

    def _toll(self, start: Cell, is_unsafe: bool, onward: int) -> _Toll:
        whole = onward + STRAIGHT * distance(self._figure.at, start)
        return _Toll(holds(self._awkward, start), is_unsafe, whole, onward, index(start))

    @lazy
    def _awkward(self) -> Area:
        home = self._reaches[self._figure.at]
        return home.hazards | home.rough | home.ends & ~home.safest.area

    def leaving(self, by: Cell) -> list[Hop] | None:
        """The Moves that end by stepping off the board from an edge cell."""
        leave = an.Leave(self._figure.id, by)
        for ring in range(self.moves):
            self.ring(ring + 1)
            for start in sorted(cells(sum(self._starts[ring])), key=partial(distance, by)):
                if holds((reach := self._reach_from(start)).edges, by):
                    last = Hop(leave, reach, reach.route(by, spare=STRAIGHT))
                    return [*(self.hops(start) or []), last]
        return None

    def nearest_in(self, goal: Area, most: int) -> Cell | None:
        """The cell of an area that takes the fewest Moves, and of those the closest."""
        if (moves := self.moves_to(goal, most)) is None:
            return None
        return min(cells(self.ring(moves) & goal), key=lambda cell: distance(cell, self._figure.at))

    @lazy
    def _goal_areas(self) -> list[Area]:
        battle = self._battle
        wanted = [space.around(battle, prop) for prop in goals.objectives(battle)]
        wanted += [goals.goal_area(battle.stage, world.Exit) & battle.board.edge]
        wanted += [goals.goal_area(battle.stage, world.Hold, world.Escort)]
        marked = (*goals.quarry(battle), *(each for each in battle.pioneers if each.is_ward))
        wanted += [space.around(battle, each) for each in marked if each.on_board]
        if self._figure.carrying:
            wanted = [goals.goal_area(battle.stage, world.Deliver)]
        return [area for area in wanted if area]

    def is_at_a_goal(self, cell: Cell) -> bool:
        return any(holds(area, cell) for area in self._goal_areas)

    def toward_goals(self, room: Area, noise: Callable[[Cell], int]) -> dict[Cell, bool]:
        """The cell of `room` nearest each goal for each number of Moves, and whether it arrives.

        Of the cells that arrive, it takes the one with the least `noise`.
        """
        battle, figure, home = self._battle, self._figure, self._reaches[self._figure.at]
        spots: dict[Cell, bool] = {}
        for goal in self._goal_areas or [space.danger_area(battle, figure)]:
            field = advances.field(battle.board, goal, home.gait, home.hazards)
            for moves in range(1, self.moves + 1):
                ring = self.ring(moves) & room
                if arrived := ring & goal:
                    near = sorted(cells(arrived), key=lambda cell: distance(cell, figure.at))
                    spots[min(near[:_ARRIVALS], key=noise)] = True
                    break
                if best := field.nearest(ring):
                    spots.setdefault(first(best), False)
        return spots
