import re
from functools import cache
from itertools import combinations

import pytest
from attrs import evolve
from rich.cells import cell_len

from content import themes
from engine.board.board import Board
from engine.board.cells import Zone, grow
from engine.board.mapgen import generate
from engine.board.paths import Field
from engine.board.terrain import Passage
from engine.frontier import events as ev
from engine.frontier.definitions.world import Survive
from engine.frontier.queries import strides
from engine.frontier.recruiting import tagged
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.game import Game, keyed_dice
from engine.kernel.playout import play_out, seated
from engine.kernel.rulebook import Options
from tests.support.invariants import check_battle
from tests.support.scene import library, only

CONTENT = library().content
SETTINGS = [
    *("abandoned_sanctuary", "badlands", "cavern", "city_that_once_was", "derelict_outpost"),
    *("desert", "frosted_tundra", "jungle", "lava_flows", "scrapyard", "swamp", "verdant_field"),
]
CAMP, FAR_SIDE = Zone(11, 31, 14, 5).area, Zone(14, 0, 8, 2).area
CP437_SYMBOLS = "♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼⌂"
"""Python's codec reads these places as control characters."""
FONT = set(bytes(range(32, 255)).decode("cp437") + bytes(range(161, 256)).decode("latin-1"))
every_setting = pytest.mark.parametrize("name", SETTINGS)


def grounds(name):
    return [CONTENT.terrain[kind] for kind in set(CONTENT.setting[name].map.legend.values())]


def floor(name):
    return CONTENT.terrain[CONTENT.setting[name].map.legend["."]]


@cache
def boards(name):
    style = CONTENT.setting[name].map
    layouts = (generate(style, Stream(b"key", f"{seed}"), CAMP | FAR_SIDE) for seed in range(8))
    return [Board(layout, CONTENT.terrain) for layout in layouts]


def channels(colour):
    return bytes.fromhex(colour[1:])


def contrast(a, b):
    def luminance(colour):
        red, green, blue = ((value / 255) ** 2.2 for value in channels(colour))
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    return max(luminance(a), luminance(b)) / min(luminance(a), luminance(b))


def test_there_are_twelve_settings():
    assert sorted(CONTENT.setting) == SETTINGS


@every_setting
def test_a_setting_has_three_complications_that_say_what_they_do(name):
    complications = tagged(CONTENT.complication, CONTENT.setting[name].complications).values()

    assert len(complications) == 3
    for complication in complications:
        assert complication.abilities
        for ability in complication.abilities:
            assert CONTENT.ability[ability].text in complication.text


@every_setting
def test_a_setting_has_one_hazard_which_is_explained_and_on_every_map(name):
    (hazard,) = (ground for ground in grounds(name) if ground.hazard)

    assert hazard.text
    assert not floor(name).hazard
    assert all(strides.hazardous(board, 1) for board in boards(name))


@every_setting
def test_every_symbol_is_in_the_legend_and_every_one_in_the_legend_is_used(name):
    style = CONTENT.setting[name].map

    assert set("".join(style.drawn().values())) - set(" .0123456789") == set(style.legend) - {"."}


@every_setting
def test_glyphs_fill_a_cell_in_any_font_and_pass_for_no_figure_or_overlay(name):
    overlays = themes.load()["dark"].glyphs.values()

    for ground in grounds(name):
        assert [cell_len(mark) for mark in ground.glyph] == [1, 1]
        assert set(ground.glyph) <= FONT | set(CP437_SYMBOLS)
        assert not re.search("[A-Za-z@&]", ground.glyph + ground.ascii)
        assert ground.glyph not in overlays


@every_setting
def test_terrains_that_play_differently_look_different_without_colour(name):
    def rules(ground):
        return ground.passage, ground.cover, ground.ladder, ground.hazard, ground.prop

    for a, b in combinations(grounds(name), 2):
        if rules(a) != rules(b):
            assert a.glyph != b.glyph
            assert a.ascii != b.ascii


@every_setting
def test_colours_are_among_the_256_that_terminals_share(name):
    colours = {CONTENT.setting[name].background}
    colours |= {each for ground in grounds(name) for each in (ground.colour, ground.background)}

    for values in map(channels, colours - {None}):
        is_grey = len(set(values)) == 1 and values[0] in range(8, 239, 10)
        assert is_grey or set(values) <= {0, 95, 135, 175, 215, 255}, values.hex()


@every_setting
def test_terrain_shows_on_its_background_and_so_does_a_pioneer(name):
    pioneer = themes.load()["dark"].styles["pioneer"].split()[-1]

    for ground in grounds(name):
        behind = ground.background or CONTENT.setting[name].background
        assert contrast(ground.colour, behind) > 2, ground.name
        if ground.passage in (Passage.OPEN, Passage.ROUGH):
            assert contrast(pioneer, behind) > 4, ground.name


def test_no_two_settings_look_alike_even_in_ascii():
    for a, b in combinations(SETTINGS, 2):
        ours, theirs = ({ground.ascii for ground in grounds(name)} for name in (a, b))
        assert len(ours ^ theirs) >= 4, (a, b)
        assert not set(grounds(a)) & set(grounds(b))


def test_between_them_the_settings_use_every_kind_of_terrain():
    every = [ground for name in SETTINGS for ground in grounds(name)]

    assert {ground.passage for ground in every} == set(Passage)
    assert {ground.cover for ground in every} == {"none", "light", "heavy"}
    assert any(ground.ladder for ground in every)
    assert any(ground.prop for ground in every)
    assert {0, 1, 2, 3, 5} <= {level for n in SETTINGS for b in boards(n) for level in b.levels}


@every_setting
def test_maps_have_room_to_move_and_plenty_of_cover(name):
    for board in boards(name):
        by_cover = grow(board.where(lambda ground: ground.cover != "none")) & board.ground
        assert board.ground.bit_count() > 36**2 // 2
        assert by_cover.bit_count() > board.ground.bit_count() * 2 // 5


@every_setting
def test_a_large_figure_can_cross_the_map_without_touching_a_hazard(name):
    for board in boards(name):
        safe = strides.passable(board, 2) & ~strides.hazardous(board, 2)
        ways = strides.strides(board, strides.Gait(size=2, climb=3))
        assert Field(ways, FAR_SIDE & safe, safe).cost(CAMP) is not None


@pytest.mark.parametrize(
    ("name", "complication"), [(s, c) for s in SETTINGS for c in tagged(CONTENT.complication, s)]
)
@pytest.mark.soak
def test_four_rounds_of_a_complication_break_no_rule(name, complication):
    job = CONTENT.adventure["relight_the_beacons"]
    stage = evolve(job.stages[0], goals=(Survive(text="Last", round=4),))
    content = evolve(CONTENT, adventure={"job": evolve(job, stages=(stage,))})
    setup = evolve(RULEBOOK.arrange(content, Options(1, setting=name)), complication=complication)
    key = key_from_seed(1)
    game = Game(RULEBOOK, RULEBOOK.start(content, setup), keyed_dice(key))

    for _ in play_out(game, seated(RULEBOOK.bots()["tactician"], key)):
        check_battle(game.state)

    used = {event.ability for event in only(game.history.events, ev.AbilityUsed)}
    for ability in content.complication[complication].abilities:
        if content.ability[ability].when.startswith("round"):
            assert ability in used
