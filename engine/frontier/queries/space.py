"""Distance, contact and Brawls."""

from collections.abc import Iterable
from typing import Any

from engine.board.board import Board, remembered
from engine.board.cells import (
    DIAGONALS,
    ORTHOGONALS,
    Area,
    Cell,
    bit,
    cells,
    grow,
    holds,
    shift,
    span,
)
from engine.board.terrain import Passage
from engine.frontier.state import Battle, Figure, Side
from engine.frontier.state import area_of as area_of


def gap(a: Figure, b: Figure, at: Cell | None = None) -> int:
    """The distance between the nearest cells of two figures, the first supposed `at` a cell."""
    here, there = at or a.at, b.at
    dx, dy = here.x - there.x, here.y - there.y
    # A figure is placed by its north-west corner, so the one to the west or north reaches nearer.
    dx = dx - b.sheet.size + 1 if dx > 0 else -dx - a.sheet.size + 1
    dy = dy - b.sheet.size + 1 if dy > 0 else -dy - a.sheet.size + 1
    return span(dx if dx > 0 else 0, dy if dy > 0 else 0)


def cells_of(figure: Figure) -> list[Cell]:
    return [figure.at] if figure.sheet.size == 1 else list(cells(figure.area))


def occupied(battle: Battle, but: Figure | None = None) -> Area:
    area = battle.pioneer_area | battle.hostile_area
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
    if at not in board:
        return 0
    here, walls = bit(at), barriers(board)
    area = grow(here) ^ here
    if area & walls:
        for dx, dy in DIAGONALS:
            if shift(here, dx, 0) & walls and shift(here, 0, dy) & walls:
                area &= ~shift(here, dx, dy)
        for dx, dy in ORTHOGONALS:
            if fence := shift(here, dx, dy) & board.passages[Passage.LINEAR]:
                area = area & ~fence | shift(fence, dx, dy)
    levels, level = board.levels, board.elevation(at)
    return area & (levels.get(level - 1, 0) | levels[level] | levels.get(level + 1, 0))


def around(battle: Battle, figure: Figure) -> Area:
    return contact_area(battle.board, figure.at, figure.sheet.size)


def in_contact(battle: Battle, a: Figure, b: Figure) -> bool:
    return bool(around(battle, a) & b.area)


def opponents(battle: Battle, figure: Figure) -> list[Figure]:
    """The enemies that a figure is Brawling with. A Stunned Hostile Brawls with nobody."""
    if not figure.on_board or (figure.stunned and figure.side is Side.HOSTILE):
        return []
    if not (near := around(battle, figure) & battle.enemy_area(figure)):
        return []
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
