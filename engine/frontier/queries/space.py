"""Distance, contact and Brawls."""

from collections.abc import Iterable
from typing import Any

from engine.board.board import Board, remembered
from engine.board.cells import DIRECTIONS, Area, Cell, bit, cells, holds, span
from engine.board.terrain import Passage
from engine.frontier.state import Battle, Figure, Side


def gap(a: Figure, b: Figure) -> int:
    """The distance between the nearest cells of two figures."""
    dx = max(a.at.x - b.at.x - b.sheet.size, b.at.x - a.at.x - a.sheet.size, -1) + 1
    dy = max(a.at.y - b.at.y - b.sheet.size, b.at.y - a.at.y - a.sheet.size, -1) + 1
    return span(dx, dy)


def cells_of(figure: Figure) -> list[Cell]:
    return [figure.at] if figure.sheet.size == 1 else list(cells(figure.area))


def area_of(figures: Iterable[Figure]) -> Area:
    area = 0
    for figure in figures:
        area |= figure.area
    return area


def occupied(battle: Battle, but: Figure | None = None) -> Area:
    area = area_of(battle.pioneers) | area_of(battle.hostiles)
    return area & ~but.area if but and but.on_board else area


def figure_at(battle: Battle, cell: Cell) -> Figure | None:
    on_board = (*battle.pioneers, *battle.hostiles, *battle.props)
    return next((figure for figure in on_board if holds(figure.area, cell)), None)


def barriers(board: Board[Any]) -> Area:
    """The cells that nobody can squeeze between at a corner."""
    return board.passages[Passage.SOLID] | board.passages[Passage.LINEAR]


@remembered
def contact_area(board: Board[Any], at: Cell, size: int) -> Area:
    """The cells in contact with a figure: beside it and about level, or just over a barrier."""
    if size > 1:
        own = [at.offset(x, y) for y in range(size) for x in range(size)]
        area = 0
        for cell in own:
            area |= contact_area(board, cell, 1)
        return area & ~sum(map(bit, own))
    walls, area = barriers(board), 0
    for dx, dy in DIRECTIONS:
        near = at.offset(dx, dy)
        if dx and dy:
            if holds(walls, at.offset(dx, 0)) and holds(walls, at.offset(0, dy)):
                continue
        elif holds(board.passages[Passage.LINEAR], near):
            near = near.offset(dx, dy)
        if near in board and abs(board.elevation(near) - board.elevation(at)) <= 1:
            area |= bit(near)
    return area


def around(battle: Battle, figure: Figure) -> Area:
    return contact_area(battle.board, figure.at, figure.sheet.size)


def in_contact(battle: Battle, a: Figure, b: Figure) -> bool:
    return bool(around(battle, a) & b.area)


def opponents(battle: Battle, figure: Figure) -> list[Figure]:
    """The enemies that a figure is Brawling with. A Stunned Hostile Brawls with nobody."""
    if not figure.on_board or (figure.side is Side.HOSTILE and figure.stunned):
        return []
    near = around(battle, figure)
    return [
        enemy
        for enemy in battle.enemies_of(figure)
        if near & enemy.area and not (enemy.stunned and enemy.side is Side.HOSTILE)
    ]


def is_brawling(battle: Battle, figure: Figure) -> bool:
    return bool(opponents(battle, figure))


def brawl(battle: Battle, figure: Figure) -> list[Figure]:
    """Everyone joined to a figure by a chain of contacts, itself first."""
    members = {figure.id: figure}
    waiting = [figure]
    for member in waiting:
        for opponent in opponents(battle, member):
            if opponent.id not in members:
                members[opponent.id] = opponent
                waiting.append(opponent)
    return waiting


def beside_any(battle: Battle, figures: Iterable[Figure]) -> Area:
    """The cells in contact with any of these figures."""
    area = 0
    for figure in figures:
        area |= around(battle, figure)
    return area


def danger_area(battle: Battle, figure: Figure) -> Area:
    """The cells in contact with a standing enemy, where a move must stop."""
    return beside_any(battle, (enemy for enemy in battle.enemies_of(figure) if not enemy.stunned))
