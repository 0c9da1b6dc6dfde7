"""What templates and explosions cover (Area of Effect Keywords, Scattering Objects)."""

from collections.abc import Callable

from engine.board import sight as terrain_sight
from engine.board.cells import Area, Cell, area_of, disc, distance, holds
from engine.board.templates import clock_line, cone, line_to_edge
from engine.frontier.definitions.kit import Weapon
from engine.frontier.queries import arms, space
from engine.frontier.queries.sight import can_see, eye, shelter, sight
from engine.frontier.queries.stats import has_trait
from engine.frontier.queries.strikes import Strike, guard
from engine.frontier.state import Battle, Figure, Grenade


def destructibles(battle: Battle) -> list[Figure]:
    return [prop for prop in battle.props if battle.content.prop[prop.sheet.entry].structure]


def _within(battle: Battle, area: Area, origin: Cell) -> list[Figure]:
    """Everyone that can be hurt in an area, nearest first."""
    everyone = (*battle.pioneers, *battle.hostiles, *destructibles(battle))

    def nearness(figure: Figure) -> tuple[int, int, int]:
        gap = min(distance(origin, cell) for cell in space.cells_of(figure))
        return gap, figure.at.y, figure.at.x

    return sorted((figure for figure in everyone if figure.area & area), key=nearness)


def template(battle: Battle, attacker: Figure, weapon: Weapon, target: Figure) -> Area:
    """The cells of a Beam, Burst or Conical attack."""
    line = sight(battle, attacker, target)
    most = arms.max_range(battle, attacker, weapon)
    if weapon.pattern == "beam":
        area = area_of(_beam(battle, line.origin, line.aim)) | target.area
    elif weapon.pattern == "cone":
        area = cone(battle.board, line.origin, line.aim, weapon.min_range, most)
    else:
        area = 0
        for cell in space.cells_of(attacker):
            area |= disc(cell, most) & battle.board.all
    return area & ~attacker.area


def under_template(
    battle: Battle, attacker: Figure, weapon: Weapon, target: Figure
) -> list[Figure]:
    # The best line to a large target may end at a cell of it that is out of range.
    area = template(battle, attacker, weapon, target) | target.area
    caught = _within(battle, area, attacker.at)
    if weapon.pattern == "beam":
        return caught
    return [f for f in caught if f.id == target.id or can_see(battle, attacker, f)]


def _is_heavy(battle: Battle, origin: Cell, cell: Cell) -> bool:
    heavy = battle.board.terrain(cell).cover == "heavy"
    return heavy and not terrain_sight.leans_over(battle.board, origin, cell)


def _is_pinched(battle: Battle, origin: Cell, before: Cell, cell: Cell) -> bool:
    """Whether a step goes through the corner where two cells of Heavy Cover meet."""
    sides = (Cell(before.x, cell.y), Cell(cell.x, before.y))
    return cell not in sides and all(_is_heavy(battle, origin, side) for side in sides)


def _beam(battle: Battle, origin: Cell, aim: Cell) -> list[Cell]:
    """A Beam burns through one cell of terrain, but not two, nor Heavy Cover."""
    board, line = battle.board, line_to_edge(battle.board, origin, aim)
    stand = max(origin, aim, key=board.elevation)
    for place, cell in enumerate(line):
        behind = line[place + 1 : place + 2]
        if _is_heavy(battle, origin, cell) or (
            behind and _is_pinched(battle, origin, cell, behind[0])
        ):
            seen = [c for c in behind if not terrain_sight.is_blocked(board, origin, c)]
            return line[: place + 1] + seen
        if behind and all(terrain_sight.towers_over(board, c, stand) for c in (cell, *behind)):
            return line[: place + 1]
    return line


def missile_impact(battle: Battle, origin: Cell, aim: Cell) -> Cell | None:
    """Where a missile that has missed goes off, or None if it leaves the board."""
    line = line_to_edge(battle.board, origin, aim)
    for place in range(line.index(aim) + 1, len(line)):
        before, cell = line[place - 1 : place + 1]
        if _is_heavy(battle, origin, cell) or _is_pinched(battle, origin, before, cell):
            return before
    return None


def blast_area(battle: Battle, at: Cell, radius: int) -> Area:
    return terrain_sight.field_of_view(battle.board, at, radius, terrain_sight.EYE)


def area_under(battle: Battle, source: Grenade) -> Area:
    if source.cells:
        return area_of(source.cells)
    return blast_area(battle, source.at, arms.explosive(battle, source).blast)


def _marked_strikes(battle: Battle, mark: Grenade, weapon: Weapon) -> list[Strike]:
    caught = (f for f in _within(battle, area_under(battle, mark), mark.at) if f.id != mark.thrower)
    guards = (guard(battle, target, weapon, None, ranged=True) for target in caught)
    return [Strike(mark.thrower, mark.weapon, "blast", weapon.dice, None, each) for each in guards]


def blast_strikes(battle: Battle, source: Grenade) -> list[Strike]:
    """The automatic Hits of an explosion, nearest first."""
    weapon, board = arms.explosive(battle, source), battle.board
    result: list[Strike] = []
    if not weapon.dice:
        return result
    if source.cells:
        return _marked_strikes(battle, source, weapon)
    battle, thrower = battle.during(weapon, "blast"), battle.figures.get(source.thrower)
    for target in _within(battle, disc(source.at, weapon.blast), source.at):
        if thrower and _spares(battle, thrower, target):
            continue
        exposed = [
            cell
            for cell in space.cells_of(target)
            if not terrain_sight.is_blocked(board, source.at, cell, eye_b=eye(target))
        ]
        if exposed:
            nearest = min(exposed, key=lambda cell: distance(source.at, cell))
            cover = terrain_sight.cover(board, source.at, nearest, leaning=False)
            behind = shelter(battle, source.at, nearest, cover, leaning=False)
            defence = guard(
                battle,
                target,
                weapon,
                None,
                ranged=True,
                cover=cover,
                shelter=behind,
                thrower=thrower,
            )
            result.append(
                Strike(source.thrower, source.weapon, "blast", weapon.dice, None, defence)
            )
    return result


def _spares(battle: Battle, thrower: Figure, target: Figure) -> bool:
    return target.side is thrower.side and has_trait(battle, thrower, "safe_blasts", target)


def scatter_end(origin: Cell, hour: int, length: int, fits: Callable[[Cell], bool]) -> Cell:
    """Where something scatters to, coming back along its line until it fits."""
    return next(filter(fits, reversed(clock_line(origin, hour, length))), origin)


def grenade_rest(battle: Battle, aim: Cell, hour: int, length: int) -> Cell:
    """A grenade never scatters onto higher ground than it was aimed at."""
    board = battle.board

    def fits(cell: Cell) -> bool:
        on_ground = cell in board and holds(board.ground, cell)
        return on_ground and board.elevation(cell) <= board.elevation(aim)

    return scatter_end(aim, hour, length, fits)
