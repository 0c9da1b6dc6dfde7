import pytest
from attrs import evolve

from engine import rulebooks
from engine.board.board import Board
from engine.board.cells import Cell, bit, first
from engine.board.mapgen import Drawing, MapStyle
from engine.board.terrain import Passage
from engine.kernel.decisions import RefusedError
from engine.kernel.dice import Stream
from engine.kernel.game import Game, keyed_dice
from engine.kernel.rulebook import Options
from engine.skirmish import maps
from tests.support.skirmishes import SKIRMISHES, library, new_game, steps_of


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"size": 1000}, "sizes of battle are: 1 to 999"),
        ({"scenario": "anihilation"}, 'Did you mean "annihilation"'),
        ({"setting": "moon"}, 'unknown setting "moon"'),
        ({"forces": ("nobody",)}, 'unknown battle_group "nobody"'),
        ({"forces": ("landing_party",), "size": 12}, "the limit is 12"),
        ({"against": "oracle"}, 'unknown bot "oracle"'),
        ({"optional": ("fog",)}, 'unknown optional rule "fog"'),
        ({"players": 7}, "No scenario is for 7 sides"),
        ({"players": 0}, "needs a player"),
        ({"sides": 1}, "need 2 sides"),
        ({"sides": 7, "scenario": "annihilation"}, "is for 2 to 6 sides"),
        ({"rep": 10}, 'no use for "rep"'),
    ],
)
def test_options_that_make_no_battle_are_refused_with_the_reason(options, reason):
    with pytest.raises(RefusedError, match=reason):
        new_game("hexwar", **options)


def test_a_rulebook_with_set_sizes_lists_them():
    with pytest.raises(RefusedError, match=r"sizes of battle are: \d+, \d+\."):
        new_game("weirdos", size=13)


def test_the_frontier_game_refuses_what_only_a_skirmish_uses():
    with pytest.raises(RefusedError, match='no use for "size"'):
        new_game("frontier", size=20)


def test_the_seed_gives_each_side_a_different_force_if_it_can():
    for seed in range(8):
        mine, theirs = new_game("hexwar", seed, forces=("landing_party",)).start.setup.forces
        assert mine != theirs


@pytest.mark.parametrize("rules", SKIRMISHES)
def test_every_scenario_can_be_set_up_in_every_setting_and_is_not_bare(rules):
    rulebook, content = rulebooks.load(rules), library(rules).content

    for seed, scenario in enumerate(content.scenario):
        for setting in content.scenario[scenario].settings or content.setting:
            layout = rulebook.arrange(
                content, Options(seed, setting=setting, scenario=scenario)
            ).layout
            assert set("".join(layout.rows)) != {"."}, (scenario, setting)


@pytest.mark.parametrize(("width", "height"), [(24, 16), (36, 36), (48, 48)])
def test_a_mirrored_map_of_any_size_is_the_same_turned_round_and_joined_up(width, height):
    content = library("hexwar").content
    plot = maps.Plot(width, height, maps.strip(width, height, "west", 2))

    layout = maps.lay_out(content.setting["tors"], content.terrain, plot, Stream(b"key", "map"))

    assert (len(layout.rows[0]), len(layout.rows)) == (width, height)
    for rows in (layout.rows, layout.elevations):
        assert "".join(rows) == "".join(rows)[::-1]
    reached = maps.walkable(Board(layout, content.terrain), first(plot.keep_clear))
    assert reached & bit(Cell(width - 1, height - 1))


def redrawn(rules, rows, mirrored=False):
    """Content in which every setting has one drawing, with "#" for a wall."""
    content = library(rules).content
    solid = (name for name, each in content.terrain.items() if each.passage is Passage.SOLID)
    wall = max(solid, key=lambda name: content.terrain[name].height)
    settings = {}
    for name, each in content.setting.items():
        legend = {".": each.map.legend["."], "#": wall}
        style = MapStyle(legend=legend, drawings={"only": Drawing(rows=tuple(rows))})
        settings[name] = evolve(each, map=style, mirrored=mirrored)
    return evolve(content, setting=settings)


def test_a_drawing_that_parts_the_sides_is_used_with_the_least_cut_through_it():
    rows = ["........3.......####................"] * 36
    rows[17] = "........3..........................."

    options = Options(1, scenario="annihilation")
    layout = rulebooks.load("hexwar").arrange(redrawn("hexwar", rows), options).layout

    assert layout.rows == tuple(row[:30].replace("3", ".") for row in rows[:20])
    assert "".join(layout.elevations).count("3") == 19


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("rules", SKIRMISHES)
def test_a_drawing_of_solid_rock_is_kept_and_every_figure_has_room_in_it(rules, mirrored):
    rulebook, content = rulebooks.load(rules), redrawn(rules, ["#" * 36] * 36, mirrored)
    setup = rulebook.arrange(content, Options(1, against="random"))
    game = Game(rulebook, rulebook.start(content, setup), keyed_dice(b"key"))

    next(step for step in steps_of(game) if len(game.state.deployed) == len(setup.forces))

    clear = rulebook.plot(content, setup).keep_clear & game.state.board.ground
    assert "".join(setup.layout.rows).count("#") > 50
    assert not clear & ~maps.walkable(game.state.board, first(clear))
    assert all(each.on_board for each in game.state.figures.values())
