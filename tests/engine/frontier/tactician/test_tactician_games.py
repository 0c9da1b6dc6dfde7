import os
import pickle
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

from engine.frontier.rulebook import RULEBOOK
from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.events import Source
from engine.kernel.game import Game, keyed_dice
from engine.kernel.playout import play_out, seated
from engine.kernel.rulebook import Options
from tests.support.scene import library

ROOT = Path(__file__).parents[4]
MAKE = RULEBOOK.bots()["tactician"]


def new_game(seed, players=1):
    content = library().content
    setup = RULEBOOK.arrange(content, Options(seed, players=players))
    return Game(RULEBOOK, RULEBOOK.start(content, setup), keyed_dice(key_from_seed(seed)))


def played(seed, players=1):
    """An illegal answer would be refused, and so raise."""
    game = new_game(seed, players)
    for _ in play_out(game, seated(MAKE, key_from_seed(seed))):
        pass
    return game


def answers_digest(seed):
    answers = [event.answer for event in played(seed).history.events if hasattr(event, "answer")]
    return sha256(repr(answers).encode()).hexdigest()


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.soak
def test_it_plays_a_whole_adventure_legally(players):
    assert played(1, players).state.outcome is not None


@pytest.mark.soak
def test_a_fresh_tactician_shown_a_copy_of_the_view_plays_the_same_game():
    game = new_game(2)
    game.begin()
    while game.decision:
        view = game.view(game.decision.seat)
        # A copy has none of the board's caches. Making one at every step would be slow.
        if view.serial % 20 == 0:
            view = pickle.loads(pickle.dumps(view))
        game.answer(view.seat, MAKE(Stream(b"other", "hint")).choose(view), Source.BOT)

    assert game.history.events == played(2).history.events


@pytest.mark.soak
def test_a_game_repeats_whatever_the_hash_seed():
    script = (
        "from tests.engine.frontier.tactician.test_tactician_games import answers_digest\n"
        "print(answers_digest(3))"
    )
    elsewhere = subprocess.run(
        [sys.executable, "-c", script],
        cwd=ROOT,
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        capture_output=True,
        text=True,
        check=True,
    )

    assert elsewhere.stdout.strip() == answers_digest(3)
