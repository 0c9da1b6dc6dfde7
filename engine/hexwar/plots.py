"""How large a board is, and where its zones and a mission's sites lie.

Two sides face each other from west and east. More stand evenly round a circle.
"""

from collections.abc import Iterator
from math import ceil, cos, dist, pi, sin
from typing import NamedTuple

from engine.board.cells import LARGEST_SIDE, Area, Cell, block, cells, first, union
from engine.board.grids import HEXES
from engine.hexwar.definitions import Mission
from engine.hexwar.goals import SiteGoal
from engine.hexwar.state import Battle, Setup, Site
from engine.kernel.decisions import NOBODY, Seat
from engine.skirmish.maps import Plot, strip, walkable

_EDGES = ("west", "east")
_BOARDS = {7: (20, 14), 15: (24, 16), 26: (30, 20), 40: (36, 24), 60: (42, 28)}
"""For two sides, by the highest token limit that each is for."""
_LARGEST_BOARD = (LARGEST_SIDE, 32)
_APART = 0.7
"""How far apart neighbours on a circle start, as a share of the width that two sides have."""
_WIDEST_CIRCLE = 16
_MARGIN = 3
"""From the circle to the edge. A zone of this radius has room for any Battle Group."""
_ROW = 3**0.5 / 2


class Ground(NamedTuple):
    """The shape of one battle's board."""

    width: int
    height: int
    sides: int
    seed: int

    def tile(self, turns: float, out: float) -> Cell:
        """The tile so many sides round from the first, and this share of the way to the edge."""
        angle = 2 * pi * turns / self.sides
        x = (self.width - 0.5) / 2 * (1 - out * cos(angle))
        y = (self.height - 1) / 2 * (1 - out * sin(angle))
        near = HEXES.within(Cell(int(x), int(y)), 2) & block(self.width, self.height)
        gaps = {cell: round(dist(HEXES.centre(cell), (x, y * _ROW)), 6) for cell in cells(near)}
        # The centre falls between two tiles, and the same side should not always have the nearer.
        level = [cell for cell, gap in gaps.items() if gap == min(gaps.values())]
        return level[self.seed % len(level)]

    def home(self, seat: Seat) -> Cell:
        """The middle of a zone on the circle."""
        return self.tile(seat, 1 - 2 * _MARGIN / (self.width - 0.5))

    def zone(self, seat: Seat, depth: int) -> Area:
        if self.sides == 2:
            return strip(self.width, self.height, _EDGES[seat], depth)
        zones = [HEXES.within(self.home(each), depth) for each in range(self.sides)]
        return zones.pop(seat) & ~union(zones) & block(self.width, self.height)


def _ground(battle: Battle) -> Ground:
    return Ground(battle.board.width, battle.board.height, len(battle.seats), battle.setup.seed)


def _dimensions(size: int, sides: int) -> tuple[int, int]:
    width, height = next((each for most, each in _BOARDS.items() if size <= most), _LARGEST_BOARD)
    if sides == 2:
        return width, height
    radius = min(round(_APART * width / 2 / sin(pi / sides)), _WIDEST_CIRCLE)
    width = 2 * (radius + _MARGIN + 1)
    return width, 2 * round((width / _ROW + 0.5) / 2)


def plot(mission: Mission, setup: Setup) -> Plot:
    """Enough of each zone is bare to stand its units on. The rest may have cover in it."""
    sides = len(setup.forces)
    ground = Ground(*_dimensions(setup.size, sides), sides, setup.seed)
    most = max(len(force.fielded) for force in setup.forces)
    if sides == 2:
        depth = ceil(most / ground.height)
    else:
        depth = next(n for n in range(1, _MARGIN + 1) if 3 * n * (n + 1) + 1 >= most)
    clear = union(ground.zone(seat, depth) for seat in range(sides))
    clear |= union(HEXES.within(site.at, 1) for site in _sites(mission, ground))
    return Plot(ground.width, ground.height, clear & block(ground.width, ground.height))


def sites(battle: Battle) -> dict[str, Site]:
    """The mission's sites, by the id of each one's token."""
    found = enumerate(_sites(battle.scenario, _ground(battle)), start=1)
    return {f"site_{number}": site for number, site in found}


def _sites(mission: Mission, ground: Ground) -> Iterator[Site]:
    for goal in mission.goals:
        if isinstance(goal, SiteGoal):
            owners = {
                ground.tile(seat + spot.turn / 100, spot.out / 100): seat
                for spot in goal.at
                for seat in range(ground.sides)
            }
            yield from (Site(goal, at, own if goal.owned else NOBODY) for at, own in owners.items())


def zone(battle: Battle, seat: Seat) -> Area:
    """Where a side deploys."""
    board, ground = battle.board, _ground(battle)
    start = first(board.ground & board.edge) if ground.sides == 2 else ground.home(seat)
    return ground.zone(seat, battle.scenario.zone_depth) & walkable(board, start)


def forward(battle: Battle, seat: Seat, cell: Cell) -> int:
    """How far a tile is toward the enemy. Only the difference between two tiles means anything."""
    if len(battle.seats) == 2:
        return -cell.x if seat else cell.x
    return -HEXES.distance(cell, Cell(battle.board.width // 2, battle.board.height // 2))
