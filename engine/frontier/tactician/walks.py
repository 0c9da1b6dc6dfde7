"""The walks that a Pioneer can afford, and what each costs on the way."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.board.cells import Area, Cell, holds
from engine.board.paths import STRAIGHT, Flood, Route
from engine.frontier import answers as an
from engine.frontier.decisions.repertoire import Repertoire, withdraw_check
from engine.frontier.queries import space, strides
from engine.frontier.tactician import weights
from engine.frontier.tactician.danger import Danger
from engine.frontier.tactician.mission import steady_gait, steady_speed
from engine.frontier.tactician.spots import Spots


class Walk(NamedTuple):
    """One or more moves. `cost` is in Action Points, and `toll` is the harm and delay met."""

    to: Cell
    moves: int = 0
    cost: int = 0
    toll: float = 0.0
    first_move: an.Move | an.Withdraw | None = None


class Walks:
    def __init__(self, repertoire: Repertoire, spots: Spots, danger: Danger) -> None:
        self._repertoire = repertoire
        self._spots = spots
        self._danger = danger
        self._battle = repertoire.battle
        self._me = repertoire.figure

    def by_length(self) -> Iterator[list[Walk]]:
        """The walks of one move, then of two, and so on while the Action Points last."""
        repertoire, action_points = self._repertoire, self._repertoire.action_points
        if repertoire.hindrance(an.Withdraw if repertoire.brawling else an.Move):
            return
        reach = repertoire.reach
        ends = repertoire.escapes if repertoire.brawling else reach.ends
        yield [self._walk(cell, 1, via=cell) for cell in self._spots.among(ends)]

        more = action_points.actions + action_points.free_move - 1
        if not more:
            return
        stride = STRAIGHT * steady_speed(self._battle, self._me)
        onward, nearer = self._onward(reach.budget + stride * more), ends
        for extra in range(1, more + 1):
            ring = onward.within(reach.budget + stride * extra) & reach.free & ~nearer
            nearer |= ring
            routes = map(onward.route, self._spots.among(ring))
            walks = (self._along(route, 1 + extra, ends & ~reach.contact) for route in routes)
            yield [walk for walk in walks if walk]

    def _onward(self, budget: int) -> Flood:
        """Several moves taken as one, clear of Hostiles and hazards."""
        battle, reach = self._battle, self._repertoire.reach
        barred = reach.contact | reach.hazards | space.area_of(battle.hostiles)
        ways = strides.strides(battle.board, steady_gait(battle, self._me))
        return Flood(ways, self._me.at, budget, battle.board.all & ~barred)

    def _along(self, route: Route, moves: int, halts: Area) -> Walk | None:
        """A walk whose first move goes as far down a route as it can."""
        via = next((leg.cell for leg in reversed(route) if holds(halts, leg.cell)), None)
        if via is None:
            return None
        walk = self._walk(route[-1].cell, moves, via)
        return walk._replace(toll=walk.toll + self._mire(route))

    def _walk(self, to: Cell, moves: int, via: Cell) -> Walk:
        me, repertoire = self._me, self._repertoire
        cost, toll = moves - repertoire.action_points.free_move, self._toll(via)
        if not repertoire.brawling:
            return Walk(to, moves, cost, toll, an.Move(me.id, via))
        risk = (1 - float(withdraw_check(self._battle, me).chance)) * self._danger.wounds(1)
        moxie = int(me.moxie > 0 and risk > weights.MOXIE)
        toll += weights.MOXIE if moxie else risk
        # The free Move cannot be a Withdraw.
        return Walk(to, moves, max(cost, 1), toll, an.Withdraw(me.id, via, moxie))

    def _toll(self, to: Cell) -> float:
        """The toll on the way to a cell that is one move off."""
        reach, board = self._repertoire.reach, self._battle.board
        if holds(reach.safest.area, to):
            return 0
        route, before, hazard, falls = reach.route(to), self._me.at, 0.0, 0
        for cell, _, stride in route:
            if holds(reach.hazards, cell):
                hazard = max(hazard, self._danger.hazard(cell))
            if stride in ("jump", "leap"):
                falls += strides.jump_wounds(board.elevation(before) - board.elevation(cell))
            before = cell
        return self._mire(route) + hazard + self._danger.wounds(falls)

    def _mire(self, route: Route) -> float:
        rough = self._repertoire.reach.rough
        return weights.ROUGH_GOING * any(holds(rough, leg.cell) for leg in route)
