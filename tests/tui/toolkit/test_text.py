from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from content import themes
from tui.toolkit import text
from tui.toolkit.styles import Styles
from tui.toolkit.text import DOT, Span, line

_LINES = st.lists(st.text("ab 保安é", max_size=8).map(Span), max_size=5).map(tuple)


@settings(derandomize=True)
@given(_LINES, st.integers(1, 20))
def test_a_fitted_line_is_exactly_as_wide_as_asked(words, width):
    assert text.width_of(text.fit(words, width)) == width


@settings(derandomize=True)
@given(_LINES, st.integers(0, 20))
def test_an_overlay_never_changes_the_width_of_a_row(words, x):
    row = text.fit(words, 30)

    (covered,) = text.overlay([row], [line("box")], x, 0)

    assert text.width_of(covered) == 30


def test_wrapping_prefers_dots_and_keeps_a_word_whole_across_roles():
    words = line("one two", DOT, "three [", Span("4", "good"), "]")

    assert [text.plain(row) for row in text.wrap(words, 16)] == ["one two", "  three [4]"]


def test_wrapping_keeps_a_letter_with_its_figures():
    row = text.joined(["A) 10/0", "S) 95/5"], "  ")

    assert [text.plain(each).rstrip() for each in text.wrap(row, 12)] == ["A) 10/0", "  S) 95/5"]


@pytest.mark.parametrize(
    ("chance", "shown"),
    [("0", "0%"), ("1/1000", "<1%"), ("1/8", "13%"), ("999/1000", ">99%"), ("1", "100%")],
)
def test_a_percentage_is_never_rounded_to_a_certainty(chance, shown):
    assert text.percent(Fraction(chance)) == shown


def test_control_characters_never_reach_the_terminal():
    styles = Styles(themes.load()["dark"])

    assert styles.printable("Colt [/\x1b[2J\x9b") == "Colt [/?[2J?"


def test_ascii_keeps_the_width_of_what_it_replaces():
    styles = Styles(themes.load()["dark"], ascii_only=True)

    assert styles.printable("♥ José 保") == "* Jose ??"


@pytest.mark.parametrize("words", ["\u200d\u200d保安", "\u200da保b", "a👨\u200d👩\u200d👧b❤\ufe0f"])
def test_text_with_joiners_can_be_cut_at_any_column(words):
    whole = line(words)
    for end in range(text.width_of(whole) + 1):
        for start in range(end + 1):
            assert text.width_of(text.crop(whole, start, end)) == end - start
