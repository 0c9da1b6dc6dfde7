"""Where figures can move and strike in their next activation, with everyone else standing still.

It counts ordinary moves, blows and weapons. It leaves out powers, the spread of a blast, and
whatever turns on who the target is.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from engine.board.board import Board, remembered
from engine.board.cells import Area, Cell, bit, cells, holds, union
from engine.board.grids import Grid

Sight = Callable[[Cell, Cell], bool]
"""Whether an attack from the first cell has a line to the second."""


class Shots(NamedTuple):
    """A weapon that could be used from any of the `stands`."""

    stands: Area
    range: int
    min_range: int = 1
    needs_sight: bool = True


class Threat(NamedTuple):
    """What one figure could do next."""

    moves: Area = 0
    blows: Area = 0
    """Where it could fight someone hand to hand."""
    shots: Sequence[Shots] = ()


def after_each_move(start: Area, moves: int, one_move: Callable[[Cell], Area]) -> list[Area]:
    """Where a figure could be after no move, after one at most, and so on."""
    reached, fresh = [start], start
    for _ in range(moves):
        fresh = union(map(one_move, cells(fresh))) & ~reached[-1]
        reached.append(reached[-1] | fresh)
    return reached


@remembered
def blind_stands(board: Board[Any], murk: Hashable) -> dict[Cell, Area]:
    """For each cell, the stands that have been found to have no line to it in this murk."""
    return {}


def struck(
    threats: Sequence[Threat], places: Area, grid: Grid, sight: Sight, blind: dict[Cell, Area]
) -> Area:
    """The `places` that any of the threats could strike. It adds to what is known to be `blind`."""
    found = union(each.blows for each in threats) & places
    alike: dict[Shots, Area] = {}
    for shots in (shots for each in threats for shots in each.shots):
        kind = shots._replace(stands=0)
        alike[kind] = alike.get(kind, 0) | shots.stands
    # A stand that sees one cell is likely to see the next, so the latest are tried first.
    vantages: list[Cell] = []
    for cell in cells(places & ~found):
        lobbing = sighting = 0
        for kind, stands in alike.items():
            near = stands & grid.within(cell, kind.range) & ~grid.within(cell, kind.min_range - 1)
            if kind.needs_sight:
                sighting |= near
            else:
                lobbing |= near
        sighting &= ~blind.get(cell, 0)
        if lobbing or any(holds(sighting, each) and sight(each, cell) for each in vantages[::-1]):
            found |= bit(cell)
        elif stand := next((each for each in cells(sighting) if sight(each, cell)), None):
            vantages.append(stand)
            found |= bit(cell)
        else:
            blind[cell] = blind.get(cell, 0) | sighting
    return found
