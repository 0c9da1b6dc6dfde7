"""Whatever happens in a battle can be put in words and pictures. POSSE_SOAK_KEYS plays more."""

import os

import pytest
from attrs import evolve

from engine.frontier.answers import Pass
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Grenade, Outcome, Phase
from engine.kernel.playout import play_out, seated
from tests.support.invariants import StayingBot, new_game
from tests.support.scene import Scene, hostile, library, rolls
from tui.frontier.presenter import PRESENTER
from tui.toolkit import text

ADVENTURES = list(library().content.adventure)


def story(game):
    state = game.start
    for event in game.history.events:
        yield state, event
        state = RULEBOOK.apply(state, event)


@pytest.mark.parametrize("seed", range(3 * int(os.environ.get("POSSE_SOAK_KEYS", "4"))))
@pytest.mark.soak
def test_every_event_of_a_battle_is_told_drawn_and_summed_up(seed):
    game = new_game(seed, adventure=ADVENTURES[seed % len(ADVENTURES)], rep=seed * 17 % 101)
    for _ in play_out(game, seated(StayingBot, bytes([seed % 256]))):
        pass
    log = PRESENTER.log()

    for before, event in story(game):
        log.tell(before, event)
        for frame in PRESENTER.frames(before, event, RULEBOOK.apply(before, event))[-1:]:
            assert frame.focus in PRESENTER.picture(frame.state).board
            assert PRESENTER.panels(frame.state, 0, "", 28)
            assert PRESENTER.headline(frame.state, 79)
    title, _ = PRESENTER.summary(story(game), game.state, [0])

    verdict = "Victory" if game.state.outcome.won else "Defeat"
    assert title.startswith(verdict)
    assert verdict in text.plain(log.lines[-1])


def test_a_nix_by_a_shell_that_nobody_threw_is_credited_to_nobody():
    scene = Scene("A.......b", b=hostile(health=1))
    shell = Grenade("", "frag_grenade", scene["b"].at)
    scene = Scene("A.......b", b=hostile(health=1), battle={"grenades": (shell,)})
    scene.play(Pass(), rolls("dodge", 12, 12, 12, 12))
    end = evolve(scene.battle, outcome=Outcome(False, "out_of_time"), phase=Phase.OVER)

    _, lines = PRESENTER.summary(story(scene.game), end, [0])

    assert not scene["b"].on_board
    assert not any("Longest odds" in text.plain(line) for line in lines)
