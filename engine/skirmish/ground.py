"""What any rulebook asks of a cell: whom it is in contact with, and whether there is room."""

from typing import Any

from engine.board.board import Board
from engine.board.cells import Area, Cell, holds
from engine.board.grids import SQUARES, Grid
from engine.board.terrain import TALL
from engine.skirmish.state import Battle

TAKEN = "Someone is there already."


def is_pinched(walls: Area, a: Cell, b: Cell) -> bool:
    """Whether the step between two squares is a diagonal between two walls."""
    return holds(walls, Cell(a.x, b.y)) and holds(walls, Cell(b.x, a.y))


def beside(board: Board[Any], cell: Cell, grid: Grid = SQUARES) -> list[Cell]:
    """The neighbours of a cell that no cliff parts it from."""
    level = board.elevation(cell)
    around = filter(board.__contains__, grid.neighbours(cell))
    return [near for near in around if abs(board.elevation(near) - level) < TALL]


def why_no_room(battle: Battle[Any], cell: Cell) -> str | None:
    """Why no move could end in a cell, however long it were."""
    board = battle.board
    if cell not in board:
        return "That is off the board."
    if battle.figure_at(cell):
        return TAKEN
    return None if holds(board.ground, cell) else f"{board.terrain(cell).name} cannot be stood on."
