"""A Pioneer's best mix of moves and deeds for the rest of its activation.

Only the first action of a plan is taken. The rest is planned afresh once the dice have fallen.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from engine.board.cells import Cell, first, holds
from engine.board.paths import STRAIGHT, Flood, Route
from engine.frontier import answers as an
from engine.frontier.bots import weights
from engine.frontier.bots.appraisal import Appraisal
from engine.frontier.bots.danger import Danger
from engine.frontier.bots.deeds import Deed, Deeds
from engine.frontier.bots.dossier import Dossier
from engine.frontier.bots.spots import Spots
from engine.frontier.decisions.repertoire import Purse, Repertoire, withdraw_check
from engine.frontier.queries import space, strides

_TARGETS_HERE = 4
_TARGETS_ELSEWHERE = 1
_VANTAGES = 3
"""From how many of the best cells at each distance it works out what could be done."""


class Plan(NamedTuple):
    worth: float
    opening: an.Action | None


class Stop(NamedTuple):
    """A cell to walk to: the Action Points that it takes, the first step, and the harm met."""

    cell: Cell
    moves: int
    cost: int
    step: an.Action | None
    toll: float


class Planner:
    def __init__(
        self, appraisal: Appraisal, dossiers: Mapping[str, Dossier], repertoire: Repertoire
    ) -> None:
        self._appraisal = appraisal
        self._repertoire = repertoire
        self._battle = repertoire.battle
        self._me = me = repertoire.figure
        self._purse = repertoire.purse
        self._journey = appraisal.mission.journey(me)
        self._danger = Danger(appraisal, dossiers, me)
        self._footings: dict[Cell, float] = {}

    def best(self) -> Plan:
        if way_out := self._way_out():
            return Plan(weights.ESCAPE, way_out)
        return max(self._plans(), key=lambda plan: plan.worth)

    def _way_out(self) -> an.Leave | None:
        journey, repertoire = self._journey, self._repertoire
        if not (journey and journey.errand.leaves) or self._me.is_familiar:
            return None
        edges = 0 if repertoire.hindrance(an.Leave) else repertoire.reach.edges
        exits = edges & journey.errand.area
        return (
            an.Leave(self._me.id, repertoire.reach.widest.cheapest(exits) or first(exits))
            if exits
            else None
        )

    def _plans(self) -> Iterator[Plan]:
        here, actions = Stop(self._me.at, 0, 0, None, 0), self._purse.actions
        deeds = list(Deeds(self._appraisal, self._repertoire, _TARGETS_HERE))
        rings = list(self._rings())
        for stop in (here, *(stop for ring in rings for stop in ring)):
            worth = self._arriving(stop)
            yield Plan(worth, stop.step)
            gain, deed = self._spending(deeds, actions - stop.cost, stop)
            if deed:
                yield Plan(worth + gain + weights.STRIKE_FIRST, deed.action)
        for ring in rings:
            able = [stop for stop in ring if stop.cost < actions]
            for stop in sorted(able, key=self._promise, reverse=True)[:_VANTAGES]:
                gain, _ = self._spending(self._deeds_at(stop), actions - stop.cost, stop)
                yield Plan(self._arriving(stop) + gain, stop.step)

    def _promise(self, stop: Stop) -> float:
        there = self._journey and holds(self._journey.errand.area, stop.cell)
        return self._arriving(stop) + (weights.OBJECTIVE if there else 0)

    def _deeds_at(self, stop: Stop) -> list[Deed]:
        there = self._me.moved_to(stop.cell)
        purse = Purse(self._purse.actions - stop.cost)
        repertoire = Repertoire(self._battle.with_figure(there), there, purse)
        return list(Deeds(self._appraisal, repertoire, _TARGETS_ELSEWHERE))

    def _spending(self, deeds: list[Deed], actions: int, stop: Stop) -> tuple[float, Deed | None]:
        """What so many Action Points can gain, and the deed to begin with."""
        threats = self._danger.threats(stop.cell)

        def gain(deed: Deed) -> float:
            if deed.ends_at is None:
                return deed.worth + deed.downs * threats.get(deed.target, 0)
            spared = deed.downs * self._danger.threats(deed.ends_at).get(deed.target, 0)
            return deed.worth + spared + self._footing(deed.ends_at) - self._footing(stop.cell)

        gains = [(gain(deed), deed) for deed in deeds if deed.cost <= actions]
        best, opening = max(gains, key=lambda pair: pair[0], default=(0, None))
        if opening is None or best <= 0:
            return 0, None
        if (left := actions - opening.cost) <= 0:
            return best, opening
        again = opening.worth if opening.ends_at else best
        others = [
            worth
            for worth, deed in gains
            if deed.cost <= left and not deed.ends_at and _kind(deed) != _kind(opening)
        ]
        return best + max(0, weights.REPEAT_SHARE * again * opening.repeats, *others), opening

    def _arriving(self, stop: Stop) -> float:
        journey, purse = self._journey, self._purse
        if journey and journey.errand.leaves and stop.moves and not self._me.is_familiar:
            spare = purse.actions + purse.free_move - stop.moves
            if spare and holds(journey.errand.area, stop.cell):
                return weights.ESCAPE - stop.toll - stop.moves
        return self._footing(stop.cell) - stop.toll

    def _footing(self, cell: Cell) -> float:
        """The worth of ending the activation on a cell."""
        if cell not in self._footings:
            pull = self._journey.pull(cell) if self._journey else 0
            self._footings[cell] = pull - self._danger.at(cell)
        return self._footings[cell]

    def _rings(self) -> Iterator[list[Stop]]:
        """The stops that are one move away, then two, and so on while the purse lasts."""
        repertoire, purse = self._repertoire, self._purse
        if repertoire.hindrance(an.Withdraw if repertoire.brawling else an.Move):
            return
        reach, spots = repertoire.reach, Spots(self._battle, self._me, self._journey)
        ends = repertoire.escapes if repertoire.brawling else reach.ends
        yield [self._stop(cell, 1, cell) for cell in spots.among(ends)]

        most = min(purse.actions + purse.free_move, _MOST_MOVES)
        if most < 2:
            return
        stride = STRAIGHT * max(1, self._me.sheet.profile.speed)
        onward = self._onward(reach.budget + stride * (most - 1))
        seen = ends
        for moves in range(2, most + 1):
            ring = onward.within(reach.budget + stride * (moves - 1)) & reach.free & ~seen
            seen |= ring
            stops = []
            for cell in spots.among(ring):
                route = onward.route(cell)
                if halts := [leg.cell for leg in route if holds(ends & ~reach.contact, leg.cell)]:
                    stops.append(self._stop(cell, moves, halts[-1], route))
            yield stops

    def _onward(self, budget: int) -> Flood:
        """Several moves taken as one, clear of Hostiles and hazards."""
        battle, reach = self._battle, self._repertoire.reach
        barred = reach.contact | reach.hazards | space.area_of(battle.hostiles)
        ways = strides.strides(
            battle.board, reach.gait._replace(leaps=False, climb=self._me.sheet.profile.speed)
        )
        return Flood(ways, self._me.at, budget, battle.board.all & ~barred)

    def _stop(self, cell: Cell, moves: int, via: Cell, route: Route = ()) -> Stop:
        me, repertoire = self._me, self._repertoire
        toll = self._toll(via)
        if any(holds(repertoire.reach.rough, leg.cell) for leg in route):
            toll += weights.ROUGH_GOING
        cost = moves - self._purse.free_move
        if not repertoire.brawling:
            return Stop(cell, moves, cost, an.Move(me.id, via), toll)
        slip = 1 - float(withdraw_check(self._battle, me).chance)
        risk = -slip * self._appraisal.wounding(me, 1)
        moxie = int(me.moxie > 0 and risk > weights.MOXIE)
        toll += weights.MOXIE if moxie else risk
        return Stop(cell, moves, max(cost, 1), an.Withdraw(me.id, via, moxie), toll)

    def _toll(self, to: Cell) -> float:
        """The harm and delay to expect on the way to a cell that is one move off."""
        reach = self._repertoire.reach
        if holds(reach.safest.area, to):
            return 0
        route = reach.route(to)
        toll = weights.ROUGH_GOING * any(holds(reach.rough, leg.cell) for leg in route)
        hazards = [self._danger.hazard(leg.cell) for leg in route if holds(reach.hazards, leg.cell)]
        board, before = self._battle.board, self._me.at
        for leg in route:
            if leg.name in ("jump", "leap"):
                hurt = strides.jump_wounds(board.elevation(before) - board.elevation(leg.cell))
                toll -= self._appraisal.wounding(self._me, hurt)
            before = leg.cell
        return toll + max(hazards, default=0)


_MOST_MOVES = 3


def _kind(deed: Deed) -> tuple[type, str, str]:
    """Deeds of one kind differ only in their Moxie, so one does not follow another."""
    return type(deed.action), getattr(deed.action, "weapon", ""), deed.target
