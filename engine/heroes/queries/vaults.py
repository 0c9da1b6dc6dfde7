"""Jumps, and climbs that take a whole action (Jumping, Terrain)."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from engine.board.cells import DIRECTIONS, ORTHOGONALS, Area, Cell, bit, distance, holds
from engine.board.paths import STRAIGHT, Flood, allowance
from engine.board.terrain import TALL
from engine.heroes.queries import ground, moves
from engine.heroes.queries.ground import STOREY
from engine.heroes.state import Battle, Figure

_UP, _DOWN = 1, 3


class Leap(NamedTuple):
    run_up: list[Cell]
    cells: int
    """What the run-up and the jump take out of the turn's movement."""


def _landings(battle: Battle, figure: Figure) -> Area:
    barred = 0 if moves.may_engage(figure) else moves.contact(battle, figure)
    free = ground.passable(battle.board, moves.gait(figure)) & ~battle.occupied & ~barred
    return free & ~ground.having(battle.board, "opened") & ~moves.deep_water(battle, figure)


def jumps(battle: Battle, figure: Figure, farther: int = 0) -> Mapping[Cell, Leap]:
    """Each landing beyond something that stops a straight run. `farther` needs no run-up."""
    board, pace = battle.board, moves.pace(battle, figure)
    farther += figure.kit.total("jump")
    left = moves.towable(battle, figure, figure.spare + pace * max(figure.actions, 1) + farther)
    track = board.all & ~battle.occupied & ~moves.contact(battle, figure)
    track &= ~moves.deep_water(battle, figure) & ~ground.having(board, "opened")
    strides, landings = ground.strides(board, moves.gait(figure)), _landings(battle, figure)
    found = {}
    for way in DIRECTIONS:
        run = Flood([s for s in strides if s[:2] == way], figure.at, allowance(pace), track)
        run_up = [figure.at]
        while holds(run.area, ahead := run_up[-1].offset(*way)):
            run_up.append(ahead)
        spent, edge = run.cost(run_up[-1]) // STRAIGHT, run_up[-1]
        most = min(min(distance(figure.at, edge), pace) + farther, left - spent)
        # Over level ground that it could walk, an ordinary jump would gain nothing.
        is_stopped = not any(s[:2] == way and holds(s.origins, edge) for s in strides)
        if farther > figure.kit.total("jump") or is_stopped or not holds(track, ahead):
            for cell in _flown(battle, edge, way, most):
                if holds(landings, cell) and board.elevation(edge) - board.elevation(cell) <= _DOWN:
                    unused = min(farther, distance(edge, cell))
                    found[cell] = Leap(run_up[1:], spent + distance(edge, cell) - unused)
    return found


def _flown(battle: Battle, edge: Cell, way: tuple[int, int], most: int) -> Iterator[Cell]:
    board, cell = battle.board, edge.offset(*way)
    while cell in board and distance(edge, cell) <= most and not battle.figure_at(cell):
        if board.top(cell) > board.elevation(edge) + _UP:
            return
        yield cell
        cell = cell.offset(*way)


def climbs(battle: Battle, figure: Figure) -> Area:
    """Over a high wall, or up or down one storey where there are no stairs."""
    board, found = battle.board, 0
    if "mounted" in figure.marks or not moves.towable(battle, figure, moves.pace(battle, figure)):
        return 0
    level = board.elevation(figure.at)
    for dx, dy in ORTHOGONALS:
        near, far = figure.at.offset(dx, dy), figure.at.offset(2 * dx, 2 * dy)
        if near in board and TALL <= abs(board.elevation(near) - level) <= STOREY:
            found |= bit(near)
        elif (
            holds(ground.having(board, "scalable"), near)
            and far in board
            and abs(board.elevation(far) - level) < TALL
        ):
            found |= bit(far)
    return found & _landings(battle, figure)
