"""A scenario's own ground, laid over a setting's, with the long lines of sight broken up."""

from collections.abc import Iterator

from engine.board.board import Board, Layout
from engine.board.cells import Area, Cell, area_of, bit, block, cells, disc, distance, grow, holds
from engine.board.lines import between
from engine.board.terrain import Passage
from engine.kernel.dice import Stream
from engine.salvage.definitions.content import Content
from engine.salvage.definitions.scenarios import SIDE, Scenario
from engine.salvage.queries import moves, sight, sites
from engine.salvage.state import Setup
from engine.skirmish import maps

_TRIES = 8
_ROOM = 20
_WHOLE = block(SIDE, SIDE)


def zones(scenario: Scenario, setup: Setup) -> Area:
    return area_of(
        c for home in sites.homes(scenario, setup) for c in cells(sites.zone(scenario, home))
    )


def plot(content: Content, setup: Setup) -> maps.Plot:
    return maps.Plot(
        SIDE, SIDE, zones(content.scenario[setup.scenario], setup) | disc(setup.centre, 1)
    )


def lay_out(content: Content, setup: Setup, stream: Stream) -> Layout:
    scenario, setting = content.scenario[setup.scenario], content.setting[setup.setting]
    kinds = {**scenario.legend, ".": setting.map.legend["."]}
    marks = {cell: kinds[mark] for cell, mark in _fixed(scenario, setup, stream)}
    fixed, ground = area_of(marks), plot(content, setup)
    for _ in range(_TRIES):
        clear = ground._replace(keep_clear=ground.keep_clear | grow(fixed) & _WHOLE)
        layout = maps.lay_out(setting, content.terrain, clear, stream)
        for cell, kind in marks.items():
            layout = layout.with_terrain(cell, kind, 0)
        layout = _with_room(content, setup, layout)
        layout = _screened(content, setup, layout, fixed | ground.keep_clear, stream)
        board = Board(layout, content.terrain)
        starts = zones(scenario, setup) & board.ground
        middle = disc(setup.centre, 1) & board.ground
        if not starts & ~moves.field(board, moves.Gait(), middle, board.all).everywhere():
            break
    return layout


def _with_room(content: Content, setup: Setup, layout: Layout) -> Layout:
    """Fixtures give way if they leave a crew too little of its zone."""
    scenario, ground = content.scenario[setup.scenario], Board(layout, content.terrain).ground
    for home in sites.homes(scenario, setup):
        zone = sites.zone(scenario, home)
        for cell in cells(zone & ~ground) if (zone & ground).bit_count() < _ROOM else ():
            layout = layout.with_terrain(cell, layout.legend["."], 0)
    return layout


def _fixed(scenario: Scenario, setup: Setup, stream: Stream) -> Iterator[tuple[Cell, str]]:
    for fixture in scenario.fixtures:
        if fixture.crews and len(setup.forces) not in fixture.crews:
            continue
        width, height = max(map(len, fixture.rows)), len(fixture.rows)
        for dx, dy in stream.shuffled(fixture.at)[: fixture.pick or None]:
            dx, dy = (each + stream.between(-fixture.stray, fixture.stray) for each in (dx, dy))
            corner = setup.centre.offset(dx - width // 2, dy - height // 2)
            for y, row in enumerate(fixture.rows):
                for x, mark in enumerate(row):
                    if mark != " " and holds(_WHOLE, cell := corner.offset(x, y)):
                        yield cell, mark


def _screened(
    content: Content, setup: Setup, layout: Layout, spared: Area, stream: Stream
) -> Layout:
    """Nobody sees the central token from where they start, nor one edge from the one opposite."""
    kinds = {k: content.terrain[k] for k in content.setting[setup.setting].map.legend.values()}
    tall = [k for k, each in kinds.items() if each.passage is Passage.SOLID and each.height > 1]
    if not tall:
        return layout
    starts = cells(zones(content.scenario[setup.scenario], setup))
    lines = [(setup.centre, cell, 7) for cell in starts]
    for place in range(2, SIDE - 2):
        lines += [
            (Cell(place, 0), Cell(place, SIDE - 1), SIDE),
            (Cell(0, place), Cell(SIDE - 1, place), SIDE),
        ]
    board = Board(layout, content.terrain)
    for a, b, reach in lines:
        if not sight.is_clear(board, a, b):
            continue
        room = board.ground & board.levels[0] & ~spared & ~board.edge
        spots = [cell for cell in between(a, b) if holds(room, cell) and distance(a, cell) > 2]
        if spots:
            # A screen that builds on to something else looks less like one.
            near = [cell for cell in spots if distance(a, cell) <= reach] or spots[:1]
            joined = [cell for cell in near if bit(cell) & grow(sight.above(board, 1))]
            layout = layout.with_terrain(stream.choice(joined or near), tall[0])
            board = Board(layout, content.terrain)
    return layout
