"""What each kind of goal asks the Posse to do.

To teach the tactician a kind of goal, write a function that gives its errands, and add it
to `_ERRANDS`. A goal that is not there pulls nobody.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from engine.board.cells import Area, distance
from engine.board.sight import EYE, field_of_view
from engine.frontier.definitions import world
from engine.frontier.queries import goals, space
from engine.frontier.state import Battle, Figure, FigureId

_FIRING_RANGE = 7
"""Near enough for a pistol, and far enough for a carbine."""


class Errand(NamedTuple):
    """Somewhere to be, and how many Pioneers it takes. Any others go along as escorts."""

    area: Area
    hands: int = 1
    work: int = 0
    """The actions to allow for on arrival."""
    in_range: Area = 0
    """Where to be instead, for anyone with a gun."""
    leaves: bool = False
    """Whether it ends by leaving the board."""
    to_activate: tuple[FigureId, ...] = ()
    to_nix: tuple[FigureId, ...] = ()


def errands_of(battle: Battle) -> list[Errand]:
    known = [goal for goal in battle.stage.goals if type(goal) in _ERRANDS]
    return [each for goal in known for each in _ERRANDS[type(goal)](battle, goal) if each.area]


def is_last_stage(battle: Battle) -> bool:
    return battle.stage_number >= len(battle.adventure.stages)


def _missing(battle: Battle, goal: world.Goal) -> int:
    have, need = goals.progress(battle, goal)
    return max(0, need - have)


def _handiest(battle: Battle, goal: world.Activate | world.Destroy) -> list[Figure]:
    """As many props as are still needed. Measuring from the camp keeps the choice steady."""
    left = [prop for prop in goals.objectives(battle) if prop.sheet.entry == goal.prop]
    left.sort(key=lambda prop: distance(prop.at, battle.stage.camp.centre))
    return left[: _missing(battle, goal)]


def _hunt(battle: Battle, quarry: Sequence[Figure], hands: int) -> Errand:
    board, beside, in_range = battle.board, 0, 0
    for figure in quarry:
        beside |= space.around(battle, figure)
        in_range |= field_of_view(board, figure.at, _FIRING_RANGE, EYE)
    names = tuple(figure.id for figure in quarry)
    return Errand(beside, hands, work=2, in_range=in_range & ~beside, to_nix=names)


def _activate(battle: Battle, goal: world.Activate) -> list[Errand]:
    props = _handiest(battle, goal)
    return [Errand(space.around(battle, prop), work=2, to_activate=(prop.id,)) for prop in props]


def _destroy(battle: Battle, goal: world.Destroy) -> list[Errand]:
    return [_hunt(battle, [prop], hands=1) for prop in _handiest(battle, goal)]


def _exit(battle: Battle, goal: world.Exit) -> list[Errand]:
    """Whoever leaves is gone for good, so the way out waits on whatever else there is to do."""
    if not (missing := _missing(battle, goal)):
        return []
    others = [other for other in battle.stage.goals if not isinstance(other, world.Exit)]
    unmet = [other for other in others if _missing(battle, other)]
    busy = any(not isinstance(other, world.Survive) for other in unmet)
    # An empty board ends the Adventure, so it must not come before the very end.
    stranding = len(goals.survivors(battle)) == 1 and (bool(unmet) or not is_last_stage(battle))
    leaves = not stranding and (not busy or battle.round >= battle.last_round)
    hands = 0 if busy else missing if others else len(battle.pioneers)
    return [Errand(goal.zone.area & battle.board.edge, hands, work=1, leaves=leaves)]


def _hold(battle: Battle, goal: world.Hold) -> list[Errand]:
    return [Errand(goal.zone.area, hands=goals.progress(battle, goal).need)]


def _survive(battle: Battle, goal: world.Survive) -> list[Errand]:
    """Keeping out of danger is what a Pioneer with no errand does anyway."""
    return []


def _nix(battle: Battle, goal: world.Nix) -> list[Errand]:
    if not (battle.hostiles and _missing(battle, goal)):
        return []
    return [_hunt(battle, battle.hostiles, hands=len(battle.pioneers))]


_ERRANDS: Mapping[type[world.Goal], Callable[[Battle, Any], list[Errand]]] = {
    world.Activate: _activate,
    world.Destroy: _destroy,
    world.Exit: _exit,
    world.Hold: _hold,
    world.Survive: _survive,
    world.Nix: _nix,
}
