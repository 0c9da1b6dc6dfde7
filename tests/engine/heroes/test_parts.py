"""Choosing which part to play in a scenario."""

import pytest
from attrs import evolve

from engine import rulebooks
from engine.board.cells import holds, union
from engine.heroes.rulebook import RULEBOOK
from engine.kernel.decisions import RefusedError
from engine.kernel.dice import key_from_seed
from engine.kernel.game import Game, keyed_dice
from engine.kernel.playout import play_out, seated
from engine.kernel.rulebook import Options
from tests.engine.heroes.staging import content, with_scenario
from tests.support.skirmishes import library


def started(**options):
    return RULEBOOK.start(content(), RULEBOOK.arrange(content(), Options(1, **options)))


@pytest.mark.parametrize(
    ("options", "cast"),
    [
        ({"scenario": "force_field"}, "raiders guards"),
        ({"scenario": "force_field", "part": "guards"}, "guards raiders"),
        ({"part": "patrol", "sides": 3}, "patrol runners patrol"),
        ({"part": "garrison"}, "garrison partisans smugglers pirates"),
    ],
)
def test_the_other_sides_take_the_parts_that_follow(options, cast):
    battle = started(**options)

    assert [battle.part_id(seat) for seat in battle.seats] == cast.split()


def test_a_defender_has_its_ground_and_traits_and_the_rival_has_the_bomb():
    game = Game(RULEBOOK, started(part="guards"), keyed_dice(key := key_from_seed(1)))
    for _ in play_out(game, seated(RULEBOOK.bots()["random"], key, game)):
        if game.state.round:
            break
    battle = game.state
    ground = union(zone.area for zone in battle.scenario.parts["guards"].zones)

    assert all(holds(ground, f.at) and "loyal" in f.sheet.traits for f in battle.friends(0))
    assert [battle.figures[each.carrier].seat for each in battle.tokens.values()] == [1]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"part": "gaurds"}, 'Did you mean "guards"'),
        ({"part": "guards", "scenario": "boarders"}, "Its parts are: boarders, ships_company."),
        ({"part": "guards", "scenario": "shootout"}, "Each side is for itself."),
        ({"part": "pirates", "sides": 2}, "Fuel Deal is for 4 sides"),
        ({"part": "guards", "optional": ("clock",)}, "is only for Robot Hunt"),
    ],
)
def test_a_part_that_cannot_be_played_is_refused_with_the_reason(options, reason):
    with pytest.raises(RefusedError, match=reason):
        started(**options)


def test_a_part_that_two_sides_leave_empty_cannot_be_chosen():
    pack = with_scenario(parts=content().scenario["fuel_deal"].parts)
    options = Options(1, scenario="shootout", part="garrison", sides=2)

    with pytest.raises(RefusedError, match="Its parts are: smugglers, pirates"):
        RULEBOOK.arrange(pack, options)
    assert RULEBOOK.arrange(pack, evolve(options, sides=3)).part == "garrison"


def test_other_rules_have_no_parts():
    with pytest.raises(RefusedError, match='no use for "part"'):
        rulebooks.load("weirdos").arrange(library("weirdos").content, Options(1, part="guards"))
