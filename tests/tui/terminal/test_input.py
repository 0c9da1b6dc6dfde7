from itertools import combinations

import pytest

from tui.terminal.driver import messages_for
from tui.terminal.sequences import ESC, LONE_ESCAPE_WAIT, STRAGGLER_WAIT, Sequencer

KEYS = ["a", "\x1b[A", "\x1b[1;2C", "é", "\x1bOB", "\x1b[[A", "\x1b[<0;12;7M", "\x1b[M qe", "\r"]


def test_keys_come_out_whole_wherever_lag_cuts_them():
    text = "".join(KEYS)
    for first, second in combinations(range(len(text)), 2):
        sequencer, parts = Sequencer(), (text[:first], text[first:second], text[second:])
        assert [key for part in parts for key in sequencer.feed(part, 0)] == KEYS
        assert sequencer.patience() is None


def test_a_lone_escape_is_a_key_after_a_short_wait():
    sequencer = Sequencer()
    assert sequencer.feed(ESC, 0) == []
    assert sequencer.patience() == LONE_ESCAPE_WAIT
    assert sequencer.expire(LONE_ESCAPE_WAIT) == [ESC]


def test_an_escape_with_a_key_close_behind_is_two_keys():
    assert Sequencer().feed(f"{ESC}q{ESC}{ESC}[A", 0) == [ESC, "q", ESC, f"{ESC}[A"]


@pytest.mark.parametrize(("late", "keys"), [(0.2, ["x"]), (2 * STRAGGLER_WAIT, ["[", "A", "x"])])
def test_the_late_half_of_an_arrow_key_is_not_taken_for_letters(late, keys):
    sequencer = Sequencer()
    sequencer.feed(ESC, 0)
    sequencer.expire(LONE_ESCAPE_WAIT)
    assert sequencer.feed("[Ax", late) == keys


def test_half_of_a_sequence_is_waited_for_and_then_dropped():
    sequencer = Sequencer()
    assert sequencer.feed(f"{ESC}[1;", 0) == []
    assert sequencer.patience() == STRAGGLER_WAIT
    assert sequencer.expire(STRAGGLER_WAIT) == []
    assert sequencer.feed("x", STRAGGLER_WAIT) == ["x"]


@pytest.mark.parametrize(
    ("sent", "key"),
    [(ESC, "escape"), ("\x1bOA", "up"), ("\x1b[1;2C", "shift+right"), ("\x03", "ctrl+c")],
)
def test_a_sequence_is_given_its_keys_name(sent, key):
    assert [message.key for message in messages_for(sent)] == [key]


@pytest.mark.parametrize(
    "sent",
    ["\x1b[?9;9z", "\x1b[99999999A", f"\x1b[{'9' * 20}u", "\x1b[48;9;9;9;9t", "\x1b[M qe"],
)
def test_a_sequence_that_is_no_key_means_nothing(sent):
    assert messages_for(sent) == []
