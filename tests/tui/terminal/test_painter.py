"""However few bytes are sent, the terminal ends up showing the screen that was drawn."""

import re
from random import Random

import pyte
import pytest
from rich.color import ColorSystem

from content import themes
from tests.support.cells import visible
from tests.support.player import Player
from tui.terminal.painter import Painter
from tui.toolkit import text
from tui.toolkit.shell import Size, Terminal
from tui.toolkit.styles import Styles
from tui.toolkit.text import Span, line

SIZE = Size(40, 12)
DARK = Styles(themes.load()["dark"])
ROLES = ["", "", "dim", "title", "bar", "bar key", "foe", "stunned", "chosen"]
WORDS = ["a", "is", "Gunhand", "♥♥", "· ", " ", " " * 7, " " * 13, "─" * 9]


class Glass:
    """A terminal, and the painter that writes to it."""

    def __init__(self, size=SIZE, erases=True):
        self.size, self.screen = size, pyte.Screen(*size)
        self.feed = pyte.Stream(self.screen).feed
        self.feed("\x1b[?7l")
        self._painter = Painter(size, Terminal(erases=erases))

    def cells(self):
        rows = (self.screen.buffer[y] for y in range(self.size.height))
        return [[visible(row[x]) for x in range(self.size.width)] for row in rows]

    def paint(self, rows, styles=DARK):
        """Gives what was sent, once it is seen to have done what Rich's own output does."""
        rows = text.padded(rows, *self.size)
        self.feed(sent := self._painter.paint(rows, styles))
        wanted = Glass(self.size)
        for y, row in enumerate(rows):
            wanted.feed(f"\x1b[{y + 1}H")
            for words, style, _ in styles.segments(row):
                wanted.feed(style.render(words, color_system=ColorSystem.EIGHT_BIT))
        assert self.cells() == wanted.cells()
        return sent


def entry(number):
    return line(Span(f"Gunhand {number}", "title"), " fires, and misses by a mile"[number % 7 :])


@pytest.mark.parametrize("erases", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_rows_that_come_go_and_move_at_random_are_shown_right(seed, erases):
    chance, glass, rows, sent = Random(seed), Glass(erases=erases), [()] * SIZE.height, ""
    for _ in range(60):
        for _ in range(chance.randrange(6)):
            words = chance.choices(WORDS, k=chance.randrange(8))
            del rows[chance.randrange(len(rows))]
            new = line(*(Span(each, chance.choice(ROLES)) for each in words))
            rows.insert(chance.randrange(SIZE.height), new)
        sent += glass.paint(rows)
    assert set(re.findall(r"\x1b\[\d*([XLMr])", sent)) == set("XLMr" if erases else "")


@pytest.mark.parametrize("by", [1, 3, -2])
def test_a_log_that_scrolls_sends_only_its_new_lines(by):
    glass, head, foot = Glass(), line("Log"), line(Span("q leave", "bar"))
    glass.paint([head, *map(entry, range(10, 20)), foot])
    sent = glass.paint([head, *map(entry, range(10 + by, 20 + by)), foot])
    assert sent.count("Gunhand") == abs(by)
    assert "leave" not in sent


def test_a_colour_is_set_once_however_often_it_is_used():
    assert len(re.findall(r"\x1b\[[\d;]*m", Glass().paint([*map(entry, range(12))]))) == 2


def test_a_long_blank_is_erased_and_not_typed():
    glass = Glass()
    glass.paint([line("Gunhand fires, and misses")])
    assert glass.paint([line("Gunhand")]) == "\x1b[1;9H\x1b[17X"


def test_nothing_is_erased_where_a_wide_character_may_be_cut_in_half():
    glass = Glass()
    glass.paint([line("Gunhand fires at 漢字")])
    assert "X" not in glass.paint([line(" " * 18, Span("ab", "title"))])


@pytest.mark.parametrize("theme", ["dark", "mono"])
def test_a_battle_is_shown_right_after_every_key(tmp_path, theme):
    player, glass = Player(tmp_path, size=(80, 24), theme=theme).battle(), Glass(Size(80, 24))
    for key in ["up", "e", "enter", "tab", "m", "K", "K", "enter", "e", "x", "escape", "O"]:
        player.press(key)
        assert glass.paint(player.shell.draw(glass.size), player.shell.styles)
