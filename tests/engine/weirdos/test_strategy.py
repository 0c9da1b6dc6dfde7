import pytest

from engine.board.cells import Cell
from engine.kernel.dice import Stream
from engine.skirmish.state import NOWHERE, Token
from engine.weirdos.rulebook import RULEBOOK
from engine.weirdos.state import OUT_OF_ACTION
from tests.engine.weirdos.staging import scene

STRATEGY = RULEBOOK.strategy()


def chance(drawing, **keys):
    battle = scene(drawing, **keys).battle
    assert STRATEGY.value(battle, 0) + STRATEGY.value(battle, 1) == pytest.approx(1)
    return STRATEGY.value(battle, 0)


def test_a_level_game_is_even():
    assert chance("A...b") == pytest.approx(0.5)


def test_a_kill_counts_for_more_than_a_stagger():
    fallen = {"at": NOWHERE, "slain": True, "fate": OUT_OF_ACTION}

    assert chance("AB..cd", d=fallen) > chance("AB..cd", d={"staggered": True}) > 0.5


def test_each_step_toward_escaping_with_loot_counts():
    def with_box(**where):
        battle = {"tokens": {"box": Token("box", "loot", **where)}}
        return chance("A.......b", scenario="loot_boxes", battle=battle)

    assert with_box(carrier="A") > with_box(at=Cell(1, 0)) > with_box(at=Cell(4, 0))


def test_an_objective_counts_for_more_as_time_runs_out():
    def in_round(number):
        battle = {"round": number, "tokens": {"flag": Token("flag", "objective", Cell(0, 0))}}
        return chance("A.......b", scenario="objectively_normal", battle=battle)

    assert in_round(4) > in_round(1) > 0.5


def test_the_candidates_are_legal_and_differ_in_who_acts():
    staged = scene("A.B.......c.d")

    candidates = STRATEGY.candidates(staged.game.view(staged.decision.seat), Stream(b"test", "bot"))

    assert {each.figure for each in candidates} == {"A", "B"}
    assert not any(map(staged.refusal, candidates))
