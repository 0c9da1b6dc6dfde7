"""Setting a crew out in two wings."""

from engine.board.cells import Cell, cells
from engine.kernel.decisions import Answer
from engine.salvage.queries import sites
from engine.salvage.state import Battle
from engine.skirmish.decisions import Done, Place
from engine.skirmish.deploying import Deploying

_FORWARD = 3
"""How many cells toward its flank a figure gives up, to be one further forward."""


def in_wings(decision: Deploying) -> Answer:
    """Loot is placed afterwards, mostly by the side edges, and a wing gets there first.

    Each answer takes a figure further out or further forward, so they come to an end.
    """
    battle = decision.battle
    assert isinstance(battle, Battle)
    dx, dy = sites.heading(battle.homes[decision.seat])

    def merit(cell: Cell, wing: int) -> int:
        return wing * (cell.x * dy - cell.y * dx) - _FORWARD * (cell.x * dx + cell.y * dy)

    free = list(cells(decision.zone & ~battle.occupied))
    for place, figure in enumerate(battle.friends(decision.seat)):
        wing = 1 if place % 2 else -1
        if (best := max([figure.at, *free], key=lambda cell: merit(cell, wing))) != figure.at:
            return Place(figure.id, best)
    return Done()
