import os
import random

import pytest

from engine.kernel.events import Answered, Source
from saves.games import records
from tests.support.player import Player
from tui.toolkit import keys
from tui.toolkit.shell import Size, Terminal

_MOST_KEYS = 4000


def _is_over(player):
    return player.state.outcome is not None


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@pytest.mark.soak
def test_a_whole_battle_is_played_to_its_summary_by_following_tips(tmp_path, size):
    player = Player(tmp_path, size).battle(seed=1)

    for _ in range(_MOST_KEYS):
        if _is_over(player):
            break
        player.press("t", "enter")

    assert ("Victory: " if player.state.outcome.won else "Defeat: ") in player.screen
    (path,) = player.shell.home.saves()
    assert records.read(path).final_state() == player.state


def test_a_whole_battle_is_played_with_the_ordinary_keys_and_no_bot(tmp_path):
    player = Player(tmp_path).battle(seed=1)

    for _ in range(_MOST_KEYS):
        if _is_over(player):
            break
        footer, before = player.rows[-1], len(player.page.in_play.game.history.events)
        if "f fire" in footer or "f fight" in footer:
            player.press("f", "enter")
        elif "m move" in footer:
            player.press("m", "enter")
        elif "e end" not in footer:
            player.press("enter")
        if len(player.page.in_play.game.history.events) == before:
            player.press("escape", "e")

    answers = [e for e in player.page.in_play.game.history.events if isinstance(e, Answered)]
    assert _is_over(player)
    assert {"attack", "move"} <= {each.answer.tag for each in answers}
    assert Source.BOT not in {each.source for each in answers}
    assert "Wounds dealt  Nixes" in player.screen


def test_the_bot_finishes_one_round_and_hands_back(tmp_path):
    player = Player(tmp_path).battle(seed=1)

    player.press("g").wait()

    assert player.state.round == 2
    assert "Round 2/" in player.rows[0]


def test_two_posses_take_turns_at_one_keyboard(tmp_path):
    player = Player(tmp_path).battle(seed=1, players=2)
    first, second = (posse.name for posse in player.state.setup.posses)

    assert first in player.screen
    assert second in player.press("enter").screen
    assert player.page.controls.figure == "&1"


_KEYS = [
    *(key for action, each in keys.BATTLE.items() if action != "quit" for key in each.keys),
    *keys.CURSOR,
    *keys.FIGURES,
    *["enter", "tab"] * 12,
    *["t", "f", "m", "escape", "E"] * 3,
]


@pytest.mark.parametrize("seed", range(int(os.environ.get("POSSE_SOAK_KEYS", 2))))
@pytest.mark.soak
def test_no_run_of_keys_clicks_and_resizes_breaks_the_screen(tmp_path, seed):
    chance = random.Random(seed)
    terminal = Terminal(ascii_only=seed % 2 == 1, no_colour=seed % 3 == 1)
    player = Player(tmp_path, terminal=terminal, speed=chance.choice(["instant", "fast"]))
    player.battle(seed=seed, rep=chance.choice([0, 50, 100]), players=1 + (seed % 4 == 3))
    page = player.page

    for _ in range(500):
        if page not in player.shell.pages:
            break
        top = player.shell.pages[-1]
        if chance.random() < 0.02:
            player.size = Size(chance.randint(80, 160), chance.randint(24, 50))
        elif chance.random() < 0.03:
            top.click(chance.randrange(player.size.width), chance.randrange(player.size.height))
        elif top.delay() is not None and chance.random() < 0.9:
            for _ in range(chance.randint(1, 40)):
                player.shell.pages[-1].tick()
        else:
            player.press(chance.choice(_KEYS if top is page else ["escape", "enter", "down"]))
        assert player.screen.isascii() or not terminal.ascii_only

    (path,) = player.shell.home.saves()
    assert records.read(path).final_state() == page.in_play.game.state
