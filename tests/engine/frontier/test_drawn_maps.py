import json

import pytest

from content import packs
from content.files import BadFileError
from engine.board.board import Board
from engine.board.cells import Cell, bit, cells
from engine.frontier import maps
from engine.frontier.rulebook import RULEBOOK
from tests.support.invariants import new_game
from tests.support.making import EXAMPLES, write_pack

OPEN = ["." * 36] * 36
SETTING = """
[setting.drawn]
name = "Drawn"
background = "#000000"
map.legend = { "." = "desert_sand", "#" = "red_rock", "a" = "dune" }
map.heights = { "a" = 2 }
"""
ADVENTURE = """
[adventure.drawn]
name = "Drawn"
[[adventure.drawn.stages]]
name = "Only"
camp = { x = 10, y = 30, width = 12, height = 3 }
lairs = [{ x = 2, y = 12, width = 30, height = 4 }]
goals = [%s]
drawing.legend = { "#" = "red_rock", "B" = "dark_beacon" }
"""
LIGHT = '{ goal = "activate", text = "Light it", prop = "beacon", count = 1 }'


def drawn(*art, x=0, y=0):
    rows = list(OPEN)
    for n, part in enumerate(art, y):
        rows[n] = rows[n][:x] + part + rows[n][x + len(part) :]
    return rows


def setting(folder, more="", **drawings):
    lines = (f"map.drawings.{k}.rows = {json.dumps(v, indent=0)}\n" for k, v in drawings.items())
    return packs.load(
        RULEBOOK, [write_pack(folder, SETTING + more + "".join(lines), name="p")]
    ).content


def adventure(folder, rows, goal=LIGHT, more=""):
    text = f"{ADVENTURE % goal}{more}\ndrawing.rows = {json.dumps(rows, indent=0)}"
    return packs.load(RULEBOOK, [write_pack(folder, text, name="p")]).content


def board_of(content, seed=1, stage=1, **options):
    battle = new_game(seed, content=content, **options).start
    return Board(maps.stage_layout(battle, stage), content.terrain)


def test_a_settings_drawing_is_the_map_with_its_heights(tmp_path):
    content = setting(tmp_path, one=drawn("#a3.", x=4, y=3))
    board = board_of(content, setting="drawn", adventure="relight_the_beacons")
    row = [Cell(x, 3) for x in range(4, 8)]
    assert list(map(board.terrain_id, row)) == ["red_rock", "dune", "desert_sand", "desert_sand"]
    assert list(map(board.elevation, row)) == [0, 2, 3, 0]


def test_the_seed_picks_among_the_drawings_and_generated_maps(tmp_path):
    content = setting(tmp_path, "map.generated = 1\n", one=drawn("#"), two=drawn("a"))
    boards = (
        board_of(content, n, setting="drawn", adventure="relight_the_beacons") for n in range(20)
    )
    assert {board.terrain_id(Cell(0, 0)) for board in boards} == {"red_rock", "dune", "desert_sand"}


def every_stage(content, name):
    for title, each in content.adventure.items():
        for number, stage in enumerate(each.stages, 1):
            if not stage.drawing:
                yield title, stage, board_of(content, 1, number, setting=name, adventure=title)


def test_any_adventure_can_be_played_on_a_drawing_of_sealed_rooms(tmp_path):
    rooms = ["#" * 36 if y % 6 == 0 else "#....." * 6 for y in range(36)]
    content = setting(tmp_path, rooms=rooms)
    for title, stage, board in every_stage(content, "drawn"):
        props = list(cells(board.where(lambda ground: ground.prop)))
        assert maps.is_playable(board, stage, []), title
        assert all(board.around(bit(c)) & maps.walkable(board, stage.camp.area) for c in props), (
            title
        )
        assert sum(row.count("#") for row in board.layout.rows) > 80, title


def test_a_generated_map_that_never_suits_has_roads_cut_and_is_not_left_bare(tmp_path):
    content = setting(tmp_path, 'map.features = [{ lay = "sprinkle", paint = "#", percent = 100 }]')
    board = board_of(content, setting="drawn", adventure="relight_the_beacons")
    beacons = list(cells(board.where(lambda ground: ground.prop)))
    assert beacons
    assert maps.is_playable(board, content.adventure["relight_the_beacons"].stages[0], beacons)
    assert sum(row.count("#") for row in board.layout.rows) > 400


def test_no_adventure_wipes_out_the_examples_town():
    content = packs.load(RULEBOOK, [EXAMPLES / "quicksilver"]).content
    for title, stage, board in every_stage(content, "cinnabar_gulch"):
        assert maps.is_playable(board, stage, []), title
        assert sum(row.count("R") for row in board.layout.rows) > 40, title


def test_a_stages_drawing_takes_the_place_of_all_but_the_settings_ground(tmp_path):
    content = adventure(tmp_path, drawn("#B2", x=5, y=5))
    board = board_of(content, setting="desert", adventure="drawn")
    kinds = [board.terrain_id(cell) for cell in cells(board.all)]
    assert [kind for kind in kinds if kind != "desert_sand"] == ["red_rock", "dark_beacon"]
    assert board.elevation(Cell(7, 5)) == 2


def test_a_placement_on_a_stages_drawing_is_never_put_behind_a_wall(tmp_path):
    zone = "{ x = 0, y = 0, width = 5, height = 1 }"
    placed = f'placements = [{{ terrain = "dark_beacon", zone = {zone} }}]'
    content = adventure(tmp_path, drawn("..##", "####"), more=placed)
    for seed in range(5):
        assert board_of(content, seed, adventure="drawn").terrain(Cell(4, 0)).prop == "beacon"


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ([*OPEN[:7], "." * 35, *OPEN[8:]], "the row at y = 7 has 35 symbols"),
        (drawn("?", x=3, y=9), '"?" at x = 3 in the row at y = 9 is not in the legend'),
        (drawn(" ", x=3, y=9), 'a space at x = 3 in the row at y = 9 should be "."'),
    ],
)
@pytest.mark.parametrize("load", [adventure, lambda folder, rows: setting(folder, one=rows)])
def test_a_misdrawn_map_names_its_row(tmp_path, load, rows, fault):
    with pytest.raises(BadFileError) as error:
        load(tmp_path, rows)
    assert fault in str(error.value)


HOLD = (
    '{ goal = "hold", text = "Stand", count = 1, zone = { x = 0, y = 0, width = 2, height = 1 } }'
)


@pytest.mark.parametrize(
    ("rows", "goal", "fault"),
    [
        (
            drawn("###", "#B#", "###", x=4, y=4),
            LIGHT,
            "Dark Beacon at x = 5 in the row at y = 5 is walled off",
        ),
        (drawn("999", "9B9", "999", x=4, y=4), LIGHT, "in the row at y = 5 is walled off"),
        (drawn("..#", "###"), HOLD, '"Stand" at x = 0 in the row at y = 0 is walled off'),
        (drawn(*["#" * 36] * 2, y=30), HOLD, "the row at y = 30 has 12 cells to stand on"),
    ],
)
def test_what_a_stages_drawing_walls_off_is_named_with_its_row(tmp_path, rows, goal, fault):
    with pytest.raises(BadFileError) as error:
        adventure(tmp_path, rows, goal)
    assert fault in str(error.value)


@pytest.mark.parametrize(
    ("rows", "as_a_setting", "as_a_stage"),
    [
        (OPEN[:20], "this has 20: the row at y = 20 is missing", "runs off the 36x20 board"),
        ([*OPEN, OPEN[0]], "this has 37: the row at y = 36 is one too many", "this is 36x37"),
        ([], "this has 0", "this is empty"),
    ],
)
def test_a_map_of_the_wrong_size_says_so(tmp_path, rows, as_a_setting, as_a_stage):
    with pytest.raises(BadFileError, match=as_a_setting):
        setting(tmp_path, one=rows)
    with pytest.raises(BadFileError, match=as_a_stage):
        adventure(tmp_path, rows)
