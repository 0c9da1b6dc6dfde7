from itertools import combinations, pairwise

import pytest

from tui.terminal.driver import messages_for
from tui.terminal.sequences import (
    ASK_STATUS,
    ESC,
    LONE_ESCAPE_WAIT,
    STATUS,
    STRAGGLER_WAIT,
    Sequencer,
)

KEYS = ["a", "\x1b[A", "\x1b[1;2C", "é", "\x1bOB", "\x1b[[A", "\x1b[<0;12;7M", "\x1b[M qe", "\r"]
SEQUENCES = [ESC + tail for tail in ("[A", "OB", "[1;2C", "O2D", "Or", "OM", "[4~", "[[E", "[7$")]
SEQUENCES += [ESC + tail for tail in ("[Z", "[c", "[<0;2;7M", "[M qe")]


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


def test_two_escapes_are_two_keys():
    sequencer = Sequencer()
    assert sequencer.feed(ESC + ESC, 0) + sequencer.expire(1) == [ESC, ESC]


class Line:
    """A terminal that answers when asked, behind whatever it has already sent."""

    def __init__(self, answers=True):
        self.asked, self.keys, self.now = [], [], 0
        self.sequencer = Sequencer(self.asked.append)
        if answers:
            self.send(STATUS)

    def send(self, *parts, lag=0):
        for part in parts:
            self.keys += self.sequencer.feed(part, self.now)
            if (wait := self.sequencer.patience()) is not None and wait <= lag:
                self.keys += self.sequencer.expire(self.now + wait)
            self.now += lag
        while self.asked:
            assert self.asked.pop() == ASK_STATUS
            self.send(*STATUS, lag=0)
        return self


def cuts(text):
    for count in range(len(text)):
        for places in combinations(range(1, len(text)), count):
            yield [text[start:end] for start, end in pairwise((0, *places, len(text)))]


@pytest.mark.parametrize("lag", [0, 0.1, 5, 600])
@pytest.mark.parametrize("key", SEQUENCES)
def test_a_key_is_itself_and_nothing_else_however_lag_cuts_it(key, lag):
    for parts in cuts(key):
        assert Line().send(*parts, lag=lag).send("x").keys == [key, "x"], parts


@pytest.mark.parametrize("lag", [0.1, 5, 600])
@pytest.mark.parametrize("key", SEQUENCES)
def test_a_terminal_that_never_answers_gives_at_worst_an_escape_and_a_bracket(key, lag):
    for parts in cuts(key):
        keys = Line(answers=False).send(*parts, lag=lag).send("x").keys
        bracketed = keys[0] == ESC and set(keys[1:-1]) == {"["} and lag > STRAGGLER_WAIT
        assert keys[-1] == "x"
        assert keys[:-1] in ([key], [ESC]) or bracketed, parts


@pytest.mark.parametrize("key", SEQUENCES)
def test_the_rest_of_a_key_that_tmux_gave_up_on_is_dropped(key):
    assert Line().send(ESC, lag=5).send(key[1:], "x").keys == [ESC, "x"]


def test_escape_is_a_key_once_the_terminal_has_answered_and_it_is_asked_only_once():
    line = Line()
    line.sequencer.feed(ESC, 0)
    assert line.sequencer.expire(1) == line.sequencer.expire(2) == []
    assert (line.asked, line.sequencer.patience()) == ([ASK_STATUS], None)
    assert line.sequencer.feed(STATUS, 3) == [ESC]


def test_an_answer_that_is_itself_cut_up_is_no_key():
    for parts in cuts(STATUS):
        assert Line().send(*parts, lag=5).keys == []


def test_brackets_that_are_typed_straight_after_escape_are_keys():
    assert Line().send(ESC, lag=0.1).send(*"[[[]").keys == [ESC, *"[[[]"]


@pytest.mark.parametrize("parts", [["\r"], ["\n"], ["\r\n"], ["\r", "\n"]])
def test_enter_is_one_key_however_the_terminal_ends_a_line(parts):
    keys = Line().send(*parts, lag=5).keys
    assert [message.key for key in keys for message in messages_for(key)] == ["enter"]


def test_a_sequence_that_was_broken_off_gives_no_digits():
    keys = Line().send(f"{ESC}[1;2", f"{ESC}[A").keys
    assert [message.key for key in keys for message in messages_for(key)] == ["up"]


@pytest.mark.parametrize(("codes", "typed"), [("pqrstuvwxy", "0123456789"), ("Mklmn", "\r++-.")])
def test_the_number_pad_in_application_mode_types_what_is_printed_on_it(codes, typed):
    assert "".join(messages_for(f"{ESC}O{code}")[0].character for code in codes) == typed


@pytest.mark.parametrize(
    ("sent", "key"),
    [
        (ESC, "escape"),
        ("\x1bOA", "up"),
        ("\x1b[1;2C", "shift+right"),
        ("\x03", "ctrl+c"),
        ("\x1b[1~", "home"),
        ("\x1b[4~", "end"),
        ("\x1b[H", "home"),
        ("\x1bO2A", "shift+up"),
    ],
)
def test_a_sequence_is_given_its_keys_name(sent, key):
    assert [message.key for message in messages_for(sent)] == [key]


@pytest.mark.parametrize(
    "sent",
    ["\x1b[?9;9z", "\x1b[99999999A", f"\x1b[{'9' * 20}u", "\x1b[48;9;9;9;9t", "\x1b[M qe"],
)
def test_a_sequence_that_is_no_key_means_nothing(sent):
    assert messages_for(sent) == []
