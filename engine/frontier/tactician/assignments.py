"""What each kind of goal asks the Posse to do.

To teach the tactician a kind of goal, write a function that gives its assignments, and add it
to `_ASSIGNMENTS`. A goal that is not there pulls nobody.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import ceil
from typing import Any, NamedTuple

from engine.board.cells import Area, Cell, cells, disc, distance
from engine.board.sight import EYE, field_of_view
from engine.frontier.definitions import conditions, effects, world
from engine.frontier.queries import goals, space
from engine.frontier.queries.stats import has_trait
from engine.frontier.state import Battle, Figure, FigureId

_FIRING_RANGE = 7
"""Near enough for a pistol, and far enough for a carbine."""
_GUARD_RANGE = 3
"""How near to keep to someone or something that must come to no harm."""
_MENACE_RANGE = 4
"""How near to it a Hostile must be to become the first to shoot."""
_STRIDE = 3
"""The cells that a Move is reckoned to cover, with a load and with detours."""
_MOVES_A_ROUND = 2
_OURS = ("pioneer", "friend")


class Assignment(NamedTuple):
    """Somewhere to be, and how many Pioneers it takes. Any others go along as escorts."""

    area: Area
    hands: int = 1
    work: int = 0
    """The actions to allow for on arrival, and for whatever must follow."""
    in_range: Area = 0
    """Where to be instead, for anyone with a gun."""
    leaves: bool = False
    """Whether it ends by leaving the board."""
    to_activate: tuple[FigureId, ...] = ()
    to_nix: tuple[FigureId, ...] = ()
    runner: FigureId = ""
    """The only one who can do it, if it is not open to all."""


def assignments_of(battle: Battle) -> list[Assignment]:
    known = [goal for goal in battle.stage.goals if type(goal) in _ASSIGNMENTS]
    return [each for goal in known for each in _ASSIGNMENTS[type(goal)](battle, goal) if each.area]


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


def _way_to(zoned: world.Zoned, start: Cell) -> int:
    return min(distance(start, cell) for cell in cells(zoned.zone.area))


def _way_home(battle: Battle, start: Cell) -> int:
    """The Moves to allow for bringing back whatever may turn up at a cell."""
    hauls = (goal for goal in battle.stage.goals if isinstance(goal, world.Deliver | world.Escort))
    return max((_way_to(goal, start) for goal in hauls), default=0) // _STRIDE


def _near(battle: Battle, figure: Figure, within: int) -> Area:
    area = 0
    for cell in space.cells_of(figure):
        area |= disc(cell, within)
    return area & battle.board.ground & ~figure.area


def _guard(battle: Battle, charge: Figure, hands: int, within: int = _GUARD_RANGE) -> Assignment:
    menaces = tuple(h.id for h in battle.hostiles if space.gap(h, charge) <= _MENACE_RANGE)
    return Assignment(_near(battle, charge, within), hands, to_nix=menaces)


def _chase(battle: Battle, quarry: Sequence[Figure], hands: int) -> Assignment:
    board, beside, in_range = battle.board, 0, 0
    for figure in quarry:
        beside |= space.around(battle, figure)
        if not has_trait(battle, figure, "hidden"):
            in_range |= field_of_view(board, figure.at, _FIRING_RANGE, EYE)
    names = tuple(figure.id for figure in quarry)
    return Assignment(beside, hands, work=2, in_range=in_range & ~beside, to_nix=names)


def _visit(battle: Battle, prop: Figure) -> Assignment:
    work = 2 + _way_home(battle, prop.at)
    area = space.around(battle, prop)
    return Assignment(area, work=work, to_activate=(prop.id,), to_nix=_in_the_way(battle, prop))


def _in_the_way(battle: Battle, prop: Figure) -> tuple[FigureId, ...]:
    """The Hostiles who are too near for a prop to be used."""
    tests = (test for held in prop.abilities.get("used", ()) for test in held.ability.if_)
    ranges = [test.within for test in tests if isinstance(test, conditions.Near) and test.not_]
    near = (each for each in battle.hostiles if ranges and space.gap(each, prop) <= max(ranges) + 1)
    return tuple(each.id for each in near)


def _needs_a_load(prop: Figure) -> bool:
    """Whether it is like a lock, of use only to someone who has brought something."""
    tests = (test for held in prop.abilities.get("used", ()) for test in held.ability.if_)
    return any(isinstance(test, conditions.Carrying) and not test.not_ for test in tests)


def _activate(battle: Battle, goal: world.Activate) -> Iterator[Assignment]:
    for prop in _handiest(battle, goal):
        if not _needs_a_load(prop):
            yield _visit(battle, prop)
            continue
        for bearer in (pioneer for pioneer in battle.pioneers if pioneer.carrying):
            yield _visit(battle, prop)._replace(runner=bearer.id)


def _destroy(battle: Battle, goal: world.Destroy) -> list[Assignment]:
    props = _handiest(battle, goal)
    return [
        _chase(battle, [prop], hands=1)._replace(to_nix=(prop.id, *_in_the_way(battle, prop)))
        for prop in props
    ]


def _exit(battle: Battle, goal: world.Exit) -> list[Assignment]:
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
    return [Assignment(goal.zone.area & battle.board.edge, hands, work=2, leaves=leaves)]


def _hold(battle: Battle, goal: world.Hold) -> list[Assignment]:
    return [Assignment(goal.zone.area, hands=goals.progress(battle, goal).need, work=2)]


def _survive(battle: Battle, goal: world.Survive) -> list[Assignment]:
    """Keeping out of danger is what a Pioneer with no assignment does anyway."""
    return []


def _nix(battle: Battle, goal: world.Nix) -> list[Assignment]:
    if not (battle.hostiles and _missing(battle, goal)):
        return []
    return [_chase(battle, battle.hostiles, hands=len(battle.pioneers))]


def _hunt(battle: Battle, goal: world.Hunt) -> list[Assignment]:
    if not (quarry := [figure for figure in goals.quarry(battle) if figure.on_board]):
        return []
    assignment = _chase(battle, quarry, hands=len(battle.pioneers))
    # Each Pioneer is good for about one Wound an action.
    blows = sum(figure.health_left for figure in quarry) // max(1, len(goals.survivors(battle)))
    return [assignment._replace(work=assignment.work + blows + _way_home(battle, quarry[0].at))]


def _protect(battle: Battle, goal: world.Protect) -> list[Assignment]:
    standing = (prop for prop in goals.props(battle, goal.prop) if prop.on_board)
    return [_guard(battle, prop, hands=2) for prop in standing]


def _bring(battle: Battle, runner: Figure, goal: world.Zoned) -> list[Assignment]:
    """One figure must get to a zone, and any who are idle see that it does."""
    return [Assignment(goal.zone.area, work=2, runner=runner.id), _guard(battle, runner, hands=0)]


def _deliver(battle: Battle, goal: world.Deliver) -> Iterator[Assignment]:
    bearers = goals.bearers(battle, goal.prop)
    for bearer in (bearer for bearer in bearers if bearer.on_board):
        yield from _bring(battle, bearer, goal)
    if (short := goal.count - len(bearers)) <= 0:
        return
    loads = goals.props(battle, goal.prop)
    lying = sorted((load for load in loads if load.on_board), key=lambda p: _way_to(goal, p.at))
    yield from (_visit(battle, load) for load in lying[:short])
    thieves = [hostile for hostile in battle.hostiles if hostile.carrying in {p.id for p in loads}]
    if thieves and len(lying) < short:
        yield _chase(battle, thieves, hands=2)


def _leash(ward: Figure) -> int | None:
    """How near a Pioneer must be for a ward to move, or None if it goes by itself."""
    for held in (*ward.abilities.get("round_end", ()), *ward.abilities.get("round_start", ())):
        if any(isinstance(e, effects.Approach | effects.Blitz) for e in held.ability.effects):
            for test in held.ability.if_:
                if isinstance(test, conditions.Near) and test.side in _OURS and not test.not_:
                    return max(test.within, 1)
    return None


def _escort(battle: Battle, goal: world.Escort) -> Iterator[Assignment]:
    for charge in (each for each in goals.company(battle, goal.familiar) if each.on_board):
        if not charge.is_ward:
            yield from _bring(battle, charge, goal)
        elif charge.area & goal.zone.area:
            continue
        elif (leash := _leash(charge)) is None:
            yield _guard(battle, charge, hands=0)
        else:
            rounds = ceil(_way_to(goal, charge.at) / max(1, charge.sheet.profile.speed))
            yield _guard(battle, charge, 1, leash)._replace(work=_MOVES_A_ROUND * (rounds + 1))


def _gather(battle: Battle, goal: world.Gather) -> list[Assignment]:
    hosts = [each for each in goals.company(battle, goal.familiar) if each.on_board]
    hands = goals.progress(battle, goal).need
    return [_guard(battle, host, hands, goal.within)._replace(work=2) for host in hosts[:1]]


_ASSIGNMENTS: Mapping[type[world.Goal], Callable[[Battle, Any], Iterable[Assignment]]] = {
    world.Activate: _activate,
    world.Destroy: _destroy,
    world.Exit: _exit,
    world.Hold: _hold,
    world.Survive: _survive,
    world.Nix: _nix,
    world.Hunt: _hunt,
    world.Protect: _protect,
    world.Deliver: _deliver,
    world.Escort: _escort,
    world.Gather: _gather,
}
