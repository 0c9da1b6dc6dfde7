from itertools import combinations

import pytest
from attrs import asdict, evolve

from engine.board.board import Board
from engine.board.cells import area_of
from engine.board.paths import Field
from engine.frontier import events as ev
from engine.frontier import maps
from engine.frontier.answers import Pass
from engine.frontier.campaign.battle_setup import with_works
from engine.frontier.definitions.problems import problems
from engine.frontier.definitions.trail import Terms
from engine.frontier.queries import goals, strides
from engine.frontier.recruiting import tagged
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Side
from tests.support.invariants import check_battle, new_game
from tests.support.scene import library

CONTENT = library().content
CAMP = CONTENT.improvement
HOMESTEAD = CONTENT.adventure["homestead"]
BUILT = evolve(
    CONTENT,
    adventure={**CONTENT.adventure, "homestead": with_works(HOMESTEAD, list(CAMP.values()))},
)
NIGHT, DAY = BUILT.adventure["homestead"].stages


def finale(content, **options):
    return new_game(1, content=content, adventure="homestead", rep=81, **options)


def test_it_is_the_one_finale_and_has_four_complications():
    full_size = {name: each for name, each in CONTENT.adventure.items() if each.riders == 7}
    assert [
        name for name, each in full_size.items() if not each.weight and "boss" not in each.tags
    ] == ["homestead"]
    assert {trail.finale for trail in CONTENT.trail.values()} == {"homestead"}
    assert len(tagged(CONTENT.complication, HOMESTEAD.complications)) == 4


@pytest.mark.parametrize("name", CAMP)
def test_an_improvement_helps_on_the_trail_and_stands_at_the_homestead(name):
    improvement = CAMP[name]

    assert 50 <= improvement.cost <= 120
    assert improvement.terms != Terms() or improvement.abilities
    assert any(works.set_pieces for works in improvement.works)
    assert improvement.text
    assert improvement.finale
    assert [row.isascii() and row.isprintable() for row in improvement.sketch] == [True] * 3


def test_the_ten_improvements_use_every_term_between_them():
    used = {term for each in CAMP.values() for term, by in asdict(each.terms).items() if by}

    assert len(CAMP) == 10
    assert used == set(asdict(Terms()))


def test_everything_built_is_still_a_sound_adventure():
    assert [each for each in problems(BUILT) if each.path[0] == "adventure"] == []
    assert all(len(each.set_pieces) <= 12 and len(each.company) <= 3 for each in (NIGHT, DAY))


def test_no_two_works_share_ground_and_the_second_stage_keeps_them_all():
    plots = [area_of(piece.marks()) for piece in NIGHT.set_pieces]

    assert not any(one & other for one, other in combinations(plots, 2))
    assert not sum(plots) & ~DAY.keep[0].area


def test_nothing_that_is_built_is_walled_off():
    board = Board(maps.stage_layout(finale(BUILT).start, 1), CONTENT.terrain)
    floors = sum(area_of(piece.marks()) for piece in NIGHT.set_pieces) & strides.standable(board, 1)
    ways = strides.strides(board, strides.Gait(climb=3))

    assert not floors & ~Field(ways, NIGHT.camp.area, board.all).everywhere()


@pytest.mark.parametrize("setting", CONTENT.setting)
@pytest.mark.parametrize("content", [CONTENT, BUILT], ids=["bare", "built"])
def test_no_setting_has_to_be_left_bare_for_it(content, setting, monkeypatch):
    styles, draft = [], maps._draft

    def noting(battle, stage, style, stream):
        styles.append(style)
        return draft(battle, stage, style, stream)

    monkeypatch.setattr(maps, "_draft", noting)
    battle = finale(content, setting=setting).start
    for number in (1, 2):
        battle = RULEBOOK.apply(battle, ev.StageBegun(number, maps.stage_layout(battle, number)))
        assert styles[-1] is battle.setting.map, number


def test_two_posses_and_all_their_company_find_room():
    game = finale(BUILT, players=2)
    game.begin()

    assert all(f.on_board for f in game.state.figures.values() if f.side is Side.PIONEER)
    assert [len(goals.company(game.state, each.familiar)) for each in NIGHT.company] == [2, 1]
    check_battle(game.state)


def test_a_posse_that_does_nothing_loses_the_lamp_and_the_claim():
    game = finale(CONTENT)
    game.begin()

    while game.decision:
        answers = list(game.decision.answers())
        game.answer(game.decision.seat, Pass() if Pass() in answers else answers[0])

    assert game.state.outcome.detail == "The lamp is out, and the claim with it."
    assert [lamp.on_board for lamp in goals.props(game.state, "porch_lamp")] == [False]
