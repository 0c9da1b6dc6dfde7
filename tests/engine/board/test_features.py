import re

import pytest

from engine.board.cells import ORTHOGONALS, Cell, Zone, area_of, bit, cells, grow
from engine.board.features import (
    WHOLE,
    Building,
    Canvas,
    Caves,
    Channels,
    Dunes,
    Feature,
    Landmark,
    Mounds,
    Sprinkle,
    Streets,
    Walkways,
)
from engine.board.mapgen import MapStyle, Piece, generate
from engine.kernel.dice import Stream

LEGEND = {".": "floor", "#": "wall", "%": "bush", "~": "acid", "b": "bridge"}
ROCK = Sprinkle(paint="#", percent=100)
HOUSE = Building(wall="#", floor="b", doors=2)
EXAMPLES = [
    Caves(layers="#%"),
    Mounds(layers="12", count=4),
    Channels(profile="%~%", swell=2),
    Dunes(profile="12", count=6),
    Streets(buildings=(HOUSE,)),
    Walkways(paint="b"),
    Landmark(rows=("##", "#")),
    Sprinkle(paint="%", percent=20),
]
EXTREMES = [
    Caves(layers="#" * 9, percent=100, smooth=8),
    Caves(layers="#", percent=0, smooth=0),
    Mounds(layers="#" * 9, count=36, size=80),
    Mounds(layers="#", count=1, size=1),
    Channels(profile="#" * 9, count=6, swell=4, crossings=9),
    Channels(profile="#", crossings=0),
    Dunes(profile="#" * 9, count=36, length=30),
    Dunes(profile="#", count=1, length=4),
    Streets(buildings=(Building(wall="#", doors=4),), lot=6, width=6),
    Streets(buildings=(Building(wall="#", doors=0),), lot=20, width=1),
    Walkways(paint="#", stops=25, winding=True),
    Landmark(rows=("#" * 36,) * 36, stray=0),
    Landmark(rows=("",), stray=12),
]
seeds = pytest.mark.parametrize("seed", range(4))


def lay(*features, seed=0, clear=0, **style):
    style = MapStyle(**{"legend": LEGEND, "pieces": {}, "features": features} | style)
    return generate(style, Stream(b"key", f"{seed}"), clear)


def marked(rows, symbols):
    return area_of(
        Cell(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in symbols
    )


def walk_of_a_large_figure(ground, start):
    """The cells that a 2x2 figure covers, going by straight steps from a corner."""
    found, covered = [start], 0
    for at in found:
        covered |= Zone(*at, 2, 2).area
        for to in (at.offset(*step) for step in ORTHOGONALS):
            if min(to) >= 0 and not Zone(*to, 2, 2).area & ~ground and to not in found:
                found.append(to)
    return covered


def test_there_is_an_example_of_every_feature():
    assert {feature.tag for feature in EXAMPLES} == Feature.variants.keys()


@pytest.mark.parametrize("feature", EXAMPLES, ids=lambda feature: feature.tag)
def test_a_feature_depends_on_the_seed_and_on_nothing_else(feature):
    assert lay(feature, seed=1) == lay(feature, seed=1) != lay(feature, seed=2)


@pytest.mark.parametrize("feature", EXAMPLES + EXTREMES, ids=lambda feature: feature.tag)
@seeds
def test_a_feature_stays_on_the_board_and_out_of_what_is_kept_clear(feature, seed):
    clear = Zone(10, 10, 12, 12).area

    layout = lay(feature, seed=seed, clear=clear, barriers={"#": "."})

    assert [len(row) for row in layout.rows] == [36] * 36
    assert not clear & ~(marked(layout.rows, ".") & marked(layout.elevations, "0"))


def test_a_feature_covers_only_what_it_is_laid_on():
    caves = Caves(layers="#")

    layout = lay(caves, Sprinkle(paint="%", percent=100, on="#"))

    assert marked(layout.rows, "%") == marked(lay(caves).rows, "#")


@pytest.mark.parametrize("percent", [0, 3, 25, 47, 90, 100])
def test_noise_is_as_dense_as_it_is_asked_to_be(percent):
    noise = Canvas(Stream(b"key", "noise"), 0, {}).noise(percent)

    assert 100 * noise.bit_count() / 36**2 == pytest.approx(percent, abs=4)


def test_somewhere_can_be_any_cell_of_the_area_and_no_other():
    canvas, places = Canvas(Stream(b"key", "map"), 0, {}), {Cell(0, 0), Cell(1, 0), Cell(35, 35)}

    assert {canvas.somewhere(area_of(places)) for _ in range(60)} == places


@seeds
def test_the_heart_of_a_cave_wall_is_wrapped_in_its_rim(seed):
    rows = lay(Caves(layers="#%", percent=50), seed=seed).rows
    floor = marked(rows, ".")

    assert marked(rows, "%")
    for cell in cells(marked(rows, "%")):
        beside = (cell.offset(*step) for step in ORTHOGONALS)
        assert not area_of(each for each in beside if min(each) >= 0) & floor


@seeds
def test_a_mound_rises_one_ring_at_a_time(seed):
    heights = lay(Mounds(layers="123", count=3), seed=seed).elevations

    assert marked(heights, "3")
    assert not grow(marked(heights, "3")) & marked(heights, "0")


@seeds
def test_a_channel_runs_from_edge_to_edge_and_has_its_crossings(seed):
    rows = lay(Channels(profile="~~", crossings=3, crossing="b"), seed=seed).rows
    sections = rows if set(rows[0]) & set(rows[-1]) > {"."} else list(zip(*rows, strict=True))

    assert sum("b" in section for section in sections) == 9
    assert sum("~" in section for section in sections) == 27


def test_a_dune_keeps_its_profile_in_the_middle_and_tapers_at_the_horns():
    heights = lay(Dunes(profile="12", count=1, length=8)).elevations

    assert marked(heights, "1").bit_count() == marked(heights, "2").bit_count() + 2


@seeds
def test_every_building_has_doors_that_a_large_figure_can_use(seed):
    rows = lay(Streets(buildings=(Building(wall="#", floor="b", doors=4),)), seed=seed).rows
    ground = marked(rows, ".b")

    walked = walk_of_a_large_figure(ground, next(cells(marked(rows, "b"))))

    assert not marked(rows, "b") & ~walked


@seeds
def test_lots_are_no_bigger_and_streets_no_narrower_than_asked(seed):
    solid = Building(wall="#", floor="#", doors=0)

    rows = lay(Streets(buildings=(solid,), lot=8, width=3), seed=seed).rows

    for line in (*rows, *map("".join, zip(*rows, strict=True))):
        assert not re.search(r"#{9}|#\.\.?#", line)


@pytest.mark.parametrize("features", [(ROCK,), (ROCK, Walkways(winding=True))])
@seeds
def test_a_large_figure_can_walk_between_all_that_is_kept_clear(features, seed):
    clear = Zone(0, 0, 3, 3).area | Zone(30, 4, 3, 3).area | Zone(12, 33, 9, 3).area

    rows = lay(*features, seed=seed, clear=clear, barriers={"#": "b"}).rows

    assert not clear & ~walk_of_a_large_figure(marked(rows, ".b"), Cell(0, 0))
    assert marked(rows, "#").bit_count() > 36**2 // 2


def test_a_landmark_is_drawn_whole_near_the_middle():
    rows = lay(Landmark(rows=("####", "#", "#", "#"), stray=2)).rows

    assert (marked(rows, "#") & Zone(14, 14, 8, 8).area).bit_count() == 7


def test_a_sprinkle_can_keep_beside_something():
    rows = lay(Landmark(rows=("#",)), Sprinkle(paint="%", percent=100, beside="#", on=".")).rows
    post = next(cells(marked(rows, "#")))

    assert marked(rows, "%") == area_of(post.offset(*step) for step in ORTHOGONALS)


def test_a_symbol_can_stand_on_raised_ground():
    layout = lay(Sprinkle(paint="%", percent=20), heights={"%": 3})

    assert marked(layout.elevations, "3") == marked(layout.rows, "%")
    assert marked(layout.elevations, "03") == WHOLE


@seeds
def test_pieces_keep_clear_of_barriers_and_off_roads_and_hills(seed):
    land = (Mounds(layers="#", count=4), Mounds(layers="2", count=4), Walkways(paint="b"))
    style = {"seed": seed, "barriers": {"#": "."}, "spared": "b", "scatter": 100}
    bare = lay(*land, **style)

    layout = lay(*land, pieces={"bush": Piece(size="scatter", rows=("%",))}, **style)

    assert layout.elevations == bare.elevations
    assert marked(layout.rows, "b") == marked(bare.rows, "b")
    assert marked(layout.rows, "%")
    for bush in cells(marked(layout.rows, "%")):
        assert not grow(grow(bit(bush))) & marked(layout.rows, "#")


def test_a_style_says_where_it_uses_each_symbol():
    style = MapStyle(
        legend=LEGEND,
        pieces={"hut": Piece(size="medium", rows=("#", "%"))},
        features=(Streets(buildings=(Building(wall="W"),), on="O"),),
        heights={"H": 1},
        barriers={"B": "C"},
        spared="S",
    )

    drawn = style.drawn()

    assert drawn["features", 0, "buildings", 0, "wall"] == "W"
    assert set("".join(drawn.values())) == set("#%WOHBCS. ")
