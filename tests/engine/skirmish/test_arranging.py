import pytest

from engine import rulebooks
from engine.board.board import Board
from engine.board.cells import Cell, bit, first
from engine.kernel.decisions import RefusedError
from engine.kernel.dice import Stream
from engine.kernel.rulebook import Options
from engine.skirmish import maps
from tests.support.skirmishes import SKIRMISHES, library, new_game


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"size": 13}, "sizes of battle are: 20, 12"),
        ({"scenario": "anihilation"}, 'Did you mean "annihilation"'),
        ({"setting": "moon"}, 'unknown setting "moon"'),
        ({"forces": ("nobody",)}, 'unknown battle_group "nobody"'),
        ({"forces": ("landing_party",), "size": 12}, "the limit is 12"),
        ({"against": "oracle"}, 'unknown bot "oracle"'),
        ({"optional": ("fog",)}, 'unknown optional rule "fog"'),
        ({"players": 3}, "No scenario is for 3 sides"),
        ({"players": 0}, "needs a player"),
        ({"sides": 1}, "need 2 sides"),
        ({"sides": 3, "scenario": "annihilation"}, "is for 2 sides"),
        ({"rep": 10}, 'no use for "rep"'),
    ],
)
def test_options_that_make_no_battle_are_refused_with_the_reason(options, reason):
    with pytest.raises(RefusedError, match=reason):
        new_game("hexwar", **options)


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
