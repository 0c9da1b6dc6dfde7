"""Input that is not an order gives no order."""

import pytest
from textual import events

from tests.support.player import Player
from tests.tui.terminal.test_input import Line
from tui.terminal.driver import messages_for
from tui.terminal.inputs import Inputs
from tui.terminal.sequences import ESC, PASTE_END, PASTE_START, PASTE_WAIT, STATUS, Sequencer
from tui.toolkit.text_input import TextInput

PASTE = f"{PASTE_START}good\rmorning{PASTE_END}"
ALT_KEYS = [ESC + key for key in ("e", "E", "g", "é", "\r", "\x7f", "[", "O", "]", "P", ESC + "[A")]
REPLIES = ["\x1b]11;rgb:1e1e/1e1e/2e2e\a", "\x1bP>|kitty(0.3)\x1b\\", "\x1b[?62;4c", "\x1b[?12;2$y"]
OTHER_BUTTONS = [f"\x1b[<{button};9;9M" for button in (1, 2, 4, 8, 16, 32, 66, 128, 129)]


def send(player, *parts):
    inputs = Inputs(player.shell)
    for message in (each for key in Line().send(*parts, lag=1).keys for each in messages_for(key)):
        inputs.take(message, player.size)
    return player


def names(keys):
    return [message.key for key in keys for message in messages_for(key)]


@pytest.mark.parametrize("answers", [True, False])
def test_a_paste_is_one_piece_wherever_lag_cuts_it(answers):
    for at in range(1, len(PASTE)):
        keys = Line(answers).send(PASTE[:at], PASTE[at:], "x", lag=0.5).keys
        escape = [ESC] if at == 1 and not answers else []
        assert keys == [*escape, f"{PASTE_START}good\rmorning", "x"], at


def test_a_paste_outlasts_any_lag_if_the_terminal_answers():
    keys = Line().send(f"{PASTE_START}go", "od", PASTE_END, lag=600).keys
    assert keys == [f"{PASTE_START}good"]


@pytest.mark.parametrize("answers", [True, False])
def test_a_paste_that_never_ends_does_not_hold_up_later_keys(answers):
    keys = Line(answers).send(f"{PASTE_START}good", lag=PASTE_WAIT).send("x").keys
    assert keys == [f"{PASTE_START}good", "x"]


def test_a_paste_whose_marks_are_beyond_a_servers_rate_neither_leaks_nor_sticks():
    sequencer = Sequencer()
    sequencer.drop(f"{PASTE_START}good")
    assert sequencer.feed("morning", 0) == []
    sequencer.drop(f"all{PASTE_END}")
    assert sequencer.feed("x", 0) == ["x"]


def test_a_paste_in_a_battle_gives_no_order_and_says_so(tmp_path):
    player = Player(tmp_path).battle()
    before, state = player.rows, player.state
    assert "only into a text box" in send(player, PASTE).rows[-1]
    assert (player.rows[:-1], player.state, player.page.delay()) == (before[:-1], state, None)
    assert "? help" in send(player, "l").rows[-1]


def test_a_text_box_takes_a_paste_as_one_line_and_waits_for_enter(tmp_path):
    player, taken = Player(tmp_path).title(), []
    player.shell.open(TextInput(player.shell, "Name", taken.append))
    send(player, "ε", f"{PASTE_START}\x1b[1mAda\x1b[0m\r\n\tLo\x03\u202eve\n{PASTE_END}")
    assert not taken
    send(player, "\r")
    assert taken == ["εAda Love"]


@pytest.mark.parametrize("sent", [*ALT_KEYS, *REPLIES, *OTHER_BUTTONS])
def test_alt_keys_replies_and_other_buttons_mean_nothing_and_spare_the_next_key(sent):
    assert names(Line().send(sent, lag=1).send("M").keys) == ["M"]


@pytest.mark.parametrize("reply", REPLIES)
def test_a_reply_means_nothing_wherever_lag_cuts_it_once_it_has_begun(reply):
    for at in range(2, len(reply)):
        assert names(Line().send(reply[:at], reply[at:], lag=5).keys) == [], at


def test_a_key_typed_while_escape_is_being_settled_is_not_taken_for_alt():
    line = Line()
    assert line.sequencer.feed(ESC, 0) + line.sequencer.expire(1) == []
    assert line.sequencer.feed(f"q{STATUS}", 2) == [ESC, "q"]


def test_function_keys_modified_keys_and_the_wheel_do_nothing_on_the_board(tmp_path):
    player = Player(tmp_path).battle().press("e", "enter", "up")
    before = player.screen
    functions = [f"{ESC}O{code}" for code in "PQRS"] + [f"{ESC}[{n}~" for n in range(11, 35)]
    modified = ["\x05", "\x07", "\x1b[1;5A", "\x1b[1;3C", "\x1b[101;5u", "\x1b[27;5;13~"]
    for key in (*functions, *modified, "\x1b[<64;9;9M", "\x1b[<65;9;9M"):
        assert send(player, key).screen == before, key
    Inputs(player.shell).take(events.Key("alt+e", "e"), player.size)
    assert player.screen == before


def test_the_wheel_scrolls_a_page_of_text(tmp_path):
    wheel, key = (Player(tmp_path / name).battle().press("?") for name in "ab")
    assert send(wheel, "\x1b[<65;9;9M").screen == key.press("down").screen


@pytest.mark.parametrize("typed", ["εΞ", "уО", "קחחחחח", "ثتتتتت"])
def test_a_letter_of_another_layout_is_the_key_in_its_place(tmp_path, typed):
    other, latin = (Player(tmp_path / name).battle() for name in "ab")
    assert send(other, *typed).screen == latin.press("e", "J").screen


def test_a_letter_that_the_player_has_bound_keeps_that_meaning(tmp_path):
    player = Player(tmp_path, keys={"orders": "ε"}).battle()
    assert "Number pad" in send(player, "ε", "\x1b[F").screen


def test_a_letter_of_an_unknown_layout_names_the_cause(tmp_path):
    assert "keyboard layout" in send(Player(tmp_path).title(), "ก").rows[-1]
