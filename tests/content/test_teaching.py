import pytest
from attrs import evolve

from content import packs
from engine.board.cells import Zone
from engine.frontier.definitions.teaching import Coaching, Hint, Sign
from engine.frontier.definitions.world import Hold, Hunt
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.rulebook import Options
from tests.support.scene import library

CONTENT = library().content
LESSON = CONTENT.lesson["shooting"]
ROWS = LESSON.rows


def faults(**kinds):
    used = packs.reachable(CONTENT, LESSON)
    return " ".join(problem.message for problem in RULEBOOK.problems(evolve(used, **kinds)))


def test_an_ordinary_battle_carries_no_lesson_or_hint():
    carried = packs.reachable(CONTENT, RULEBOOK.arrange(CONTENT, Options(1)))

    assert (carried.lesson, carried.hint) == ({}, {})


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"rows": (*ROWS, "..")}, "has 2 symbols, and the first has 22"),
        ({"rows": tuple(row + "." * 20 for row in ROWS)}, "runs off the 36x36 board"),
        ({"rows": (*ROWS, "?" * 22)}, '"?" is no terrain, figure or mark'),
        ({"rows": tuple(row.replace("A", ".") for row in ROWS)}, 'needs 1 "A", not 0'),
        ({"rows": (*ROWS, "B" + "." * 21)}, 'needs 0 "B", not 1'),
        ({"rows": (*ROWS, "j" * 22)}, "draw 1 to 9"),
        ({"legend": {**LESSON.legend, "j": "boulder"}}, "this symbol is taken"),
        ({"camp": Zone(20, 0, 6, 4)}, "runs off the drawing"),
        ({"goals": (Hold(text="Go", zone=Zone(30, 0, 1, 1), count=1),)}, "runs off the drawing"),
        ({"goals": (Hunt(text="Go"),)}, "no quarry to hunt"),
        ({"steps": (Coaching(text="Go", marks="xq"),)}, '"q" is not in the drawing'),
        ({"steps": (Coaching(text="Go", reach=True),)}, "needs marks to reach"),
    ],
)
def test_a_fault_in_a_lesson_is_named(change, fault):
    assert fault in faults(lesson={"odd": evolve(LESSON, **change)})


def test_a_misspelt_event_is_named_with_the_likeliest():
    hint = Hint(text="Ouch.", when=(Sign(event="stuned"),))

    assert faults(hint={"odd": hint}) == 'unknown event "stuned". Did you mean "stunned"?'
