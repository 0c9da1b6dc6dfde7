"""Parts of the board: zones, exits, templates and a scenario's sites."""

from collections.abc import Callable
from functools import cache
from math import isqrt

from engine.board.board import Board, remembered
from engine.board.cells import (
    LARGEST_SIDE,
    Area,
    Cell,
    area_of,
    bit,
    block,
    cells,
    disc,
    distance,
    grow,
    holds,
)
from engine.board.lines import away
from engine.kernel.decisions import NOBODY, Seat
from engine.salvage.definitions.effects import Site
from engine.salvage.definitions.scenarios import SIDE, Ground, Scenario
from engine.salvage.queries import sight
from engine.salvage.state import Battle, Figure, Home, Setup
from engine.skirmish.maps import strip
from engine.skirmish.state import NOWHERE

EDGES: tuple[Home, ...] = ("north", "east", "south", "west")
CORNERS: tuple[Home, ...] = ("northwest", "northeast", "southeast", "southwest")
BLAST, SMOKE = 3, 4
"""The widths of the round templates."""
_WALL = range(-2, 4)
WALLS = {
    "east_west": [(by, 0) for by in _WALL],
    "north_south": [(0, by) for by in _WALL],
    "northwest_southeast": [((by + 1) // 2, by // 2) for by in _WALL],
    "southwest_northeast": [((by + 1) // 2, -(by // 2)) for by in _WALL],
}
"""The cells of a power's wall. One that slants goes in steps, so that nobody slips through."""
LOOT_SPACING = 6

_MARGIN = 6
_STAIRS = 3
_FLAME_WIDENS = 4


def opposite(home: Home) -> Home:
    ring = EDGES if home in EDGES else CORNERS
    return ring[(ring.index(home) + 2) % 4]


def heading(home: Home) -> tuple[int, int]:
    return ("east" in home) - ("west" in home), ("south" in home) - ("north" in home)


def corner(board: Board[Ground], home: Home) -> Cell:
    return Cell((board.width - 1) * ("east" in home), (board.height - 1) * ("south" in home))


def homes(scenario: Scenario, setup: Setup) -> tuple[Home, ...]:
    """Where crews may start."""
    two = len(setup.forces) == 2
    if scenario.deployment == "stairs":
        return EDGES if two else CORNERS
    if scenario.deployment == "north_south" and two:
        return "north", "south"
    return CORNERS if "corners" in setup.optional else EDGES


def _corners_of(home: Home, reach: int) -> Area:
    ends = (each for each in CORNERS if home in each)
    far = SIDE - 1
    return sum(disc(Cell(far * ("east" in c), far * ("south" in c)), reach) for c in ends)


def zone(scenario: Scenario, home: Home) -> Area:
    """Where a crew deploys, whatever the terrain."""
    if scenario.deployment == "stairs":
        return _corners_of(home, _STAIRS if home in EDGES else 2 * _STAIRS) & block(SIDE, SIDE)
    if home in CORNERS:
        return _corners_of(home, 5) & block(SIDE, SIDE)
    flanks = [each for each in EDGES if each not in (home, opposite(home))]
    return strip(SIDE, SIDE, home, 2) & ~sum(strip(SIDE, SIDE, each, _MARGIN) for each in flanks)


def exits(battle: Battle, seat: Seat) -> Area:
    """The edge cells that a crew can leave from."""
    board, scenario = battle.board, battle.scenario
    if scenario.exits == "any":
        return board.edge & board.ground
    home = battle.homes[seat] if scenario.exits == "home" else opposite(battle.homes[seat])
    if scenario.deployment == "stairs" or home in CORNERS:
        way = _corners_of(home, _STAIRS if scenario.deployment == "stairs" else 2 * _MARGIN)
    else:
        way = strip(board.width, board.height, home, 1)
    return way & board.edge & board.ground


def far_half(battle: Battle, seat: Seat) -> Area:
    (dx, dy), board = heading(battle.homes[seat]), battle.board
    return area_of(
        cell
        for cell in cells(board.ground)
        if (2 * cell.x + 1 - board.width) * dx + (2 * cell.y + 1 - board.height) * dy < 0
    )


def lead(battle: Battle, seat: Seat) -> Callable[[Cell], int]:
    """How much nearer a crew is to a cell than any other crew."""
    own = [each.at for each in battle.friends(seat)]
    rivals = [each.at for each in battle.enemies(seat) if each.seat != NOBODY]

    def at(cell: Cell) -> int:
        theirs, ours = (min((distance(cell, c) for c in side), default=0) for side in (rivals, own))
        return theirs - ours

    return at


def half(battle: Battle, cell: Cell) -> Area:
    """The side of the board's middle, from north to south, that a cell is on."""
    board, middle = battle.board, battle.setup.centre.x
    west = block(middle, board.height)
    return board.all & (west if cell.x < middle else ~block(middle + 1, board.height))


@remembered
def _brink(board: Board[Ground]) -> Area:
    stairs = sum(disc(corner(board, each), _STAIRS) for each in CORNERS)
    void = board.where(lambda terrain: terrain.passage == "void")
    return (board.edge & ~stairs | grow(void)) & board.ground


def brink(battle: Battle, figure: Figure | None = None) -> Area:
    """Where a figure might fall off the board."""
    safe = not battle.scenario.brink or (figure and "flying" in figure.grants)
    return 0 if safe else _brink(battle.board)


@remembered
def _burning(board: Board[Ground]) -> Area:
    return board.where(lambda terrain: terrain.burns)


def lava(battle: Battle, figure: Figure | None = None) -> Area:
    proof = figure and figure.grants & {"flying", "levitate", "lavaproof"}
    return 0 if proof else _burning(battle.board)


def hazards(battle: Battle, figure: Figure | None = None) -> Area:
    return lava(battle, figure) | brink(battle, figure)


def free(battle: Battle) -> Area:
    """Where a figure could be put."""
    return battle.board.ground & ~battle.occupied & ~battle.barriers


@cache
def circle(centre: Cell, width: int) -> Area:
    """A round template."""
    reach = width // 2
    return area_of(
        Cell(centre.x + dx, centre.y + dy)
        for dy in range(-reach, reach + 1)
        for span in [isqrt(width * width - 4 * dy * dy) // 2]
        for dx in range(-span, span + 1)
        if 0 <= centre.x + dx < LARGEST_SIDE and 0 <= centre.y + dy < LARGEST_SIDE
    )


def flame(battle: Battle, origin: Cell, through: Cell, length: int) -> Area:
    """A line that is three cells wide toward its end."""
    sideways = (0, 1) if abs(through.x - origin.x) >= abs(through.y - origin.y) else (1, 0)
    covered = []
    for cell in away(origin.offset(origin.x - through.x, origin.y - through.y), origin, length):
        spread = (-1, 0, 1) if distance(origin, cell) >= _FLAME_WIDENS else (0,)
        covered += [cell.offset(sideways[0] * by, sideways[1] * by) for by in spread]
    return area_of(
        cell
        for cell in covered
        if cell in battle.board
        and sight.is_clear(battle.board, origin, cell)
        and not sight.is_walled_off(battle, origin, cell)
    ) & ~sight.walls(battle.board)


def wall(battle: Battle, middle: Cell, way: str) -> Area:
    """A power's wall leaves out whatever cells are taken."""
    line = (middle.offset(*step) for step in WALLS.get(way, WALLS["east_west"]))
    return area_of(cell for cell in line if cell in battle.board and holds(free(battle), cell))


@remembered
def made_of(board: Board[Ground], kinds: tuple[str, ...]) -> Area:
    named = [board.terrains[kind] for kind in kinds if kind in board.layout.legend.values()]
    return board.where(lambda terrain: any(terrain is each for each in named))


def _around(core: Area, reach: int, shape: str) -> Area:
    area = core
    if shape == "square":
        for _ in range(reach):
            area = grow(area) & block(LARGEST_SIDE, LARGEST_SIDE)
        return area
    for cell in cells(core if reach else 0):
        area |= circle(cell, 2 * reach) if shape == "round" else disc(cell, reach)
    return area


def site(battle: Battle, where: Site, here: Cell = NOWHERE, seat: Seat = NOBODY) -> Area:
    board = battle.board
    if where.of == "board":
        return board.all
    if where.of in ("here", "half") and here == NOWHERE:
        return 0
    if where.of == "half":
        return half(battle, here)
    if where.of == "terrain":
        core = made_of(board, where.terrain)
    elif where.of in ("here", "centre"):
        core = bit(here if where.of == "here" else battle.setup.centre)
    else:
        skipped = (seat, NOBODY) if where.of == "rival_loot" else ()
        core = area_of(each.at for each in battle.loose.values() if each.placed_by not in skipped)
    inner = 0 if where.beyond is None else _around(core, where.beyond, "measured")
    return _around(core, where.within, where.shape) & ~inner & board.all


def shunts(battle: Battle, to: Site, reach: int) -> Area:
    """Where the central token could be sent: beside the next pieces of some terrain."""
    central = battle.loose.get(0)
    pieces = list(cells(made_of(battle.board, to.terrain)))
    if central is None or central.lifted or not pieces:
        return 0
    anchor = min(pieces, key=lambda cell: distance(cell, central.at))
    others = area_of(cell for cell in pieces if 0 < distance(cell, anchor) <= reach)
    return _around(others, to.within, to.shape) & battle.board.ground
