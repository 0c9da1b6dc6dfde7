"""What the Stage's goals ask for, who goes where, and how hard they are pulled.

To teach the tactician a kind of goal, write a function that gives its errands, and add it
to `_ERRANDS`. A goal that is not there pulls nobody.
"""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from engine.board.board import Board, remembered
from engine.board.cells import Area, Cell, bit, distance, first
from engine.board.paths import STRAIGHT, Field
from engine.frontier.bots import weights
from engine.frontier.definitions import world
from engine.frontier.queries import goals, space, strides
from engine.frontier.queries.reach import gait
from engine.frontier.state import Battle, Figure, FigureId, Phase

_ROUGH_DETOUR = 2
_HAZARD_DETOUR = 8
"""How far round, in halves of a cell, it is worth going to miss one such cell."""


class Errand(NamedTuple):
    """Somewhere to be, and how many Pioneers it takes. Any others go along as escorts."""

    area: Area
    hands: int = 1
    work: int = 0
    """The actions to allow for on arrival."""
    leaves: bool = False
    """Whether it ends by leaving the board."""
    to_activate: FigureId = ""
    to_nix: tuple[FigureId, ...] = ()


def _missing(battle: Battle, goal: world.Goal) -> int:
    have, need = goals.progress(battle, goal)
    return max(0, need - have)


def _handiest(battle: Battle, goal: world.Activate | world.Destroy) -> list[Figure]:
    """As many props as are still needed. Measuring from the camp keeps the choice steady."""
    left = [prop for prop in goals.objectives(battle) if prop.sheet.entry == goal.prop]
    left.sort(key=lambda prop: distance(prop.at, battle.stage.camp.centre))
    return left[: _missing(battle, goal)]


def _activate(battle: Battle, goal: world.Activate) -> list[Errand]:
    props = _handiest(battle, goal)
    return [Errand(space.around(battle, prop), work=2, to_activate=prop.id) for prop in props]


def _destroy(battle: Battle, goal: world.Destroy) -> list[Errand]:
    props = _handiest(battle, goal)
    return [Errand(space.around(battle, prop), work=2, to_nix=(prop.id,)) for prop in props]


def _exit(battle: Battle, goal: world.Exit) -> list[Errand]:
    if not (missing := _missing(battle, goal)):
        return []
    # Whoever leaves is gone for good, and a later Stage needs someone still on the board.
    stranding = not is_last_stage(battle) and len(goals.survivors(battle)) == 1
    unfinished = any(
        _missing(battle, other)
        for other in battle.stage.goals
        if not isinstance(other, world.Exit | world.Survive)
    )
    spare = len(goals.survivors(battle)) > missing
    may_leave = not stranding and (not unfinished or (spare and battle.round >= battle.last_round))
    hands = 0 if unfinished else len(battle.pioneers)
    return [Errand(goal.zone.area & battle.board.edge, hands, work=1, leaves=may_leave)]


def _hold(battle: Battle, goal: world.Hold) -> list[Errand]:
    return [Errand(goal.zone.area, hands=goals.progress(battle, goal).need)]


def _survive(battle: Battle, goal: world.Survive) -> list[Errand]:
    """Keeping out of danger is what a Pioneer with no errand does anyway."""
    return []


def _nix(battle: Battle, goal: world.Nix) -> list[Errand]:
    if not (battle.hostiles and _missing(battle, goal)):
        return []
    quarry = tuple(hostile.id for hostile in battle.hostiles)
    beside = battle.board.around(space.area_of(battle.hostiles))
    return [Errand(beside, hands=len(battle.pioneers), work=2, to_nix=quarry)]


_ERRANDS: Mapping[type[world.Goal], Callable[[Battle, Any], list[Errand]]] = {
    world.Activate: _activate,
    world.Destroy: _destroy,
    world.Exit: _exit,
    world.Hold: _hold,
    world.Survive: _survive,
    world.Nix: _nix,
}


def is_last_stage(battle: Battle) -> bool:
    return battle.stage_number >= len(battle.adventure.stages)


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


class Journey:
    """One Pioneer's way to an errand."""

    def __init__(self, battle: Battle, pioneer: Figure, errand: Errand, share: float = 1) -> None:
        self.errand = errand
        self._share = share
        speed = max(1, pioneer.sheet.profile.speed)
        # A field knows nothing of run-ups, so it must not count on leaps.
        way = gait(battle, pioneer)._replace(leaps=False, climb=min(speed, strides.HIGHEST_CLIMB))
        self.trail = _trail(battle.board, errand.area, way)
        self._move = STRAIGHT * speed
        # Before the Standard phase, this Round's activation is still to come.
        self._rounds = battle.last_round - battle.round + (battle.phase is not Phase.STANDARD)

    def moves_from(self, cell: Cell) -> float:
        halves = self.trail.cost(bit(cell))
        if halves is None:
            halves = STRAIGHT * distance(cell, first(self.errand.area))
        return halves / self._move

    def pull(self, cell: Cell) -> float:
        """Nothing on arrival, and further below nothing the less time there is to get there."""
        if not (moves := self.moves_from(cell)):
            return 0.0
        needed = moves + self.errand.work
        return -self._share * (
            weights.STROLL * moves
            + weights.HURRY * max(0, needed - weights.EASY_PACE * self._rounds)
            + weights.DASH * max(0, needed - weights.HARD_PACE * self._rounds)
        )


class Mission:
    """The errands of the moment, shared out among every Posse."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self.errands = [
            errand
            for goal in battle.stage.goals
            if type(goal) in _ERRANDS
            for errand in _ERRANDS[type(goal)](battle, goal)
            if errand.area
        ]
        self.to_activate = {errand.to_activate for errand in self.errands}
        self.to_nix = {figure for errand in self.errands for figure in errand.to_nix}

    def journey(self, pioneer: Figure) -> Journey | None:
        if not self.errands:
            return None
        errand, share = self._duties[pioneer.id]
        return Journey(self._battle, pioneer, errand, share)

    @cached_property
    def _duties(self) -> dict[FigureId, tuple[Errand, float]]:
        """Each errand takes the nearest hands that it needs, and the rest spread out evenly."""
        battle, errands = self._battle, self.errands
        trips = sorted(
            (Journey(battle, pioneer, errand).moves_from(pioneer.at), pioneer.id, number)
            for pioneer in battle.pioneers
            for number, errand in enumerate(errands)
        )
        crews = [0] * len(errands)
        duties: dict[FigureId, tuple[Errand, float]] = {}

        def fill(sizes: list[int], share: float) -> None:
            for _, pioneer, number in trips:
                if pioneer not in duties and crews[number] < sizes[number]:
                    duties[pioneer] = errands[number], share
                    crews[number] += 1

        everyone = len(battle.pioneers)
        fill([min(errand.hands, 1) for errand in errands], 1)
        fill([errand.hands for errand in errands], 1)
        fill([everyone // len(errands)] * len(errands), weights.ESCORT_SHARE)
        fill([everyone] * len(errands), weights.ESCORT_SHARE)
        return duties
