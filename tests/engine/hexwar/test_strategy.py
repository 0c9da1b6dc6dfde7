import pytest

from engine.hexwar.orders import Shoot
from engine.hexwar.rulebook import RULEBOOK
from engine.hexwar.state import Phase
from engine.kernel.dice import Stream
from tests.engine.hexwar.staging import scene

STREAM = b"key", "bot"


def value(drawing, seat=0, **staging):
    return RULEBOOK.strategy().value(scene(drawing, **staging).battle, seat)


def test_the_two_sides_chances_add_up_to_one():
    assert value("A..C....b") + value("A..C....b", seat=1) == pytest.approx(1)


def test_a_lead_in_tokens_is_a_better_chance_and_all_but_certain_at_the_end():
    early, late = (value("AC...#...b", battle={"round": number}) for number in (1, 15))

    assert 0.6 < early < late
    assert late > 0.95


def test_shooting_first_is_worth_something():
    wounded = {"wounds": 1}

    assert value("A......b", A=wounded, b=wounded) > 0.55


def test_cover_raises_the_value():
    assert value("A@.......b") > value("A........b")


def test_the_candidates_are_legal_and_begin_with_the_tacticians():
    staged = scene("A..@........b\n.............", battle={"phase": Phase.MOVEMENT})
    view = staged.game.view(staged.decision.seat)

    candidates = RULEBOOK.strategy().candidates(view, Stream(*STREAM))

    assert len(candidates) > 1
    assert candidates[0] == RULEBOOK.tactician(Stream(*STREAM)).choose(view)
    assert not any(map(staged.decision.refusal, candidates))


def test_the_strategist_takes_a_plain_shot():
    staged = scene("A......b")
    view = staged.game.view(staged.decision.seat)

    assert RULEBOOK.bots()["strategist"](Stream(*STREAM)).choose(view) == Shoot("A", "b")
