"""What the searching bot tries in heroes, and how it values a position."""

import pytest
from attrs import evolve

from engine.board.cells import Cell
from engine.heroes import answers as say
from engine.heroes.rulebook import RULEBOOK
from engine.kernel.dice import Stream
from tests.engine.heroes.staging import apart, scene, state
from tests.support.skirmishes import new_game, steps_of

STRATEGY = RULEBOOK.strategy()
TWO_EACH = "A........b C........d"


def stream():
    return Stream(b"test", "bot")


def test_level_sides_have_even_chances_and_a_wound_tips_them():
    level, hurt = state(TWO_EACH), state(TWO_EACH, b={"wounds": 1})

    assert STRATEGY.value(level, 0) == pytest.approx(0.5)
    assert STRATEGY.value(hurt, 1) < 0.5 < STRATEGY.value(hurt, 0) < 1


def test_a_lead_is_worth_less_with_no_time_left_to_finish():
    def value(turn):
        return STRATEGY.value(state(TWO_EACH + " E.........", battle={"round": turn}), 0)

    assert 0.5 < value(12) < value(2)


def test_carrying_the_bomb_toward_the_mast_raises_the_raiders_chance():
    game = new_game("heroes", 2, scenario="force_field", sides=2)
    battle = next(game.state for _ in steps_of(game, "tactician") if game.state.round)
    (bomb,) = battle.tokens.values()
    # Unarmed, so that coming nearer draws no fire.
    for each in battle.present:
        battle = battle.changed(each.id, kit=evolve(each.kit, guns={}))
    carried = battle.changed(bomb.carrier, at=Cell(11, 9))

    assert STRATEGY.value(carried, 0) > STRATEGY.value(battle, 0) + 0.05


def test_the_candidates_are_legal_and_start_with_the_tacticians():
    game = scene(TWO_EACH)
    view = game.game.view(game.decision.seat)

    found = STRATEGY.candidates(view, stream())

    assert found[0] == RULEBOOK.tactician(stream()).choose(view)
    assert {each.figure for each in found} == {"A", "C"}
    assert not any(map(game.decision.refusal, found))


def test_the_strategist_takes_a_plain_shot():
    game = scene(apart(5))
    view = game.game.view(game.decision.seat)

    assert RULEBOOK.bots()["strategist"](stream()).choose(view) == say.Shoot("A", "auto_rifle", "b")
