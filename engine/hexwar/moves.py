"""Where a unit can go, and who would fire on it (Movement Phase, Overwatch)."""

from collections.abc import Iterator, Sequence

from engine.board.board import Board, remembered
from engine.board.cells import Area, Cell, area_of, bit, cells, holds, union
from engine.board.grids import HEXES
from engine.board.paths import DIAGONAL, Field, Flood, Stride
from engine.board.terrain import Passage, Terrain
from engine.hexwar.attacks import Attack, shot
from engine.hexwar.sight import touching
from engine.hexwar.state import Battle, Figure, Phase
from engine.kernel.derived import fast_evolve

TILE = DIAGONAL
"""What a level step costs a flood, to which some of a hex's neighbours are diagonal."""


def step_cost(board: Board[Terrain], start: Cell, end: Cell) -> int:
    """The Speed that a step takes."""
    uphill = board.elevation(end) > board.elevation(start)
    return 2 if uphill or board.terrain(end).passage is Passage.ROUGH else 1


@remembered
def strides(board: Board[Terrain]) -> Sequence[Stride]:
    def cost(start: Cell, end: Cell) -> int | None:
        rise = board.elevation(end) - board.elevation(start)
        if abs(rise) > 1 or not holds(board.ground, end):
            return None
        return TILE * step_cost(board, start, end)

    return HEXES.strides(board, cost)


def speed(battle: Battle, figure: Figure) -> int:
    """How far a unit can move. In the Action phase it can only Manoeuvre."""
    whole = battle.speed(figure)
    return -(-whole // 2) if battle.phase is Phase.ACTION else whole


@remembered
def way_to(board: Board[Terrain], goals: Area) -> Field:
    return Field(strides(board), goals, board.ground)


def tiles_to(way: Field, cell: Cell) -> float:
    return (way.cost(bit(cell)) or 0) / TILE


def rounds_over(tiles: float, speed: int) -> float:
    """How long a distance takes, with a move and a Manoeuvre in each round."""
    return tiles / (1.5 * max(1, speed))


def contact(battle: Battle, figure: Figure) -> Area:
    """Where it would be locked in melee."""
    return union(touching(battle.board, each.at) for each in battle.enemies(figure.seat))


def flood(battle: Battle, figure: Figure) -> Flood:
    allowed, budget = battle.board.ground & ~battle.occupied, TILE * speed(battle, figure)
    return Flood(strides(battle.board), figure.at, budget, allowed, contact(battle, figure))


def reach(battle: Battle, figure: Figure) -> Area:
    return flood(battle, figure).area & ~bit(figure.at)


def path(battle: Battle, figure: Figure, goal: Cell) -> tuple[Cell, ...]:
    """The shortest way that draws no Overwatch, or else the shortest."""
    ways = flood(battle, figure)
    if watchers(battle, figure):
        watched = area_of(c for c in cells(ways.area) if any(watching(battle, figure, c)))
        if holds((safe := ways.avoiding(watched & ~bit(goal) & ~bit(figure.at))).area, goal):
            ways = safe
    return tuple(leg.cell for leg in ways.route(goal))


def watchers(battle: Battle, mover: Figure) -> list[Figure]:
    """The enemies who might fire on it in this phase."""
    on_watch = (battle.figures[each] for each in battle.watchers if battle.phase is Phase.MOVEMENT)
    return [each for each in on_watch if each.on_board and each.seat != mover.seat]


def watch_shot(battle: Battle, watcher: Figure, mover: Figure) -> Attack | None:
    """A watcher cannot be warned of Friendly Fire, so it holds its fire rather than risk any."""
    if holds(touching(battle.board, watcher.at), mover.at):
        return None
    attack = shot(battle, watcher, mover, watching=True)
    return attack if attack and attack.number and not attack.at_risk else None


def watching(battle: Battle, mover: Figure, cell: Cell) -> Iterator[tuple[Figure, Attack]]:
    """Who would fire if it entered a tile."""
    there = fast_evolve(mover, at=cell)
    for watcher in watchers(battle, mover):
        if attack := watch_shot(battle, watcher, there):
            yield watcher, attack


def drawn_fire(battle: Battle, mover: Figure, goal: Cell) -> list[tuple[Figure, Attack]]:
    """Each watcher's one shot at the mover on the way, if it lives to draw them all."""
    shots: dict[str, tuple[Figure, Attack]] = {}
    for cell in path(battle, mover, goal) if watchers(battle, mover) else ():
        for watcher, attack in watching(battle, mover, cell):
            shots.setdefault(watcher.id, (watcher, attack))
    return list(shots.values())
