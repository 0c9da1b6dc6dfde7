import os
from heapq import heappop, heappush

import pytest
from attrs import evolve

from engine.board.board import Board
from engine.board.cells import Cell, Zone, area_of, bit, cells, grow
from engine.board.features import Caves
from engine.board.mapgen import MapStyle, Piece, generate
from engine.frontier.definitions import world
from engine.frontier.maps import stage_layout
from engine.frontier.queries.goals import goal_area
from engine.kernel.dice import Stream
from tests.support.invariants import new_game
from tests.support.scene import content_with, library

LEGEND = {".": "floor", "#": "wall", "%": "bush", '"': "scrub"}
BLOCKS = MapStyle(
    legend=LEGEND,
    pieces={
        "house": Piece(size="large", rows=("####",) * 4),
        "hut": Piece(size="medium", rows=("##",) * 2),
        "bush": Piece(size="scatter", rows=("%",)),
    },
)
SEEDS = int(os.environ.get("POSSE_SOAK_MAPS", "1"))
PLACES = [(a, s) for a in library().content.adventure for s in library().content.setting]


def drawn(layout, symbols):
    rows = enumerate(layout.rows)
    return area_of(Cell(x, y) for y, row in rows for x, mark in enumerate(row) if mark in symbols)


def test_the_same_seed_gives_the_same_map_and_another_seed_or_stage_does_not():
    def layout(seed, stage):
        return stage_layout(new_game(seed, adventure="relight_the_beacons").start, stage)

    assert layout(3, 1) == layout(3, 1)
    assert len({layout(3, 1).rows, layout(4, 1).rows, layout(3, 2).rows}) == 3


@pytest.mark.parametrize("seed", range(4))
def test_each_of_nine_sections_gets_one_large_piece_or_a_few_medium_ones(seed):
    layout = generate(BLOCKS, Stream(b"key", f"{seed}"))

    assert [len(row) for row in layout.rows] == [36] * 36
    assert drawn(layout, "%")
    for section in (Zone(x, y, 12, 12) for x in (0, 12, 24) for y in (0, 12, 24)):
        assert (drawn(layout, "#") & section.area).bit_count() in (16, 8, 12)


@pytest.mark.parametrize("seed", range(4))
def test_pieces_stand_at_least_two_cells_apart(seed):
    layout = generate(BLOCKS, Stream(b"key", f"{seed}"))

    for bush in cells(drawn(layout, "%")):
        assert grow(grow(bit(bush))) & drawn(layout, "#%") == bit(bush)


def test_ground_that_must_be_kept_clear_is():
    style = evolve(BLOCKS, features=(Caves(layers='"'),))
    clear = Zone(5, 5, 20, 20).area

    layout = generate(style, Stream(b"key", "map"), clear)

    assert drawn(layout, '"')
    assert not drawn(layout, '#%"') & clear


def walkable_from(board, start):
    """By straight steps, vaults and climbs of 3 at most, worked out without the path finder."""
    found = list(cells(start))
    seen = set(found)
    for cell in found:
        for step in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            to = cell.offset(*step)
            if to in board and board.terrain(to).passage == "linear":
                to = to.offset(*step)
            if to in seen or to not in board or board.terrain(to).hazard:
                continue
            firm = board.terrain(to).passage in ("open", "rough")
            if firm and -4 <= board.elevation(to) - board.elevation(cell) <= 3:
                seen.add(to)
                found.append(to)
    return area_of(found)


def once_destroyed(board, stage, in_reach):
    """The board without those props in reach that a goal asks to have destroyed."""
    doomed = {goal.prop for goal in stage.goals if isinstance(goal, world.Destroy)}
    layout = board.layout
    for cell in cells(board.where(lambda ground: ground.prop in doomed) & in_reach):
        layout = layout.with_terrain(cell, layout.legend["."])
    return Board(layout, board.terrains)


def assert_all_within_reach(battle):
    for number, stage in enumerate(battle.adventure.stages, start=1):
        board = Board(stage_layout(battle, number), battle.content.terrain)
        walkable = walkable_from(board, stage.camp.area)
        placed = [battle.content.terrain[placement.terrain] for placement in stage.placements]
        objectives = board.where(placed.__contains__)
        assert objectives.bit_count() >= len(placed)
        for placement in stage.placements:
            assert objectives & placement.zone.area & grow(walkable)
        if exits := goal_area(stage, world.Exit):
            opened = once_destroyed(board, stage, grow(walkable))
            assert exits & board.edge & walkable_from(opened, stage.camp.area)


def distance_to(board, start, goals):
    """The shortest walk from one area to another over safe ground, a diagonal counting 1.5."""
    ground = board.where(lambda each: each.passage != "void" and not each.hazard)
    ground &= ~board.where(lambda each: each.passage == "solid" and not each.prop)
    waiting, seen = sorted((0, cell) for cell in cells(start)), 0
    while not bit((nearest := heappop(waiting))[1]) & goals:
        far, cell = nearest
        if not bit(cell) & seen:
            seen |= bit(cell)
            for step in cells(grow(bit(cell)) & ground & ~seen):
                heappush(
                    waiting, (far + (1.5 if step.x != cell.x and step.y != cell.y else 1), step)
                )
    return nearest[0]


@pytest.mark.parametrize(("adventure", "setting"), PLACES)
@pytest.mark.soak
def test_every_objective_and_exit_can_be_walked_to_in_time(adventure, setting):
    for seed in range(SEEDS):
        battle = new_game(seed, adventure=adventure, setting=setting).start
        assert_all_within_reach(battle)
        for number, stage in enumerate(battle.adventure.stages, start=1):
            board = Board(stage_layout(battle, number), battle.content.terrain)
            scenery = set(battle.setting.map.legend) - {"."}
            # A drawn Stage takes no generated scenery.
            if not (stage.drawing and stage.drawing.rows):
                assert drawn(board.layout, scenery).bit_count() > 60, "the bare fallback was used"
            wanted = {getattr(goal, "prop", "") for goal in stage.goals}
            props = board.where(lambda each, wanted=wanted: each.prop in wanted)
            zones = [goal.zone.area for goal in stage.goals if isinstance(goal, world.Zoned)]
            for goal in (*map(bit, cells(props)), *zones):
                # Three Moves a Round at Speed 3, with a Round to spare, to stand beside it.
                assert distance_to(board, stage.camp.area, grow(goal)) <= 9 * (stage.rounds - 1)


def test_a_setting_that_walls_everything_off_still_gives_a_playable_map():
    content = content_with("""
        [setting.maze]
        name = "Maze"
        background = "#000000"
        map.legend = { "." = "floor", "#" = "wall" }
        map.pieces = {}
        map.features = [{ lay = "caves", layers = "#", percent = 80 }]
    """)

    game = new_game(1, content=content, adventure="relight_the_beacons", setting="maze")

    assert_all_within_reach(game.start)
