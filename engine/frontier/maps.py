"""The map of a Stage: the Setting's shapes, the Adventure's objectives, and a way to each."""

from collections.abc import Iterator
from typing import NamedTuple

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
from engine.board.lines import steps
from engine.board.mapgen import MapStyle, generate_part, settled
from engine.board.paths import STRAIGHT, Field
from engine.frontier.definitions import world
from engine.frontier.definitions.content import Content
from engine.frontier.queries import space, strides
from engine.frontier.queries.goals import goal_area
from engine.frontier.state import Battle
from engine.kernel.dice import Stream, key_from_seed

_TRIES = 20
_TRIES_AS_DRAWN = 4
_TRIES_AT_A_WIDTH = 6
_LAST_VERGES = (1, 2, 4, 8, 16, 32)
_SLOWEST_SPEED = 3
_SLOWEST = strides.Gait(climb=_SLOWEST_SPEED)
_MOVES_A_ROUND = 3


class Attempt(NamedTuple):
    layout: Layout
    spots: list[Cell]
    """Where the Stage's placements went."""
    suits: bool


def stage_layout(battle: Battle, number: int) -> Layout:
    """The same seed always gives the same map. If none will do, roads are cut through the last."""
    stage = battle.adventure.stages[number - 1]
    layout, spots, suits = attempt(battle, number)
    for verge in () if suits or stage.drawing else _LAST_VERGES:
        layout = _with_roads(battle, stage, layout, spots, verge)
        if _suits(battle, stage, layout, spots):
            break
    return layout


def attempt(battle: Battle, number: int) -> Attempt:
    """The first of the Setting's maps that suits a Stage, or else the last that was tried."""
    stage = battle.adventure.stages[number - 1]
    stream = Stream(key_from_seed(battle.setup.seed), f"map/{number}")
    bare = MapStyle(legend=battle.setting.map.legend)
    style = bare if stage.drawing else settled(battle.setting.map, stream)
    for tries in range(_TRIES):
        layout, spots = _draft(battle, stage, style, stream)
        if style.drawings and tries >= _TRIES_AS_DRAWN:
            verge = 1 + (tries - _TRIES_AS_DRAWN) // _TRIES_AT_A_WIDTH
            layout = _with_roads(battle, stage, layout, spots, verge)
        if _suits(battle, stage, layout, spots):
            return Attempt(layout, spots, suits=True)
    return Attempt(layout, spots, suits=False)


def _suits(battle: Battle, stage: world.Stage, layout: Layout, spots: list[Cell]) -> bool:
    board = Board(layout, battle.content.terrain)
    return is_playable(board, stage, spots) and _has_roads(board, stage, battle.content)


def _draft(
    battle: Battle, stage: world.Stage, style: MapStyle, stream: Stream
) -> tuple[Layout, list[Cell]]:
    spots: list[Cell] = []
    clear = stage.camp.area | goal_area(stage)
    for bonus in stage.bonus:
        clear |= bonus.goal.zone.area if isinstance(bonus.goal, world.Zoned) else 0
    for zone in _arrivals(stage):
        clear |= zone.area
    for piece in stage.set_pieces:
        clear |= grow(area_of(piece.marks()))
    size = stage.bounds.width, stage.bounds.height
    own, room = None, stage.bounds.area
    if stage.drawing:
        pieces = stage.drawing.pieces
        # A lone map takes no draw, so that the placements on it stay as its seed always had them.
        drawn = stream.choice(pieces) if len(pieces) > 1 else pieces[0]
        own = stamped(generate_part(style, stream, *size), drawn)
        room = walkable(Board(own, battle.content.terrain), stage.camp.area)
    for placement in stage.placements:
        unused = placement.zone.area & room & ~sum(map(bit, spots))
        spots.append(stream.choice(list(cells(unused or placement.zone.area))))
        clear |= grow(bit(spots[-1]))
    layout = own or generate_part(style, stream, *size, clear)
    if battle.stage_number:
        for zone in stage.keep:
            layout = _copied(battle.board, zone, layout)
    for piece in stage.set_pieces:
        layout = stamped(layout, piece)
    for placement, spot in zip(stage.placements, spots, strict=True):
        layout = layout.with_terrain(spot, placement.terrain)
    return layout, spots


def _with_roads(
    battle: Battle, stage: world.Stage, layout: Layout, spots: list[Cell], verge: int
) -> Layout:
    """Cut roads to what a map shuts off, each with `verge` cells of bare ground either side."""
    board = Board(layout, battle.content.terrain)
    ends = [(stage.camp.centre, _middle(goal)) for goal in _out_of_reach(board, stage, spots)]
    ends += [(a.centre, b.centre) for a, b in _detours(board, stage, battle.content)]
    roads = area_of(cell for start, end in ends for cell in steps(start, end))
    for _ in range(verge):
        roads = grow(roads) & board.all
    spared = area_of(spots) | area_of(c for piece in stage.set_pieces for c in piece.marks())
    for zone in stage.keep if battle.stage_number else ():
        spared |= zone.area
    for cell in cells(roads & ~spared):
        layout = layout.with_terrain(cell, layout.legend["."], 0)
    return layout


def _middle(area: Area) -> Cell:
    return list(cells(area))[area.bit_count() // 2]


def stamped(layout: Layout, piece: world.SetPiece) -> Layout:
    bare = layout.legend["."]
    return layout.with_cells(
        (cell, piece.legend.get(mark, bare), int(mark) if mark in "0123456789" else 0)
        for cell, mark in piece.marks().items()
    )


def _copied(old: Board[world.Ground], zone: Zone, layout: Layout) -> Layout:
    for cell in cells(zone.area & old.all):
        layout = layout.with_terrain(cell, old.terrain_id(cell), old.elevation(cell))
    return layout


def is_playable(board: Board[world.Ground], stage: world.Stage, spots: list[Cell]) -> bool:
    """Whether the slowest Pioneer can walk to everything that matters with a Round to spare."""
    return next(_out_of_reach(board, stage, spots), None) is None


def _out_of_reach(
    board: Board[world.Ground], stage: world.Stage, spots: list[Cell]
) -> Iterator[Area]:
    """The props of a set piece, such as a door, are taken to be out of the way, and to matter."""
    doors = [c for piece in stage.set_pieces for c in piece.marks() if board.terrain(c).prop]
    board = _without(board, doors)
    ways, safe = strides.strides(board, _SLOWEST), board.ground & ~strides.hazardous(board, 1)
    budget = STRAIGHT * _SLOWEST_SPEED * _MOVES_A_ROUND * (stage.rounds - 1)
    for goal in _destinations(board, stage, spots + doors):
        cost = Field(ways, goal & safe, safe).cost(stage.camp.area)
        if cost is None or cost > budget:
            yield goal or stage.camp.area


def walkable(board: Board[world.Ground], camp: Area) -> Area:
    """Where the slowest Pioneer can get to, given time, and with every prop out of the way."""
    board = _without(board, list(cells(board.where(lambda ground: ground.prop))))
    return Field(strides.strides(board, _SLOWEST), camp & board.ground, board.ground).everywhere()


def _without(board: Board[world.Ground], obstacles: list[Cell]) -> Board[world.Ground]:
    layout = board.layout
    for cell in obstacles:
        layout = layout.with_terrain(cell, layout.legend["."])
    return Board(layout, board.terrains) if obstacles else board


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
    return next(_detours(board, stage, content), None) is None


def _detours(
    board: Board[world.Ground], stage: world.Stage, content: Content
) -> Iterator[tuple[Zone, Zone]]:
    for goal in (goal for goal in stage.goals if isinstance(goal, world.Escort)):
        for company in (each for each in stage.company if each.familiar == goal.familiar):
            size = content.familiar[company.familiar].size
            safe = board.all & ~strides.hazardous(board, size)
            ways = strides.strides(board, strides.Gait(size, climb=1))
            cost = Field(ways, corners_touching(goal.zone.area, size), safe).cost(company.zone.area)
            direct = STRAIGHT * distance(company.zone.centre, goal.zone.centre)
            if cost is None or cost > direct + direct // 5:
                yield company.zone, goal.zone
