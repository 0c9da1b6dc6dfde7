"""Where a figure can move to in one action, and by which way."""

from collections import defaultdict

from engine.board.cells import (
    Area,
    Cell,
    area_of,
    bit,
    cells,
    corners_touching,
    corners_within,
    holds,
)
from engine.board.lines import between
from engine.board.paths import STRAIGHT, Field, Flood, Route, allowance
from engine.frontier.definitions.effects import Trait
from engine.frontier.queries import space, strides
from engine.frontier.queries.sight import sight
from engine.frontier.queries.stats import has_trait, may_have, modifiers, total
from engine.frontier.state import Battle, Figure
from engine.kernel.derived import lazy

ROUGH_START = 2
"""Speed lost by starting a move in rough terrain."""
_NEVER_MIRED: tuple[Trait, ...] = ("flying", "sure_footed")


def rough_for(battle: Battle, figure: Figure) -> Area:
    """The ground that is rough to this figure."""
    area = strides.rough(battle.board, figure.sheet.size)
    immune = area and any(has_trait(battle, figure, each) for each in _NEVER_MIRED)
    return 0 if immune else area


def speed(battle: Battle, figure: Figure) -> int:
    if not (base := figure.sheet.profile.speed):
        return 0
    base += total(modifiers(battle, figure, "speed"))
    if holds(rough_for(battle, figure), figure.at):
        base -= ROUGH_START
    return max(base, 1)


def gait(battle: Battle, figure: Figure) -> strides.Gait:
    """How a figure moves when it takes no needless harm. Only Pioneers leap."""
    size = figure.sheet.size
    if has_trait(battle, figure, "flying"):
        return strides.Gait(size, flying=True)
    if figure.takes_orders:
        return strides.Gait(size, leaps=True)
    return strides.Gait(size, climb=figure.sheet.profile.speed)


def by_pace(battle: Battle, figure: Figure, starts: Area) -> list[Area]:
    """Some cells, in sets from each of which a figure would set out with one Speed and gait."""
    if may_have(battle, figure, "speed") or any(may_have(battle, figure, t) for t in _NEVER_MIRED):
        alike: dict[object, Area] = defaultdict(int)
        for cell in cells(starts):
            there = battle.supposing(figure, cell)
            moved = there.figures[figure.id]
            alike[speed(there, moved), gait(there, moved)] |= bit(cell)
        return list(alike.values())
    rough = rough_for(battle, figure)
    return list(filter(None, (starts & rough, starts & ~rough)))


def room_for(battle: Battle, figure: Figure) -> Area:
    """Everywhere that a figure could stand, with the others where they are."""
    size = figure.sheet.size
    taken = corners_touching(space.occupied(battle, but=figure), size)
    return strides.standable(battle.board, size) & ~taken


class Reach:
    """One move's worth of ground. `escaping` ignores the contact of current opponents."""

    def __init__(
        self, battle: Battle, figure: Figure, budget: int | None = None, escaping: bool = False
    ) -> None:
        board, size = battle.board, figure.sheet.size
        self._battle = battle
        self._figure = figure
        self.gait = gait(battle, figure)
        self.budget = allowance(speed(battle, figure)) if budget is None else budget
        self._allowed = corners_within(board.all & ~battle.enemy_area(figure), size)
        self.contact = self._stops = corners_touching(space.danger_area(battle, figure), size)
        if escaping:
            held_by = {opponent.id for opponent in space.opponents(battle, figure)}
            others = [f for f in battle.enemies_of(figure) if f.standing and f.id not in held_by]
            self._stops = corners_touching(space.beside_any(battle, others), size)
        self.free = room_for(battle, figure) & ~bit(figure.at)
        """Everywhere on the board that the figure could end a move."""

    def flood(self, gait: strides.Gait | None = None, avoiding: Area = 0) -> Flood:
        ways = strides.strides(self._battle.board, gait or self.gait)
        allowed = self._allowed & ~avoiding
        return Flood(ways, self._figure.at, self.budget, allowed, self._stops)

    @lazy
    def widest(self) -> Flood:
        """Where the figure can get to by any means at all."""
        return self.flood(self._boldest) if self.gait.leaps else self._usual

    @property
    def _boldest(self) -> strides.Gait:
        return self.gait._replace(reckless=self.gait.leaps)

    def widest_from(self, starts: Area) -> Area:
        """Where the figure could get to from any of some cells, at the pace that it has here."""
        ways = strides.strides(self._battle.board, self._boldest)
        return Flood(ways, starts, self.budget, self._allowed, self._stops).area

    def least_to(self, goal: Cell) -> Field:
        """For each cell, a cost that no move at this pace from there to the goal can beat."""
        return Field(strides.strides(self._battle.board, self._boldest), bit(goal), self._allowed)

    @lazy
    def _usual(self) -> Flood:
        return self.flood()

    @lazy
    def ends(self) -> Area:
        return self.widest.area & self.free

    @lazy
    def edges(self) -> Area:
        """The edge cells from which there is still movement enough to step off the board."""
        edge = corners_touching(self._battle.board.edge, self._figure.sheet.size)
        reached = self.widest.within(self.budget - STRAIGHT) & edge
        return reached & (self.free & ~self.contact | bit(self._figure.at))

    @lazy
    def rough(self) -> Area:
        """The rough ground that would call for a check."""
        area = rough_for(self._battle, self._figure)
        return 0 if holds(area, self._figure.at) else area

    @lazy
    def hazards(self) -> Area:
        if self.gait.flying:
            return 0
        return strides.hazardous(self._battle.board, self._figure.sheet.size)

    @lazy
    def safest(self) -> Flood:
        return self._usual.avoiding(self.rough | self.hazards)

    def past_enemies(self, extra: int) -> Flood:
        """Where the figure can get to with `extra` movement, and no stop on coming into contact."""
        ways = strides.strides(self._battle.board, self.gait)
        return Flood(ways, self._figure.at, self.budget + extra, self._allowed)

    def route(self, to: Cell, spare: int = 0) -> Route:
        """The way to a cell with `spare` movement left, round hazards and rough if it can be."""
        if holds(self.safest.within(self.budget - spare), to):
            return self.safest.route(to)
        # Bad ground at the very end cannot be helped, but any before it can.
        for bad in (self.rough | self.hazards, self.hazards, 0):
            flood = self._usual.avoiding(bad & ~bit(to))
            if holds(flood.within(self.budget - spare), to):
                return flood.route(to)
        return self.widest.route(to)

    def charge(self, target: Figure) -> Route | None:
        """The straight run into contact with a target, if there is one (Basic Actions)."""
        # Most targets are out of reach by any way at all, which is much quicker to find.
        beside = corners_touching(space.around(self._battle, target), self._figure.sheet.size)
        return self._run_at(target, self._stops) if beside & self.ends else None

    def interceptor(self, target: Figure) -> Figure | None:
        """The first enemy that a Charge would touch, if nothing else keeps it from its target."""
        battle, figure = self._battle, self._figure
        others = [foe for foe in battle.enemies_of(figure) if foe.standing and foe.id != target.id]
        run = (figure.moved_to(leg.cell) for leg in (self._run_at(target, 0) or ())[:-1])
        return next(
            (foe for me in run for foe in others if space.in_contact(battle, me, foe)), None
        )

    def _run_at(self, target: Figure, stops: Area) -> Route | None:
        battle, figure = self._battle, self._figure
        if space.gap(figure, target) > self.budget or space.in_contact(battle, figure, target):
            return None
        line = area_of(between(figure.at, sight(battle, figure, target).aim))
        ways = strides.strides(battle.board, self.gait)
        flood = Flood(ways, figure.at, self.budget, self._allowed & line, stops)
        beside = corners_touching(space.around(battle, target), figure.sheet.size)
        end = flood.cheapest(beside & self.free)
        return flood.route(end) if end else None
