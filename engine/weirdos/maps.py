"""Boards that no line of sight spans (Setting up the Board), and the places on them."""

from collections.abc import Iterator, Mapping

from engine.board.board import Board, Layout
from engine.board.cells import (
    Area,
    Cell,
    bit,
    block,
    cells,
    disc,
    first,
    grow,
    holds,
    union,
)
from engine.board.cells import shift as shifted
from engine.board.lines import crossed
from engine.board.terrain import TALL, Passage, Terrain
from engine.kernel.dice import Stream
from engine.skirmish.maps import Plot, strip, walkable
from engine.weirdos.definitions.words import STICK
from engine.weirdos.queries import ground
from engine.weirdos.state import Battle, Edge

_RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def middle(side: int) -> Area:
    return shifted(block(2, 2), side // 2 - 1, side // 2 - 1)


def depth(side: int, edge: Edge, cell: Cell) -> int:
    """How many cells lie between a cell and an edge."""
    along = cell.x if edge in ("west", "east") else cell.y
    return along if edge in ("west", "north") else side - 1 - along


def _from_the_middle(side: int, edge: Edge, half: int) -> Area:
    """A band across the board, parallel to an edge."""
    return strip(side, side, edge, side // 2 + half) & ~strip(side, side, edge, side // 2 - half)


def plot(side: int, edges: tuple[Edge, Edge]) -> Plot:
    """The middle is kept clear, and so is a way in at each deployment edge."""
    road = _from_the_middle(side, "north" if "west" in edges else "west", 2)
    near, far = (strip(side, side, edge, 3) for edge in edges)
    return Plot(side, side, middle(side) | road & (near | far))


def wall_of(legend: Mapping[str, str], terrain: Mapping[str, Terrain]) -> str | None:
    """The first terrain of a legend that is blocking, and too tall to see over."""
    solid = (name for name in legend.values() if terrain[name].passage is Passage.SOLID)
    return next((name for name in solid if terrain[name].height >= TALL), None)


def spans(board: Board[Terrain]) -> Iterator[tuple[Cell, Cell]]:
    """Each line from an edge to the opposite one."""
    last = board.width - 1
    for a in range(board.width):
        for b in range(board.width):
            yield Cell(0, a), Cell(last, b)
            yield Cell(a, 0), Cell(b, last)


def screened(board: Board[Terrain], keep_clear: Area, stream: Stream) -> Layout:
    """The layout, with blocking terrain across each line that spans it, alike in both halves."""
    layout, last = board.layout, board.width - 1
    wall = wall_of(layout.legend, board.terrains)
    assert wall is not None
    walls = board.where(lambda t: t.passage is Passage.SOLID and t.height >= TALL)
    footing, room = board.ground, board.all & ~grow(keep_clear)
    for a, b in spans(board):
        line = crossed(a, b)
        # Only from raised ground can a wall be seen over, and then the board must be asked.
        if line & walls and not (board.elevation(a) or board.elevation(b)):
            continue
        while holds(footing, a) and holds(footing, b) and ground.is_clear(board, a, b):
            spots = stream.shuffled(
                list(cells(line & room & ~walls or line & ~walls & ~keep_clear))
            )
            if not spots:
                break
            beside = grow(walls)
            spot = min(spots, key=lambda c: (_cuts_a_way(board, c), not holds(beside, c)))
            for cell in (spot, Cell(last - spot.x, last - spot.y)):
                layout, walls = layout.with_terrain(cell, wall), walls | bit(cell)
            board = Board(layout, board.terrains)
            footing = board.ground
    return layout


def _cuts_a_way(board: Board[Terrain], cell: Cell) -> bool:
    """Whether the level ground around a cell is in more than one piece."""
    level = board.ground & board.levels[board.elevation(cell)]
    ring = [holds(level, cell.offset(*each)) for each in _RING]
    pieces = sum(ring[at] and not ring[at - 1] for at in range(len(ring)))
    return pieces > 1 or len({board.elevation(c) for c in cells(disc(cell, 1) & board.all)}) > 1


def within_reach(board: Board[Terrain]) -> Area:
    return walkable(board, first(middle(board.width)))


def zone(board: Board[Terrain], edge: Edge) -> Area:
    """Ground that is cut off from the middle is used only if there is too little else."""
    deep = strip(board.width, board.height, edge, STICK) & board.ground
    joined = deep & within_reach(board)
    return joined if 2 * joined.bit_count() > deep.bit_count() else deep


def token_sites(battle: Battle) -> Area:
    board, side = battle.board, battle.board.width
    if battle.scenario.goal == "loot":
        area = shifted(block(side - 2 * STICK, side - 2 * STICK), STICK, STICK)
    else:
        area = _from_the_middle(side, battle.edges[0], STICK)
    near = union(disc(each.at, STICK) for each in battle.lying())
    return area & within_reach(board) & ~near
