from random import Random

import pyte
import pytest
from rich.cells import cell_len

from tests.support.cells import visible
from tui.terminal.textual_output import OutputFilter
from tui.toolkit.shell import Size

WIDTH, HEIGHT = 16, 3
STYLES = ["", "1", "7", "1;4", "3;31", "32;44", "91;102", "39;49", "38;5;31", "1;38;5;1;48;5;38"]
STYLES += ["38;2;1;38;5", "4;48;2;30;4;1"]
NARROW = ["a", "b", " ", " ", "·", "█", "é", "e\u0301", "q\u0323\u0301"]


def run(x, y, text, style=""):
    """Text as Textual sends it."""
    return f"\x1b[{y + 1};{x + 1}H" + (f"\x1b[{style}m{text}\x1b[0m" if style else text)


class Screen:
    def __init__(self):
        self._screen = pyte.Screen(WIDTH, HEIGHT)
        self.feed = pyte.Stream(self._screen).feed
        self.feed("\x1b[?7l")

    def cells(self):
        return [[visible(self._screen.buffer[y][x]) for x in range(WIDTH)] for y in range(HEIGHT)]


def changed(row, glyphs, chance):
    """A row of glyphs and styles with a few replaced, which may push the rest along."""
    row = list(row)
    for _ in range(chance.randrange(4)):
        at, style = chance.randrange(len(row) + 1), chance.choice(STYLES)
        row[at : at + 2] = [(chance.choice(glyphs), style) for _ in range(chance.randrange(1, 4))]
    # The last column stays blank, because pyte misplaces an accent there.
    while (width := sum(cell_len(glyph) for glyph, _ in row)) >= WIDTH:
        row.pop()
    return row + [(" ", "")] * (WIDTH - width)


@pytest.mark.parametrize("glyphs", [NARROW, [*NARROW, "漢", "字", "🌵"]], ids=["narrow", "wide"])
@pytest.mark.parametrize("seed", range(4))
def test_the_screen_is_the_same_with_the_diff_as_without(glyphs, seed):
    chance, diff, rows = Random(seed), OutputFilter(Size(WIDTH, HEIGHT), erases=True), [[]] * HEIGHT
    plain, filtered = Screen(), Screen()
    for _ in range(150):
        y = chance.randrange(HEIGHT)
        rows[y] = changed(rows[y], glyphs, chance)
        data = run(0, y, "".join(f"\x1b[{s}m{g}\x1b[0m" if s else g for g, s in rows[y]))
        plain.feed(data)
        filtered.feed(diff.filter(data))
        assert filtered.cells() == plain.cells()


@pytest.mark.parametrize("glyphs", [NARROW[:-2], [*NARROW, "漢"]], ids=["simple", "wide"])
@pytest.mark.parametrize("seed", range(4))
def test_changes_all_over_the_screen_come_out_the_same_in_whatever_order_they_go(glyphs, seed):
    chance, diff, rows = Random(seed), OutputFilter(Size(WIDTH, HEIGHT), erases=True), [[]] * HEIGHT
    plain, filtered = Screen(), Screen()
    for _ in range(100):
        data = ""
        for y in chance.choice([range(HEIGHT), chance.choices(range(HEIGHT), k=3)]):
            rows[y] = changed(rows[y], glyphs, chance)
            data += run(0, y, "".join(f"\x1b[{s}m{g}\x1b[0m" if s else g for g, s in rows[y]))
        plain.feed(data)
        filtered.feed(diff.filter(data))
        assert filtered.cells() == plain.cells()


@pytest.fixture
def diff():
    diff = OutputFilter(Size(WIDTH, HEIGHT), erases=True)
    diff.filter(run(0, 0, "abcdefgh漢ij"))
    return diff


def test_a_row_that_has_not_changed_sends_nothing(diff):
    assert diff.filter(run(0, 0, "abcdefgh漢ij")) == ""


def test_one_changed_cell_sends_only_that_cell(diff):
    assert diff.filter(run(0, 0, "abcXefgh漢ij")) == "\x1b[1;4HX"


def test_cells_of_one_colour_go_together_with_short_moves_between(diff):
    red, blue = "38;5;160;48;5;233", "38;5;117;48;5;17"
    data = run(0, 1, "a", red) + run(1, 1, "b", blue) + run(0, 2, "c", red) + run(1, 2, "d", blue)
    sent = diff.filter(data)
    assert (sent.count(";160"), sent.count(";117")) == (1, 1)
    assert "a\n\bc" in sent
    assert "b\n\bd" in sent


def test_a_space_between_two_changes_is_sent_rather_than_jumped(diff):
    diff.filter(run(0, 1, "a b"))
    assert diff.filter(run(0, 1, "x y")) == "\x1b[2Hx y"


def test_no_move_is_measured_from_the_last_column_where_the_cursor_sticks(diff):
    sent = diff.filter(run(WIDTH - 1, 1, "a") + run(WIDTH - 1, 2, "b"))
    assert sent == f"\x1b[2;{WIDTH}Ha\x1b[3;{WIDTH}Hb"


@pytest.mark.parametrize("half", [8, 9])
def test_a_wide_character_that_was_half_covered_is_sent_again(diff, half):
    diff.filter(run(half, 0, "X"))
    assert "漢" in diff.filter(run(8, 0, "漢"))


@pytest.mark.parametrize("cluster", ["❤\ufe0f", "👩\u200d🌾"])
def test_what_follows_an_emoji_of_several_characters_stays_in_its_column(diff, cluster):
    assert f"{cluster}\x1b[2;{cell_len(cluster) + 1}Ha" in diff.filter(run(0, 1, cluster + "ab"))
    assert diff.filter(run(0, 1, cluster + "aX")).endswith("X")
    assert diff.filter(run(cell_len(cluster), 1, "aX")) == ""


def test_what_lies_off_the_screen_is_dropped(diff):
    assert diff.filter(run(0, HEIGHT, "low") + run(WIDTH, 0, "far") + run(99, 0, "far")) == ""


@pytest.mark.parametrize("command", ["\x1b[?2026h", "\a", "\x1b]22;default\a", "\x1b]0;t\x1b\\"])
def test_other_commands_pass_through_whole_and_are_not_drawn(diff, command):
    assert diff.filter(run(0, 0, "") + command) == command
    assert diff.filter(run(0, 0, "abcdefgh")) == ""
