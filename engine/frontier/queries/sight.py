"""What figures see of each other (Line of Sight, Cover, Elevation and High Ground)."""

from collections.abc import Iterator
from math import hypot
from typing import Literal, NamedTuple

from engine.board import sight as terrain_sight
from engine.board.cells import DIRECTIONS, Cell, distance
from engine.board.lines import crossed
from engine.board.terrain import Cover
from engine.frontier.queries.space import area_of, cells_of, is_brawling
from engine.frontier.state import Battle, Figure

Grade = Literal["clear", "obscured", "blocked"]


class Sight(NamedTuple):
    """The best line from one figure to another, and how good it is."""

    grade: Grade
    cover: Cover
    origin: Cell
    aim: Cell
    why: str = ""
    """What obscures it: terrain, cover, an enemy, a climb or a brawl."""


def eye(figure: Figure) -> int:
    return terrain_sight.EYE + 2 * (figure.sheet.size - 1)


def _open_lines(battle: Battle, a: Figure, b: Figure) -> Iterator[tuple[Cell, Cell]]:
    for origin in cells_of(a):
        for aim in cells_of(b):
            if not terrain_sight.is_blocked(battle.board, origin, aim, eye(a), eye(b)):
                yield origin, aim


def can_see(battle: Battle, a: Figure, b: Figure) -> bool:
    if a.sheet.size == b.sheet.size == 1:
        return not terrain_sight.is_blocked(battle.board, a.at, b.at)
    return any(_open_lines(battle, a, b))


def can_see_cell(battle: Battle, figure: Figure, cell: Cell) -> bool:
    return not all(
        terrain_sight.is_blocked(battle.board, origin, cell, eye(figure))
        for origin in cells_of(figure)
    )


def sight(battle: Battle, attacker: Figure, target: Figure) -> Sight:
    if attacker.sheet.size == target.sheet.size == 1 and can_see(battle, attacker, target):
        return _grade(battle, attacker, target, attacker.at, target.at)
    lines = [
        _grade(battle, attacker, target, *ends) for ends in _open_lines(battle, attacker, target)
    ]
    if lines:
        return min(lines, key=_worth) if len(lines) > 1 else lines[0]
    ends = ((origin, aim) for origin in cells_of(attacker) for aim in cells_of(target))
    origin, aim = min(ends, key=lambda pair: distance(*pair))
    return Sight("blocked", terrain_sight.cover(battle.board, origin, aim), origin, aim)


def shelter(battle: Battle, origin: Cell, aim: Cell, cover: Cover, leaning: bool = True) -> str:
    """The id of the terrain that gives this Cover: of what could, the most squarely in the way."""
    if cover == "none":
        return ""
    board = battle.board

    def gives(step: tuple[int, int]) -> bool:
        cell = aim.offset(*step)
        if cell not in board or (leaning and terrain_sight.leans_over(board, origin, cell)):
            return False
        return board.top(cell) > board.elevation(aim) and board.terrain(cell).cover == cover

    def squareness(step: tuple[int, int]) -> float:
        return (step[0] * (origin.x - aim.x) + step[1] * (origin.y - aim.y)) / hypot(*step)

    return board.terrain_id(aim.offset(*max(filter(gives, DIRECTIONS), key=squareness)))


def _worth(line: Sight) -> tuple[bool, int, int]:
    cover = ("none", "light", "heavy").index(line.cover)
    return line.grade != "clear", cover, distance(line.origin, line.aim)


def _grade(battle: Battle, attacker: Figure, target: Figure, origin: Cell, aim: Cell) -> Sight:
    board = battle.board
    cover = terrain_sight.cover(board, origin, aim)
    drop = board.elevation(origin) - board.elevation(aim)
    if cover != "none":
        why = "cover"
    elif drop < 0:
        why = "uphill"
    elif is_brawling(battle, target):
        why = "brawl"
    elif drop >= 2 and terrain_sight.is_beside_drop(board, origin):
        why = ""
    elif terrain_sight.hides_feet(board, origin, aim, eye(attacker)):
        why = "terrain"
    else:
        screen = area_of(f for f in battle.enemies_of(attacker) if not f.stunned) & ~target.area
        why = "enemy" if screen & crossed(origin, aim) else ""
    return Sight("obscured" if why else "clear", cover, origin, aim, why)
