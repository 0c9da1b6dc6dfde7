"""Where a figure can walk, jump or be moved to (Movement, Forcing Combat, Jumping, Falling)."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import Literal, NamedTuple

from engine.board.board import Board, remembered
from engine.board.cells import (
    DIRECTIONS,
    Area,
    Cell,
    bit,
    cells,
    disc,
    distance,
    grow,
    holds,
    shift,
    union,
)
from engine.board.lines import steps
from engine.board.paths import DIAGONAL, STRAIGHT, Field, Flood, Leg, Route, Stride, allowance
from engine.board.terrain import Passage
from engine.kernel.decisions import NOBODY
from engine.salvage.definitions.scenarios import Ground
from engine.salvage.queries import sight, sites, stats
from engine.salvage.state import Battle, Figure

Pace = Literal["move", "run", "power_move"]

SHORT_MOVE = 3
"""A Power Move, or a Run For It."""
HURTFUL_FALL = 3
NEAR = 2
"""What the book's "within 1 of an enemy" comes to, between the middles of cells."""


class Gait(NamedTuple):
    flies: bool = False
    burrows: bool = False
    climbs: bool = False
    skims: bool = False
    """Whether rough ground does not slow it."""
    swims: bool = False
    flounders: bool = False
    """Whether all dry ground is rough to it."""
    vaults: bool = True
    scales: bool = False
    """Whether it goes over tall walls too. Few have the Move, so few plan on it."""


RUNNING = Gait(climbs=True, skims=True, swims=True)


def gait(figure: Figure) -> Gait:
    has = figure.grants
    climbs = bool(has & {"expert_climber", "levitate"})
    return Gait(
        flies="flying" in has,
        burrows="burrowing" in has,
        climbs=climbs,
        scales=climbs,
        skims="levitate" in has,
        swims=bool(has & stats.SWIMMERS),
        flounders="aquatic" in has,
    )


@remembered
def water(board: Board[Ground], deep_only: bool) -> Area:
    return board.where(
        lambda each: each.water == "deep" or (each.water != "none" and not deep_only)
    )


@remembered
def strides(board: Board[Ground], way: Gait) -> Sequence[Stride]:
    found: dict[tuple[int, int, int], Area] = {}
    for dx, dy, cost, origins in (
        _flat(board, way) if way.flies or way.burrows else _afoot(board, way)
    ):
        if origins:
            found[dx, dy, cost] = found.get((dx, dy, cost), 0) | origins
    # Of equal routes, a flood takes the earlier strides, so the straight ones go first.
    keys = sorted(found, key=lambda key: (abs(key[0]) + abs(key[1]), key))
    return [Stride(*key, found[key]) for key in keys]


def _flat(board: Board[Ground], way: Gait) -> Iterator[tuple[int, int, int, Area]]:
    room = board.all & ~board.where(lambda terrain: terrain.sheer)
    room &= board.all if way.flies else ~board.passages[Passage.VOID]
    for dx, dy in DIRECTIONS:
        yield dx, dy, DIAGONAL if dx and dy else STRAIGHT, room & shift(room, -dx, -dy)


def _vault(scales: bool, terrain: Ground) -> int:
    """How high a barrier is to climb over, or -1 for any other terrain."""
    barrier = terrain.passage is Passage.LINEAR or (scales and terrain.passage is Passage.SOLID)
    return max(terrain.height, terrain.climb) if barrier and not terrain.sheer else -1


def _is_vault_of(height: int, scales: bool, terrain: Ground) -> bool:
    return _vault(scales, terrain) == height


def _afoot(board: Board[Ground], way: Gait) -> Iterator[tuple[int, int, int, Area]]:
    wet, walls = water(board, False), sight.walls(board)
    rough = 0 if way.skims else board.passages[Passage.ROUGH] & ~(wet if way.swims else 0)
    rough |= board.ground & ~wet if way.flounders else 0
    ladders = board.where(lambda terrain: terrain.ladder)
    levels = [(level, area & board.ground) for level, area in board.levels.items()]
    climb = STRAIGHT * (1 if way.climbs else 2)
    for (dx, dy), (low, start), (high, end) in product(DIRECTIONS, levels, levels):
        origins, rise = start & shift(end, -dx, -dy), high - low
        if dx and dy:
            origins &= ~(shift(walls, -dx, 0) & shift(walls, 0, -dy))
        step = DIAGONAL if dx and dy else STRAIGHT
        slow, aided = shift(rough, -dx, -dy), ladders if rise > 0 else shift(ladders, -dx, -dy)
        each_level = STRAIGHT if -HURTFUL_FALL < rise < 0 else climb
        for ground, times in ((origins & slow, 2), (origins & ~slow, 1)):
            yield dx, dy, step * times + STRAIGHT * abs(rise), ground & aided
            yield dx, dy, step * times + each_level * abs(rise), ground & ~aided
    heights = {_vault(way.scales, terrain) for terrain in board.terrains.values()} - {-1}
    for height in sorted(heights) if way.vaults else ():
        fence = board.where(partial(_is_vault_of, height, way.scales))
        cost = 2 * STRAIGHT + height * (climb + (STRAIGHT if height < HURTFUL_FALL else climb))
        for (dx, dy), (_, level) in product(DIRECTIONS[:4], levels):
            over = level & shift(fence, -dx, -dy) & shift(level, -2 * dx, -2 * dy)
            yield 2 * dx, 2 * dy, cost, over


@remembered
def field(board: Board[Ground], way: Gait, goals: Area, allowed: Area) -> Field:
    return Field(strides(board, way), goals, allowed)


def granted(battle: Battle, figure: Figure, moves: int) -> int:
    """How far so many moves go in all: each after the first is half as long."""
    speed = max(stats.value(figure, "move"), 0) * (moves + 1)
    return speed // (4 if stats.is_slowed(battle, figure) else 2) if moves else 0


def budget(battle: Battle, figure: Figure, moves: int) -> int:
    """The halves that it can spend in its next so many move actions."""
    made = figure.turn.moves
    reach = granted(battle, figure, made + moves) - granted(battle, figure, made)
    return allowance(reach) - figure.turn.odd


def moves_needed(battle: Battle, figure: Figure, halves: int) -> int:
    return next((n for n in range(1, 9) if budget(battle, figure, n) >= halves), 9)


def contact(battle: Battle, figure: Figure) -> Area:
    """Where it would be in combat."""
    hostile = battle.hostile_to(figure.seat)
    if len(battle.board.levels) == 1 and not grow(hostile) & sight.walls(battle.board):
        return grow(hostile)
    return union(sight.touching(battle.board, cell) for cell in cells(hostile))


def near_enemies(battle: Battle, figure: Figure, reach: int = NEAR) -> Area:
    return union(disc(cell, reach) for cell in cells(battle.hostile_to(figure.seat)))


def flood(battle: Battle, figure: Figure, halves: int, way: Gait | None = None) -> Flood:
    board, way = battle.board, way or gait(figure)
    allowed = board.all & ~battle.occupied & ~(0 if way.flies else battle.barriers)
    if "aquatic" in figure.grants and holds(water(board, False), figure.at):
        allowed &= water(board, False)
    brink = sites.brink(battle, figure)
    stops = contact(battle, figure) & board.ground | (0 if holds(brink, figure.at) else brink)
    way = way._replace(scales=True)
    return Flood(strides(board, way), figure.at, halves, allowed, stops & ~bit(figure.at))


def ends(battle: Battle, ways: Flood) -> Area:
    return ways.area & sites.free(battle)


def running(battle: Battle, figure: Figure, spare: int = 0) -> Flood:
    """`spare` is the halves that it keeps back."""
    ways = flood(battle, figure, allowance(SHORT_MOVE) - spare, RUNNING)
    return ways.avoiding(near_enemies(battle, figure) & ~bit(figure.at))


def power_moving(battle: Battle, figure: Figure, spare: int = 0) -> Flood:
    reach = SHORT_MOVE // 2 if stats.is_slowed(battle, figure) else SHORT_MOVE
    return flood(battle, figure, allowance(reach) - spare)


def route(battle: Battle, figure: Figure, ways: Flood, goal: Cell) -> Route:
    """A route that avoids harm if it can, and the enemy if that takes no more actions."""
    spared = ~bit(goal) & ~bit(figure.at)
    if holds((safe := ways.avoiding(sites.hazards(battle, figure) & spared)).area, goal):
        ways = safe
    wary = ways.avoiding(near_enemies(battle, figure) & spared)
    if wary is not ways and holds(wary.area, goal):
        needs = (moves_needed(battle, figure, each.cost(goal)) for each in (wary, ways))
        ways = wary if len(set(needs)) == 1 else ways
    return ways.route(goal)


class Exit(NamedTuple):
    how: Pace
    route: Route
    """To the cell that it steps off from."""


def way_out(battle: Battle, figure: Figure, how: Pace, moves: int) -> Exit | None:
    """The way off the board, by the nearest cell from which a figure can still step off."""
    halves = (budget(battle, figure, moves) if how == "move" else allowance(SHORT_MOVE)) - STRAIGHT
    doors = sites.exits(battle, figure.seat) & disc(figure.at, max(halves, 0) // STRAIGHT)
    if not doors or halves < 0:
        return None
    if how == "move":
        ways = flood(battle, figure, halves)
    else:
        ways = (running if how == "run" else power_moving)(battle, figure, STRAIGHT)
    ways = ways.avoiding(sites.brink(battle, figure) & ~bit(figure.at))
    goal = ways.cheapest(doors & ~contact(battle, figure))
    return None if goal is None else Exit(how, route(battle, figure, ways, goal))


def jumps(battle: Battle, figure: Figure, moves: int) -> dict[Cell, Route]:
    """Each landing that a jump gains something by. The last leg of its route is the jump."""
    board, start, halves = battle.board, figure.at, budget(battle, figure, moves)
    level, free, found = board.elevation(start), sites.free(battle), {}
    plain = free & board.levels[level] & board.passages[Passage.OPEN] & ~sites.lava(battle, figure)
    track = plain & ~contact(battle, figure) & ~sites.brink(battle, figure)
    air = board.all & ~sight.above(board, level) & ~sight.walls(board) & ~battle.barriers
    air &= ~battle.occupied
    for dx, dy in DIRECTIONS:
        step = DIAGONAL if dx and dy else STRAIGHT
        line = [start.offset(dx * n, dy * n) for n in range(1, halves // step + 1)]
        run = next((n for n, cell in enumerate(line) if not holds(track, cell)), len(line))
        for length in range(run + 1, min(len(line), max(2 * run, 1)) + 1):
            if not holds(air, landing := line[length - 1]):
                break
            drop = level - board.elevation(landing)
            cleared = any(not holds(track, cell) for cell in line[run : length - 1])
            if holds(free, landing) and (cleared or drop >= HURTFUL_FALL):
                legs = [Leg(cell, step * n, "step") for n, cell in enumerate(line[:run], start=1)]
                found[landing] = (*legs, Leg(landing, step * length + STRAIGHT * drop, "jump"))
    return found


def is_placid(figure: Figure) -> bool:
    return "unaggressive" in figure.grants and figure.seat == NOBODY and not figure.lost_health


def roaming(battle: Battle, creature: Figure) -> Area:
    """Where an uncontrolled creature is willing to go."""
    area = battle.board.all & ~sites.hazards(battle, creature)
    if not creature.grants & stats.SWIMMERS:
        area &= ~water(battle.board, True)
    pen = sites.site(battle, battle.scenario.pen) if battle.scenario.pen else 0
    return (area & pen if holds(pen, creature.at) else area) | bit(creature.at)


def slide(battle: Battle, figure: Figure, line: Iterable[Cell], over: int = 0) -> tuple[Cell, ...]:
    """As much of a line as it is forced along. It clears what is no higher than `over`."""
    board, level = battle.board, battle.board.elevation(figure.at)
    blocked = battle.barriers | sight.above(board, level + over) | (0 if over else battle.occupied)
    blocked |= board.all & ~board.ground & ~sight.above(board, level)
    brink, path, stood = sites.brink(battle, figure), [], 0
    for cell in line:
        if cell not in board or holds(blocked, cell):
            break
        path.append(cell)
        if holds(sites.free(battle), cell):
            stood = len(path)
            if holds(brink, cell) or board.elevation(cell) <= level - HURTFUL_FALL:
                break
    return tuple(path[:stood])


def pushed_to(battle: Battle, figure: Figure, away_from: Cell) -> Cell | None:
    """Straight back, or else to either side of there, so long as that breaks contact."""
    dx, dy = (max(-1, min(a - b, 1)) for a, b in zip(figure.at, away_from, strict=True))
    aside = ((dx, 0), (0, dy)) if dx and dy else ((dx - dy, dy + dx), (dx + dy, dy - dx))
    for way in ((dx, dy), *aside):
        cell = figure.at.offset(*way)
        if slide(battle, figure, [cell]) and distance(cell, away_from) > 1:
            return cell
    return None


def dragged(battle: Battle, figure: Figure, reach: int) -> Area:
    """Where a straight pull along the ground could leave it."""
    near = cells(disc(figure.at, reach) & sites.free(battle))
    return sum(bit(c) for c in near if slide(battle, figure, steps(figure.at, c))[-1:] == (c,))
