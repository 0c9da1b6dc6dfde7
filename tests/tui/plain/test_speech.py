from fractions import Fraction

import pytest

from engine.board.cells import Cell, distance
from tui.frontier.words import faces
from tui.presenting.bearings import COMPASS, bearing, exactly, reckon
from tui.presenting.speech import read_out, spoken
from tui.toolkit import text
from tui.toolkit.text import DOT, Span, line

HERE = Cell(10, 10)
_NEARLY_SURE = text.chance(Fraction(499, 500))


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        (Cell(10, 7), "3 north"),
        (Cell(14, 14), "6 southeast"),
        (Cell(1, 11), "9 west"),
        (HERE, "here"),
    ],
)
def test_a_bearing_is_the_range_and_the_nearest_point_of_the_compass(cell, words):
    assert bearing(HERE, cell) == words


def test_every_cell_can_be_typed_as_it_is_said():
    for cell in (Cell(x, y) for x in range(20) for y in range(20) if (x, y) != HERE):
        assert reckon(HERE, exactly(HERE, cell).split()) == cell


@pytest.mark.parametrize("way", COMPASS)
def test_a_typed_distance_is_measured_as_a_spoken_one(way):
    cell = reckon(HERE, [way, "6"])

    assert (distance(HERE, cell), bearing(HERE, cell)) == (6, f"6 {way}")


@pytest.mark.parametrize("typed", ["3", "north 3 3", "up 2", "north -1", "north " + "9" * 5000])
def test_words_that_are_no_way_lead_nowhere(typed):
    assert reckon(HERE, typed.split()) is None


@pytest.mark.parametrize(
    ("shown", "said"),
    [
        (line("Wren ", text.health(2, "♥♥"), Span("·", "dim")), "Wren, 2 Health"),
        (
            line("Revolver → Wren", DOT, "wound ", text.meter(0.5, 4, "bad", _NEARLY_SURE)),
            "Revolver on Wren, wound over 99%",
        ),
        (line("Coin 60 → 35"), "Coin 60 to 35"),
        (
            line("Round 2/5, range 0-12, cover -1, Aim +2"),
            "Round 2 of 5, range 0 to 12, cover minus 1, Aim plus 2",
        ),
        (line(text.coordinates(Cell(10, 7)), "Peat"), "3 north, Peat"),
        (line(Span("1,000 ", "dim"), "Coin"), "1,000 Coin"),
        (line("hit ", text.chance(Fraction(1, 500))), "hit under 1%"),
        (line("range ", text.number_range(0, 120)), "range 0 to 120"),
        (line("aim 8 ", faces([1, 11], 8, fixed=1), " hits"), "aim 8, rolled 1 by choice 11, hits"),
        (line(Span("s2", "hostile #aa0000")), "s2"),
        (line("2026-12-25 in /saves/run-2/3/4.toml"), "2026-12-25 in /saves/run-2/3/4.toml"),
        (line("Zoë\x1b[2J"), "Zoë?2J"),
    ],
)
def test_symbols_become_words(shown, said):
    assert spoken(shown, HERE) == said


def test_a_table_is_read_with_its_headings():
    rows = [text.column_headings(line("      Wounds  Nixes")), line("Wren       3      1")]

    assert list(read_out(rows)) == ["Wren, Wounds 3, Nixes 1"]


def test_a_playing_card_is_read_with_its_suit():
    assert spoken("plays 10♥ as K♠") == "plays 10 of hearts as K of spades"
