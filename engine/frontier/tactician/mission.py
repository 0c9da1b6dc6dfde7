"""Who has which assignment, and how hard it pulls them."""

from functools import cached_property
from typing import Any

from engine.board.board import Board, remembered
from engine.board.cells import Area, Cell, bit, distance, first
from engine.board.paths import STRAIGHT, Field
from engine.frontier.queries import strides
from engine.frontier.queries.reach import gait
from engine.frontier.queries.stats import modifiers, total
from engine.frontier.state import Battle, Figure, FigureId, Phase
from engine.frontier.tactician import weights
from engine.frontier.tactician.assignments import Assignment, assignments_of

_ROUGH_DETOUR = 2
_HAZARD_DETOUR = 8
"""How far round, in halves of a cell, it is worth going to miss one such cell."""
_SPARE = 1
"""The Rounds that it likes to have in hand, for Brawls and failed checks."""


def steady_speed(battle: Battle, pioneer: Figure) -> int:
    """A Pioneer's speed past one Move: with any load, and without the ground that it starts on."""
    return max(1, pioneer.sheet.profile.speed + total(modifiers(battle, pioneer, "speed")))


def steady_gait(battle: Battle, pioneer: Figure) -> strides.Gait:
    """A Pioneer's gait past one Move: no leap with a run-up, and no climb that outlasts a Move."""
    return gait(battle, pioneer)._replace(leaps=False, climb=pioneer.sheet.profile.speed)


@remembered
def _trail(board: Board[Any], area: Area, way: strides.Gait) -> Field:
    """The distance to an area for someone who would sooner go round bad ground."""
    hazards = 0 if way.flying else strides.hazardous(board, 1)
    rough = 0 if way.flying else strides.rough(board, 1) & ~hazards
    grounds = ((~(rough | hazards), 0), (rough, _ROUGH_DETOUR), (hazards, _HAZARD_DETOUR))
    steps = [
        stride._replace(cost=stride.cost + detour, origins=stride.origins & ground)
        for stride in strides.strides(board, way)
        for ground, detour in grounds
        if stride.origins & ground
    ]
    return Field(steps, area, board.all)


class Approach:
    """One Pioneer's way to an assignment."""

    def __init__(
        self, battle: Battle, pioneer: Figure, assignment: Assignment, share: float = 1
    ) -> None:
        self._work = assignment.work
        self._share = share
        armed = any(weapon.shoots and not weapon.limit for weapon in pioneer.weapons.values())
        self.area = assignment.in_range if armed and assignment.in_range else assignment.area
        self.leaves = assignment.leaves and not pioneer.is_familiar
        self.trail = _trail(battle.board, self.area, steady_gait(battle, pioneer))
        self._move = STRAIGHT * steady_speed(battle, pioneer)
        # Before the Standard phase, and during a dare, this Round's activation is still to come.
        daring = battle.activation is not None and battle.activation.kind == "audacious"
        early = daring or battle.phase is not Phase.STANDARD
        self._rounds = battle.last_round - battle.round + early

    def moves_from(self, cell: Cell) -> float:
        halves = self.trail.cost(bit(cell))
        if halves is None:
            halves = STRAIGHT * distance(cell, first(self.area))
        return halves / self._move

    def pull(self, cell: Cell) -> float:
        """A cell's worth to the assignment: 0 on arrival, and lower the less time there is left."""
        if not (moves := self.moves_from(cell)):
            return 0.0
        needed = moves + self._work
        return -self._share * (
            weights.STROLL * moves
            + weights.HURRY * max(0, needed - weights.EASY_PACE * max(0, self._rounds - _SPARE))
            + weights.DASH * max(0, needed - weights.HARD_PACE * self._rounds)
        )


class Mission:
    """The assignments of the moment, shared out among every Posse."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self.assignments = assignments_of(battle)
        self.to_activate = {
            prop for assignment in self.assignments for prop in assignment.to_activate
        }
        self.to_nix = {figure for assignment in self.assignments for figure in assignment.to_nix}

    def approach(self, pioneer: Figure) -> Approach | None:
        if pioneer.id not in self._duties:
            return None
        assignment, share = self._duties[pioneer.id]
        return Approach(self._battle, pioneer, assignment, share)

    def _has_way(self, pioneer: Figure, assignment: Assignment) -> bool:
        return Approach(self._battle, pioneer, assignment).trail.cost(pioneer.area) is not None

    @cached_property
    def _duties(self) -> dict[FigureId, tuple[Assignment, float]]:
        """Each assignment takes the nearest Pioneers that it needs. The rest spread out evenly."""
        battle = self._battle
        # A runner with two assignments takes the later goal's, which builds on the earlier.
        duties = {
            assignment.runner: (assignment, 1.0)
            for assignment in self.assignments
            if assignment.runner
        }
        free = [p for p in battle.pioneers if not p.is_ward and p.id not in duties]
        assignments = [assignment for assignment in self.assignments if not assignment.runner]
        # What is walled off waits, since another assignment may be the one that opens the way.
        assignments = [
            e for e in assignments if any(self._has_way(p, e) for p in free)
        ] or assignments
        if not assignments:
            return duties
        trips = sorted(
            (Approach(battle, pioneer, assignment).moves_from(pioneer.at), pioneer.id, number)
            for pioneer in free
            for number, assignment in enumerate(assignments)
        )
        crews = [0] * len(assignments)

        def fill(sizes: list[int], *, escorts: bool) -> None:
            for _, pioneer, number in trips:
                # Goals do not count familiars.
                fit = escorts or not battle.figures[pioneer].is_familiar
                if fit and pioneer not in duties and crews[number] < sizes[number]:
                    duties[pioneer] = assignments[number], weights.ESCORT_SHARE if escorts else 1
                    crews[number] += 1

        everyone = len(free)
        fill([min(assignment.hands, 1) for assignment in assignments], escorts=False)
        fill([assignment.hands for assignment in assignments], escorts=False)
        fill([everyone // len(assignments)] * len(assignments), escorts=True)
        fill([everyone] * len(assignments), escorts=True)
        return duties
