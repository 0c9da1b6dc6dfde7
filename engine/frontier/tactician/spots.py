"""The few cells, of all that a Pioneer could walk to, that are worth a closer look."""

from collections.abc import Iterator
from typing import Any

from engine.board.board import Board, remembered
from engine.board.cells import LARGEST_SIDE, Area, Cell, bit, block, disc, first, grow, holds, shift
from engine.board.paths import Field
from engine.frontier.queries import blasts, space
from engine.frontier.queries.intent import PROVOKING_RANGE
from engine.frontier.state import Battle, Figure
from engine.frontier.tactician.mission import Approach
from engine.frontier.tactician.shoving import leverage

_ANY_BOARD = block(LARGEST_SIDE, LARGEST_SIDE)
_PUSHES = 2
_ARMS_LENGTH = 6
"""Far enough from most Hostiles that a Reaction cannot close the gap."""


@remembered
def _shelters(board: Board[Any]) -> tuple[Area, Area]:
    """What gives cover, and what also blocks sight."""
    return board.where(lambda t: t.cover != "none"), board.where(lambda t: t.height > 1)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _lee(area: Area, of: Cell, toward: Cell) -> Area:
    """The cells just behind an area, for someone at `toward` who is hiding from `of`."""
    dx, dy = toward.x - of.x, toward.y - of.y
    step_x = _sign(dx) if 2 * abs(dx) > abs(dy) else 0
    step_y = _sign(dy) if 2 * abs(dy) > abs(dx) else 0
    return shift(area, step_x, step_y)


class Spots:
    """Kinds of place to be, as areas.

    Of each kind, the cell nearest the assignment is looked at.
    """

    def __init__(self, battle: Battle, me: Figure, approach: Approach | None) -> None:
        board = battle.board
        self._me = me
        self.leverage = leverage(battle, me)
        """The cells to push from, the best first."""
        self._trail: Field | None = approach.trail if approach else None
        self._foe = min(battle.hostiles, key=lambda each: space.gap(me, each), default=None)
        self._kinds = [board.all]
        doomed = 0
        for grenade in battle.grenades:
            doomed |= blasts.area_under(battle, grenade)
        self._sound = board.all & ~doomed
        if self._foe:
            noticed = pounced = 0
            for hostile in battle.hostiles:
                noticed |= disc(hostile.at, PROVOKING_RANGE)
                pounced |= disc(hostile.at, _ARMS_LENGTH)
            cover, walls = (_lee(area, self._foe.at, me.at) for area in _shelters(board))
            hidden = walls | _lee(walls, self._foe.at, me.at)
            self._kinds += [~noticed, ~pounced, cover & ~walls, walls, hidden & ~walls & ~pounced]
        if any(held for held in me.abilities.get("interact", ()) if held.ability.target):
            self._kinds.append(grow(space.area_of(p for p in battle.pioneers if p.wounds)))

    def among(self, reached: Area) -> list[Cell]:
        return list(dict.fromkeys(self._picks(reached & self._sound or reached)))

    def _picks(self, reached: Area) -> Iterator[Cell]:
        for kind in self._kinds:
            if choices := reached & kind:
                nearest = self._trail.nearest(choices) if self._trail else 0
                yield first(nearest) if nearest else _closest(choices, self._me.at)
        yield from [cell for cell in self.leverage if holds(reached, cell)][:_PUSHES]
        if self._foe and reached:
            yield _closest(reached, self._foe.at)


def _closest(choices: Area, to: Cell) -> Cell:
    near = bit(to)
    for _ in range(LARGEST_SIDE):
        if near & choices:
            return first(near & choices)
        near = grow(near) & _ANY_BOARD
    return first(choices)
