from itertools import count

import pytest
from textual import events

from saves.player import settings
from tests.support.player import Player
from tui.terminal.driver import messages_for
from tui.terminal.inputs import Inputs
from tui.toolkit.shell import Size
from tui.toolkit.text_input import TextInput

WAYS = [(-1, 1), (0, 1), (1, 1), (-1, 0), (0, 0), (1, 0), (-1, -1), (0, -1), (1, -1)]
PADS = {
    "digits": "123456789",
    "application mode": [f"\x1bO{code}" for code in "qrstuvwxy"],
    "no Num Lock": [f"\x1b[{code}" for code in ("4~", "B", "6~", "D", "G", "C", "1~", "A", "5~")],
}


def send(player, *keys):
    inputs = Inputs(player.shell)
    for message in (each for key in keys for each in messages_for(key)):
        inputs.take(message, player.size)


@pytest.mark.parametrize("pad", PADS)
def test_the_number_pad_can_move_the_cursor_eight_ways(tmp_path, pad):
    player = Player(tmp_path, number_pad=True).battle()
    controls = player.page.controls
    figure, middle = controls.figure, controls.cursor._replace(x=10, y=10)
    for key, way in zip(PADS[pad], WAYS, strict=True):
        controls.put_cursor(middle)
        send(player, key)
        assert (controls.cursor, controls.figure) == (middle.offset(*way), figure)


def test_digits_pick_figures_until_the_setting_is_changed_and_it_is_kept(tmp_path):
    player = Player(tmp_path).battle()
    send(player, "\x1bOr")
    assert player.page.controls.figure == "@2"
    player.press("s")
    assert any("► Number pad" in player.press("up").screen for _ in range(10))
    assert "moves the cursor" in player.press("right").screen
    assert settings.load(player.shell.home.settings).number_pad


def test_off_the_board_the_pad_keeps_its_own_meaning(tmp_path):
    player = Player(tmp_path, number_pad=True).battle().press("s")
    last = player.press("end").screen
    assert player.press("home").screen != last
    send(player, "\x1b[4~")
    assert player.screen == last


@pytest.mark.parametrize("dialog", ["a", "s", "?", "x"])
def test_a_dialog_is_as_it_was_after_a_spell_in_a_window_too_small_for_it(tmp_path, dialog):
    player = Player(tmp_path).battle().press(dialog)
    before, state = player.screen, player.state
    for size in [(1, 1), (1, 40), (200, 1), (79, 23)]:
        player.size = Size(*size)
        player.press("enter", "escape")
        for y in range(24):
            click = events.MouseDown(None, 40, y, 0, 0, 1, False, False, False)
            Inputs(player.shell).take(click, player.size)
    player.size = Size(80, 24)
    assert (player.screen, player.state) == (before, state)


@pytest.mark.parametrize("start", [0, 10**12])
def test_only_keys_from_before_a_question_are_dropped_whatever_clock_stamps_them(
    tmp_path, monkeypatch, start
):
    # On Windows, Textual's clock is not `time.monotonic`.
    monkeypatch.setattr("textual._time.get_time", count(start).__next__)
    player, taken = Player(tmp_path).title(), []
    inputs, early = Inputs(player.shell), events.Key("a", "a")
    player.shell.open(question := TextInput(player.shell, "Name", taken.append, ""))
    question.questions_put = 1
    inputs.look_for_questions()
    for key in (early, events.Key("b", "b"), events.Key("enter", "\r")):
        inputs.take(key, player.size)
    assert taken == ["b"]
