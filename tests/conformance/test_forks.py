"""Every rulebook can be forked from a seat's view, at any decision."""

import pytest

from engine import rulebooks
from engine.kernel.dice import Stream
from engine.kernel.forks import fork, spread_dice
from engine.kernel.game import keyed_dice
from engine.kernel.random_bot import RandomBot
from engine.kernel.rules import Throw
from tests.support.skirmishes import new_game, steps_of

OPEN_GAMES = ["frontier"]


@pytest.mark.parametrize("rules", OPEN_GAMES)
def test_a_fork_waits_where_the_game_does_and_plays_on_by_itself(rules):
    against = {"against": "random"} if "against" in rulebooks.load(rules).options else {}
    game, stream = new_game(rules, **against), Stream(b"forks", rules)
    for _ in steps_of(game):
        if game.decision is None:
            break
        view, played = game.view(game.decision.seat), len(game.history.events)

        copy = fork(game.rules, view, keyed_dice(b"other dice"), stream)

        assert copy.view(view.seat).state == view.state
        assert type(copy.decision) is type(game.decision)
        copy.answer(view.seat, RandomBot(stream).choose(copy.view(view.seat)))
        assert len(game.history.events) == played


def test_spread_dice_cover_the_faces_evenly_whatever_else_is_thrown_first():
    aim, dodge = Throw(1, 12, "aim", "a"), Throw(2, 12, "dodge", "b")

    def face(sample, *earlier):
        dice = spread_dice("salt", sample)
        return [dice(throw, 0) for throw in (*earlier, aim)][-1][0]

    faces = sorted(face(sample) for sample in range(4))
    assert faces == [faces[0] + step for step in (0, 3, 6, 9)]
    assert all(face(sample, dodge) == face(sample) for sample in range(4))
