"""The map of a Stage: the Setting's shapes, the Adventure's objectives, and a way to each."""

from collections.abc import Iterator

from engine.board.board import Board, Layout
from engine.board.cells import (
    Area,
    Cell,
    Zone,
    area_of,
    bit,
    cells,
    corners_touching,
    distance,
    grow,
)
from engine.board.mapgen import MapStyle, generate
from engine.board.paths import STRAIGHT, Field
from engine.frontier.definitions import world
from engine.frontier.definitions.content import Content
from engine.frontier.queries import space, strides
from engine.frontier.queries.goals import goal_area
from engine.frontier.state import Battle
from engine.kernel.dice import Stream, key_from_seed

_TRIES = 20
_SLOWEST_SPEED = 3
_MOVES_A_ROUND = 3


def stage_layout(battle: Battle, number: int) -> Layout:
    """The same seed always gives the same map. If none will do, the ground is left bare."""
    stage, style = battle.adventure.stages[number - 1], battle.setting.map
    stream = Stream(key_from_seed(battle.setup.seed), f"map/{number}")
    for _ in range(_TRIES):
        layout, spots = _draft(battle, stage, style, stream)
        board = Board(layout, battle.content.terrain)
        if is_playable(board, stage, spots) and _has_roads(board, stage, battle.content):
            return layout
    return _draft(battle, stage, MapStyle(legend=style.legend, pieces={}), stream)[0]


def _draft(
    battle: Battle, stage: world.Stage, style: MapStyle, stream: Stream
) -> tuple[Layout, list[Cell]]:
    spots: list[Cell] = []
    clear = stage.camp.area | goal_area(stage)
    for zone in _arrivals(stage):
        clear |= zone.area
    for piece in stage.set_pieces:
        clear |= grow(area_of(piece.marks()))
    for placement in stage.placements:
        unused = placement.zone.area & ~sum(map(bit, spots))
        spots.append(stream.choice(list(cells(unused or placement.zone.area))))
        clear |= grow(bit(spots[-1]))
    layout = generate(style, stream, clear)
    if battle.stage_number:
        for zone in stage.keep:
            layout = _copied(battle.board, zone, layout)
    for piece in stage.set_pieces:
        layout = _stamped(layout, piece)
    for placement, spot in zip(stage.placements, spots, strict=True):
        layout = layout.with_terrain(spot, placement.terrain)
    return layout, spots


def _stamped(layout: Layout, piece: world.SetPiece) -> Layout:
    for cell, mark in piece.marks().items():
        terrain = piece.legend.get(mark, layout.legend["."])
        layout = layout.with_terrain(cell, terrain, int(mark) if mark in "0123456789" else 0)
    return layout


def _copied(old: Board[world.Ground], zone: Zone, layout: Layout) -> Layout:
    for cell in cells(zone.area & old.all):
        layout = layout.with_terrain(cell, old.terrain_id(cell), old.elevation(cell))
    return layout


def is_playable(board: Board[world.Ground], stage: world.Stage, spots: list[Cell]) -> bool:
    """Whether the slowest Pioneer can walk to everything that matters with a Round to spare.

    The props of a set piece, such as a door, are taken to be out of the way, and to matter.
    """
    doors = [c for piece in stage.set_pieces for c in piece.marks() if board.terrain(c).prop]
    if doors:
        layout = board.layout
        for door in doors:
            layout = layout.with_terrain(door, layout.legend["."])
        board = Board(layout, board.terrains)
    gait = strides.Gait(climb=_SLOWEST_SPEED)
    ways, safe = strides.strides(board, gait), board.ground & ~strides.hazardous(board, 1)
    budget = STRAIGHT * _SLOWEST_SPEED * _MOVES_A_ROUND * (stage.rounds - 1)
    for goal in _destinations(board, stage, spots + doors):
        cost = Field(ways, goal & safe, safe).cost(stage.camp.area)
        if cost is None or cost > budget:
            return False
    return True


def _destinations(
    board: Board[world.Ground], stage: world.Stage, spots: list[Cell]
) -> Iterator[Area]:
    for spot in spots:
        yield space.contact_area(board, spot, 1)
    for goal in stage.goals:
        if isinstance(goal, world.Exit):
            yield goal.zone.area & board.edge
        elif isinstance(goal, world.Zoned):
            yield goal.zone.area
    yield from (zone.area for zone in _arrivals(stage))


def _arrivals(stage: world.Stage) -> list[Zone]:
    return [each.zone for each in stage.company] + [each.zone for each in stage.quarry]


def _has_roads(board: Board[world.Ground], stage: world.Stage, content: Content) -> bool:
    """Whether each ward that must be escorted has a safe way that is not much of a detour."""
    for goal in (goal for goal in stage.goals if isinstance(goal, world.Escort)):
        for company in (each for each in stage.company if each.familiar == goal.familiar):
            size = content.familiar[company.familiar].size
            safe = board.all & ~strides.hazardous(board, size)
            ways = strides.strides(board, strides.Gait(size, climb=1))
            cost = Field(ways, corners_touching(goal.zone.area, size), safe).cost(company.zone.area)
            direct = STRAIGHT * distance(company.zone.centre, goal.zone.centre)
            if cost is None or cost > direct + direct // 5:
                return False
    return True
