"""Moving the whole Posse toward a cell with one order, while no Hostile is in sight."""

from collections.abc import Sequence

from engine.board.cells import Area, Cell, area_of, bit, disc, grow, holds
from engine.board.paths import Route
from engine.frontier import answers as an
from engine.frontier.decisions.repertoire import ActionPoints, Repertoire, fresh_points
from engine.frontier.decisions.turns import Acting
from engine.frontier.queries import advances, space, strides
from engine.frontier.queries.intent import PROVOKING_RANGE
from engine.frontier.queries.reach import Reach
from engine.frontier.queries.sight import can_see
from engine.frontier.state import Battle, Figure, FigureId
from engine.kernel.decisions import Answer
from tui.frontier import words
from tui.frontier.outlook import coming_blasts
from tui.frontier.previews import path_layers
from tui.presenting.battle import Command, Plan
from tui.toolkit import text
from tui.toolkit.text import Span, line

_NEAR_ENOUGH = 2
"""Whoever is this near the cell has arrived."""


def sighted(battle: Battle, pioneer: Figure) -> Figure | None:
    """A Hostile in sight that halts the move, if there is one.

    On open ground some Hostile is nearly always in view, so only one that could react counts.
    """
    near = (h for h in battle.hostiles if space.gap(pioneer, h) <= PROVOKING_RANGE)
    return next((hostile for hostile in near if can_see(battle, pioneer, hostile)), None)


def command(decision: Acting, waiting: Sequence[FigureId]) -> Command:
    """The command that moves the whole Posse.

    `waiting` are those who can still act. With the cursor on one of the Posse, it asks where.
    """
    battle, refusal = decision.battle, None
    posse = [pioneer for pioneer in battle.posse(decision.seat) if pioneer.on_board]
    for pioneer in posse:
        if hostile := sighted(battle, pioneer):
            seen = words.spoken_name(battle, hostile.id)
            refusal = f"{pioneer.sheet.name} has {seen} in sight. Move them one by one."
            break

    def toward(cell: Cell, boost: int) -> Plan:
        if holds(space.area_of(posse), cell):
            return Plan(refusal="Put the cursor where the Posse should head, and press Enter.")
        return _Ride(decision, cell).plan(waiting)

    def plan(cell: Cell, boost: int) -> Plan:
        if holds(space.area_of(posse), cell):
            return Plan(then=Command("ride", "Move the Posse", toward, verb="ride"))
        return toward(cell, boost)

    return Command("ride", "Move the Posse", plan, refusal=refusal, verb="ride")


class _Ride:
    """A move of the whole Posse. Each Pioneer's is planned as if the earlier ones were made."""

    def __init__(self, decision: Acting, goal: Cell) -> None:
        self._battle, self._points_by_figure, self._goal = (
            decision.battle,
            decision.points_by_figure,
            goal,
        )
        self._active = self._battle.activation.figure if self._battle.activation else ""
        self._blasts = coming_blasts(self._battle)
        self._answers: list[Answer] = []
        self._closing: list[Answer] = []
        """What will end the activation under way, once another has to begin."""
        self._routes: list[Route] = []
        self._riders = 0
        self._sighting = ""

    def plan(self, waiting: Sequence[FigureId]) -> Plan:
        # Those in front go first, to make room.
        def place(each: FigureId) -> tuple[bool, int]:
            pioneer = self._battle.figures[each]
            return each != self._active, space.gap(pioneer, pioneer.moved_to(self._goal))

        for each in sorted(waiting, key=place):
            self._ride(each)
        if not self._riders:
            stuck = "Nobody who has yet to act can get nearer by safe, easy ground."
            return Plan(refusal=self._sighting or stuck)
        # With a Hostile just ahead, the last to move keeps its actions, and the player the turn.
        self._answers += [] if self._sighting else self._closing
        head = line(Span("Move the Posse", "strong"), f": {text.counted(self._riders, 'Pioneer')}")
        return Plan(
            "move the Posse",
            self._answers,
            [head, *([line(Span(self._sighting, "warning"))] if self._sighting else [])],
            path_layers(self._routes),
            sequel=self._sighting,
            tells_of_danger=bool(self._sighting),
        )

    def _ride(self, me: FigureId) -> None:
        action_points = self._points_by_figure.get(me) or fresh_points(
            self._battle, self._battle.figures[me]
        )
        moved = False
        while route := self._next_move(repertoire := self._repertoire(me, action_points)):
            self._answers += [*self._closing, an.Move(me, route[-1].cell)]
            self._routes.append(route)
            self._battle = self._battle.supposing(repertoire.figure, route[-1].cell)
            self._riders += not moved
            self._closing, moved = [], True
            action_points = ActionPoints(action_points.actions - (not action_points.free_move))
        if me == self._active and not moved:
            self._closing = [an.EndActivation(me)]
        elif moved:
            # Actions that are left over go on Overwatch, and are not lost.
            watch = 0 if repertoire.refusal(an.Overwatch(me)) else action_points.actions
            self._closing = [an.Overwatch(me)] * watch
            if not self._repertoire(me, ActionPoints(action_points.actions - watch)).is_spent():
                self._closing.append(an.EndActivation(me))

    def _repertoire(self, me: FigureId, action_points: ActionPoints) -> Repertoire:
        return Repertoire(self._battle, self._battle.figures[me], action_points)

    def _next_move(self, repertoire: Repertoire) -> Route:
        """One Move nearer, halting short of any cell from which a Hostile is in sight."""
        battle, figure, reach = self._battle, repertoire.figure, repertoire.reach
        goal = disc(self._goal, _NEAR_ENOUGH) & battle.board.ground
        if repertoire.hindrance(an.Move) or holds(goal, figure.at):
            return ()
        bad = strides.hazardous(battle.board, figure.sheet.size) | self._blasts | reach.contact
        ends = reach.safest.area & reach.ends & ~bad
        ends &= ~grow(space.occupied(battle, but=figure))
        while (to := self._nearest(reach, goal, ends | bit(figure.at))) and to != figure.at:
            route = reach.route(to)
            sightings = (sighted(battle, figure.moved_to(leg.cell)) for leg in route)
            if (hostile := next(filter(None, sightings), None)) is None:
                return route
            seen = words.spoken_name(battle, hostile.id)
            self._sighting = f"{seen} is just ahead. The Posse holds up."
            ends &= area_of(leg.cell for leg in route[:-1])
        return ()

    def _nearest(self, reach: Reach, goal: Area, ends: Area) -> Cell | None:
        """The cell nearest the goal. Distance is measured round bad ground, if there is a way."""
        for avoided in (reach.hazards | reach.rough, reach.hazards, 0):
            if best := advances.field(self._battle.board, goal, reach.gait, avoided).nearest(ends):
                return reach.safest.cheapest(best)
        return None
