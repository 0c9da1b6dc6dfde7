import pytest

from engine.frontier.answers import Attack
from engine.kernel.events import Roll
from tests.support.scene import Scene, hostile, pioneer, rolls
from tests.tui.frontier.test_why import STAND_INS, story_of
from tui.frontier import luck as frontier
from tui.presenting.luck import luck, percentile
from tui.toolkit import text
from tui.toolkit.text import Span

US, THEM = Span("Us"), Span("Them")


def check(*faces, number=6, fixed=0, sides=12):
    return Roll(sides, "aim", faces, target_number=number, fixed=fixed)


def said(lines):
    return "\n".join(map(text.plain, lines))


def test_with_no_rolls_it_says_so():
    assert said(luck([])) == said(frontier.luck([])) == "No dice have been rolled yet."


def test_each_side_is_set_against_its_own_expectation():
    ours, theirs = said(luck([(US, check(1, 2, 3, 6)), (THEM, check(7, 8, number=3))])).split(
        "Them"
    )

    assert "of 4 dice: 4, against 2.0 expected (+2.0)" in ours
    assert "Very lucky: percentile 97" in ours
    assert "of 2 dice: 0, against 0.5 expected (-0.5)" in theirs


def test_a_face_set_by_a_rule_is_not_luck():
    assert luck([(US, check(1, 1, 9, fixed=2))]) == luck([(US, check(9))])


def test_a_percentile_counts_half_of_the_ties():
    assert percentile([0.5, 0.5], 1) == 50
    assert percentile([0.25], 0) == 37.5


def test_the_bell_curve_takes_over_without_a_jump():
    exact, curve = percentile([0.5] * 400, 210), percentile([0.5] * 400 + [0.0], 210)

    assert curve == pytest.approx(exact, abs=0.1)


def test_the_histogram_counts_faces_and_marks_the_expected_height():
    rows = said(luck([(US, check(1, 1, 1, 1, 1, 2, 2, 4, sides=4, number=2))])).splitlines()

    assert [row.rstrip() for row in rows[4:11]] == [
        " ████",
        " ████",
        " ████",
        "─████─████─────────── expect 2.0",
        " ████ ████      ████",
        "   1    2    3    4  d4 face",
        "   5    2    0    1  times",
    ]


def test_a_die_that_only_draws_lots_has_no_histogram():
    page = said(luck([(US, Roll(5, "target", (3,)))]))

    assert "No checks yet." in page
    assert "d5" not in page


@pytest.mark.parametrize("sides", [2, 6, 12, 20, 100])
def test_the_page_fits_and_has_stand_ins_for_its_symbols(sides):
    lines = luck([(US, check(*range(1, sides + 1), sides=sides, number=1))] * 99)

    assert max(map(text.width_of, lines)) <= 76
    assert {letter for letter in said(lines) if not letter.isascii()} <= set(STAND_INS)


def test_attacks_are_set_against_their_odds_with_the_best_and_worst_moments():
    scene = Scene("A.....@b ........ c.......", A=pioneer("revolver", aim=8), c=hostile(health=9))
    scene.play(Attack("A", "revolver", "b"), rolls("aim", 1, 2, 3), rolls("dodge", 9, 9, 9))
    scene.play(Attack("A", "revolver", "c"), rolls("aim", 12, 12, 12))

    page = said(frontier.luck(story_of(scene.game)))

    assert "of 6 dice: 3, against 4.2 expected" in page
    assert "of 3 dice: 0, against 0.8 expected" in page.split("The Hostiles")[1]
    assert "Nixed: 1, against 0.1 expected (+0.9)" in page
    assert "Luckiest: A Nixed Dummy b at 7%" in page
    assert "Unluckiest: A failed to wound Dummy c at" in page
